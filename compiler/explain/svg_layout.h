/* Where things are in the picture of a board. A square is one unit wide, and y grows downwards.
 *
 * A place is where a piece can be drawn. The places are the squares, and then a spot for each kind
 * of piece in the first side's hand, and likewise in the second side's. The margins are equal, so
 * a half turn about the centre of the picture gives the second side's view. */
#ifndef WYL_EXPLAIN_SVG_LAYOUT_H
#define WYL_EXPLAIN_SVG_LAYOUT_H

#include "compiler/explain/variation.h"

typedef struct {
    double x, y;
} Point;

/* What is at a place. `count` is 0 if there is nothing, and above 1 only in a hand. */
typedef struct {
    int piece, side;
    int64_t count;
    bool promoted; /* it has the flag that FEN writes as `~` */
} Occupant;

/* The size of the picture, with its margins and hands. */
Point svg_size(const Game *game);

/* The file or rank may be off the board, or lie between two. */
Point svg_point(const Game *game, double file, double rank);

int svg_place_count(const Game *game);
Point svg_centre(const Game *game, int place);

/* The kind and side that a spot in a hand is for. */
Occupant svg_hand_spot(const Game *game, int place);
Occupant svg_occupant(const Game *game, const Word *state, int place);

/* The place at which an event starts, which for a drop is in the hand; -1 if it has none. */
int svg_origin(const Game *game, const Event *event);

/* Do the players face each other, so that the second sees the board turned? */
static inline bool svg_can_turn(const Game *game)
{
    return game->view == TRANSFORM_FLIP_RANKS || game->view == TRANSFORM_HALF_TURN;
}

#endif
