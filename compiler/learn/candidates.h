/* Enumerates the facts that could be added to a line with a given skeleton. */
#ifndef WYL_LEARN_CANDIDATES_H
#define WYL_LEARN_CANDIDATES_H

#include "compiler/learn/fact.h"

/* The sets to which a slot may be restricted, by sort: those that the game names, the complement of
 * a named region, a rank, a file, one piece, all pieces but one, all of at least some value, and a
 * direction with its opposite. */
typedef struct {
    int counts[SORTS];
    Bits *sets[SORTS];
} SlotRanges;

SlotRanges candidate_ranges(Arena *arena, const Domain *domain);

/* The proofs in which a candidate must hold at least once. */
typedef struct {
    int count;
    const Sample *samples;
    const ProofTree *const *trees; /* NULL for an example that has another endpoint */
} ExampleTrees;

/* The facts that hold somewhere in these trees, in order of ply, each with its cost. The bounds on
 * a term are the values that it takes there. */
Facts candidate_facts(Arena *arena, const Domain *domain, const SlotRanges *ranges,
                      const LineSkeleton *skeleton, ProofPath *path, ExampleTrees examples);

#endif
