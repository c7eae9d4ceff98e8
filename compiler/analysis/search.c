#include "compiler/analysis/search.h"

#include "compiler/interp/static_exchange.h"
#include "runtime/memory.h"

#include <stdlib.h>

/* The score of a goal is made of its rank, less its ply, plus any material. */
#define RANK_UNIT ((Score)1 << 48)
#define PLY_UNIT ((Score)1 << 40)

enum {
    SHALLOWEST_PLIES = 3,          /* an in-between move needs this many to win the same material */
    EXTENSION_BUDGET = 100 * 1000, /* nodes */
    FREE_CAPTURE_PLIES = 2,        /* of quiescence; only recaptures follow */
};

typedef struct {
    Score low, high; /* a score between them is exact, and any other is a bound (fail-soft) */
} Window;

static const Window FULL_WINDOW = {SCORE_LOWEST, -SCORE_LOWEST};

static const Game *game_of(const Search *search)
{
    return search->prover->rules->game;
}

static bool reads_last(const Prover *prover, int goal)
{
    return prover->program->domain->goals[goal]->reads_last;
}

/* The winner's score. */
static Score goal_score(int goal, int ply)
{
    return (GOAL_MAX - goal) * RANK_UNIT - ply * PLY_UNIT;
}

static bool is_goal_score(Score score)
{
    return llabs(score) > RANK_UNIT / 2;
}

bool search_can_reach(Objective objective)
{
    return objective.goal != NO_GOAL && objective.plies > 0 && objective.plies <= SEARCH_PLIES_MAX;
}

/* A goal about the last move, such as taking a queen, counts only as the objective, since the
 * capture may be won back. Material is irrelevant to an objective that outranks it. */
void search_aim(Search *search, Prover *prover, Objective objective)
{
    const Game *game = prover->rules->game;
    search->prover = prover;
    search->goals = 0;
    search->gain = 0;
    for (int goal = 0; goal < game->goal_count; goal++)
        if (game->gains[goal])
            search->gain = game->gains[goal];
        else if (goal == objective.goal || (!search->gain && !reads_last(prover, goal)))
            search->goals |= 1u << goal;
    if (objective.goal != NO_GOAL && !game->gains[objective.goal] &&
        !reads_last(prover, objective.goal))
        search->gain = 0;
    bool is_shallow =
        objective.plies < SHALLOWEST_PLIES && (search->gain || objective.goal == NO_GOAL);
    if (is_shallow || objective.plies > SEARCH_PLIES_MAX)
        objective.plies = SHALLOWEST_PLIES + (objective.plies % 2 == 0);
    search->objective = objective;
    for (size_t i = 0; i < COUNT_OF(search->levels); i++)
        search->levels[i].has_killer = false;
}

void search_free(Search *search)
{
    for (size_t i = 0; i < COUNT_OF(search->levels); i++) {
        moves_free(&search->levels[i].moves);
        free(search->levels[i].ranked);
    }
}

/* rules_side_has_won, within the prover's limits. */
static bool has_won(Prover *prover, SearchNode node)
{
    const Game *game = prover->rules->game;
    return game->has_win && prover_in_game_goal(prover, node.state, NULL, game->goal_count);
}

int search_result(Prover *prover, SearchNode node)
{
    const Game *game = prover->rules->game;
    if (has_won(prover, node))
        return 1;
    for (int goal = 0; goal < game->goal_count; goal++)
        if (!game->gains[goal] && !reads_last(prover, goal) &&
            prover_in_game_goal(prover, node.state, node.last, goal))
            return -1;
    return 0;
}

bool search_wins_at_once(Prover *prover, const Word *state, const Move *move)
{
    State next;
    prover->rules->apply(state, move, next);
    return search_result(prover, (SearchNode){next, .last = move}) < 0;
}

bool search_immediate_win(Prover *prover, const Word *state, Move *win)
{
    MoveList list = {0};
    prover_list(prover, state, LEGAL_MOVES, &list);
    bool found = false;
    for (int i = 0; i < list.count && !found; i++) {
        *win = list.items[i];
        found = search_wins_at_once(prover, state, win);
    }
    moves_free(&list);
    return found;
}

