/* Rewrites a function's statements as a person would write them. It inlines locals that are used
 * once, merges nested tests, and turns a variable that branches assign into one expression. */
#ifndef WYL_CODEGEN_TIDY_H
#define WYL_CODEGEN_TIDY_H

#include "compiler/codegen/statements.h"

/* It assumes the emitter's style: each operand that has another operator is in parentheses. */
void tidy_statements(Arena *arena, Statement **first);

#endif
