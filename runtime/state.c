#include "runtime/state.h"

#include <string.h>

void state_clear(const Game *game, Word *state, int side)
{
    memset(state, 0, state_size(game));
    state[game_side_word(game)] = (Word)side;
}

void state_copy(const Game *game, Word *copy, const Word *state)
{
    memcpy(copy, state, state_size(game));
}

bool state_equal(const Game *game, const Word *a, const Word *b)
{
    return memcmp(a, b, state_size(game)) == 0;
}

static void swap_words(Word *a, Word *b)
{
    Word kept = *a;
    *a = *b;
    *b = kept;
}

void state_set_side(const Game *game, Word *state, int side)
{
    if (side == state_side(game, state))
        return;
    state[game_side_word(game)] = (Word)side;
    for (int i = 0; i < game->set_words; i++)
        swap_words(&state[i], &state[game->set_words + i]);
    for (int i = 0; i < game->counter_count; i++)
        if (game->counters[i].per_side)
            swap_words(&state[game->counters[i].word], &state[game->counters[i].word + 1]);
}

static int side_plane(const Game *game, const Word *state, int side)
{
    return side == state_side(game, state) ? PLANE_OWN : PLANE_ENEMY;
}

int state_owner(const Game *game, const Word *state, int square)
{
    for (int side = 0; side < 2; side++)
        if (words_have(state_plane(game, state, side_plane(game, state, side)), square))
            return side;
    return NOBODY;
}

int state_piece(const Game *game, const Word *state, int square)
{
    if (state_owner(game, state, square) == NOBODY)
        return PIECE_NONE;
    for (int piece = 2; piece < game->piece_count; piece++)
        if (words_have(state_plane(game, state, game_piece_plane(piece)), square))
            return piece;
    return 1;
}

static void set_bit(const Game *game, Word *state, int plane, int square, bool member)
{
    Word *words = state + (ptrdiff_t)plane * game->set_words;
    if (member)
        words_add(words, square);
    else
        words_remove(words, square);
}

void state_put(const Game *game, Word *state, int square, int side, int piece)
{
    for (int owner = 0; owner < 2; owner++)
        set_bit(game, state, side_plane(game, state, owner), square,
                piece != PIECE_NONE && owner == side);
    for (int kind = 1; kind <= game_piece_planes(game); kind++)
        set_bit(game, state, game_piece_plane(kind), square, kind == piece);
}

Bits state_squares(const Game *game, const Word *state, int side, int piece)
{
    const Word *owned = state_plane(game, state, side_plane(game, state, side));
    const Word *kind =
        game_piece_planes(game) ? state_plane(game, state, game_piece_plane(piece)) : owned;
    Bits squares = {0};
    for (int i = 0; i < game->set_words; i++)
        squares.word[i] = owned[i] & kind[i];
    return squares;
}

Bits state_flag(const Game *game, const Word *state, int flag)
{
    Bits squares = {0};
    memcpy(squares.word, state_plane(game, state, game_flag_plane(game, flag)),
           (size_t)game->set_words * sizeof(Word));
    return squares;
}

void state_set_flag(const Game *game, Word *state, int flag, int square, bool raised)
{
    set_bit(game, state, game_flag_plane(game, flag), square, raised);
}

static int counter_word(const Game *game, const Word *state, int counter, int side)
{
    const Counter *declared = &game->counters[counter];
    return declared->word + (declared->per_side && side != state_side(game, state));
}

int64_t state_counter(const Game *game, const Word *state, int counter, int side)
{
    return (int64_t)state[counter_word(game, state, counter, side)];
}

void state_set_counter(const Game *game, Word *state, int counter, int side, int64_t value)
{
    state[counter_word(game, state, counter, side)] = (Word)value;
}

int64_t state_hand(const Game *game, const Word *state, int side, int piece)
{
    int counter = game_hand(game, piece);
    return counter < 0 ? 0 : state_counter(game, state, counter, side);
}

int state_material(const Game *game, const Word *state, int side)
{
    const Word *owned = state_plane(game, state, side_plane(game, state, side));
    int64_t total = 0;
    for (int piece = 1; piece < game->piece_count; piece++) {
        const Word *kind =
            game_piece_planes(game) ? state_plane(game, state, game_piece_plane(piece)) : owned;
        for (int i = 0; i < game->set_words; i++)
            total += (int64_t)game->worth[piece] * __builtin_popcountll(owned[i] & kind[i]);
    }
    for (int i = 0; i < game->counter_count; i++)
        total += game->worth[game->counters[i].piece] * state_counter(game, state, i, side);
    return (int)total;
}
