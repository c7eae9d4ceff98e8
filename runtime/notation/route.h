/* PDN's landing squares. A Move has only its ends and its set, so a route is known by its shape:
 * each leg is a straight line over one more member of the set, and over no other piece. */
#ifndef WYL_RUNTIME_NOTATION_ROUTE_H
#define WYL_RUNTIME_NOTATION_ROUTE_H

#include "runtime/rules.h"

/* The move's set, which is empty if its action has none. */
Bits route_set(const Game *game, const Move *move);

/* Is this text, such as `x17x10`, a route of the move after its origin? */
bool route_fits(const Game *game, const Word *state, const Move *move, const char *text);

/* Finds a route, and gives how many landing squares it has; 0 if there is none. */
int route_find(const Game *game, const Word *state, const Move *move, int landings[SQUARE_MAX]);

#endif
