/* Works out one concept at one match: its first move, the outcome of the move that was made, and
 * its solution. The steps are separate, since each may show that the next is not needed. */
#ifndef WYL_EXPLAIN_TACTIC_H
#define WYL_EXPLAIN_TACTIC_H

#include "compiler/analysis/review.h"
#include "compiler/analysis/search.h"
#include "compiler/explain/variation.h"
#include "compiler/interp/first_move.h"
#include "runtime/scan/scan.h"

/* What the tactics of one match share. */
typedef struct {
    Arena *arena;   /* lasts as long as the match is being explained */
    Prover *prover; /* with a FixpointCache */
    Search *search;
    Review *review; /* NULL if there is no UCI engine */
    const RecordPosition *at;
    const Move *played; /* the record's next move, or NULL */
} TacticContext;

typedef struct {
    const TacticContext *context;
    FirstMove first;
    const char *claim;
    Objective objective;
    Variation played_line;          /* only of a concept about played moves */
    const Explanation *explanation; /* likewise */
    Solution solution;              /* it starts with the first move, if there is one */
} Tactic;

/* The concept must be true at the match. */
Tactic tactic_find(const TacticContext *context, const Concept *concept);

/* Does the engine confirm it? That may change the first move. True if there is no engine. */
bool tactic_confirm(Tactic *tactic);

/* Of a confirmed tactic. */
MatchOutcome tactic_outcome(const Tactic *tactic);

/* Completes the solution of a confirmed tactic. The result has the same moves, and if asked, the
 * notes of the proof, its key pieces and the alternatives to its first move. */
Variation tactic_solve(Tactic *tactic, bool with_notes);

/* NULL if it has none. */
const Move *tactic_first_move(const Tactic *tactic);

bool tactic_was_played(const Tactic *tactic);

/* Is the side to move the loser? */
bool tactic_defends(const Tactic *tactic);

#endif
