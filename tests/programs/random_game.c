/* usage: random_game SEED [CONCEPTS [small]]
 *
 * Prints the random game of that seed, with so many concepts. Compile it together with
 * tests/support/random_games.c and tests/support/random_grammar.c. */
#include "tests/support/random_games.h"

#include <stdlib.h>

int main(int count, char **words)
{
    if (count < 2 || count > 4)
        return EXIT_FAILURE;
    unsigned seed = (unsigned)strtoul(words[1], NULL, 10);
    int concepts = count > 2 ? (int)strtol(words[2], NULL, 10) : 0;
    random_game_print(seed, count > 3, concepts, &(GrammarCoverage){0}, stdout);
    return EXIT_SUCCESS;
}
