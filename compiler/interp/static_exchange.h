/* Static exchange evaluation, for gain goals: the material balance once the recaptures are over.
 *
 * A recapture is a legal move that removes a piece from a square where the previous move has just
 * put it, and leaves fewer pieces on the board. Either side may stop instead of recapturing. */
#ifndef WYL_INTERP_STATIC_EXCHANGE_H
#define WYL_INTERP_STATIC_EXCHANGE_H

#include "compiler/interp/prover.h"

/* Has the side to move lost at least this much since the root, however it exchanges? */
bool exchange_loses(Prover *prover, SearchNode node, int worth);

/* How much it has lost once the best exchange is over; negative if it has gained. If recapturing is
 * better than stopping, `*recaptures` is true and `*move` is the best recapture. */
int exchange_loss(Prover *prover, SearchNode node, bool *recaptures, Move *move);

/* The material balance, for the side to move. */
int exchange_balance(const Game *game, const Word *state);

/* How many pieces are on the board. */
int exchange_piece_count(const Game *game, const Word *state);

/* Is the move from `node`, which is not a root, to `next` a recapture? */
bool exchange_is_recapture(const Game *game, SearchNode node, const Word *next);

#endif
