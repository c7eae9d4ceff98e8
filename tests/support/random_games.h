/* Seeded random games. They make no sense to play, but they are well formed, and they mix the
 * constructs of the language as no author would. Equal seeds give equal text. */
#ifndef WYL_TESTS_RANDOM_GAMES_H
#define WYL_TESTS_RANDOM_GAMES_H

#include "tests/support/random_grammar.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    bool played; /* set by the caller: the concepts are to be about played moves */
    bool used[PRODUCTION_MAX];
} GrammarCoverage;

/* Prints a game called gSEED, whose `symmetry` rules are true, and so many concepts: idea_0, idea_1
 * and so on. A small game has at most 16 squares, so that whole scopes are quick to visit, and its
 * pieces include A and B.
 *
 * Each concept is short and mostly symmetric, so that often one construct alone breaks a symmetry.
 */
void random_game_print(unsigned seed, bool small, int concepts, GrammarCoverage *coverage,
                       FILE *out);

/* Prints a game like chess on a small board, with the concepts mates, gives_check and is_cornered.
 * Its pieces are K, A and B. */
void random_royal_game_print(unsigned seed, FILE *out);

/* A production that no game has used, or NULL. With `played`, only those that need it count. */
const Production *random_game_unused(const GrammarCoverage *coverage);

#endif
