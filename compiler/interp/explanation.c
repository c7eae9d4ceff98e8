/* Walks a line as the test interpreter does, asks it at each step which way works, and records the
 * answers. */
#include "compiler/interp/explanation.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/reachability_game.h"
#include "compiler/interp/static_exchange.h"

#include <string.h>

enum {
    FAILURES_KEPT = 3,
    RECORD_COST = 100 /* nodes charged for each record, so that the budget bounds memory too */
};

typedef struct {
    Arena *arena;
    LineSearch *attempt;
    int at;
    Proof *proof;
} Recorder;

static const Proof *record_rest(Arena *arena, LineSearch *attempt, int at, SearchNode moment);
static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   const Word *state);

static size_t values_size(const LineSearch *attempt)
{
    return (size_t)attempt->line->variable_count * sizeof *attempt->values;
}

static Case new_case(const Recorder *recorder, CaseKind kind, const Move *move)
{
    const LineSearch *attempt = recorder->attempt;
    prover_spend(attempt->prover, RECORD_COST);
    return (Case){.kind = kind,
                  .move = move ? arena_copy(recorder->arena, move, sizeof *move) : NULL,
                  .values = arena_copy(recorder->arena, attempt->values, values_size(attempt))};
}

static Case fitting_case(const Recorder *recorder, const Move *move, SearchNode next)
{
    Case fitting = new_case(recorder, CASE_FITS, move);
    fitting.rest = record_rest(recorder->arena, recorder->attempt, recorder->at + 1, next);
    return fitting;
}

static void add_case(const Recorder *recorder, Case added)
{
    Proof *proof = recorder->proof;
    ARENA_PUSH(recorder->arena, proof->cases, proof->case_count, added);
    if (added.rest && added.rest->reached > proof->reached)
        proof->reached = added.rest->reached;
}

static bool keep_success(void *context, const Move *move, SearchNode next)
{
    const Recorder *recorder = context;
    if (!line_search_rest(recorder->attempt, recorder->at + 1, next))
        return false;
    add_case(recorder, fitting_case(recorder, move, next));
    return true;
}

static bool keep_first(void *context, const Move *move, SearchNode next)
{
    add_case(context, fitting_case(context, move, next));
    return true;
}

/* Keeps the first few of the failures that get furthest. */
static bool keep_furthest(void *context, const Move *move, SearchNode next)
{
    const Recorder *recorder = context;
    Proof *proof = recorder->proof;
    Case failure = fitting_case(recorder, move, next);
    if (!failure.rest) /* the budget ran out */
        return true;
    proof->tried++;
    if (failure.rest->reached > proof->reached)
        proof->case_count = 0;
    if (failure.rest->reached >= proof->reached && proof->case_count < FAILURES_KEPT)
        add_case(recorder, failure);
    return false;
}

/* Adds the case of a move of a `forall`, which `visit` records if it fits. */
static void record_move(Recorder *recorder, SearchNode moment, const Move *move,
                        bool (*visit)(void *, const Move *, SearchNode))
{
    const Step *step = recorder->proof->step;
    if (step_excuses(recorder->attempt, step, moment, move))
        add_case(recorder, new_case(recorder, CASE_EXCUSED, move));
    else if (!step_each_fit(recorder->attempt, step, moment, move, (WayVisitor){visit, recorder}))
        add_case(recorder, new_case(recorder, CASE_MISFIT, move));
}

/* The first move that is not excused and, if `failing`, does not fit and continue. */
static const Move *first_move(const Recorder *recorder, SearchNode moment, const MoveList *list,
                              bool failing)
{
    for (int i = 0; i < list->count; i++) {
        const Move *move = &list->items[i];
        if (!step_excuses(recorder->attempt, recorder->proof->step, moment, move) &&
            !(failing && line_search_move(recorder->attempt, recorder->at, moment, move)))
            return move;
    }
    return NULL;
}

/* Where no one move refutes a `forall`, the moves disagree about a global: the first then fixes the
 * globals, and another fails. False if no move counts at all. */
static bool record_refutation(Recorder *recorder, SearchNode moment, const MoveList *list)
{
    const Move *refutation = first_move(recorder, moment, list, true);
    const Move *first = refutation ? NULL : first_move(recorder, moment, list, false);
    if (first && line_search_fix_globals(recorder->attempt, recorder->at, moment, first)) {
        record_move(recorder, moment, first, keep_success);
        refutation = first_move(recorder, moment, list, true);
    }
    if (refutation)
        record_move(recorder, moment, refutation, keep_first);
    return refutation != NULL;
}

static void record_forall(Recorder *recorder, SearchNode moment)
{
    LineSearch *attempt = recorder->attempt;
    const int *before = arena_copy(recorder->arena, attempt->values, values_size(attempt));
    MoveList list = {0};
    prover_list(attempt->prover, moment.state, LEGAL_MOVES, &list);
    if (recorder->proof->holds)
        line_search_fix_globals(attempt, recorder->at, moment, NULL);
    if (recorder->proof->holds || !record_refutation(recorder, moment, &list)) {
        for (int i = 0; i < list.count; i++)
            record_move(recorder, moment, &list.items[i], keep_success);
    }
    moves_free(&list);
    memcpy(attempt->values, before, values_size(attempt));
}

static void record_best(const Recorder *recorder, SearchNode moment)
{
    const LineSearch *attempt = recorder->attempt;
    Proof *proof = recorder->proof;
    Outcome line = outcome_after(attempt->concept, attempt->line, proof->step);
    MoveList list = {0};
    prover_list(attempt->prover, moment.state, LEGAL_MOVES, &list);
    const Move *escape = prover_escape(attempt->prover, line, moment, &list);
    proof->escape = escape ? arena_copy(recorder->arena, escape, sizeof *escape) : NULL;
    proof->move_count = list.count;
    prover_keep_best(attempt->prover, line, moment, &list);
    proof->best_count = list.count;
    moves_free(&list);
}

