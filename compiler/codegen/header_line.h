/* The section of a header with which a C program builds a played line. A header has it only if one
 * of its concepts is about played moves. */
#ifndef WYL_CODEGEN_HEADER_LINE_H
#define WYL_CODEGEN_HEADER_LINE_H

#include "compiler/codegen/emit_module.h"

bool header_line_is_needed(const Program *program);

/* `moves` is the module of entries_plan_line. */
void header_line_emit(const SourceFile *file, unsigned game_hash, Module *moves);

/* Writes `CONCEPT_at`, which calls the plan's `line_test`. */
void header_line_emit_test(CWriter *c, const Concept *concept, RecognizerPlan plan);

#endif
