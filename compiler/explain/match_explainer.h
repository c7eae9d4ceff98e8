/* Finds the proof of each match of a scan. The recognizers give only a verdict, so the test
 * interpreter searches for the line again. Its rules are compiled at the first match. */
#ifndef WYL_EXPLAIN_MATCH_EXPLAINER_H
#define WYL_EXPLAIN_MATCH_EXPLAINER_H

#include "compiler/explain/variation.h"
#include "compiler/jit/engine.h"
#include "runtime/scan/scan.h"

#include <pthread.h>

struct MatchExplainer {
    const Program *program;
    bool variations; /* fill in MatchProof.variation */
    pthread_mutex_t lock;
    bool started;
    Engine *engine;
    struct PendingGame *pending; /* what format_pgn keeps between matches */
};

/* Attaches the explainer to the scan. It must not be moved afterwards. */
void explainer_open(MatchExplainer *explainer, const Program *program, bool variations, Scan *scan);
void explainer_close(MatchExplainer *explainer);

/* Rules with INTERPRETER_PARTS and READ_PARTS; or, after an error, the scan's own rules. */
const Rules *explainer_rules(const Scan *scan);

#endif
