/* Measures: numbers that depend only on the coordinates of squares, such as a distance. */
#ifndef WYL_FRONT_MEASURE_H
#define WYL_FRONT_MEASURE_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"

const Number *measure_constant(Arena *arena, int value);

/* `right` is NULL for NUMBER_ABS. */
const Number *measure_join(Arena *arena, NumberKind kind, const Number *left, const Number *right);

/* `axis` is NUMBER_FILE or NUMBER_RANK. An offset leads from `a` to `b`, and has a sign. */
const Number *measure_coordinate(Arena *arena, NumberKind axis, Term square);
const Number *measure_offset(Arena *arena, NumberKind axis, Term a, Term b);
const Number *measure_apart(Arena *arena, NumberKind axis, Term a, Term b);

/* The built-in function `distance`. `directions` is NULL if the call has no third argument. */
const Number *measure_distance(Arena *arena, const Game *game, Term a, Term b,
                               const Bits *directions);

/* Offsets are numbered by rank and then by file, from the furthest back and left. */
static inline int measure_offset_count(const Game *game)
{
    return (2 * game->files - 1) * (2 * game->ranks - 1);
}

static inline int measure_offset_index(const Game *game, int files, int ranks)
{
    return (ranks + game->ranks - 1) * (2 * game->files - 1) + files + game->files - 1;
}

/* The value of a number of the kinds that combine `left` and `right`. */
int64_t measure_combine(const Game *game, const Number *number, int64_t left, int64_t right);

bool measure_is_measure(const Number *number);

/* A measure's value, given a square for each variable, as the side sees them. */
int measure_value(const Game *game, const Number *measure, const int *squares);

#endif
