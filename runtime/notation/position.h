/* Parses and formats positions. Text ends at a NUL or at the end of its first line. FEN's move
 * number is not part of a state: it defaults to 1, and a pointer to receive it may be NULL. */
#ifndef WYL_RUNTIME_NOTATION_POSITION_H
#define WYL_RUNTIME_NOTATION_POSITION_H

#include "runtime/error_text.h"
#include "runtime/rules.h"

/* Large enough for any state of any game, with every flag on every square. */
typedef char PositionText[8 * POSITION_TEXT_MAX];

/* The move number after some plies, from a position with this number and this side to move. SFEN
 * counts plies, and the other formats count pairs of them. */
static inline int position_move_number(const Game *game, int number, int side, int plies)
{
    return number + (game->notation.spelling.sfen ? plies : (side + plies) / 2);
}

/* Reads the syntax alone: the state is not settled, and may not be valid. */
bool position_parse(const Game *game, const char *text, Word *state, int *move_number,
                    ErrorText *error);

/* Checks that a settled state is valid. */
bool position_check(const Rules *rules, const Word *state, ErrorText *error);

/* Reads a position, settles it and checks that it is valid. */
bool position_read(const Rules *rules, const char *text, Word *state, int *move_number,
                   ErrorText *error);

/* Writes every part of a state, so that position_parse gives it back. Returns the length. */
size_t position_format(const Game *game, const Word *state, int move_number, PositionText text);

/* The same for a valid state, but without an en passant square that no legal move uses. To tell,
 * it needs PART_MOVES. */
size_t position_write(const Rules *rules, const Word *state, int move_number, PositionText text);

#endif
