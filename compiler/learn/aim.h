/* Finds where the examples of a lesson end: the least depth, and at that depth the worst goal, that
 * every one of them reaches by moves that fit a line. */
#ifndef WYL_LEARN_AIM_H
#define WYL_LEARN_AIM_H

#include "compiler/learn/envision.h"

#include <stdio.h>

/* How many branches of trees one search for a shape, or for a line, may look at. */
enum { AIM_EFFORT = 100 * 1000 * 1000 };

/* Gives the tree of each example, or NULL after a message that says which are at fault. */
const Tree **aim_find(Arena *arena, const Lesson *lesson, Aim *aim, FILE *errors);

const char *aim_text(Arena *arena, const Lesson *lesson, Aim aim); /* "mate after 1 ply" */

#endif
