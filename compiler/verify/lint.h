/* Looks for mistakes in a game's rules that its text alone does not show: a clause that never gives
 * a move, a symmetry that does not hold, and a legal move that leaves a position not valid.
 *
 * An error is certain: it rests on a proof, or on a position that the message gives. Whatever a
 * sample of positions only suggests is a warning. The sample is seeded. */
#ifndef WYL_VERIFY_LINT_H
#define WYL_VERIFY_LINT_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/moves.h"

/* False if there was an error. A start position that is not valid is one. */
bool lint_rules(const Program *program, const Host *host);

/* dead_clause.c: proves that a clause is dead, by planning its moves and finding that nothing is
 * left of them. */

/* True only if the clause gives no move in any position. False means unknown. */
bool clause_is_dead(const Program *program, int action, int clause);

/* symmetry_check.c: compares a position with its image under a declared symmetry. */

/* How a valid state, with these legal moves, differs from its image: in validity, goals or moves.
 * The text gives both positions. NULL if they do not differ. `rules` need PART_MOVES, PART_PLAY
 * and PART_PROOF. */
const char *symmetry_difference(Arena *arena, const Rules *rules, Transform transform,
                                const Word *state, const MoveList *moves);

#endif
