/* From a checked program to running rules. The cache knows a program by the text of its sources and
 * by its targets, so a program must be just what the front end made of those. */
#ifndef WYL_JIT_JIT_H
#define WYL_JIT_JIT_H

#include "compiler/front/program.h"
#include "runtime/engine.h"

/* Opens an engine with these Parts and a recognizer for each target, on the compiler that WYL_CC
 * names. NULL after a message on `errors`. The program must outlive the engine. */
Engine *jit_open(const Program *program, unsigned parts, FILE *errors);

/* The same on a given compiler, as in EngineRequest. */
Engine *jit_open_with(const Program *program, unsigned parts, const char *compiler, FILE *errors);

/* jit_open with EngineRequest's finish_in_background, which may leave a process behind. */
Engine *jit_open_for_command(const Program *program, unsigned parts, FILE *errors);

#endif