static const ExchangeResult *record_gain(Arena *arena, Prover *prover, int goal, SearchNode moment)
{
    ExchangeResult *reckoning = ARENA_NEW(arena, ExchangeResult);
    reckoning->worse = prover_worse_than_gain(prover, goal, moment);
    size_t size = state_size(prover->rules->game);
    for (bool goes_on = reckoning->worse < 0; goes_on;) {
        Move *move = ARENA_NEW(arena, Move);
        int loss = exchange_loss(prover, moment, &goes_on, move);
        reckoning->loss = reckoning->move_count == 0 ? loss : reckoning->loss;
        if (!goes_on)
            break;
        struct Taking taking = {arena_copy(arena, moment.state, size), *move};
        ARENA_PUSH(arena, reckoning->moves, reckoning->move_count, taking);
        moment = prover_play(prover, moment, move, arena_alloc(arena, size));
    }
    return reckoning;
}

static const Concept *named_concept(const LineSearch *attempt, const Step *step)
{
    const Goal *goals = attempt->concept->goals;
    return step->kind == STEP_GOAL ? goals[step->index].concept : step->concept;
}

static const Proof *record_rest(Arena *arena, LineSearch *attempt, int at, SearchNode moment)
{
    Prover *prover = attempt->prover;
    if (at == attempt->line->step_count || !prover_spend(prover, RECORD_COST))
        return NULL;
    Proof *proof = ARENA_NEW(arena, Proof);
    *proof = (Proof){.step = &attempt->line->steps[at],
                     .state = arena_copy(arena, moment.state, state_size(prover->rules->game)),
                     .holds = line_search_rest(attempt, at, moment),
                     .reached = at};
    const Concept *named = named_concept(attempt, proof->step);
    if (named)
        proof->inner = record_concept(arena, prover, named, moment.state);

    if (proof->step->kind == STEP_GOAL && outcome_gain(prover->rules->game, proof->step->index))
        proof->reckoning = record_gain(arena, prover, proof->step->index, moment);

    Recorder recorder = {arena, attempt, at, proof};
    if (proof->step->kind == STEP_BEST)
        record_best(&recorder, moment);
    if (proof->step->kind == STEP_FORALL)
        record_forall(&recorder, moment);
    else
        step_each_way(attempt, proof->step, moment,
                      (WayVisitor){proof->holds ? keep_success : keep_furthest, &recorder});
    return proof;
}

static void record_play(Arena *arena, Prover *prover, Explanation *explanation, const Word *state)
{
    const ReachabilityGame *reachability = explanation->concept->reachability;
    bool won = explanation->verdict == VERDICT_TRUE, wins = explanation->concept->wins;
    bool going = won || !wins;
    for (Move move; going && !prover->exhausted &&
                    fixpoint_best_move(prover, reachability, wins, state, &move);
         wins = !wins) {
        size_t size = state_size(prover->rules->game);
        struct Turning turn = {arena_copy(arena, state, size), move};
        ARENA_PUSH(arena, explanation->turns, explanation->turn_count, turn);
        SearchNode next =
            prover_play(prover, (SearchNode){.state = state}, &move, arena_alloc(arena, size));
        going = won && !(wins && reachability_is_met_by(prover, reachability, next));
        state = next.state;
    }
}

static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   const Word *state)
{
    Explanation *explanation = ARENA_NEW(arena, Explanation);
    bool holds = search_concept(prover, concept, state);
    explanation->concept = concept;
    explanation->verdict = holds ? VERDICT_TRUE : VERDICT_FALSE;
    if (concept->reachability)
        record_play(arena, prover, explanation, state);
    SearchNode root = {.state = state};
    for (int i = 0; i < concept->line_count && !(holds && explanation->line_count > 0); i++) {
        LineSearch attempt = line_search_begin(prover, concept, &concept->lines[i], state);
        if (!holds || line_search_rest(&attempt, 0, root)) {
            LineProof line = {attempt.line, record_rest(arena, &attempt, 0, root)};
            ARENA_PUSH(arena, explanation->lines, explanation->line_count, line);
        }
        line_search_end(&attempt);
    }
    return explanation;
}

const Explanation *proof_explain(Arena *arena, const Program *program, const Rules *rules,
                                 const Concept *concept, const Word *state, uint64_t budget)
{
    FixpointCache fixpoints = {0};
    Verdict verdict = interpreter_test_cached(&fixpoints, program, rules, concept, state, budget);
    Prover prover = {program, rules, budget, .in_order = true, .fixpoints = &fixpoints};
    const Explanation *explanation =
        verdict == VERDICT_UNKNOWN ? NULL : record_concept(arena, &prover, concept, state);
    fixpoint_cache_free(&fixpoints);
    if (explanation && !prover.exhausted)
        return explanation;
    return arena_copy(arena, &(Explanation){.concept = concept, .verdict = verdict},
                      sizeof(Explanation));
}

const Explanation *proof_follow(Arena *arena, Prover *prover, const Concept *concept,
                                const Line *line, const Word *state, const Word *wish)
{
    if (!line)
        return record_concept(arena, prover, concept, state);
    LineSearch attempt = line_search_begin(prover, concept, line, state);
    attempt.wish = wish;
    LineProof proved = {line, record_rest(arena, &attempt, 0, (SearchNode){.state = state})};
    line_search_end(&attempt);
    Explanation explanation = {concept, VERDICT_TRUE, !prover->exhausted,
                               .lines = arena_copy(arena, &proved, sizeof proved)};
    return arena_copy(arena, &explanation, sizeof explanation);
}
