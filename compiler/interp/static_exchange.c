/* Alpha-beta over the moves of an exchange. Each takes a piece off the board, so it ends. */
#include "compiler/interp/static_exchange.h"

#include <limits.h>

static int count_common(const Game *game, const Word *state, int plane, int other)
{
    const Word *a = state_plane(game, state, plane), *b = state_plane(game, state, other);
    int count = 0;
    for (int i = 0; i < game->set_words; i++)
        count += __builtin_popcountll(a[i] & b[i]);
    return count;
}

int exchange_balance(const Game *game, const Word *state)
{
    int side = state_side(game, state);
    return state_material(game, state, side) - state_material(game, state, !side);
}

static int gain_since_root(const Game *game, SearchNode node)
{
    const Word *root = node.root ? node.root : node.state;
    bool same_side = state_side(game, root) == state_side(game, node.state);
    return exchange_balance(game, node.state) - (same_side ? 1 : -1) * exchange_balance(game, root);
}

int exchange_piece_count(const Game *game, const Word *state)
{
    return count_common(game, state, PLANE_OWN, PLANE_OWN) +
           count_common(game, state, PLANE_ENEMY, PLANE_ENEMY);
}

bool exchange_is_recapture(const Game *game, SearchNode node, const Word *next)
{
    const Word *had = state_plane(game, node.before, PLANE_OWN);
    const Word *has = state_plane(game, node.state, PLANE_ENEMY);
    const Word *keeps = state_plane(game, next, PLANE_OWN);
    Word taken = 0;
    for (int i = 0; i < game->set_words; i++)
        taken |= has[i] & ~had[i] & ~keeps[i];
    return taken && exchange_piece_count(game, next) < exchange_piece_count(game, node.state);
}

/* The most that the side to move can have gained in the end. It is exact within the window from
 * `low` to `high`, and otherwise a bound (fail-soft). `best` may be NULL. */
static int best_gain(Prover *prover, SearchNode node, int low, int high, Move *best)
{
    const Game *game = prover->rules->game;
    int most = gain_since_root(game, node);
    if (most >= high || !node.last)
        return most;
    MoveList list = {0};
    prover_list(prover, node.state, LEGAL_MOVES, &list);
    for (int i = 0; i < list.count && most < high && !prover->exhausted; i++) {
        State buffer;
        SearchNode next = prover_play(prover, node, &list.items[i], buffer);
        if (!exchange_is_recapture(game, node, next.state))
            continue;
        int gain = -best_gain(prover, next, -high, -(most > low ? most : low), NULL);
        if (gain > most && best)
            *best = list.items[i];
        most = gain > most ? gain : most;
    }
    moves_free(&list);
    return most;
}

bool exchange_loses(Prover *prover, SearchNode node, int worth)
{
    return best_gain(prover, node, -worth, 1 - worth, NULL) <= -worth;
}

int exchange_loss(Prover *prover, SearchNode node, bool *recaptures, Move *move)
{
    int gain = best_gain(prover, node, -INT_MAX, INT_MAX, move);
    *recaptures = gain > gain_since_root(prover->rules->game, node);
    return -gain;
}
