/* From a checked program to running rules. The cache knows a program by the text of its sources and
 * by its targets, so a program must be just what the front end made of those. */
#ifndef WYL_JIT_JIT_H
#define WYL_JIT_JIT_H

#include "compiler/front/program.h"
#include "compiler/jit/engine.h"
#include "runtime/host.h"

/* Opens an engine with these Parts and a recognizer for each target, on the compiler that the host
 * names. NULL after a message. The program must outlive the engine, be of a game, and have a
 * compiled form for each `forces` and `suffers` that its recognizers need. */
Engine *jit_open(const Program *program, unsigned parts, const Host *host);

/* The same for any program. `print` is given it, but only if the cache lacks its code. */
Engine *jit_open_with(const Program *program, unsigned parts, UnitPrinter *print, const Host *host);

#endif
