/* usage: random_game SEED [CONCEPTS [small]]
 *        random_game SEED royal
 *
 * Prints the random game of that seed, with so many concepts. Compile it together with
 * tests/support/random_games.c and the grammars beside it. */
#include "tests/support/random_games.h"

#include <stdlib.h>
#include <string.h>

int main(int count, char **words)
{
    if (count < 2 || count > 4)
        return EXIT_FAILURE;
    unsigned seed = (unsigned)strtoul(words[1], NULL, 10);
    if (count == 3 && strcmp(words[2], "royal") == 0) {
        random_royal_game_print(seed, stdout);
        return EXIT_SUCCESS;
    }
    int concepts = count > 2 ? (int)strtol(words[2], NULL, 10) : 0;
    random_game_print(seed, count > 3, concepts, &(GrammarCoverage){0}, stdout);
    return EXIT_SUCCESS;
}
