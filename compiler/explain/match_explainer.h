/* Finds the proof of each match of a scan. The recognizers give only a verdict, so the test
 * interpreter searches for the line again. Its rules are compiled at the first match. */
#ifndef WYL_EXPLAIN_MATCH_EXPLAINER_H
#define WYL_EXPLAIN_MATCH_EXPLAINER_H

#include "compiler/analysis/uci.h"
#include "compiler/explain/variation.h"
#include "compiler/jit/engine.h"
#include "runtime/scan/scan.h"

#include <pthread.h>

/* How much of a MatchProof is filled in. Each includes those before it. */
typedef enum {
    DETAIL_NONE,       /* there are no proofs */
    DETAIL_FIRST_MOVE, /* the claim and the first move, which is enough to confirm a match */
    DETAIL_OUTCOME,    /* all but the solution and the variation */
    DETAIL_SOLUTION,   /* those too */
    DETAIL_NOTES       /* the variation also has the proof's notes */
} ProofDetail;

typedef struct {
    ProofDetail detail;
    bool omits_repeats, only_missed;
    UciSettings uci; /* with a program, only the matches that it confirms are kept */
    bool unique;
} ExplainerOptions;

/* Set the first two, and leave the rest zeroed. */
struct MatchExplainer {
    const Program *program;
    ExplainerOptions options;
    pthread_mutex_t lock; /* guards the next three */
    bool started;
    Engine *engine;
    Uci *spare; /* a running engine that no thread has taken yet */

    struct PendingGame *pending; /* what format_pgn keeps between matches */
    uint64_t unsolved;           /* matches that a format left out, since they have no solution */
    RulesSource themes;          /* for format_puzzles; zeroed to use the scan's concepts */
    const char *const *theme_names;
};

/* Attaches the explainer to the scan, and starts the first UCI engine. It must not be moved
 * afterwards. Close it even after an error. */
bool explainer_open(MatchExplainer *explainer, Scan *scan);
void explainer_close(MatchExplainer *explainer);

/* Rules with INTERPRETER_PARTS and READ_PARTS; or, after an error, the scan's own rules. */
const Rules *explainer_rules(const Scan *scan);

#endif
