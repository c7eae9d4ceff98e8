/* Writes a fitted model as a concept in the rule language. Inside the scope, that concept is
 * equivalent to the one that was fitted. */
#ifndef WYL_FIT_DESCRIBE_H
#define WYL_FIT_DESCRIBE_H

#include "compiler/fit/glossary.h"
#include "compiler/fit/method.h"
#include "compiler/front/ast_build.h"

typedef struct {
    const char *terms;    /* the definitions of the new terms */
    const char *drawings; /* comments that show the regions on a board */
    const char *concept;  /* followed by its helper queries and concepts */
} Description;

/* The fit's method must have a `describe` function, and the fit must have no exceptions. */
Description describe_fit(const Fit *fit, Glossary *glossary, bool draws);

/* The rest is for a method's `describe` function. It calls this before each alternative. */
void describe_add_line(Arena *arena, Node *concept);

/* A condition that each side has as many pieces as in this material. */
const Node *describe_counts(Glossary *glossary, const Dataset *dataset,
                            const MaterialRows *material_rows);

/* The body of a numeric term's `number` rule. Other terms are called `names[index]`, and built-in
 * functions such as `abs` get the prefix. */
struct Measure;
const Node *describe_numeric_term(Arena *arena, const struct Measure *measure,
                                  const char *const *names, const char *prefix);

#endif
