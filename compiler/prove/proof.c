/* Walks a line as the test interpreter does, asks it at each step which way works, and records the
 * answers. */
#include "compiler/prove/proof.h"

#include "compiler/prove/attempt.h"
#include "compiler/prove/contest.h"
#include "compiler/prove/exchange.h"
#include "compiler/prove/recall.h"

#include <string.h>

enum {
    FAILURES_KEPT = 3,
    RECORD_COST = 100 /* nodes charged for each record, so that the budget bounds memory too */
};

typedef struct {
    Arena *arena;
    Attempt *attempt;
    int at;
    Proof *proof;
} Recorder;

static const Proof *record_rest(Arena *arena, Attempt *attempt, int at, Moment moment);
static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   const Word *state);

static size_t values_size(const Attempt *attempt)
{
    return (size_t)attempt->line->variable_count * sizeof *attempt->values;
}

static Case new_case(const Recorder *recorder, CaseKind kind, const Move *move)
{
    const Attempt *attempt = recorder->attempt;
    prover_spend(attempt->prover, RECORD_COST);
    return (Case){.kind = kind,
                  .move = move ? arena_copy(recorder->arena, move, sizeof *move) : NULL,
                  .values = arena_copy(recorder->arena, attempt->values, values_size(attempt))};
}

static Case fitting_case(const Recorder *recorder, const Move *move, Moment next)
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

static bool keep_success(void *context, const Move *move, Moment next)
{
    const Recorder *recorder = context;
    if (!attempt_rest(recorder->attempt, recorder->at + 1, next))
        return false;
    add_case(recorder, fitting_case(recorder, move, next));
    return true;
}

static bool keep_first(void *context, const Move *move, Moment next)
{
    add_case(context, fitting_case(context, move, next));
    return true;
}

/* Keeps the first few of the failures that get furthest. */
static bool keep_furthest(void *context, const Move *move, Moment next)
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
static void record_move(Recorder *recorder, Moment moment, const Move *move,
                        bool (*visit)(void *, const Move *, Moment))
{
    const Step *step = recorder->proof->step;
    if (step_excuses(recorder->attempt, step, moment, move))
        add_case(recorder, new_case(recorder, CASE_EXCUSED, move));
    else if (!step_each_fit(recorder->attempt, step, moment, move, (WayVisitor){visit, recorder}))
        add_case(recorder, new_case(recorder, CASE_MISFIT, move));
}

/* The first move that is not excused and, if `failing`, does not fit and continue. */
static const Move *first_move(const Recorder *recorder, Moment moment, const MoveList *list,
                              bool failing)
{
    for (int i = 0; i < list->count; i++) {
        const Move *move = &list->items[i];
        if (!step_excuses(recorder->attempt, recorder->proof->step, moment, move) &&
            !(failing && attempt_move(recorder->attempt, recorder->at, moment, move)))
            return move;
    }
    return NULL;
}

/* Where no one move refutes a `forall`, the moves disagree about a global: the first then fixes the
 * globals, and another fails. False if no move counts at all. */
static bool record_refutation(Recorder *recorder, Moment moment, const MoveList *list)
{
    const Move *refutation = first_move(recorder, moment, list, true);
    const Move *first = refutation ? NULL : first_move(recorder, moment, list, false);
    if (first && attempt_fix_globals(recorder->attempt, recorder->at, moment, first)) {
        record_move(recorder, moment, first, keep_success);
        refutation = first_move(recorder, moment, list, true);
    }
    if (refutation)
        record_move(recorder, moment, refutation, keep_first);
    return refutation != NULL;
}

static void record_forall(Recorder *recorder, Moment moment)
{
    Attempt *attempt = recorder->attempt;
    const int *before = arena_copy(recorder->arena, attempt->values, values_size(attempt));
    MoveList list = {0};
    prover_list(attempt->prover, moment.state, LEGAL_MOVES, &list);
    if (recorder->proof->holds)
        attempt_fix_globals(attempt, recorder->at, moment, NULL);
    if (recorder->proof->holds || !record_refutation(recorder, moment, &list)) {
        for (int i = 0; i < list.count; i++)
            record_move(recorder, moment, &list.items[i], keep_success);
    }
    moves_free(&list);
    memcpy(attempt->values, before, values_size(attempt));
}

