/* Boards as SVG, in any game. A square is one unit wide. Every text in the output is a name from
 * the rules or a move, and so needs no escaping. */
#ifndef WYL_EXPLAIN_SVG_H
#define WYL_EXPLAIN_SVG_H

#include "compiler/explain/variation.h"

typedef struct {
    double x, y;
} Point;

Point svg_centre(const Game *game, int square);

/* How an event is drawn: as an arrow, or as a ring where it has only one square. */
typedef struct {
    Point from, to;
    bool ring;
} Stroke;

/* Only for an event that has a square. */
Stroke svg_stroke(const Game *game, const Event *event);

/* The size of the board, with its margin. */
Point svg_size(const Game *game);

/* The N of the definition `#pN` for a side's piece. */
static inline int svg_piece(int piece, int side)
{
    return 2 * piece + side;
}

/* Prints the styles, and defines `#board`, each piece as `#pN` about the origin, and the heads of
 * lines of the classes `arrow move`, `arrow refutation` and `arrow note`. */
void svg_print_definitions(FILE *out, const Game *game);

/* The class of an event's arrow or ring. */
const char *svg_class(EventKind kind);

/* A whole file: the state, with a numbered arrow for each move of the variation, over a caption. */
void svg_print(FILE *out, const Game *game, const Word *state, const Variation *variation,
               const char *caption);

#endif
