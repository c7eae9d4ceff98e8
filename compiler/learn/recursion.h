/* Learns a `forces` or `suffers` step from examples that have few pieces, differ in length, and are
 * won by repeating one kind of move. The thesis proposes this in section 4.2.1. */
#ifndef WYL_LEARN_RECURSION_H
#define WYL_LEARN_RECURSION_H

#include "compiler/front/bounds.h"
#include "compiler/learn/learn.h"

/* The moves of one action, and perhaps only those with a given piece in one slot. */
typedef struct {
    int action;
    int slot; /* or UNCONSTRAINED */
    int piece;
} MoveKind;

struct Recursion {
    int goal; /* one of the lesson's */
    MoveKind by;
    int material_count;
    Material materials[MATERIAL_COUNT_MAX];
    int longest[2];  /* plies of the longest example of `suffers` and of `forces`, or LESSON_OPEN */
    int shortest;    /* of all */
    bool is_limited; /* near misses require `within` */
};

/* NULL if the lesson is not of that kind, or if no such step excludes its near misses. */
Learned *recursion_learn(Arena *arena, const Lesson *lesson);

/* recursion_syntax.c */

/* Appends `material`, and then one line or two. `goals` is that step, or NULL. */
void recursion_add_steps(Arena *arena, Node *concept, const Lesson *lesson,
                         const Recursion *recursion, const Node *goals);

/* What was learned, in a sentence for the summary. */
const char *recursion_text(Arena *arena, const Lesson *lesson, const Recursion *recursion);

#endif
