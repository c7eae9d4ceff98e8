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
    PgnLexer *lexer; /* this and `text` are for reading a list of moves */
    char *text;
} LineBuffer;

void line_buffer_free(LineBuffer *buffer);

/* Begins a line with no moves, and returns its first state for the caller to fill in. */
Word *line_buffer_begin(LineBuffer *buffer, const Game *game);

/* Adds the move that the text names, which may be a null move. `pattern` is NULL, or is that text
 * parsed, by which rules with PART_FIND find the move without listing the others. */
bool line_buffer_play(LineBuffer *buffer, const Rules *rules, Slice text, const Pattern *pattern,
                      ErrorText *error);

/* Reads `POSITION moves M1 M2 ...` as UCI has it, or a position alone. The position may be
 * `startpos`, and the moves may also be in the game's own notation. Moves need PART_MOVES. */
bool line_buffer_read(LineBuffer *buffer, const Rules *rules, const char *text, ErrorText *error);

/* Reads the FEN and Moves columns of a puzzle. */
bool line_buffer_read_puzzle(LineBuffer *buffer, const Rules *rules, const char *position,
                             const char *moves, ErrorText *error);

#endif
