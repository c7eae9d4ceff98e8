/* The learner: from a lesson's examples to the lines of a concept, and from those to text. */
#ifndef WYL_LEARN_LEARN_H
#define WYL_LEARN_LEARN_H

#include "compiler/learn/draft.h"
#include "compiler/learn/fact.h"
#include "runtime/host.h"

#include <stdio.h>

/* A fact of a line, and the positions that the line would cover but for it. */
typedef struct {
    Fact fact;
    int near_misses, background;
} Addition;

typedef struct {
    Aim aim;
    Draft *draft;
    int example_count;
    const Sample **examples; /* those that it was made from */
    bool refined;            /* near misses or a background had a part in it */
    int addition_count;
    Addition *additions; /* ply by ply */
} LearnedLine;

typedef enum {
    ASIDE_UNPROVED, /* an example that does not reach the others' aim */
    ASIDE_ODD,      /* an example that is not worth covering */
    ASIDE_COVERED   /* a near miss that is not worth excluding */
} Reason;

typedef struct {
    const Sample *sample;
    Reason reason;
} Aside;

typedef struct {
    int line_count;
    LearnedLine *lines;
    const Sample *noted_for; /* the near miss that called for notes past the root, or NULL */
    int aside_count;
    Aside *asides; /* at most the lesson's noise */
} Learned;

/* Lines that cover the examples and not the near misses, but for those set aside. Where there are
 * none, it gives the nearest, and learn_replay() names what is wrong with them. NULL after a
 * message that names the examples at fault. */
const Learned *learn_concept(Arena *arena, const Lesson *lesson, const Host *host);

/* The lesson without the positions that were set aside: what the concept's file is to keep. */
Lesson learn_kept(Arena *arena, const Lesson *lesson, const Learned *learned);

/* Does the concept, as loaded from the learned text, cover each example and no near miss? If not, a
 * message names the positions. `rules` are those of `program`. */
bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, const Host *host);

/* Prints the concept in the rule language, without examples and without a last newline. */
void learn_print_rule(FILE *out, const Lesson *lesson, const Learned *learned);

/* Tells the user what was learned: the constants that were kept, what was added and why, and what
 * was set aside. */
void learn_print_summary(FILE *out, const Lesson *lesson, const Learned *learned);

/* For the learner's stages. */
void learn_set_aside(Arena *arena, Learned *learned, const Sample *sample, Reason reason);
bool learn_is_within_noise(const Lesson *lesson, const Learned *learned);

#endif
