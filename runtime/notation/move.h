/* Parses and formats moves, according to the game's notation. These need PART_MOVES. SAN gets its
 * `+` and `#` only if the rules also have PART_PROOF. */
#ifndef WYL_RUNTIME_NOTATION_MOVE_H
#define WYL_RUNTIME_NOTATION_MOVE_H

#include "runtime/error_text.h"
#include "runtime/moves.h"

typedef char MoveText[POSITION_TEXT_MAX];

/* Writes a move that is legal in `state`, so that move_read gives it back. Returns `text`. */
const char *move_write(const Rules *rules, const Word *state, const Move *move, MoveText text);

/* Finds the one legal move that the text names. */
bool move_read(const Rules *rules, const Word *state, const char *text, Move *move,
               ErrorText *error);

/* The same for text with no NUL after it. The move is the first of `found`. */
bool move_find(const Rules *rules, const Word *state, const char *text, size_t length,
               MoveList *found, ErrorText *error);

/* Makes the move that the text names. It may be a null move, which hands the turn to the other side
 * although the rules have no such move. The two states must not overlap. */
bool move_play(const Rules *rules, const Word *state, const char *text, size_t length,
               MoveList *found, Word *next, ErrorText *error);

/* Does a pass that the notation leaves out come before this move? It does where that pass is the
 * only legal move, and the text is another move. The pass is then the first of `found`. */
bool move_follows_omitted_pass(const Rules *rules, const Word *state, const char *text,
                               size_t length, MoveList *found);

/* Where moves may run together, as in `f5d6c3`, the length of a word's first move. That is `length`
 * for a single move; otherwise `*pattern` is set. A blank or a NUL must follow the word. */
size_t move_first_of_run(const Game *game, const char *text, size_t length, Pattern *pattern);

/* Normalizes the text of a move: ASCII dashes, no spaces around `-` or `x`, and no trailing glyph
 * such as `±`. False if it is too long, or holds a NUL. */
bool move_plain_text(const char *text, size_t length, MoveText plain);

/* Is this plain text `--` or `Z0`? */
bool move_is_null(const char *plain);

#endif
