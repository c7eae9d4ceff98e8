/* Looks for mistakes in a game's rules that its text alone does not show: a clause that never gives
 * a move, a symmetry that does not hold, and a legal move that leaves a position not valid.
 *
 * An error is certain: it rests on a proof, or on a position that the message gives. Whatever a
 * sample of positions only suggests is a warning. The sample is seeded. */
#ifndef WYL_VERIFY_LINT_H
#define WYL_VERIFY_LINT_H

#include "compiler/front/program.h"
#include "runtime/host.h"

/* False if there was an error. A start position that is not valid is one. */
bool lint_rules(const Program *program, const Host *host);

#endif
