/* The test interpreter's search: whether the steps of a line hold, from a given step on. Unless it
 * says otherwise, a function leaves the line's variables as it found them. */
#ifndef WYL_INTERP_LINE_SEARCH_H
#define WYL_INTERP_LINE_SEARCH_H

#include "compiler/interp/step.h"

/* Is the concept true, with this state as its root? */
bool search_concept(Prover *prover, const Concept *concept, const Word *state);

/* The same at a node's place in its played line. The moves that led to the node are not seen. */
bool search_concept_at(Prover *prover, const Concept *concept, SearchNode node);

/* Starts with nothing bound. line_search_end() releases it. */
LineSearch line_search_begin(Prover *prover, const Concept *concept, const Line *line,
                             const Word *root);
void line_search_end(LineSearch *search);

/* Do the steps from `at` on hold, for some values of the variables that are not yet bound? */
bool line_search_rest(LineSearch *search, int at, SearchNode node);

/* Does this legal move match step `at`, with the later steps holding after it? */
bool line_search_move(LineSearch *search, int at, SearchNode node, const Move *move);

/* Like line_search_move(), or line_search_rest() if `move` is NULL, but on success the globals stay
 * bound to values that work. */
bool line_search_fix_globals(LineSearch *search, int at, SearchNode node, const Move *move);

#endif
