/* The learner's second stage. It adds facts to lines, when constants and shared variables are not
 * enough to exclude the near misses, or when there is a background. */
#ifndef WYL_LEARN_REFINE_H
#define WYL_LEARN_REFINE_H

#include "compiler/learn/endpoint.h"
#include "compiler/learn/learn.h"
#include "runtime/host.h"

/* The lines with the shortest description that misclassify no more positions than the lesson's
 * noise allows, or failing that the closest. Returns NULL after reporting an error. */
Learned *refine_concept(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                        const Host *host);

#endif
