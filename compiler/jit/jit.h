/* The just-in-time compiler. It takes a checked program, and gives an engine that runs the
 * program's rules and recognizers as machine code. The cache is keyed by the text of the program's
 * sources and by its targets, so a program must not have been modified since the front end produced
 * it. */
#ifndef WYL_JIT_JIT_H
#define WYL_JIT_JIT_H

#include "compiler/front/program.h"
#include "compiler/jit/engine.h"
#include "runtime/host.h"

/* Opens an engine with these Parts and a recognizer for each target, on the compiler that the host
 * names. Returns NULL after reporting an error. The program must outlive the engine, be of a game,
 * and have a compiled form for each `forces` and `suffers` that its recognizers need. */
Engine *jit_open(const Program *program, unsigned parts, const Host *host);

/* The same for any program. On a cache miss, `print` is called with the program as its context. */
Engine *jit_open_with(const Program *program, unsigned parts, UnitPrinter *print, const Host *host);

#endif
