/* Finds where the examples of a lesson end: the least depth, and at that depth the worst goal, that
 * every one of them reaches by moves that fit a line. A solution gives its example's depth.
 * Examples that have no aim in common keep their own. */
#ifndef WYL_LEARN_AIM_H
#define WYL_LEARN_AIM_H

#include "compiler/learn/envision.h"
#include "runtime/host.h"

/* How many branches of trees one search for a shape, or for a line, may look at. */
enum { AIM_EFFORT = 100 * 1000 * 1000 };

/* An example's aim, and its proofs. */
typedef struct {
    Aim aim;
    const Tree *tree; /* NULL for one that is set aside as noise */
} Grounds;

/* Gives the grounds of each example, or NULL after a message that says which are at fault. */
const Grounds *aim_find(Arena *arena, const Lesson *lesson, const Host *host);

/* The tree of any position; NULL if it does not reach the aim, or needs more nodes to tell. */
const Tree *aim_tree(Arena *arena, const Lesson *lesson, Aim aim, const Word *state,
                     uint64_t budget);

static inline bool aim_equal(Aim a, Aim b)
{
    return a.depth == b.depth && a.goal == b.goal;
}

const char *aim_text(Arena *arena, const Lesson *lesson, Aim aim); /* "mate after 1 ply" */

#endif