/* The score of the goal that the side to move is in, or 0. */
static Score score_of_goals(const Search *search, SearchNode node, int ply)
{
    Prover *prover = search->prover;
    if (has_won(prover, node))
        return goal_score(0, ply);
    for (unsigned goals = search->goals; goals; goals &= goals - 1) {
        int goal = __builtin_ctz(goals);
        bool of_last = reads_last(prover, goal);
        if ((of_last && state_side(game_of(search), node.state) != search->objective.loser) ||
            !prover_in_game_goal(prover, node.state, node.last, goal))
            continue;
        int loss = of_last && search->gain ? exchange_loss(prover, node, &(bool){0}, NULL) : 0;
        return -goal_score(goal, ply) - loss;
    }
    return 0;
}

/* A quick test for most moves that change no material on a small board: they leave the opponent's
 * pieces alone, and shift just one piece. */
static bool is_quiet(const Game *game, const Word *state, const Word *next)
{
    if (game->set_words > 1 || state[PLANE_ENEMY] != next[PLANE_OWN])
        return false;
    int kinds_changed = 0;
    for (int plane = PLANE_FIRST_PIECE; plane < game_flag_plane(game, 0); plane++)
        kinds_changed += state[plane] != next[plane];
    Word left = state[PLANE_OWN] & ~next[PLANE_ENEMY],
         reached = next[PLANE_ENEMY] & ~state[PLANE_OWN];
    return kinds_changed == 1 && left && reached && !(left & (left - 1)) &&
           !(reached & (reached - 1));
}

/* A node, with what the search knows on entering it. */
typedef struct {
    SearchNode node;
    int ply, depth; /* quiescence has a depth of 0 or less */
    Score standing; /* the score of its goal, or else its material */
} Visit;

static Score balance_of(const Search *search, const Word *state)
{
    return search->gain ? exchange_balance(game_of(search), state) : 0;
}

static Visit visit_root(const Search *search, SearchNode node, int depth)
{
    Score goal = score_of_goals(search, node, 0);
    return (Visit){node, 0, depth, goal ? goal : balance_of(search, node.state)};
}

static Visit visit_after(const Search *search, const Visit *from, const Move *move, Word *buffer)
{
    SearchNode next = prover_play(search->prover, from->node, move, buffer);
    bool quiet = search->gain && !is_goal_score(from->standing) &&
                 is_quiet(game_of(search), from->node.state, next.state);
    Score score = score_of_goals(search, next, from->ply + 1);
    if (!score)
        score = quiet ? -from->standing : balance_of(search, next.state);
    return (Visit){next, from->ply + 1, from->depth - 1, score};
}

/* Quiescence searches the moves that reach a goal, and those that gain material. */
static bool is_searched(const Search *search, const Visit *at, const Visit *next)
{
    if (at->depth > 0 || is_goal_score(next->standing))
        return true;
    return -next->standing > at->standing &&
           (at->depth > -FREE_CAPTURE_PLIES ||
            exchange_is_recapture(game_of(search), at->node, next->node.state));
}

/* Past its first ply, quiescence does not even play a move that, by its notation, neither captures
 * nor promotes. The first two plies of any search still see every mate. */
static bool is_ignored(const Search *search, const Visit *at, const Move *move)
{
    const Roles *roles = &game_of(search)->notation.roles[move->action];
    return at->depth < 0 && at->ply > 1 && roles->capture >= 0 &&
           game_of(search)->actions[move->action].slots[roles->capture].sort == SORT_PIECE &&
           move->slot[roles->capture] == PIECE_NONE &&
           (roles->promotion < 0 || move->slot[roles->promotion] == PIECE_NONE);
}

/* The least valuable piece captures first. */
static int move_order(const Game *game, const Move *move)
{
    int slot = game->notation.roles[move->action].piece;
    return slot < 0 ? 0 : -game->worth[move->slot[slot]];
}

/* Only at the root does their order decide between equal moves. */
static const MoveList *list_moves(Search *search, const Visit *at)
{
    Prover *prover = search->prover;
    bool in_order = prover->in_order;
    prover->in_order = at->ply == 0;
    prover_list(prover, at->node.state, LEGAL_MOVES, &search->levels[at->ply].moves);
    prover->in_order = in_order;
    return &search->levels[at->ply].moves;
}

