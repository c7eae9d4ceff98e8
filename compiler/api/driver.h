/* From a checked program of either kind of domain to C, or to running code. Each function fails
 * only after a message. */
#ifndef WYL_API_DRIVER_H
#define WYL_API_DRIVER_H

#include "compiler/codegen/driver.h"
#include "compiler/jit/engine.h"

bool driver_print_unit(const void *program, unsigned parts, FILE *out, const Host *host);
bool driver_print_header(const Program *program, const char *prefix, FILE *out, const Host *host);
bool driver_print_dump(const Program *program, DumpStage stage, FILE *out, const Host *host);

/* The program must outlive the engine. */
Engine *driver_open_engine(const Program *program, unsigned parts, const Host *host);

#endif
