/* Proves that a clause is dead, by planning its moves and finding that nothing is left of them. */
#ifndef WYL_VERIFY_DEAD_CLAUSE_H
#define WYL_VERIFY_DEAD_CLAUSE_H

#include "compiler/front/program.h"

/* True only if the clause gives no move in any position. False means unknown. */
bool clause_is_dead(const Program *program, int action, int clause);

#endif
