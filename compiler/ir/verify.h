/* The IR verifier: checks the invariants that the passes promise one another. */
#ifndef WYL_IR_VERIFY_H
#define WYL_IR_VERIFY_H

#include "compiler/ir/module.h"

/* Checks the entry points and all that they call, at IR_PLANNED or IR_LOWERED. Returns NULL, or a
 * description of the first violation, which lives in the module's arena. It changes no node and
 * does not count against the graph's work limit. */
const char *ir_verify(const Module *module, IrStage stage);

#endif
