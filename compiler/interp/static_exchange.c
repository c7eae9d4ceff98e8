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

/* The worth of the pieces of the side to move, less that of the others. */
static int balance(const Game *game, const Word *state)
{
    int sum = 0;
    for (int piece = 1; piece < game->piece_count; piece++)
        for (int side = PLANE_OWN; side <= PLANE_ENEMY; side++) {
            int kind = game_piece_planes(game) ? game_piece_plane(piece) : side;
            int worth = game->worth[piece] * count_common(game, state, side, kind);
            sum += side == PLANE_OWN ? worth : -worth;
        }
    return sum;
}

static int gain_since_root(const Game *game, SearchNode moment)
{
    const Word *root = moment.root ? moment.root : moment.state;
    bool same_side = state_side(game, root) == state_side(game, moment.state);
    return balance(game, moment.state) - (same_side ? 1 : -1) * balance(game, root);
}

static int count_pieces(const Game *game, const Word *state)
{
    return count_common(game, state, PLANE_OWN, PLANE_OWN) +
           count_common(game, state, PLANE_ENEMY, PLANE_ENEMY);
}

/* Does the move from `moment` to `next` carry on the exchange? */
static bool takes_back(const Game *game, SearchNode moment, const Word *next)
{
    const Word *had = state_plane(game, moment.before, PLANE_OWN);
    const Word *has = state_plane(game, moment.state, PLANE_ENEMY);
    const Word *keeps = state_plane(game, next, PLANE_OWN);
    Word taken = 0;
    for (int i = 0; i < game->set_words; i++)
        taken |= has[i] & ~had[i] & ~keeps[i];
    return taken && count_pieces(game, next) < count_pieces(game, moment.state);
}

/* The most that the side to move can have gained in the end. It is exact between `low` and `high`,
 * and otherwise lies on the same side of them. `best` may be NULL. */
static int best_gain(Prover *prover, SearchNode moment, int low, int high, Move *best)
{
    const Game *game = prover->rules->game;
    int most = gain_since_root(game, moment);
    if (most >= high || !moment.last)
        return most;
    MoveList list = {0};
    prover_list(prover, moment.state, LEGAL_MOVES, &list);
    for (int i = 0; i < list.count && most < high && !prover->exhausted; i++) {
        State room;
        SearchNode next = prover_play(prover, moment, &list.items[i], room);
        if (!takes_back(game, moment, next.state))
            continue;
        int gain = -best_gain(prover, next, -high, -(most > low ? most : low), NULL);
        if (gain > most && best)
            *best = list.items[i];
        most = gain > most ? gain : most;
    }
    moves_free(&list);
    return most;
}

bool exchange_loses(Prover *prover, SearchNode moment, int worth)
{
    return best_gain(prover, moment, -worth, 1 - worth, NULL) <= -worth;
}

int exchange_loss(Prover *prover, SearchNode moment, bool *goes_on, Move *move)
{
    int gain = best_gain(prover, moment, -INT_MAX, INT_MAX, move);
    *goes_on = gain > gain_since_root(prover->rules->game, moment);
    return -gain;
}
