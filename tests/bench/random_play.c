/* usage: random_play COUNT
 *
 * Prints so many positions of seeded random games. Link it with a library from `wyl build`. */
#include "wyl.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXT_MAX = 2048, PLIES_MAX = 100 };

/* One of the positions seen so far, each as likely as the others. */
typedef struct {
    uint64_t seed, seen;
    char position[TEXT_MAX];
} Sample;

static void visit(void *context, const char *move, const char *position)
{
    (void)move;
    Sample *sample = context;
    sample->seed = sample->seed * 16807 % 2147483647;
    if (sample->seed % ++sample->seen == 0)
        snprintf(sample->position, TEXT_MAX, "%s", position);
}

int main(int count, char **words)
{
    WylGame *game = wyl_game_open();
    if (count != 2 || !game)
        return EXIT_FAILURE;
    Sample next = {.seed = 1};
    for (long left = strtol(words[1], NULL, 10), ply = 0; left > 0;) {
        Sample last = next;
        next.seen = 0;
        int moves = wyl_game_moves(game, ply > 0 ? last.position : NULL, visit, &next);
        if (moves < 0)
            return EXIT_FAILURE;
        ply = moves > 0 ? (ply + 1) % PLIES_MAX : 0;
        if (moves > 0 && puts(next.position) >= 0)
            left--;
    }
    wyl_game_close(game);
    return EXIT_SUCCESS;
}
