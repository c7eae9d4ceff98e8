/* A position as text, and back. Text ends at a NUL or at the end of its first line. FEN's move
 * number is kept beside the state: it is 1 where the text has none, and may be asked for as NULL.
 */
#ifndef WYL_RUNTIME_NOTATION_POSITION_H
#define WYL_RUNTIME_NOTATION_POSITION_H

#include "runtime/error_text.h"
#include "runtime/rules.h"

/* Room for any state of any game, with every flag on every square. */
typedef char PositionText[8 * POSITION_TEXT_MAX];

/* Reads the syntax alone: the state is not settled, and may not be valid. */
bool position_parse(const Game *game, const char *text, Word *state, int *move_number,
                    ErrorText *cause);

/* Checks that a settled state is valid. */
bool position_check(const Rules *rules, const Word *state, ErrorText *cause);

/* Reads a position, settles it and checks that it is valid. */
bool position_read(const Rules *rules, const char *text, Word *state, int *move_number,
                   ErrorText *cause);

/* Writes every part of a state, so that position_parse gives it back. Returns the length. */
size_t position_spell(const Game *game, const Word *state, int move_number, PositionText text);

/* The same for a valid state, but without an en passant square that no legal move uses. To tell,
 * it needs PART_MOVES. */
size_t position_write(const Rules *rules, const Word *state, int move_number, PositionText text);

#endif
