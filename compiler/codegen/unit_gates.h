/* The C through which a unit's filtered searches call the gates of runtime/gate.h. */
#ifndef WYL_CODEGEN_UNIT_GATES_H
#define WYL_CODEGEN_UNIT_GATES_H

#include "compiler/codegen/c_writer.h"
#include "compiler/plan/filter/gated_search.h"

/* Gives the search's gate functions their text. Call it before the module is emitted. */
void unit_gates_define(Arena *arena, const GatedSearch *search);

/* Exports Recognizer.test_gated for the recognizer with this index. */
void unit_gates_export(CWriter *c, int index, const GatedSearch *search);

#endif
