#include "compiler/verify/random_walk.h"

#include <stdlib.h>

enum { GAME_PLIES = 300, EDITED_PLIES = 12, COUNTER_RANGE = 128, CHAIN_CROWD = 12 };

static int below(RandomWalk *random_walk, int limit)
{
    return rand_r(&random_walk->seed) % limit;
}

static int some_square(RandomWalk *random_walk)
{
    const Game *game = random_walk->rules->game;
    int square = bits_next(&game->squares, below(random_walk, game->files * game->ranks));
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
static void edit_board(RandomWalk *random_walk, Word *state, int clearing)
{
    const Game *game = random_walk->rules->game;
    int from = some_square(random_walk), to = some_square(random_walk);
    int side = state_owner(game, state, from), piece = state_piece(game, state, from);
    if (below(random_walk, 8) < clearing) {
        state_put(game, state, to, 0, PIECE_NONE);
    } else if (side != NOBODY && below(random_walk, 2)) {
        state_put(game, state, from, 0, PIECE_NONE);
        state_put(game, state, to, side, piece);
    } else if (count_pieces(game, state) < random_walk->crowd) {
        side = below(random_walk, 2);
        state_put(game, state, to, side, 1 + below(random_walk, game->piece_count - 1));
    }
}

static void edit_rest(RandomWalk *random_walk, Word *state)
{
    const Game *game = random_walk->rules->game;
    state_set_side(game, state, below(random_walk, 2));
    for (int flag = 0; flag < game->flag_count; flag++)
        state_set_flag(game, state, flag, some_square(random_walk), true);
    for (int counter = 0; counter < game->counter_count; counter++) {
        int range = 1 + below(random_walk, COUNTER_RANGE), side = below(random_walk, 2);
        state_set_counter(game, state, counter, side,
                          below(random_walk, below(random_walk, 2) ? range : 3));
    }
}

void random_walk_try_edit(const Rules *rules, const Word *edited, Word *state)
{
    State settled;
    rules->settle(edited, settled);
    if (!rules->invalid(settled))
        state_copy(rules->game, state, settled);
}

static void scramble(RandomWalk *random_walk)
{
    const Rules *rules = random_walk->rules;
    int clearing = 1 + below(random_walk, 8);
    for (int edits = below(random_walk, 4 * bits_count(&rules->game->squares)); edits >= 0;
         edits--) {
        State edited;
        state_copy(rules->game, edited, random_walk->state);
        if (edits > 0)
            edit_board(random_walk, edited, clearing);
        else
            edit_rest(random_walk, edited);
        random_walk_try_edit(rules, edited, random_walk->state);
    }
}

static void start_game(RandomWalk *random_walk)
{
    state_copy(random_walk->rules->game, random_walk->state, random_walk->start);
    random_walk->plies = 0;
    random_walk->reachable = random_walk->games++ % 8 == 0;
    if (!random_walk->reachable)
        scramble(random_walk);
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
void random_walk_open(RandomWalk *random_walk, const Domain *domain, const Rules *rules,
                      const Word *start)
{
    int pieces = count_pieces(rules->game, start);
    *random_walk = (RandomWalk){.rules = rules, .seed = 1, .crowd = SQUARE_MAX};
    if (has_chain(domain))
        random_walk->crowd = pieces > CHAIN_CROWD ? pieces : CHAIN_CROWD;
    state_copy(rules->game, random_walk->start, start);
    start_game(random_walk);
    moves_legal(&random_walk->moves, rules, random_walk->state);
}

static bool play_on(RandomWalk *random_walk)
{
    const Rules *rules = random_walk->rules;
    if (!random_walk->moves.count ||
        ++random_walk->plies > (random_walk->reachable ? GAME_PLIES : EDITED_PLIES))
        return false;
    State next;
    rules->apply(random_walk->state,
                 &random_walk->moves.items[below(random_walk, random_walk->moves.count)], next);
    state_copy(rules->game, random_walk->state, next);
    return !rules->invalid(next);
}

void random_walk_on(RandomWalk *random_walk)
{
    if (!play_on(random_walk))
        start_game(random_walk);
    moves_legal(&random_walk->moves, random_walk->rules, random_walk->state);
}

void random_walk_close(RandomWalk *random_walk)
{
    moves_free(&random_walk->moves);
}
