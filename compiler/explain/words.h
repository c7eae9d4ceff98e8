/* Prints an explanation as English prose, using the game's own names. */
#ifndef WYL_EXPLAIN_WORDS_H
#define WYL_EXPLAIN_WORDS_H

#include "compiler/interp/explanation.h"

/* One sentence: the verdict, and what a true one proves. `state` is the explanation's root. */
const char *words_verdict(Arena *arena, const Game *game, const Explanation *explanation,
                          const Word *state);

/* Prints the verdict and the reasons for it, in lines of at most 80 columns. */
void words_print(FILE *out, const Program *program, const Rules *rules,
                 const Explanation *explanation, const Word *state);

#endif
