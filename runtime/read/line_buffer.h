/* Builds a PlayedLine, a move at a time, from the text of its moves. */
#ifndef WYL_RUNTIME_READ_LINE_BUFFER_H
#define WYL_RUNTIME_READ_LINE_BUFFER_H

#include "runtime/read/pgn_lexer.h"
#include "runtime/read/record.h"

/* It starts zeroed, and is used for one line after another. */
typedef struct {
    PlayedLine line; /* the result so far; its pointers change as it grows */
    Move *moves;
    Word *states;
    int capacity; /* of each array */
    MoveList found;
    Token *tokens;   /* a record's, with the passes that it left out */
    PgnLexer *lexer; /* this and `text` are for reading a list of moves */
    char *text;
} LineBuffer;

void line_buffer_free(LineBuffer *buffer);

/* Begins a line with no moves, and returns its first state for the caller to fill in. */
Word *line_buffer_begin(LineBuffer *buffer, const Game *game);

/* Adds the moves of a record, each of which has a pattern, as far as they are legal. `*record`
 * gains a move for each pass that it left out, and then lasts until the next call. With
 * `states_only`, which is faster, the line's `moves` are undefined. */
bool line_buffer_play_record(LineBuffer *buffer, const Rules *rules, Record *record,
                             const Pattern *patterns, bool states_only, ErrorText *error);

/* Reads `POSITION moves M1 M2 ...` as UCI has it, or a position alone. The position may be
 * `startpos`, and the moves may also be in the game's own notation. Moves need PART_MOVES. */
bool line_buffer_read(LineBuffer *buffer, const Rules *rules, const char *text, ErrorText *error);

/* Reads the FEN and Moves columns of a puzzle. */
bool line_buffer_read_puzzle(LineBuffer *buffer, const Rules *rules, const char *position,
                             const char *moves, ErrorText *error);

#endif
