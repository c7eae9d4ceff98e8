#include "compiler/analysis/uci_move.h"

#include "runtime/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool uci_move_fits_game(const Game *game)
{
    return game->notation.style != MOVES_AS_SQUARES && game->notation.style != MOVES_AS_PDN;
}

/* In FEN the first side is `w`, though in SFEN it is `b`. */
void uci_position_write(const Rules *rules, const Word *state, PositionText text)
{
    if (!rules->game->notation.spelling.sfen) {
        position_write(rules, state, 1, text);
        return;
    }
    Game *game = memory_new(1, sizeof *game);
    *game = *rules->game;
    game->notation.spelling.sfen = false;
    memcpy(game->notation.spelling.sides, (char[]){'w', 'b'}, 2);
    position_format(game, state, 1, text);
    free(game);
}

static char *write_square(const Game *game, int square, char *at)
{
    return at + sprintf(at, "%c%d", 'a' + square % game->files, square / game->files + 1);
}

const char *uci_move_write(const Game *game, const Move *move, Name text)
{
    const Notation *notation = &game->notation;
    const Roles *roles = &notation->roles[move->action];
    if (roles->to < 0)
        return strcpy(text, "0000");
    char *at = roles->from < 0
                   ? text + sprintf(text, "%s@", notation->symbols[move->slot[roles->piece]][0])
                   : write_square(game, move->slot[roles->from], text);
    at = write_square(game, move->slot[roles->to], at);
    int promotion = roles->promotion < 0 ? PIECE_NONE : move->slot[roles->promotion];
    if (promotion != PIECE_NONE)
        sprintf(at, "%c", tolower((unsigned char)notation->symbols[promotion][0][0]));
    return text;
}
