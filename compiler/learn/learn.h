/* The learner: from a lesson's examples to the lines of a concept, and from those to text. */
#ifndef WYL_LEARN_LEARN_H
#define WYL_LEARN_LEARN_H

#include "compiler/learn/draft.h"

#include <stdio.h>

typedef struct {
    Draft *draft;
    int example_count;
    const Sample **examples; /* those that it was made from */
} LearnedLine;

typedef struct {
    Aim aim;
    int line_count;
    LearnedLine *lines;
    const Sample *noted_for; /* the near miss that called for notes past the root, or NULL */
} Learned;

/* Lines that cover every example, in the arena. NULL after a message that names the examples at
 * fault. */
const Learned *learn_concept(Arena *arena, const Lesson *lesson, FILE *errors);

/* Does the concept, as loaded from the learned text, cover each example and no near miss? If not, a
 * message names the positions. `rules` are those of `program`. */
bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, FILE *errors);

/* Prints the concept in the rule language, without examples and without a last newline. */
void learn_print_rule(FILE *out, const Lesson *lesson, const Learned *learned);

/* Tells the user what was learned, and which constants were kept. */
void learn_print_summary(FILE *out, const Lesson *lesson, const Learned *learned);

#endif
