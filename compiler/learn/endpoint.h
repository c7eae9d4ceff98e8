/* Finds the endpoint of a lesson's examples: the least depth, and at that depth the worst goal,
 * that they all reach by moves that one line can describe. An example with a solution takes its
 * depth from that. Examples that have no endpoint in common each keep their own.
 *
 * The exception is a lesson in which every example forces the game's worst goal, such as checkmate.
 * Each example then ends in that goal, at its own least depth. */
#ifndef WYL_LEARN_ENDPOINT_H
#define WYL_LEARN_ENDPOINT_H

#include "compiler/learn/proof_tree.h"

typedef struct {
    Endpoint endpoint;
    const ProofTree *tree; /* NULL for an outlier */
} ExampleProofs;

/* Returns an array with an entry for each example, or NULL after reporting those without a
 * proof. */
const ExampleProofs *endpoint_find(Arena *arena, const Lesson *lesson, const Host *host);

/* The proof tree of any position. NULL if it does not reach the endpoint within the budget. If
 * that is clearly too small for a full search of the worst goal, only forcing moves are tried. */
const ProofTree *endpoint_proof_tree(Arena *arena, const Lesson *lesson, Endpoint endpoint,
                                     const Word *state, uint64_t budget);

static inline bool endpoint_equal(Endpoint a, Endpoint b)
{
    return a.depth == b.depth && a.goal == b.goal;
}

const char *endpoint_text(Arena *arena, const Lesson *lesson,
                          Endpoint endpoint); /* "mate after 1 ply" */

#endif
