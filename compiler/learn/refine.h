/* The learner's second stage, for when near misses or a background call for more than the examples'
 * constants and variables. */
#ifndef WYL_LEARN_REFINE_H
#define WYL_LEARN_REFINE_H

#include "compiler/learn/aim.h"
#include "compiler/learn/learn.h"
#include "runtime/host.h"

/* The lines with the shortest description that leave no more positions astray than the lesson's
 * noise allows; failing that, the nearest to it. NULL after a message. */
Learned *refine_concept(Arena *arena, const Lesson *lesson, const Grounds *grounds,
                        const Host *host);

#endif
