/* Compiles C and links it to the runtime that is built into wyl. */
#ifndef WYL_JIT_LINK_H
#define WYL_JIT_LINK_H

#include "runtime/host.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *text;     /* from source_print */
    const char *compiler; /* as WYL_CC: "tcc", a program, or NULL or "" for the best that works */
    bool shared;          /* a library, which libtcc cannot make */
    bool portable;        /* for any processor of this architecture, not just for this one */
} LinkRequest;

/* Writes the bytes of the program or library to `out`. Returns false after reporting an error. */
bool link_print(const LinkRequest *request, FILE *out, const Host *host);

#endif
