/* The options that a description is made with, and how to make it again from its own comments. */
#ifndef WYL_FIT_REQUEST_H
#define WYL_FIT_REQUEST_H

#include "compiler/fit/describe.h"
#include "compiler/front/overwrite.h"

typedef struct {
    const char *pieces; /* NULL if it was not given */
    int material_count;
    const char **materials;
    const char *order; /* of the method `rules`; NULL for a graph */
} DescriptionRequest;

/* The scope, as the first line of a description gives it. */
const char *request_scope_text(Arena *arena, DescriptionRequest request);

DescriptionRequest request_of_description(Arena *arena, const Source *description);

/* The description that an unverified file has if it is unedited. False if it can have none.
 *
 * A description depends only on the positions that it is true of, so an unedited one is exactly the
 * description of its own concept. One with a changed constant can be too, so that is used only
 * where the inputs have changed since. Otherwise it is the description of the inputs. */
bool request_describe_again(const Destination *file, DescriptionRequest request, Glossary *glossary,
                            Description *description);

#endif
