#include "compiler/interp/prover.h"

#include "compiler/interp/line_search.h"
#include "compiler/interp/static_exchange.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 64, POLL_NODES = 1 << 12 };

/* Cancellation exhausts the prover. */
bool prover_spend(Prover *prover, uint64_t nodes)
{
    if (prover->budget < nodes || (prover->budget % POLL_NODES < nodes && task_cancelled()) ||
        (prover->reference && !reference_spend(prover->reference, (int64_t)nodes)))
        prover->exhausted = true;
    else
        prover->budget -= nodes;
    return !prover->exhausted;
}

/* A goal may depend on the material at the root, so that is part of every question. */
CachedQuestion prover_look_up(const Prover *prover, const void *subject, const int *details,
                              int count, SearchNode node)
{
    const Game *game = prover->rules->game;
    const Word *root = node.root ? node.root : node.state;
    const int64_t context[] = {(intptr_t)subject, state_side(game, root),
                               exchange_balance(game, root)};
    uint64_t question = XXH3_64bits_withSeed(details, (size_t)count * sizeof *details,
                                             XXH3_64bits(context, sizeof context));
    VerdictKey key = verdict_cache_key(prover->program->domain, question, node.state);
    return (CachedQuestion){verdict_cache_find(prover->verdicts, key), key};
}

bool prover_store(Prover *prover, CachedQuestion question, bool answer)
{
    if (prover->verdicts && !prover->exhausted)
        verdict_cache_add(prover->verdicts, question.key, answer);
    return answer;
}

typedef struct {
    const Game *game;
    const Signature *signatures;
} MoveOrder;

static int compare_slot(const Game *game, Sort sort, const Move *a, const Move *b, int slot)
{
    if (sort != SORT_SQUARES)
        return a->slot[slot] - b->slot[slot];
    BITS_EACH (square, &game->squares)
        if (bits_has(&a->set, square) != bits_has(&b->set, square))
            return bits_has(&a->set, square) ? -1 : 1;
    return 0;
}

static int compare_moves(const void *first, const void *second, void *context)
{
    const Move *a = first, *b = second;
    const MoveOrder *order = context;
    const Signature *signature = &order->signatures[a->action];
    int difference = a->action - b->action;
    for (int i = 0; i < signature->slot_count && difference == 0; i++)
        difference = compare_slot(order->game, signature->slots[i].sort, a, b, i);
    return difference != 0 ? difference : a->clause - b->clause;
}

int prover_compare(const Game *game, const Move *a, const Move *b)
{
    return compare_moves(a, b, &(MoveOrder){game, game->actions});
}

bool prover_same_move(const Prover *prover, const Move *a, const Move *b)
{
    return prover_compare(prover->rules->game, a, b) == 0;
}

static void record_limit(Prover *prover, Limit limit)
{
    if (!limit)
        return;
    if (!prover->catches_limits)
        limit_raise(limit);
    prover->limit = limit;
    prover->exhausted = true;
}

/* A call of Rules.in_goal or Rules.holds. */
typedef struct {
    const Rules *rules;
    const Word *state;
    int index;
    const void *argument; /* the last move, or the values */
    bool answer;
} RulesCall;

static void ask_goal(void *context)
{
    RulesCall *call = context;
    call->answer = call->rules->in_goal(call->state, call->argument, call->index);
}

static void ask_condition(void *context)
{
    RulesCall *call = context;
    call->answer = call->rules->holds(call->state, call->index, call->argument);
}

static bool ask(Prover *prover, ProtectedFunction *function, RulesCall call)
{
    if (!prover->limit)
        record_limit(prover, rules_protect(prover->rules, function, &call));
    return call.answer;
}

bool prover_in_game_goal(Prover *prover, const Word *state, const Move *last, int goal)
{
    if (prover->reference)
        return reference_in_goal(prover->reference, state, last, goal);
    return ask(prover, ask_goal, (RulesCall){prover->rules, state, goal, last, false});
}

bool prover_holds(Prover *prover, const Word *state, int condition, const uint16_t *values)
{
    if (prover->reference)
        return reference_ask(prover->reference, state, prover->program->conditions[condition],
                             values);
    return ask(prover, ask_condition, (RulesCall){prover->rules, state, condition, values, false});
}

void prover_list(Prover *prover, const Word *state, int note, MoveList *list)
{
    const Game *game = prover->rules->game;
    if (list->capacity == 0) /* an empty list would make the rules generate the moves twice */
        *list = (MoveList){memory_resize(NULL, FIRST_CAPACITY, sizeof(Move)),
                           .capacity = FIRST_CAPACITY};
    list->count = 0;
    if (prover->reference && note == LEGAL_MOVES)
        reference_moves(prover->reference, state, list);
    else if (prover->reference)
        reference_answers(prover->reference, state, note, list);
    else if (!prover->limit)
        record_limit(prover, moves_try(list, prover->rules, state, note));
    if (prover->in_order && list->count > 1)
        qsort_r(list->items, (size_t)list->count, sizeof(Move), compare_moves,
                &(MoveOrder){game, note == LEGAL_MOVES ? game->actions : game->notes});
}

