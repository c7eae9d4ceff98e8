/* The test interpreter from within: whether the steps of a line hold, from any one of them on.
 * Every function leaves the attempt's variables as it found them. */
#ifndef WYL_INTERP_LINE_SEARCH_H
#define WYL_INTERP_LINE_SEARCH_H

#include "compiler/interp/step.h"

/* Is the concept true, with this state as its root? */
bool search_concept(Prover *prover, const Concept *concept, const Word *state);

/* Starts with nothing bound. line_search_end() releases it. */
LineSearch line_search_begin(Prover *prover, const Concept *concept, const Line *line,
                             const Word *root);
void line_search_end(LineSearch *attempt);

/* Do the steps from `at` on hold, for some values of the variables that are not yet bound? */
bool line_search_rest(LineSearch *attempt, int at, SearchNode moment);

/* Does this legal move fit step `at`, with the rest holding after it? */
bool line_search_move(LineSearch *attempt, int at, SearchNode moment, const Move *move);

/* Like line_search_move(), or line_search_rest() if `move` is NULL, but on success the globals stay
 * bound to values that work. */
bool line_search_fix_globals(LineSearch *attempt, int at, SearchNode moment, const Move *move);

#endif
