/* A position on a terminal, with the squares of a variation marked. */
#ifndef WYL_EXPLAIN_PICTURE_H
#define WYL_EXPLAIN_PICTURE_H

#include "compiler/explain/variation.h"

/* Each move's target has its number, as the line under the board says. */
void picture_print(FILE *out, const Rules *rules, const Word *state, const Variation *variation);

#endif
