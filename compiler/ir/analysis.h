/* The properties that are derived for each new node from its operands. `may`, `must`, `single` and
 * `scarce` are exact, and the simplifier relies on them. `cost` and `probability` are estimates,
 * which only choose among equivalent plans. */
#ifndef WYL_IR_ANALYSIS_H
#define WYL_IR_ANALYSIS_H

#include "compiler/ir/expr.h"

void analysis_derive(Graph *graph, Expr *expr);

/* The estimated number of members of a set. */
double analysis_expected_size(const Graph *graph, const Expr *set);

static inline Contents contents_of(const Game *game, bool enemy, int piece)
{
    return piece == PIECE_NONE ? 1 : (Contents)1 << (piece + (enemy ? game->piece_count - 1 : 0));
}

static inline Contents contents_of_side(const Game *game, bool enemy)
{
    return (((Contents)1 << (game->piece_count - 1)) - 1) * contents_of(game, enemy, 1);
}

static inline bool contents_within(Contents part, Contents whole)
{
    return (part & ~whole) == 0;
}

#endif
