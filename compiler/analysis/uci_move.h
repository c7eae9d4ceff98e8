/* Positions and moves as UCI engines write them. */
#ifndef WYL_ANALYSIS_UCI_MOVE_H
#define WYL_ANALYSIS_UCI_MOVE_H

#include "runtime/notation/position.h"

/* Can every move of the game be written in this form? */
bool uci_move_fits_game(const Game *game);

/* FEN, with any hands in brackets. */
void uci_position_write(const Rules *rules, const Word *state, PositionText text);

/* `e2e4`, `e7e8q`, `b2h8+` or `N@f3`. Ranks count from 1, whatever the game's notation has. Returns
 * `text`. */
const char *uci_move_write(const Game *game, const Move *move, Name text);

#endif
