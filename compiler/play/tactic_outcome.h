/* Which concepts the player can use, and what they promise. */
#ifndef WYL_PLAY_TACTIC_OUTCOME_H
#define WYL_PLAY_TACTIC_OUTCOME_H

#include "compiler/front/program.h"

/* Returns NULL; or if the player cannot use the concept, the reason, as words that follow "it". */
const char *tactic_outcome_of(const Program *program, const Concept *concept,
                              ConceptOutcome *outcome);

#endif
