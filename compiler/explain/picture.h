/* A position on a terminal, with the squares of a variation marked. */
#ifndef WYL_EXPLAIN_PICTURE_H
#define WYL_EXPLAIN_PICTURE_H

#include "compiler/explain/variation.h"

/* Marks each move's target with its number, and lists the moves under the board. */
void picture_print(FILE *out, const Rules *rules, const Word *state, const Variation *variation);

#endif
