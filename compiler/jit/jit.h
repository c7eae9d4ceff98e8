/* The just-in-time compiler. It takes a checked program, and gives an engine that runs the
 * program's rules and recognizers as machine code. The cache is keyed by the program's
 * syntax trees, targets and compiled forms, so nothing else may have been modified since the front
 * end produced it. */
#ifndef WYL_JIT_JIT_H
#define WYL_JIT_JIT_H

#include "compiler/front/program.h"
#include "compiler/jit/engine.h"

/* Opens an engine with these Parts and a recognizer for each target, on the compiler that the host
 * names. Returns NULL after reporting an error. The program must outlive the engine, be of a game,
 * and have a compiled form for each `forces` and `suffers` that its recognizers need. */
Engine *jit_open(const Program *program, unsigned parts, const Host *host);

typedef bool ProgramPrinter(const Program *program, unsigned parts, FILE *out, const Host *host);

/* The same for any program. For each unit that the cache lacks, `print` is given the program with
 * that unit's targets. */
Engine *jit_open_with(const Program *program, unsigned parts, ProgramPrinter *print,
                      const Host *host);

/* link.c: compiles C and links it to the runtime that is built into wyl. */

typedef struct {
    const char *text;     /* from source_print */
    const char *compiler; /* as WYL_CC: "tcc", a program, or NULL or "" for the best that works */
    bool shared;          /* a library, which libtcc cannot make */
    bool portable;        /* for any processor of this architecture, not just for this one */
} LinkRequest;

/* Writes the bytes of the program or library to `out`. Returns false after reporting an error. */
bool link_print(const LinkRequest *request, FILE *out, const Host *host);

#endif
