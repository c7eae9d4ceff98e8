#include "compiler/verify/random_walk.h"

#include <stdlib.h>

#include "compiler/front/material.h"

enum {
    GAME_PLIES = 300,
    EDITED_PLIES = 12,
    COUNTER_RANGE = 128,
    HAND_RANGE = 4,
    CHAIN_PIECES_MAX = 12
};

static int below(RandomWalk *walk, int limit)
{
    return rand_r(&walk->seed) % limit;
}

static int some_square(RandomWalk *walk)
{
    const Game *game = walk->rules->game;
    int square = bits_next(&game->squares, below(walk, game->files * game->ranks));
    return square < 0 ? bits_next(&game->squares, 0) : square;
}

static int count_pieces(const Game *game, const Word *state)
{
    Material material = material_of(game, state);
    return material_size(&material);
}

/* Takes a piece away, with a chance of `clearing` in 8; or else moves one or adds one. */
static void edit_board(RandomWalk *walk, Word *state, int clearing)
{
    const Game *game = walk->rules->game;
    int from = some_square(walk), to = some_square(walk);
    int side = state_owner(game, state, from), piece = state_piece(game, state, from);
    if (below(walk, 8) < clearing) {
        state_put(game, state, to, 0, PIECE_NONE);
    } else if (side != NOBODY && below(walk, 2)) {
        state_put(game, state, from, 0, PIECE_NONE);
        state_put(game, state, to, side, piece);
    } else if (count_pieces(game, state) < walk->pieces_max) {
        side = below(walk, 2);
        state_put(game, state, to, side, 1 + below(walk, game->piece_count - 1));
    }
}

static void edit_side_flags_counters(RandomWalk *walk, Word *state)
{
    const Game *game = walk->rules->game;
    state_set_side(game, state, below(walk, 2));
    for (int flag = 0; flag < game->flag_count; flag++)
        state_set_flag(game, state, flag, some_square(walk), true);
    for (int counter = 0; counter < game->counter_count; counter++) {
        int most = game->counters[counter].piece ? HAND_RANGE : COUNTER_RANGE;
        int range = 1 + below(walk, most), side = below(walk, 2);
        state_set_counter(game, state, counter, side, below(walk, below(walk, 2) ? range : 3));
    }
}

void random_walk_try_edit(const Rules *rules, const Word *edited, Word *state)
{
    State settled;
    rules->settle(edited, settled);
    if (!rules->invalid(settled))
        state_copy(rules->game, state, settled);
}

static void scramble(RandomWalk *walk)
{
    const Rules *rules = walk->rules;
    int clearing = 1 + below(walk, 8);
    for (int edits = below(walk, 4 * bits_count(&rules->game->squares)); edits >= 0; edits--) {
        State edited;
        state_copy(rules->game, edited, walk->state);
        if (edits > 0)
            edit_board(walk, edited, clearing);
        else
            edit_side_flags_counters(walk, edited);
        random_walk_try_edit(rules, edited, walk->state);
    }
}

static void start_game(RandomWalk *walk)
{
    state_copy(walk->rules->game, walk->state, walk->start);
    walk->plies = 0;
    walk->reachable = walk->games++ % 8 == 0;
    if (!walk->reachable)
        scramble(walk);
}

static bool has_chain(const Domain *domain)
{
    for (int i = 0; i < domain->game.action_count; i++)
        for (int j = 0; j < domain->actions[i].clause_count; j++)
            if (domain->actions[i].clauses[j].gathering == GATHER_CHAIN)
                return true;
    return false;
}

/* The number of chains of captures grows exponentially with the pieces, so a game that has chains
 * gets few more pieces than it starts with. */
void random_walk_open(RandomWalk *walk, const Domain *domain, const Rules *rules, const Word *start)
{
    int pieces = count_pieces(rules->game, start);
    *walk = (RandomWalk){.rules = rules, .seed = 1, .pieces_max = SQUARE_MAX};
    if (has_chain(domain))
        walk->pieces_max = pieces > CHAIN_PIECES_MAX ? pieces : CHAIN_PIECES_MAX;
    state_copy(rules->game, walk->start, start);
    start_game(walk);
    moves_legal(&walk->moves, rules, walk->state);
}

static bool play_random_move(RandomWalk *walk)
{
    const Rules *rules = walk->rules;
    if (!walk->moves.count || ++walk->plies > (walk->reachable ? GAME_PLIES : EDITED_PLIES))
        return false;
    State next;
    rules->apply(walk->state, &walk->moves.items[below(walk, walk->moves.count)], next);
    state_copy(rules->game, walk->state, next);
    return !rules->invalid(next);
}

void random_walk_step(RandomWalk *walk)
{
    if (!play_random_move(walk))
        start_game(walk);
    moves_legal(&walk->moves, walk->rules, walk->state);
}
