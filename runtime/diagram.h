/* How a game's board is drawn, as text (runtime/notation/draw.h) or as SVG. It comes from the
 * game's `notation diagram` rules, and from defaults that suit the rest of the game. */
#ifndef WYL_RUNTIME_DIAGRAM_H
#define WYL_RUNTIME_DIAGRAM_H

#include "runtime/bits.h"
#include "runtime/limits.h"

typedef enum { GRID_CHEQUERED, GRID_CELLS, GRID_POINTS, GRID_HEXAGONS } Grid;

typedef enum {
    PIECES_AS_DISCS,
    PIECES_AS_FIGURINES,
    PIECES_AS_WEDGES /* both sides' look alike, and point at the opponent */
} PieceShape;

enum { INSCRIPTION_MAX = 8 };

/* One printable character. It is zeroed where there is none. */
typedef struct {
    char text[8]; /* in UTF-8 */
    int code;     /* its code point */
    int width;    /* in columns of a terminal */
} Glyph;

/* Plain data, with no pointer. */
typedef struct {
    Grid grid;
    PieceShape shape;
    bool labels_top_right;              /* rather than at the bottom and on the left */
    int river;                          /* how many ranks lie before it; 0 if there is none */
    Glyph inscription[INSCRIPTION_MAX]; /* on the river */
    Bits palaces;                       /* the points on which two diagonals cross */
    Bits promoted;                      /* the kinds of piece that are drawn as promoted */
    Glyph glyphs[PIECE_MAX][2];         /* by piece and side */
} Diagram;

#endif
