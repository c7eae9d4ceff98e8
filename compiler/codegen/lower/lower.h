/* Lowering takes a planned module, and rewrites it in place to use only words, numbers, booleans
 * and loops. Each set becomes a bitboard of one or more words, steps and rays become shifts and
 * table look-ups, and constants are oriented for the side to move. It assumes a module that passes
 * ir_verify at IR_PLANNED. */
#ifndef WYL_CODEGEN_LOWER_LOWER_H
#define WYL_CODEGEN_LOWER_LOWER_H

#include "compiler/ir/module.h"

void lower_module(Module *module);

#endif
