/* Lowering gives sets their width and functions their side. Afterwards a module has only words,
 * numbers, truth values and loops: each set is split into words, geometry has become shifts and
 * tables, and constants are turned for the side to move. */
#ifndef WYL_CODEGEN_LOWER_LOWER_H
#define WYL_CODEGEN_LOWER_LOWER_H

#include "compiler/ir/module.h"

void lower_module(Module *module);

#endif
