/* The styles and shapes that every picture of a game's board is put together from. */
#ifndef WYL_EXPLAIN_SVG_SHAPES_H
#define WYL_EXPLAIN_SVG_SHAPES_H

#include "compiler/explain/svg_layout.h"

/* The N of the definition `#pN` for a side's piece. */
static inline int svg_piece(int piece, int side)
{
    return 2 * piece + side;
}

/* Prints the styles, and defines:
 *
 *     #board       the empty board with its labels, as the first side sees it
 *     #pN          each piece, upright about the origin
 *     #counter     the box behind a text of the class `count`, at the corner of a piece in a hand
 *     #promoted    the dot at the corner of a promoted piece, if FEN marks those
 *
 * `for_page` adds:
 *
 *     #turned      the board as the second side sees it, if it can be turned
 *     #spot, #dot  a square's whole area, and a dot at its centre, both with no colour */
void svg_print_shapes(FILE *out, const Game *game, bool for_page);

#endif
