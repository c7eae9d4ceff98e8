/* Memoizes the concepts that a proof asks about after a move. When a whole scope is proved, each
 * such position is reached from many others, so a table of their verdicts saves most of the search.
 * The table is indexed by the exact position, with no symmetry, and is filled as it is asked. It is
 * a mutable global of the generated code, so it must never go into a header. */
#ifndef WYL_FIT_MEMO_FORM_H
#define WYL_FIT_MEMO_FORM_H

#include "compiler/enumerate/scope.h"

/* A copy of the program with a memo, over the scope, for each concept that is worth one; or the
 * program itself, if none is. The scope must be small enough for a dataset. */
const Program *memo_forms_install(Arena *arena, const Program *program, const Concept *target,
                                  const Scope *scope);

#endif
