/* Writes a fitted model as a concept in the rule language. Inside the scope, that concept is
 * equivalent to the one that was fitted. */
#ifndef WYL_FIT_DESCRIBE_H
#define WYL_FIT_DESCRIBE_H

#include "compiler/fit/glossary.h"
#include "compiler/fit/method.h"
#include "compiler/front/ast_build.h"
#include "compiler/output/overwrite.h"

typedef struct {
    const char *terms;    /* the definitions of the new terms */
    const char *drawings; /* comments that show the regions on a board */
    const char *concept;  /* followed by its helper queries and concepts */
    bool terms_last;      /* the concept can be read without them, so it goes first */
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

/* request.c: the options that a description is made with, and how to make it again from its own
 * comments. */

typedef struct {
    const char *pieces; /* NULL if it was not given */
    int material_count;
    const char **materials;
    const char *order; /* of the method `rules`; NULL for a graph */
} DescriptionRequest;

/* The scope, as the first line of a description gives it. */
const char *request_scope_text(Arena *arena, DescriptionRequest request);

DescriptionRequest request_of_description(Arena *arena, const Source *description);

/* Computes the description that a file without a valid checksum would hold if nobody had edited it.
 * Returns false if there is none.
 *
 * A description depends only on the positions for which it is true, so describing the file's own
 * concept reproduces an unedited file. It can also reproduce a file in which a constant was edited,
 * so this is done only if the inputs have changed since. Otherwise the inputs are described. */
bool request_describe_again(const Destination *file, DescriptionRequest request, Glossary *glossary,
                            Description *description);

#endif
