/* Splits PGN and PDN into games, and each game into the moves of its main line. No position is
 * looked at, so where a game ends never depends on whether its moves are legal. A game ends with
 * its result, at a tag that follows its moves, or where its first tag comes again. */
#ifndef WYL_RUNTIME_READ_SCORE_H
#define WYL_RUNTIME_READ_SCORE_H

#include "runtime/read/known.h"

enum {
    /* A comment that holds a line of tags must close within this many bytes of it. Otherwise it is
     * taken to have been left open, and the tags start a game. */
    SCORE_LOOKAHEAD = 1 << 14
};

typedef struct {
    Slice text;
    Slice fen, variant, game_type; /* the values of these tags; NULL starts where there are none */
    bool tagged, has_result;
    int ply_count; /* before any fault */
    const Pattern *patterns;
    const Token *tokens;          /* with an empty one after the last */
    const char *fault, *fault_at; /* NULL for a game that is well formed */
    bool refused_whole;           /* the fault leaves it no position at all */
} Score;

/* It remembers the words that it has parsed, and so belongs to one thread. */
typedef struct Scorer Scorer;

Scorer *score_open(const Game *game);
void score_close(Scorer *scorer);

/* Reads the game at or after `*at` in a Chunk's text, and steps past it. The score lasts until the
 * next call. False where no game is left. */
bool score_next(Scorer *scorer, const char **at, const char *end, Score *score);

/* Is this word a move in form, legal or not? */
bool score_is_move(const Game *game, Slice word);

/* Does the text of a game end with its result? */
bool score_ends_in_result(const Game *game, Slice text);

/* What a word says of a move; PATTERN_NONE where only its whole text can tell. */
Pattern score_pattern(const Game *game, Slice word);

#endif
