/* Directions as vectors, and operations on constant sets. */
#ifndef WYL_IR_GEOMETRY_H
#define WYL_IR_GEOMETRY_H

#include "compiler/ir/expr.h"

/* The direction with this vector. One that the game has not declared is added to the graph's. */
int geometry_direction(Graph *graph, Vector vector);

Bits geometry_opposites(Graph *graph, const Bits *directions);

/* A set of squares or directions, from the second side's point of view. */
Bits geometry_seen(Graph *graph, Sort sort, const Bits *members);

/* The squares that a step, or a ray if `far`, reaches from a square on an empty board. */
Bits geometry_reach(const Graph *graph, int square, const Bits *directions, bool far);

/* Can rays from one square in two of these directions meet? */
bool geometry_rays_overlap(const Graph *graph, const Bits *directions);

static inline Bits bits_only(int member)
{
    Bits set = {0};
    bits_add(&set, member);
    return set;
}

static inline Bits bits_union(const Bits *a, const Bits *b)
{
    Bits set;
    for (int i = 0; i < BITS_WORDS; i++)
        set.word[i] = a->word[i] | b->word[i];
    return set;
}

static inline Bits bits_minus(const Bits *a, const Bits *b)
{
    Bits set;
    for (int i = 0; i < BITS_WORDS; i++)
        set.word[i] = a->word[i] & ~b->word[i];
    return set;
}

static inline Bits bits_common(const Bits *a, const Bits *b)
{
    Bits outside = bits_minus(a, b);
    return bits_minus(a, &outside);
}

static inline bool bits_within(const Bits *part, const Bits *whole)
{
    Bits outside = bits_minus(part, whole);
    return bits_next(&outside, 0) < 0;
}

#endif
