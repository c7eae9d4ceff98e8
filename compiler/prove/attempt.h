/* The test interpreter from within: whether the steps of a line hold, from any one of them on.
 * Every function leaves the attempt's variables as it found them. */
#ifndef WYL_PROVE_ATTEMPT_H
#define WYL_PROVE_ATTEMPT_H

#include "compiler/prove/step.h"

/* Is the concept true, with this state as its root? */
bool attempt_concept(Prover *prover, const Concept *concept, const Word *state);

/* Starts with nothing bound. attempt_end() releases it. */
Attempt attempt_begin(Prover *prover, const Concept *concept, const Line *line, const Word *root);
void attempt_end(Attempt *attempt);

/* Do the steps from `at` on hold, for some values of the variables that are not yet bound? */
bool attempt_rest(Attempt *attempt, int at, Moment moment);

/* Does this legal move fit step `at`, with the rest holding after it? */
bool attempt_move(Attempt *attempt, int at, Moment moment, const Move *move);

/* Like attempt_move(), or attempt_rest() if `move` is NULL, but on success the globals stay bound
 * to values that work. */
bool attempt_fix_globals(Attempt *attempt, int at, Moment moment, const Move *move);

#endif
