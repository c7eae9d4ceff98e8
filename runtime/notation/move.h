/* A move as text, and back: SAN, PDN or plain squares, as the game's notation has it. These need
 * PART_MOVES. SAN gets its `+` and `#` only from rules that have PART_PROOF too. */
#ifndef WYL_RUNTIME_NOTATION_MOVE_H
#define WYL_RUNTIME_NOTATION_MOVE_H

#include "runtime/moves.h"

typedef char MoveText[POSITION_TEXT_MAX];

/* Writes a move that is legal in `state`, so that move_read gives it back. Returns `text`. */
const char *move_write(const Rules *rules, const Word *state, const Move *move, MoveText text);

/* Finds the one legal move that the text names. */
bool move_read(const Rules *rules, const Word *state, const char *text, Move *move, Cause *cause);

/* The same for text with no NUL after it. The move is the first of `found`. */
bool move_find(const Rules *rules, const Word *state, const char *text, size_t length,
               MoveList *found, Cause *cause);

#endif
