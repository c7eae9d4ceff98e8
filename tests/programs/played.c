/* Reads the positions of one game, a line each, and prints the plies at which a concept about
 * played moves holds. The concept is `motif`, in motif.h. For another game than chess, define GAME.
 */
#include "motif.h"

#include <stdio.h>
#include <string.h>

#ifndef GAME
#define GAME chess
#endif
#define JOIN(game, name) wyl_##game##_##name
#define NAME_IN(game, name) JOIN(game, name)
#define NAME(name) NAME_IN(GAME, name)

enum { PLIES = 64, MOVES = 256 };

/* Plays the same line again by its moves. Each must be listed as legal. */
static bool replays(const NAME(line) * line)
{
    NAME(position) positions[PLIES + 1];
    wyl_move moves[PLIES], legal[MOVES];
    NAME(line) again;
    NAME(line_start)(&again, &line->positions[0], positions, moves, line->move_count);
    for (int ply = 0; ply < line->move_count; ply++) {
        const wyl_move *played = &line->moves[ply];
        int i = 0, count = NAME(line_moves)(&again, legal, MOVES);
        while (i < count && (legal[i].action != played->action ||
                             memcmp(legal[i].slot, played->slot, sizeof played->slot) != 0))
            i++;
        if (i == count || !NAME(line_play)(&again, &legal[i]))
            return false;
    }
    return memcmp(positions, line->positions, sizeof *positions * (size_t)(line->move_count + 1)) ==
               0 &&
           !NAME(line_play)(&again, &legal[0]);
}

int main(void)
{
    NAME(position) positions[PLIES + 1], p;
    wyl_move moves[PLIES];
    NAME(line) line;
    char text[512];
    if (!fgets(text, sizeof text, stdin) || !NAME(parse)(&p, text))
        return 1;
    NAME(line_start)(&line, &p, positions, moves, PLIES);
    while (fgets(text, sizeof text, stdin))
        if (!NAME(parse)(&p, text) || !NAME(line_add)(&line, &p))
            printf("no move leads to %s", text);
    for (int ply = 0; ply <= line.move_count; ply++)
        if (NAME(motif_at)(&line, ply))
            printf("ply %d\n", ply);
    return !replays(&line);
}
