#include "compiler/explain/svg_layout.h"

#include "runtime/state.h"

#include <math.h>

static const double margin = 0.45, hand_height = 1.05, hexagon_pitch = 0.866;

/* How many kinds before this one a hand can hold. */
static int held_before(const Game *game, int piece)
{
    int count = 0;
    for (int kind = 1; kind < piece; kind++)
        count += game_hand(game, kind) >= 0;
    return count;
}

static int hand_size(const Game *game)
{
    return held_before(game, game->piece_count);
}

static double top_margin(const Game *game)
{
    return margin + (game_has_hands(game) ? hand_height : 0);
}

Point svg_point(const Game *game, double file, double rank)
{
    double down = game->ranks - 1 - rank, top = top_margin(game) + 0.5;
    return game->diagram.grid == GRID_HEXAGONS
               ? (Point){margin + 0.5 + file + rank / 2, top + down * hexagon_pitch}
               : (Point){margin + 0.5 + file, top + down};
}

Point svg_size(const Game *game)
{
    return (Point){svg_point(game, game->files - 1, game->ranks - 1).x + 0.5 + margin,
                   svg_point(game, 0, 0).y + 0.5 + top_margin(game)};
}

int svg_place_count(const Game *game)
{
    return game->files * game->ranks + 2 * hand_size(game);
}

Occupant svg_hand_spot(const Game *game, int place)
{
    int index = place - game->files * game->ranks;
    Occupant spot = {.piece = 1, .side = index >= hand_size(game)};
    while (held_before(game, spot.piece + 1) <= index - spot.side * hand_size(game))
        spot.piece++;
    return spot;
}

Point svg_centre(const Game *game, int place)
{
    int rank = place / game->files;
    if (rank < game->ranks)
        return svg_point(game, place % game->files, rank);
    Occupant spot = svg_hand_spot(game, place);
    Point size = svg_size(game);
    int gaps = hand_size(game) - 1;
    double pitch = fmin(1, (size.x - 2 * margin - 1) / fmax(1, gaps));
    Point offset = {(held_before(game, spot.piece) - gaps / 2.0) * pitch,
                    size.y / 2 - hand_height / 2 - 0.03};
    double sign = spot.side ? -1 : 1;
    return (Point){size.x / 2 + sign * offset.x, size.y / 2 + sign * offset.y};
}

Occupant svg_occupant(const Game *game, const Word *state, int place)
{
    if (place < game->files * game->ranks) {
        int side = state_owner(game, state, place);
        int flag = game->notation.promoted;
        Bits promoted = flag < 0 ? (Bits){0} : state_flag(game, state, flag);
        return (Occupant){state_piece(game, state, place), side, side != NOBODY,
                          bits_has(&promoted, place)};
    }
    Occupant held = svg_hand_spot(game, place);
    held.count = state_hand(game, state, held.side, held.piece);
    return held;
}

int svg_origin(const Game *game, const Event *event)
{
    if (event->kind == EVENT_NOTE || event->from >= 0)
        return event->from;
    int slot = game->notation.roles[event->move->action].piece;
    if (slot < 0 || game_hand(game, event->move->slot[slot]) < 0)
        return -1;
    return game->files * game->ranks + state_side(game, event->state) * hand_size(game) +
           held_before(game, event->move->slot[slot]);
}
