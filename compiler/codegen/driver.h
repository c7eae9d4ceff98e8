/* The back end: from a checked program to C. Each function fails, with a message, only
 * for rules that are too large to plan, or for play that is too large to solve. */
#ifndef WYL_CODEGEN_DRIVER_H
#define WYL_CODEGEN_DRIVER_H

#include "compiler/front/program.h"
#include "runtime/host.h"

#include <stdio.h>

/* A unit that includes nothing under libtcc, and exports these Parts of runtime/rules.h. It may
 * call memset, memcpy and memmove. */
bool generate_unit(const Program *program, unsigned parts, FILE *out, const Host *host);

/* A standalone header for the program's targets. `prefix` is a C identifier. */
bool generate_header(const Program *program, const char *prefix, FILE *out, const Host *host);

typedef enum { STAGE_GUARD, STAGE_PLAN, STAGE_IR } DumpStage;

/* Prints what a stage makes of the targets, or of the rules where there is no target. */
bool generate_dump(const Program *program, DumpStage stage, FILE *out, const Host *host);

#endif
