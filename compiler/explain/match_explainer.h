/* Tells a scan what was proved of each match. The recognizers give only a verdict, so the test
 * interpreter finds the line again. Its rules are compiled when the first match turns up. */
#ifndef WYL_EXPLAIN_MATCH_EXPLAINER_H
#define WYL_EXPLAIN_MATCH_EXPLAINER_H

#include "compiler/explain/variation.h"
#include "compiler/jit/engine.h"
#include "runtime/scan/scan.h"

#include <pthread.h>

struct MatchExplainer {
    const Program *program;
    bool variations; /* each MatchProof is to have its Variation */
    pthread_mutex_t lock;
    bool started;
    Engine *engine;
    struct Held *held; /* what format_pgn keeps between matches */
};

/* Gives the scan this explainer, which must stay where it is. */
void explainer_open(MatchExplainer *explainer, const Program *program, bool variations, Scan *scan);
void explainer_close(MatchExplainer *explainer);

/* With INTERPRETER_PARTS and READ_PARTS; or else, after a message, the scan's own rules. */
const Rules *explainer_rules(const Scan *scan);

#endif
