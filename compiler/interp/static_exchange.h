/* What gain goals count: the worth on the board, and the exchange that follows a move.
 *
 * An exchange goes on with any legal move that takes a piece from a square on which the move before
 * has just brought it, and leaves fewer pieces on the board. Either side may stop instead. */
#ifndef WYL_INTERP_STATIC_EXCHANGE_H
#define WYL_INTERP_STATIC_EXCHANGE_H

#include "compiler/interp/prover.h"

/* Has the side to move lost at least this much since the root, however it exchanges? */
bool exchange_loses(Prover *prover, SearchNode moment, int worth);

/* How much it has lost once the best exchange is over; negative if it has gained. If it does better
 * to take than to stop, `*goes_on` is true and `*move` is how. */
int exchange_loss(Prover *prover, SearchNode moment, bool *goes_on, Move *move);

#endif
