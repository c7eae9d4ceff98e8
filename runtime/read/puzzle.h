/* A row of puzzle CSV as a game. The row's FEN is from before the opponent's move, so the game
 * starts one move later, and its main line is the solution. */
#ifndef WYL_RUNTIME_READ_PUZZLE_H
#define WYL_RUNTIME_READ_PUZZLE_H

#include "runtime/read/score.h"
#include "runtime/read/table.h"

enum { SOLUTION_MAX = ROW_KEPT_MAX / 2 };

typedef struct {
    Score score; /* its text, and the moves of the solution */
    int move_number;
    Pattern patterns[SOLUTION_MAX];
    Token tokens[SOLUTION_MAX + 1];
} Puzzle;

/* Takes the next row from a Chunk's text, passing over blank rows, remarks and headers. */
bool puzzle_next_row(const Table *table, const char **at, const char *end, Slice *record);

/* Puts the puzzle's position in `state`. */
bool puzzle_read(const Rules *rules, const Table *table, Slice record, Puzzle *puzzle, Word *state,
                 Cause *cause);

/* Gives the moves of a puzzle from the one that was sighted on, up to `room` of them, as far as
 * they are legal. At ply 0 that is the solution. Outside a puzzle there are none. */
int puzzle_solution(const Rules *rules, const Sighting *sighting, Move *moves, int room);

/* The fields of a sighted puzzle. False outside one. */
bool puzzle_row(const Sighting *sighting, Row *row);

/* A sighted puzzle's id, themes or other field; NULL outside a puzzle. Release it with free(). */
char *puzzle_field(const Sighting *sighting, Column column);

#endif
