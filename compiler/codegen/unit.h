/* A unit is the C file that the JIT compiles: one module, and the functions that runtime/rules.h
 * describes. */
#ifndef WYL_CODEGEN_UNIT_H
#define WYL_CODEGEN_UNIT_H

#include "compiler/codegen/emit_module.h"

/* Writes the declarations with which every unit begins. */
CWriter unit_open(Arena *arena, FILE *out);

/* Writes the rest. `plans` has one plan for each target, if `parts` asks for recognizers. */
void unit_emit(const SourceFile *file, Module *module, unsigned parts, const RecognizerPlan *plans,
               int plan_count);

#endif