/* Ranks those of the level's moves that are to be searched, and returns their number. Where the
 * opponent can stand pat, a move that cannot beat `low` is left out, and only raises `*bound`. */
static int rank_moves(Search *search, const Visit *at, const Move *skipped, Window window,
                      Score *bound)
{
    struct SearchLevel *level = &search->levels[at->ply];
    if (level->capacity < level->moves.capacity) {
        level->ranked =
            memory_resize(level->ranked, (size_t)level->moves.capacity, sizeof(RankedMove));
        level->capacity = level->moves.capacity;
    }
    int count = 0;
    for (int i = 0; i < level->moves.count; i++) {
        State buffer;
        const Move *move = &level->moves.items[i];
        if (move == skipped || is_ignored(search, at, move))
            continue;
        Visit next = visit_after(search, at, move, buffer);
        Score score = -next.standing;
        if (!is_searched(search, at, &next))
            continue;
        if (at->depth <= 1 && score <= window.low)
            *bound = score > *bound ? score : *bound;
        else
            level->ranked[count++] = (RankedMove){score, i, move_order(game_of(search), move)};
        if (is_goal_score(score) && score >= window.high)
            break;
    }
    return count;
}

/* Removes the most promising of the ranked moves. */
static RankedMove take_next(RankedMove *ranked, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (ranked[i].score != ranked[best].score   ? ranked[i].score > ranked[best].score
            : ranked[i].order != ranked[best].order ? ranked[i].order > ranked[best].order
                                                    : ranked[i].index < ranked[best].index)
            best = i;
    RankedMove taken = ranked[best];
    ranked[best] = ranked[count - 1];
    return taken;
}

/* The killer move, if it is legal here. It often causes a cutoff before the others are ranked. */
static const Move *find_killer(const Search *search, const Visit *at)
{
    const struct SearchLevel *level = &search->levels[at->ply];
    if (!level->has_killer || at->ply == 0 || at->depth <= 0)
        return NULL;
    for (int i = 0; i < level->moves.count; i++)
        if (prover_same_move(search->prover, &level->moves.items[i], &level->killer))
            return &level->moves.items[i];
    return NULL;
}

static Score score_after(Search *search, const Visit *at, const Move *move, Window window);

/* `choice`, unless NULL, gets the best move, and is left alone if standing pat is best. */
static Score negamax(Search *search, const Visit *at, Window window, const Move **choice)
{
    Score best = at->depth > 0 ? SCORE_LOWEST : at->standing, most = goal_score(0, at->ply + 1);
    bool is_leaf = at->depth <= (search->gain ? -QUIESCENCE_PLIES_MAX : 0);
    if (is_leaf || is_goal_score(at->standing) || best >= window.high)
        return at->standing;
    if (most <= window.low)
        return most;
    if (list_moves(search, at)->count == 0)
        return search_result(search->prover, at->node) * goal_score(0, at->ply);
    window.high = most < window.high ? most : window.high;
    const Move *killer = find_killer(search, at);
    if (killer && (best = score_after(search, at, killer, window)) >= window.high)
        return best;
    window.low = best > window.low ? best : window.low;
    struct SearchLevel *level = &search->levels[at->ply];
    int count = rank_moves(search, at, killer, window, &best);
    for (; count > 0 && best < window.high && !search->prover->exhausted; count--) {
        RankedMove ranked = take_next(level->ranked, count);
        const Move *move = &level->moves.items[ranked.index];
        State buffer;
        Visit next = {prover_play(search->prover, at->node, move, buffer), at->ply + 1,
                      at->depth - 1, -ranked.score};
        Score score = -negamax(search, &next, (Window){-window.high, -window.low}, NULL);
        if (score > best && choice)
            *choice = move;
        if (score >= window.high) {
            level->killer = *move;
            level->has_killer = true;
        }
        best = score > best ? score : best;
        window.low = best > window.low ? best : window.low;
    }
    return best;
}

