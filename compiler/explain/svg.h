/* A board as an SVG file, in any game. Every text in it is a name from the rules, a move or a
 * character reference, and so needs no escaping. */
#ifndef WYL_EXPLAIN_SVG_H
#define WYL_EXPLAIN_SVG_H

#include "compiler/explain/variation.h"

/* The state, with a numbered arrow for each move of the variation, over a caption. */
void svg_print(FILE *out, const Rules *rules, const Word *state, const Variation *variation,
               const char *caption);

#endif
