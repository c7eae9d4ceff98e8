/* The C that `wyl build` links with the prebuilt runtime, to make a program or a library. */
#ifndef WYL_API_PROGRAM_SOURCE_H
#define WYL_API_PROGRAM_SOURCE_H

#include "compiler/front/program.h"
#include "runtime/host.h"

#include <stdio.h>

/* Prints the program's unit and the data that runtime/built/built.h declares. False on an error. */
bool source_print(const Program *program, FILE *out, const Host *host);

#endif