SearchNode prover_play(Prover *prover, SearchNode node, const Move *move, Word *buffer)
{
    prover_spend(prover, 1);
    if (prover->reference)
        reference_apply(prover->reference, node.state, move, buffer);
    else
        prover->rules->apply(node.state, move, buffer);
    return (SearchNode){buffer, move, node.state, .root = node.root ? node.root : node.state};
}

int prover_worse_than_gain(Prover *prover, int goal, SearchNode node)
{
    const Domain *domain = prover->program->domain;
    for (int worse = 0; worse < goal; worse++)
        if (!domain->game.gains[worse] && !domain->goals[worse]->reads_last &&
            prover_in_game_goal(prover, node.state, node.last, worse))
            return worse;
    return -1;
}

bool prover_test_concept(Prover *prover, const Concept *concept, const Word *state)
{
    return (prover->delegate ? prover->delegate : search_concept)(prover, concept, state);
}

bool prover_meets_goal(Prover *prover, int goal, SearchNode node)
{
    int gain = prover->rules->game->gains[goal];
    return prover_in_game_goal(prover, node.state, node.last, goal) &&
           (!gain || prover_worse_than_gain(prover, goal, node) >= 0 ||
            exchange_loses(prover, node, gain));
}

bool prover_in_goal(Prover *prover, const Goal *goals, int goal, SearchNode node)
{
    return goals[goal].concept ? prover_test_concept(prover, goals[goal].concept, node.state)
                               : prover_meets_goal(prover, goal, node);
}

static bool is_forced(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode after);

/* With the loser to move: has it reached the outcome? If the line ends in a gain goal, an outcome
 * counts only together with that material loss. */
static bool has_reached(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode node)
{
    bool gain = outcome_gain(prover->rules->game, line.goal);
    for (int goal = forced_outcome_goal(outcome, line.plies); goal >= 0; goal--) {
        bool met = prover_in_goal(prover, line.goals, goal, node);
        if (gain && goal == line.goal)
            return met;
        if (met)
            return !gain || prover_in_goal(prover, line.goals, line.goal, node);
    }
    return false;
}

/* The first of the loser's moves after which the outcome cannot be forced. */
static const Move *find_escape(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode node,
                               const MoveList *list)
{
    for (int i = 0; i < list->count; i++) {
        State buffer;
        if (!is_forced(prover, line, outcome, prover_play(prover, node, &list->items[i], buffer)))
            return &list->items[i];
    }
    return NULL;
}

/* With the loser to move: has it a move, and no escape? */
static bool has_no_escape(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode node)
{
    if (line.plies < 2)
        return false;
    MoveList list = {0};
    prover_list(prover, node.state, LEGAL_MOVES, &list);
    bool bound =
        list.count > 0 && !find_escape(prover, outcome_one_ply_on(line), outcome, node, &list);
    moves_free(&list);
    return bound;
}

static bool some_move_forces(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode after)
{
    line.plies--;
    if (line.plies < 0 || forced_outcome_goal(outcome, line.plies) < 0)
        return false;
    MoveList list = {0};
    prover_list(prover, after.state, LEGAL_MOVES, &list);
    bool forced = false;
    for (int i = 0; i < list.count && !forced && !prover->exhausted; i++) {
        State buffer;
        SearchNode next = prover_play(prover, after, &list.items[i], buffer);
        forced =
            has_reached(prover, line, outcome, next) || has_no_escape(prover, line, outcome, next);
    }
    moves_free(&list);
    return forced;
}

/* With the winner to move: can it force the outcome? */
static bool is_forced(Prover *prover, Outcome line, ForcedOutcome outcome, SearchNode after)
{
    if (!prover->verdicts || line.plies < CACHED_PLIES_MIN)
        return some_move_forces(prover, line, outcome, after);
    const int details[] = {line.goal, line.plies, outcome.goal, outcome.spare};
    CachedQuestion question = prover_look_up(prover, line.goals, details, 4, after);
    return question.verdict == VERDICT_UNKNOWN
               ? prover_store(prover, question, some_move_forces(prover, line, outcome, after))
               : question.verdict == VERDICT_TRUE;
}

bool prover_excuses(Prover *prover, Outcome line, int unless, SearchNode after)
{
    return is_forced(prover, line, forced_outcome_excused(line, unless), after);
}

const Move *prover_escape(Prover *prover, Outcome line, SearchNode node, const MoveList *list)
{
    return find_escape(prover, line, (ForcedOutcome){line.goal, 0}, node, list);
}

/* Tries ever worse outcomes. The least bad moves are those that avoid the first avoidable one. */
void prover_keep_best(Prover *prover, Outcome line, SearchNode node, MoveList *list)
{
    if (prover_escape(prover, line, node, list))
        list->count = 0;
    int kept = 0;
    for (ForcedOutcome outcome = {line.goal, 0}; list->count > 0 && kept == 0;) {
        outcome = forced_outcome_worse(outcome, line.plies);
        for (int i = 0; i < list->count; i++) {
            State buffer;
            if (!is_forced(prover, line, outcome,
                           prover_play(prover, node, &list->items[i], buffer)))
                list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}
