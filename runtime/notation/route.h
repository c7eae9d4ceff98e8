/* The landing squares of a multiple capture in PDN. A Move stores only its two ends and the set of
 * captured squares, so the route is reconstructed: each jump is a straight line over one more
 * captured square, and over no other piece. */
#ifndef WYL_RUNTIME_NOTATION_ROUTE_H
#define WYL_RUNTIME_NOTATION_ROUTE_H

#include "runtime/rules.h"

/* The move's set slot (its captured squares); empty if its action has none. */
Bits route_set(const Game *game, const Move *move);

/* Is this text, such as `x17x10`, a route of the move after its origin? */
bool route_fits(const Game *game, const Word *state, const Move *move, const char *text);

/* Finds a route, and gives how many landing squares it has; 0 if there is none. */
int route_find(const Game *game, const Word *state, const Move *move, int landings[SQUARE_MAX]);

#endif
