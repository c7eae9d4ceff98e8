/* Compiles a checked program, of a game or a term domain, to C or to running code. A function that
 * fails has reported an error. */
#ifndef WYL_API_DRIVER_H
#define WYL_API_DRIVER_H

#include "compiler/codegen/pipeline.h"
#include "compiler/jit/engine.h"

bool driver_print_unit(const Program *program, unsigned parts, FILE *out, const Host *host);
bool driver_print_header(const Program *program, HeaderOptions options, FILE *out,
                         const Host *host);

/* Only for a game. */
bool driver_print_dump(const Program *program, DumpStage stage, FILE *out, const Host *host);

/* The program must outlive the engine. */
Engine *driver_open_engine(const Program *program, unsigned parts, const Host *host);

#endif
