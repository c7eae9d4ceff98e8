/* What a module's functions need before them: the fragments of runtime/generated/, and tables. Each
 * has an include guard, so that headers can share it, and is written once in a file. */
#ifndef WYL_CODEGEN_PREAMBLE_H
#define WYL_CODEGEN_PREAMBLE_H

#include "compiler/codegen/emit_module.h"

/* Returns true if the file does not have this yet, and notes that it now does. */
bool preamble_claim(const SourceFile *file, const char *name);

/* `name` is such as "lanes", for runtime/generated/lanes.inc. */
void preamble_fragment(const SourceFile *file, const char *name);

void preamble_emit(const SourceFile *file, Module *module);

#endif
