/* Reads and edits the bitboards of a state one square at a time; runtime/game.h has the layout.
 * These are conveniences for code outside the hot paths. Sides are absolute: 0 is the first player,
 * whoever is to move. An edited state may need Rules.settle, and may be invalid. */
#ifndef WYL_RUNTIME_STATE_H
#define WYL_RUNTIME_STATE_H

#include "runtime/game.h"

/* A buffer that is large enough for a state of any game. */
typedef Word State[STATE_WORDS_MAX];

enum { NOBODY = -1 };

static inline size_t state_size(const Game *game)
{
    return (size_t)game->state_words * sizeof(Word);
}

static inline int state_side(const Game *game, const Word *state)
{
    return (int)state[game_side_word(game)];
}

static inline const Word *state_plane(const Game *game, const Word *state, int plane)
{
    return state + (ptrdiff_t)plane * game->set_words;
}

/* One of several states that lie one after another. */
static inline Word *state_nth(const Game *game, Word *states, size_t index)
{
    return states + index * (size_t)game->state_words;
}

/* An empty board with `side` to move, no flags, and every counter at 0. */
void state_clear(const Game *game, Word *state, int side);
void state_copy(const Game *game, Word *copy, const Word *state);
bool state_equal(const Game *game, const Word *a, const Word *b);

/* Sets the side to move. Every piece and counter keeps its owner. */
void state_set_side(const Game *game, Word *state, int side);

/* PIECE_NONE and NOBODY on an empty square. */
int state_piece(const Game *game, const Word *state, int square);
int state_owner(const Game *game, const Word *state, int square);

/* Replaces whatever stands on the square. PIECE_NONE empties it. */
void state_put(const Game *game, Word *state, int square, int side, int piece);

/* The bitboard of one side's pieces of one kind. */
Bits state_squares(const Game *game, const Word *state, int side, int piece);

Bits state_flag(const Game *game, const Word *state, int flag);
void state_set_flag(const Game *game, Word *state, int flag, int square, bool raised);

/* `side` matters only for a per-side counter. */
int64_t state_counter(const Game *game, const Word *state, int counter, int side);
void state_set_counter(const Game *game, Word *state, int counter, int side, int64_t value);

/* How many pieces of this kind a side has in hand. */
int64_t state_hand(const Game *game, const Word *state, int side, int piece);

/* The worth of a side's pieces, on the board and in hand. */
int state_material(const Game *game, const Word *state, int side);

#endif
