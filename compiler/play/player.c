/* Even criteria find a win, the quickest first. Between them, the draws strike out the moves that
 * lose, the quickest first. So whenever the budget runs out, the first move that is left is the
 * best that is known. */
#include "compiler/play/player.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* A win, a block, a fork and the parry of a fork are fatal to miss, so they are never guessed. */
enum { PROVED_UP_TO = 3 };

typedef struct {
    Player *player;
    const Word *state;
    Move *moves;
    int count; /* those that are not struck out */
    uint64_t budget;
    const Concept *reason; /* for the first move */
} Turn;

static void shuffle(Random *random, MoveList *moves)
{
    for (int i = moves->count - 1; i > 0; i--) {
        Move *other = &moves->items[random_below(random, (uint32_t)i + 1)], move = *other;
        *other = moves->items[i];
        moves->items[i] = move;
    }
}

static Verdict ask_about(Turn *turn, const Concept *concept, const Word *next, double reliability)
{
    Player *player = turn->player;
    Verdict verdict = classifier_ask(player->classifier, concept, next, &turn->budget, reliability);
    player->effort.questions++;
    player->effort.unknowns += verdict == VERDICT_UNKNOWN;
    return verdict;
}

/* A yes that may be a guess stands only once the move is proved not to lose at once. */
static Verdict ask(Turn *turn, const Concept *const *criteria, int n, int move)
{
    Player *player = turn->player;
    double reliability = n <= PROVED_UP_TO ? CERTAINTY : player->reliability;
    State next;
    player->classifier->rules->apply(turn->state, &turn->moves[move], next);
    Verdict verdict = ask_about(turn, criteria[n], next, reliability);
    if (verdict != VERDICT_TRUE || reliability == CERTAINTY)
        return verdict;
    return ask_about(turn, player->criteria->draws[PROVED_UP_TO], next, CERTAINTY);
}

/* Moves one to another place, and keeps the order of the rest. */
static void shift(Turn *turn, int from, int to)
{
    Move *moves = turn->moves, move = moves[from];
    if (from < to)
        memmove(moves + from, moves + from + 1, (size_t)(to - from) * sizeof move);
    else
        memmove(moves + to + 1, moves + to, (size_t)(from - to) * sizeof move);
    moves[to] = move;
}

/* The fast definitions' belief in the opponent's loss after a move, less that in its win. */
static float promise_of(Turn *turn, int move)
{
    Player *player = turn->player;
    State next;
    player->classifier->rules->apply(turn->state, &turn->moves[move], next);
    float promise = 0;
    for (int n = 2; n < player->criteria->count; n++) {
        float hunch =
            classifier_hunch(player->classifier, player->criteria->wins[n], next, &turn->budget);
        promise += n % 2 ? -hunch : hunch;
    }
    return promise;
}

/* The order settles only what the criteria leave open. */
static void order_by_promise(Turn *turn)
{
    float *promises = memory_new((size_t)turn->count, sizeof *promises);
    for (int i = 0; i < turn->count; i++) {
        float promise = promise_of(turn, i);
        int place = i;
        for (; place > 0 && promises[place - 1] < promise; place--)
            promises[place] = promises[place - 1];
        promises[place] = promise;
        shift(turn, i, place);
        turn->reason = i > 0 && place == 0 ? NULL : turn->reason;
    }
    free(promises);
}

static bool find_win(Turn *turn, int n)
{
    const Concept *const *wins = turn->player->criteria->wins;
    for (int i = 0; i < turn->count; i++)
        if (ask(turn, wins, n, i) == VERDICT_TRUE) {
            shift(turn, i, 0);
            turn->reason = wins[n];
            return true;
        }
    return false;
}

/* Every move that loses at once is struck out. Past that, one move that holds is enough. If none
 * does, the first stays first: it holds out the longest. */
static void find_draw(Turn *turn, int n)
{
    const Concept *const *draws = turn->player->criteria->draws;
    Move first = turn->moves[0];
    for (int i = 0; i < turn->count && (n == 1 || turn->reason != draws[n]); i++) {
        Verdict verdict = ask(turn, draws, n, i);
        if (verdict == VERDICT_FALSE) {
            turn->reason = i == 0 ? NULL : turn->reason;
            shift(turn, i--, --turn->count);
        } else if (verdict == VERDICT_TRUE && turn->reason != draws[n]) {
            shift(turn, i, 0);
            turn->reason = draws[n];
        }
    }
    if (turn->count == 0)
        turn->moves[0] = first;
}

static void deliberate(Turn *turn)
{
    for (int n = 0; n < turn->player->criteria->count && (n == 0 || turn->count > 1); n++) {
        if (n == PROVED_UP_TO)
            order_by_promise(turn);
        if (n % 2)
            find_draw(turn, n);
        else if (find_win(turn, n))
            return;
    }
}

Choice player_choose(Player *player, const Word *state, MoveList *moves)
{
    shuffle(&player->random, moves);
    Turn turn = {player, state, moves->items, moves->count, .budget = player->budget};
    if (player->classifier)
        deliberate(&turn);
    player->effort.moves++;
    player->effort.nodes += player->budget - turn.budget;
    return (Choice){moves->items[0], turn.reason};
}
