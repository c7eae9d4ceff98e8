/* Tells why a condition is true by naming the pieces that witness it, as in "The knight on e3
 * attacks the queen on g4 and the rook on f1." It knows no game: the verbs are the names of the
 * rules' own queries. */
#ifndef WYL_EXPLAIN_WITNESS_H
#define WYL_EXPLAIN_WITNESS_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"

/* Sentences about a condition that is true of a state, given a value for each of its parameters.
 * They may leave out parts of it. NULL if no part can be put into words. */
const char *witness_describe(Arena *arena, const Domain *domain, const Word *state,
                             const Query *condition, const int *arguments);

/* The squares that those sentences name. */
Bits witness_squares(const Domain *domain, const Word *state, const Query *condition,
                     const int *arguments);

#endif
