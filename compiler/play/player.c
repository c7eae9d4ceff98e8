/* Even criteria find a win, the quickest first. Between them, the draw criteria eliminate the moves
 * that lose, the quickest first. So whenever the budget runs out, the first move that is left is
 * the best one known. */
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
    int count; /* those that have not been eliminated */
    uint64_t budget;
    const Concept *reason; /* for the first move */
    bool wins;             /* by that reason */
    int rating_count;
    MoveRating *ratings;
} MoveSearch;

static void shuffle(Random *random, MoveList *moves)
{
    for (int i = moves->count - 1; i > 0; i--) {
        Move *other = &moves->items[random_below(random, (uint32_t)i + 1)], move = *other;
        *other = moves->items[i];
        moves->items[i] = move;
    }
}

static Verdict ask_about(MoveSearch *search, const Concept *concept, const Word *next,
                         double reliability)
{
    Player *player = search->player;
    Verdict verdict =
        classifier_ask(player->classifier, concept, next, &search->budget, reliability);
    player->search_stats.questions++;
    player->search_stats.unknowns += verdict == VERDICT_UNKNOWN;
    return verdict;
}

/* A yes that may be a guess is accepted only if the move is proved not to lose at once. */
static Verdict ask(MoveSearch *search, const Concept *const *criteria, int n, int move)
{
    Player *player = search->player;
    double reliability = n <= PROVED_UP_TO ? CERTAINTY : player->reliability;
    State next;
    player->classifier->rules->apply(search->state, &search->moves[move], next);
    Verdict verdict = ask_about(search, criteria[n], next, reliability);
    if (verdict != VERDICT_TRUE || reliability == CERTAINTY)
        return verdict;
    return ask_about(search, player->criteria->draws[PROVED_UP_TO], next, CERTAINTY);
}

/* Shifts a move to another place in the list, and keeps the order of the rest. */
static void shift(MoveSearch *search, int from, int to)
{
    Move *moves = search->moves, move = moves[from];
    if (from < to)
        memmove(moves + from, moves + from + 1, (size_t)(to - from) * sizeof move);
    else
        memmove(moves + to + 1, moves + to, (size_t)(from - to) * sizeof move);
    moves[to] = move;
}

/* The deepest criterion for each side includes its shallower ones, so only those two order moves.
 */
static int first_believed(const Criteria *criteria)
{
    return criteria->count - 2 > PROVED_UP_TO ? criteria->count - 2 : PROVED_UP_TO;
}

/* The models' belief that the opponent loses after a move, minus their belief that it wins. */
static double believed_score(MoveSearch *search, int move)
{
    Player *player = search->player;
    State next;
    player->classifier->rules->apply(search->state, &search->moves[move], next);
    float score = 0;
    for (int n = first_believed(player->criteria); n < player->criteria->count; n++) {
        float belief =
            classifier_belief(player->classifier, player->criteria->wins[n], next, &search->budget);
        score += n % 2 ? -belief : belief;
    }
    return score;
}

/* A stable sort, with the highest score first. `score` gets a move's place before the sort. */
static void order_moves(MoveSearch *search, double (*score_of)(MoveSearch *search, int move))
{
    double *scores = memory_new((size_t)search->count, sizeof *scores);
    for (int i = 0; i < search->count; i++) {
        double score = score_of(search, i);
        int place = i;
        for (; place > 0 && scores[place - 1] < score; place--)
            scores[place] = scores[place - 1];
        scores[place] = score;
        shift(search, i, place);
        search->reason = i > 0 && place == 0 ? NULL : search->reason;
    }
    free(scores);
}

static double tactical_score(MoveSearch *search, int move)
{
    return tactics_score(&search->ratings[move]);
}

static void order_by_tactics(MoveSearch *search)
{
    search->rating_count = search->count;
    search->ratings = memory_new((size_t)search->count, sizeof *search->ratings);
    for (int i = 0; i < search->count; i++)
        search->ratings[i].move = search->moves[i];
    tactics_rate(search->player->tactics, search->state, search->ratings, search->count);
    order_moves(search, tactical_score);
}