static Score score_after(Search *search, const Visit *at, const Move *move, Window window)
{
    State buffer;
    Visit next = visit_after(search, at, move, buffer);
    return -negamax(search, &next, (Window){-window.high, -window.low}, NULL);
}

static bool reaches(Search *search, const Visit *at, const Move *move, Score score)
{
    return score_after(search, at, move, (Window){score - 1, score}) >= score;
}

Score search_score_move(Search *search, const Word *state, const Move *move, Score least)
{
    Visit root = visit_root(search, (SearchNode){.state = state}, search->objective.plies);
    return score_after(search, &root, move, (Window){least, FULL_WINDOW.high});
}

/* How many answers to a move reach this score, up to `most`. */
static int count_answers(Search *search, const Visit *at, const Move *move, Score score, int most)
{
    State buffer;
    Visit next = visit_after(search, at, move, buffer);
    const MoveList *answers = list_moves(search, &next);
    int count = 0;
    for (int i = 0; i < answers->count && count < most; i++)
        count += reaches(search, &next, &answers->items[i], score);
    return count;
}

/* Where every defence loses as much, one that meets a threat is more natural than one that ignores
 * them all. */
static const Move *hardest_defence(Search *search, const Visit *root, const Move *best, Score score)
{
    const MoveList *moves = &search->levels[0].moves;
    int fewest = count_answers(search, root, best, -score, MOVE_COUNT_MAX);
    for (const Move *move = moves->items; move < moves->items + moves->count && fewest > 1;
         move++) {
        int count = reaches(search, root, move, score)
                        ? count_answers(search, root, move, -score, fewest)
                        : fewest;
        if (count < fewest) {
            best = move;
            fewest = count;
        }
    }
    return best;
}

bool search_best_move(Search *search, SearchNode node, int depth, Move *best)
{
    Visit root = visit_root(search, node, depth);
    const Move *choice = NULL;
    Score score = negamax(search, &root, FULL_WINDOW, &choice);
    if (choice && depth == 2 && state_side(game_of(search), node.state) == search->objective.loser)
        choice = hardest_defence(search, &root, choice, score);
    if (choice)
        *best = *choice;
    return choice && !search->prover->exhausted;
}

/* A move need not be as quick as `first`. Nor need it gain quite as much, if the difference is less
 * than a gain goal asks; but if `first` meets that goal, it must too. */
static Score score_to_match(Search *search, const Visit *root, const Move *first)
{
    Objective objective = search->objective;
    bool wins = state_side(game_of(search), root->node.state) != objective.loser;
    if (wins && objective.goal != NO_GOAL && !game_of(search)->gains[objective.goal])
        return goal_score(objective.goal, objective.plies + 1);
    Score score = score_after(search, root, first, FULL_WINDOW);
    if (is_goal_score(score) || !search->gain)
        return score;
    Score enough = root->standing + search->gain, nearly = score - search->gain + 1;
    return score >= enough && nearly < enough ? enough : nearly;
}

/* A move may only put off the gain, or prepare a greater one, so one that falls short is searched
 * deeper. If that takes too long, the first verdict stands. */
bool search_is_as_good(Search *search, const Word *state, const Move *move, const Move *first)
{
    Visit root = visit_root(search, (SearchNode){.state = state}, search->objective.plies);
    Score wanted = score_to_match(search, &root, first);
    if (reaches(search, &root, move, wanted))
        return true;
    if (is_goal_score(wanted))
        return false;
    Prover *prover = search->prover, saved = *prover;
    prover->budget = EXTENSION_BUDGET;
    root.depth += EXTENSION_PLIES;
    bool as_good = reaches(search, &root, move, wanted) && !prover->exhausted;
    *prover = saved;
    return as_good;
}

bool search_keeps_gain(Search *search, const Word *start, SearchNode node)
{
    Visit at = visit_root(search, node, 0);
    Score before = balance_of(search, start);
    if (state_side(game_of(search), start) != search->objective.loser)
        before = -before;
    Score most = before - search->gain;
    return negamax(search, &at, (Window){most, most + 1}, NULL) <= most;
}

bool search_is_in_goal(const Search *search, SearchNode node)
{
    return score_of_goals(search, node, 0) != 0;
}