static void record_best(const Recorder *recorder, Moment moment)
{
    const Attempt *attempt = recorder->attempt;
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

static const Reckoning *record_gain(Arena *arena, Prover *prover, int goal, Moment moment)
{
    Reckoning *reckoning = ARENA_NEW(arena, Reckoning);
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

static const Concept *named_concept(const Attempt *attempt, const Step *step)
{
    const Goal *goals = attempt->concept->goals;
    return step->kind == STEP_GOAL ? goals[step->index].concept : step->concept;
}

static const Proof *record_rest(Arena *arena, Attempt *attempt, int at, Moment moment)
{
    Prover *prover = attempt->prover;
    if (at == attempt->line->step_count || !prover_spend(prover, RECORD_COST))
        return NULL;
    Proof *proof = ARENA_NEW(arena, Proof);
    *proof = (Proof){.step = &attempt->line->steps[at],
                     .state = arena_copy(arena, moment.state, state_size(prover->rules->game)),
                     .holds = attempt_rest(attempt, at, moment),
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
    const Contest *contest = explanation->concept->contest;
    bool won = explanation->verdict == VERDICT_TRUE, wins = explanation->concept->wins;
    bool going = won || !wins;
    for (Move move;
         going && !prover->exhausted && recall_best_move(prover, contest, wins, state, &move);
         wins = !wins) {
        size_t size = state_size(prover->rules->game);
        struct Turning turn = {arena_copy(arena, state, size), move};
        ARENA_PUSH(arena, explanation->turns, explanation->turn_count, turn);
        Moment next =
            prover_play(prover, (Moment){.state = state}, &move, arena_alloc(arena, size));
        going = won && !(wins && contest_is_met_by(prover, contest, next));
        state = next.state;
    }
}

static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   const Word *state)
{
    Explanation *explanation = ARENA_NEW(arena, Explanation);
    bool holds = attempt_concept(prover, concept, state);
    explanation->concept = concept;
    explanation->verdict = holds ? VERDICT_TRUE : VERDICT_FALSE;
    if (concept->contest)
        record_play(arena, prover, explanation, state);
    Moment root = {.state = state};
    for (int i = 0; i < concept->line_count && !(holds && explanation->line_count > 0); i++) {
        Attempt attempt = attempt_begin(prover, concept, &concept->lines[i], state);
        if (!holds || attempt_rest(&attempt, 0, root)) {
            LineProof line = {attempt.line, record_rest(arena, &attempt, 0, root)};
            ARENA_PUSH(arena, explanation->lines, explanation->line_count, line);
        }
        attempt_end(&attempt);
    }
    return explanation;
}

const Explanation *proof_explain(Arena *arena, const Program *program, const Rules *rules,
                                 const Concept *concept, const Word *state, uint64_t budget)
{
    Recall recall = {0};
    Verdict verdict = interpreter_test_recalling(&recall, program, rules, concept, state, budget);
    Prover prover = {program, rules, budget, .in_order = true, .recall = &recall};
    const Explanation *explanation =
        verdict == VERDICT_UNKNOWN ? NULL : record_concept(arena, &prover, concept, state);
    recall_free(&recall);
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
    Attempt attempt = attempt_begin(prover, concept, line, state);
    attempt.wish = wish;
    LineProof proved = {line, record_rest(arena, &attempt, 0, (Moment){.state = state})};
    attempt_end(&attempt);
    Explanation explanation = {concept, VERDICT_TRUE, !prover->exhausted,
                               .lines = arena_copy(arena, &proved, sizeof proved)};
    return arena_copy(arena, &explanation, sizeof explanation);
}
