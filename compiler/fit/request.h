/* The options that a description is made with, and how to make it again from its own comments. */
#ifndef WYL_FIT_REQUEST_H
#define WYL_FIT_REQUEST_H

#include "compiler/fit/describe.h"
#include "compiler/output/overwrite.h"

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
