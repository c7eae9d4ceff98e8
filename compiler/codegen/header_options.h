/* What the user asked of a header. */
#ifndef WYL_CODEGEN_HEADER_OPTIONS_H
#define WYL_CODEGEN_HEADER_OPTIONS_H

#include <stdbool.h>

typedef struct {
    const char *prefix; /* a C identifier */
    bool small;         /* prefer fewer bytes to speed */
    bool no_parser;
} HeaderOptions;

#endif
