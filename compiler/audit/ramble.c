#include "compiler/audit/ramble.h"

#include <stdlib.h>

enum { GAME_PLIES = 300, EDITED_PLIES = 12, COUNTER_RANGE = 128, CHAIN_CROWD = 12 };

static int below(Ramble *ramble, int limit)
{
    return rand_r(&ramble->seed) % limit;
}

static int some_square(Ramble *ramble)
{
    const Game *game = ramble->rules->game;
    int square = bits_next(&game->squares, below(ramble, game->files * game->ranks));
    return square < 0 ? bits_next(&game->squares, 0) : square;
}

static int count_pieces(const Game *game, const Word *state)
{
    int count = 0;
    BITS_EACH (square, &game->squares)
        count += state_owner(game, state, square) != NOBODY;
    return count;
}

/* Takes a piece away, with a chance of `clearing` in 8; or else moves one or adds one. */
static void edit_board(Ramble *ramble, Word *state, int clearing)
{
    const Game *game = ramble->rules->game;
    int from = some_square(ramble), to = some_square(ramble);
    int side = state_owner(game, state, from), piece = state_piece(game, state, from);
    if (below(ramble, 8) < clearing) {
        state_put(game, state, to, 0, PIECE_NONE);
    } else if (side != NOBODY && below(ramble, 2)) {
        state_put(game, state, from, 0, PIECE_NONE);
        state_put(game, state, to, side, piece);
    } else if (count_pieces(game, state) < ramble->crowd) {
        side = below(ramble, 2);
        state_put(game, state, to, side, 1 + below(ramble, game->piece_count - 1));
    }
}

static void edit_rest(Ramble *ramble, Word *state)
{
    const Game *game = ramble->rules->game;
    state_set_side(game, state, below(ramble, 2));
    for (int flag = 0; flag < game->flag_count; flag++)
        state_set_flag(game, state, flag, some_square(ramble), true);
    for (int counter = 0; counter < game->counter_count; counter++) {
        int range = 1 + below(ramble, COUNTER_RANGE), side = below(ramble, 2);
        state_set_counter(game, state, counter, side, below(ramble, below(ramble, 2) ? range : 3));
    }
}

/* Each edit is kept only if it leaves the position valid. */
static void scramble(Ramble *ramble)
{
    const Rules *rules = ramble->rules;
    int clearing = 1 + below(ramble, 8);
    for (int edits = below(ramble, 4 * bits_count(&rules->game->squares)); edits >= 0; edits--) {
        State edited, settled;
        state_copy(rules->game, edited, ramble->state);
        if (edits > 0)
            edit_board(ramble, edited, clearing);
        else
            edit_rest(ramble, edited);
        rules->settle(edited, settled);
        if (!rules->invalid(settled))
            state_copy(rules->game, ramble->state, settled);
    }
}

static void start_game(Ramble *ramble)
{
    state_copy(ramble->rules->game, ramble->state, ramble->start);
    ramble->plies = 0;
    ramble->reachable = ramble->games++ % 8 == 0;
    if (!ramble->reachable)
        scramble(ramble);
}

static bool has_chain(const Domain *domain)
{
    for (int i = 0; i < domain->game.action_count; i++)
        for (int j = 0; j < domain->actions[i].clause_count; j++)
            if (domain->actions[i].clauses[j].gathering == GATHER_CHAIN)
                return true;
    return false;
}

/* The routes of a chain multiply with the pieces, so its game gets few more than it starts with. */
void ramble_open(Ramble *ramble, const Domain *domain, const Rules *rules, const Word *start)
{
    int pieces = count_pieces(rules->game, start);
    *ramble = (Ramble){.rules = rules, .seed = 1, .crowd = SQUARE_MAX};
    if (has_chain(domain))
        ramble->crowd = pieces > CHAIN_CROWD ? pieces : CHAIN_CROWD;
    state_copy(rules->game, ramble->start, start);
    start_game(ramble);
    moves_legal(&ramble->moves, rules, ramble->state);
}

static bool play_on(Ramble *ramble)
{
    const Rules *rules = ramble->rules;
    if (!ramble->moves.count || ++ramble->plies > (ramble->reachable ? GAME_PLIES : EDITED_PLIES))
        return false;
    State next;
    rules->apply(ramble->state, &ramble->moves.items[below(ramble, ramble->moves.count)], next);
    state_copy(rules->game, ramble->state, next);
    return !rules->invalid(next);
}

void ramble_on(Ramble *ramble)
{
    if (!play_on(ramble))
        start_game(ramble);
    moves_legal(&ramble->moves, ramble->rules, ramble->state);
}

void ramble_close(Ramble *ramble)
{
    moves_free(&ramble->moves);
}
