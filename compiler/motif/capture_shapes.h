/* Reads from a game's rules how its pieces attack: the geometry of each way to capture, without the
 * demand that there be something to capture. In a game with no captures, it reads the goals
 * instead: a stone attacks the square that would complete a goal which the stone is part of.
 *
 * Conditions that are not about geometry or occupancy are left out. That is safe, since the results
 * are only candidates for terms. */
#ifndef WYL_MOTIF_CAPTURE_SHAPES_H
#define WYL_MOTIF_CAPTURE_SHAPES_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"

enum { SHAPE_SIZE_MAX = 32 };

typedef enum { ATOM_AT, ATOM_NOT_OWN, ATOM_STEP, ATOM_RAY } AtomKind;

/* Its numbers are those of the shape's variables. A constant is a variable with one value. */
typedef struct {
    AtomKind kind;
    int square, other; /* `other` is the piece that is there, or the square that an arrow reaches */
    int direction;
    Owner owner; /* of that piece, or of those that a ray passes */
    enum { THROUGH_EMPTY, THROUGH_PIECES, THROUGH_ALL } through;
} Atom;

enum { SHAPE_FROM, SHAPE_TO }; /* the first two variables */

/* A conjunction of atoms, as the attacker's side sees the board. */
typedef struct {
    int variable_count, atom_count;
    Sort sorts[SHAPE_SIZE_MAX];
    Bits values[SHAPE_SIZE_MAX];
    Atom atoms[SHAPE_SIZE_MAX];
} CaptureShape;

typedef struct {
    int count;
    CaptureShape *items;
} CaptureShapes;

CaptureShapes capture_shapes_find(Arena *arena, const Domain *domain);

/* If the shape is just an own piece and a clear ray from it to its target, returns that ray. */
const Atom *capture_shape_slide(const CaptureShape *shape, Bits *pieces);

#endif