static bool find_win(MoveSearch *search, int n)
{
    const Concept *const *wins = search->player->criteria->wins;
    for (int i = 0; i < search->count; i++)
        if (ask(search, wins, n, i) == VERDICT_TRUE) {
            shift(search, i, 0);
            search->reason = wins[n];
            return true;
        }
    return false;
}

/* Eliminates every move that loses at once. At greater depths it stops at the first move that holds
 * the draw. If none does, the first move stays first, since it holds out the longest. */
static void find_draw(MoveSearch *search, int n)
{
    const Concept *const *draws = search->player->criteria->draws;
    Move first = search->moves[0];
    for (int i = 0; i < search->count && (n == 1 || search->reason != draws[n]); i++) {
        Verdict verdict = ask(search, draws, n, i);
        if (verdict == VERDICT_FALSE) {
            search->reason = i == 0 ? NULL : search->reason;
            shift(search, i--, --search->count);
        } else if (verdict == VERDICT_TRUE && search->reason != draws[n]) {
            shift(search, i, 0);
            search->reason = draws[n];
        }
    }
    if (search->count == 0)
        search->moves[0] = first;
}

/* Applies the criteria from `first` to before `end`, or until the move is decided. */
static void apply_criteria(MoveSearch *search, int first, int end)
{
    for (int n = first; n < end && n < search->player->criteria->count && !search->wins &&
                        (n == 0 || search->count > 1);
         n++)
        if (n % 2)
            find_draw(search, n);
        else
            search->wins = find_win(search, n);
}

/* Decides whether beliefs order this move, and which models are trained. */
static OrderingMode plan_ordering(const MoveSearch *search)
{
    const Player *player = search->player;
    const Concept *const *wins = player->criteria->wins;
    Classifier *classifier = player->classifier;
    if (!classifier->options.method || classifier->options.eager)
        return classifier->options.method ? ORDERING_ON : ORDERING_OFF;
    uint64_t cost = 0;
    for (int n = first_believed(player->criteria); n < player->criteria->count; n++)
        cost += classifier_belief_cost(classifier, wins[n], search->state);
    cost *= (uint64_t)search->count;
    OrderingMode mode = move_ordering_mode(&player->ordering, cost);
    classifier->starts_models = move_ordering_favours_training(&player->ordering, cost);
    for (int n = first_believed(player->criteria); n < player->criteria->count; n++)
        classifier->models[wins[n]->index].orders_moves = mode != ORDERING_OFF;
    return mode;
}

/* The deep criteria take the first move that they cannot refute, so the order decides ties. */
static void choose(MoveSearch *search, OrderingMode mode)
{
    apply_criteria(search, 0, PROVED_UP_TO);
    if (search->wins || search->count == 0)
        return;
    if (mode == ORDERING_ON && search->count > 1)
        order_moves(search, believed_score);
    if (search->player->tactics)
        order_by_tactics(search);
    apply_criteria(search, PROVED_UP_TO, CRITERIA_DEPTH_MAX + 1);
}

static void choose_and_measure(MoveSearch *search)
{
    Player *player = search->player;
    player->classifier->ordering_training = 0;
    choose(search, plan_ordering(search));
    move_ordering_record(&player->ordering, player->budget - search->budget,
                         player->classifier->ordering_training);
}

ChosenMove player_choose(Player *player, const Word *state, MoveList *moves)
{
    shuffle(&player->random, moves);
    MoveSearch search = {player, state, moves->items, moves->count, .budget = player->budget};
    if (player->classifier)
        choose_and_measure(&search);
    ChosenMove chosen = {moves->items[0], search.reason ? search.reason->name : NULL};
    player->search_stats.moves++;
    player->search_stats.nodes += player->budget - search.budget;
    if (player->tactics) {
        const char *tactic =
            tactics_play(player->tactics, state, search.ratings, search.rating_count, &chosen.move);
        chosen.reason = tactic && !search.wins ? tactic : chosen.reason;
        player->search_stats.nodes += player->tactics->nodes;
        player->tactics->nodes = 0;
    }
    free(search.ratings);
    return chosen;
}
