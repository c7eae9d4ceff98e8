/* What the user asked of a header. */
#ifndef WYL_CODEGEN_HEADER_OPTIONS_H
#define WYL_CODEGEN_HEADER_OPTIONS_H

#include "runtime/gate.h"

/* A trained filter for one concept, and what was measured of it. */
typedef struct {
    const TrainedFilter *filter; /* NULL if the concept stays exact */
    const char *measured;        /* lines of text */
} HeaderFilter;

typedef struct {
    const char *prefix; /* a C identifier */
    bool small;         /* prefer fewer bytes to speed */
    bool no_parser;
    const char *command;         /* that writes this header, for its banner; or NULL */
    const HeaderFilter *filters; /* one for each target; or NULL */
} HeaderOptions;

static inline HeaderFilter header_filter_of(HeaderOptions options, int target)
{
    return options.filters ? options.filters[target] : (HeaderFilter){0};
}

#endif
