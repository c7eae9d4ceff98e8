/* All the facts that a line of one frame could ask. */
#ifndef WYL_LEARN_CATALOGUE_H
#define WYL_LEARN_CATALOGUE_H

#include "compiler/learn/fact.h"

/* The sets in which a slot may be asked to lie, by sort: those that the game names; all outside
 * a named region; a rank, or a file; one piece, all but one, or all that are worth so much; and a
 * direction with its opposite. */
typedef struct {
    int counts[SORTS];
    Bits *sets[SORTS];
} Ranges;

Ranges catalogue_ranges(Arena *arena, const Domain *domain);

/* Where the candidates come from: the proofs of some examples. */
typedef struct {
    int count;
    const Sample *samples;
    const Tree *const *trees; /* NULL for an example that has none of this aim */
} Witnesses;

/* The facts that hold somewhere in these trees, ply by ply, each with its cost. A term is bounded
 * only by values that it has there. */
Facts catalogue_facts(Arena *arena, const Domain *domain, const Ranges *ranges, const Frame *frame,
                      Path *path, Witnesses witnesses);

#endif
