/* Walks a line as the test interpreter does, asks it at each step which way works, and records the
 * answers. */
#include "compiler/interp/explanation.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/played_step.h"
#include "compiler/interp/reachability_game.h"
#include "compiler/interp/static_exchange.h"

#include <string.h>

enum {
    FAILURES_KEPT = 3,
    RECORD_COST = 100 /* nodes charged for each record, so that the budget bounds memory too */
};

typedef struct {
    Arena *arena;
    LineSearch *search;
    int at;
    Proof *proof;
} ProofBuilder;

static const Proof *record_rest(Arena *arena, LineSearch *search, int at, SearchNode node);
static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   SearchNode node);

static size_t values_size(const LineSearch *search)
{
    return (size_t)search->line->variable_count * sizeof *search->values;
}

static ProofCase new_case(const ProofBuilder *builder, CaseKind kind, const Move *move)
{
    const LineSearch *search = builder->search;
    prover_spend(search->prover, RECORD_COST);
    return (ProofCase){.kind = kind,
                       .move = move ? arena_copy(builder->arena, move, sizeof *move) : NULL,
                       .values = arena_copy(builder->arena, search->values, values_size(search))};
}

static ProofCase matching_case(const ProofBuilder *builder, const Move *move, SearchNode next)
{
    ProofCase matching = new_case(builder, CASE_MATCHES, move);
    matching.rest = record_rest(builder->arena, builder->search, builder->at + 1, next);
    return matching;
}

static void add_case(const ProofBuilder *builder, ProofCase added)
{
    Proof *proof = builder->proof;
    ARENA_PUSH(builder->arena, proof->cases, proof->case_count, added);
    if (added.rest && added.rest->reached > proof->reached)
        proof->reached = added.rest->reached;
}

static bool keep_success(void *context, const Move *move, SearchNode next)
{
    const ProofBuilder *builder = context;
    if (!line_search_rest(builder->search, builder->at + 1, next))
        return false;
    add_case(builder, matching_case(builder, move, next));
    return true;
}

static bool keep_first(void *context, const Move *move, SearchNode next)
{
    add_case(context, matching_case(context, move, next));
    return true;
}

/* Keeps the first few of the failures that get furthest. */
static bool keep_furthest(void *context, const Move *move, SearchNode next)
{
    const ProofBuilder *builder = context;
    Proof *proof = builder->proof;
    ProofCase failure = matching_case(builder, move, next);
    if (!failure.rest) /* the budget ran out */
        return true;
    proof->tried++;
    if (failure.rest->reached > proof->reached)
        proof->case_count = 0;
    if (failure.rest->reached >= proof->reached && proof->case_count < FAILURES_KEPT)
        add_case(builder, failure);
    return false;
}

/* Adds the case of a move of a `forall`, which `visit` records if it matches the step. */
static void record_move(ProofBuilder *builder, SearchNode node, const Move *move,
                        bool (*visit)(void *, const Move *, SearchNode))
{
    const Step *step = builder->proof->step;
    if (step_excuses(builder->search, step, node, move))
        add_case(builder, new_case(builder, CASE_EXCUSED, move));
    else if (!step_each_match(builder->search, step, node, move, (StepVisitor){visit, builder}))
        add_case(builder, new_case(builder, CASE_MISMATCH, move));
}

/* The first move that is not excused and, if `failing`, fails this step or a later one. */
static const Move *first_move(const ProofBuilder *builder, SearchNode node, const MoveList *list,
                              bool failing)
{
    for (int i = 0; i < list->count; i++) {
        const Move *move = &list->items[i];
        if (!step_excuses(builder->search, builder->proof->step, node, move) &&
            !(failing && line_search_move(builder->search, builder->at, node, move)))
            return move;
    }
    return NULL;
}

/* Where no one move refutes a `forall`, the moves disagree about a global: the first then fixes the
 * globals, and another fails. False if there is no move that is not excused. */
static bool record_refutation(ProofBuilder *builder, SearchNode node, const MoveList *list)
{
    const Move *refutation = first_move(builder, node, list, true);
    const Move *first = refutation ? NULL : first_move(builder, node, list, false);
    if (first && line_search_fix_globals(builder->search, builder->at, node, first)) {
        record_move(builder, node, first, keep_success);
        refutation = first_move(builder, node, list, true);
    }
    if (refutation)
        record_move(builder, node, refutation, keep_first);
    return refutation != NULL;
}

static void record_forall(ProofBuilder *builder, SearchNode node)
{
    LineSearch *search = builder->search;
    const int *before = arena_copy(builder->arena, search->values, values_size(search));
    MoveList list = {0};
    prover_list(search->prover, node.state, LEGAL_MOVES, &list);
    if (builder->proof->holds)
        line_search_fix_globals(search, builder->at, node, NULL);
    if (builder->proof->holds || !record_refutation(builder, node, &list)) {
        for (int i = 0; i < list.count; i++)
            record_move(builder, node, &list.items[i], keep_success);
    }
    moves_free(&list);
    memcpy(search->values, before, values_size(search));
}

static void record_best(const ProofBuilder *builder, SearchNode node)
{
    const LineSearch *search = builder->search;
    Proof *proof = builder->proof;
    Outcome line = outcome_after(search->concept, search->line, proof->step);
    MoveList list = {0};
    prover_list(search->prover, node.state, LEGAL_MOVES, &list);
    const Move *escape = prover_escape(search->prover, line, node, &list);
    proof->escape = escape ? arena_copy(builder->arena, escape, sizeof *escape) : NULL;
    proof->move_count = list.count;
    prover_keep_best(search->prover, line, node, &list);
    proof->best_count = list.count;
    moves_free(&list);
}

static const ExchangeResult *record_gain(Arena *arena, Prover *prover, int goal, SearchNode node)
{
    ExchangeResult *exchange = ARENA_NEW(arena, ExchangeResult);
    exchange->worse = prover_worse_than_gain(prover, goal, node);
    size_t size = state_size(prover->rules->game);
    for (bool recaptures = exchange->worse < 0; recaptures;) {
        Move *move = ARENA_NEW(arena, Move);
        int loss = exchange_loss(prover, node, &recaptures, move);
        exchange->loss = exchange->move_count == 0 ? loss : exchange->loss;
        if (!recaptures)
            break;
        struct ExchangePly ply = {arena_copy(arena, node.state, size), *move};
        ARENA_PUSH(arena, exchange->moves, exchange->move_count, ply);
        node = prover_play(prover, node, move, arena_alloc(arena, size));
    }
    return exchange;
}

static const Concept *named_concept(const LineSearch *search, const Step *step)
{
    const Goal *goals = search->concept->goals;
    return step->kind == STEP_GOAL ? goals[step->index].concept : step->concept;
}

/* Does a `holds` step name a variable for which a later `played` finds no move that fits? That
 * later step is then the one to blame. */
static bool lacks_played_value(const LineSearch *search, const Step *step, SearchNode node)
{
    for (int i = 0; step->kind == STEP_HOLDS && i < step->argument_count; i++) {
        Bits values = played_step_candidates(search, step, node, step->arguments[i]);
        if (search->values[step->arguments[i]->index] == UNBOUND && bits_count(&values) == 0)
            return true;
    }
    return false;
}

static const Proof *record_rest(Arena *arena, LineSearch *search, int at, SearchNode node)
{
    Prover *prover = search->prover;
    while (at < search->line->step_count &&
           lacks_played_value(search, &search->line->steps[at], node))
        at++;
    if (at == search->line->step_count || !prover_spend(prover, RECORD_COST))
        return NULL;
    Proof *proof = ARENA_NEW(arena, Proof);
    *proof = (Proof){.step = &search->line->steps[at],
                     .state = arena_copy(arena, node.state, state_size(prover->rules->game)),
                     .holds = line_search_rest(search, at, node),
                     .reached = at,
                     .index = node.index,
                     .line = node.line};
    if (proof->step->kind == STEP_GAIN)
        played_step_gain(search, proof->step, node, &proof->gain);
    const Concept *named = named_concept(search, proof->step);
    if (named)
        proof->inner = record_concept(arena, prover, named, node);

    if (proof->step->kind == STEP_GOAL && outcome_gain(prover->rules->game, proof->step->index))
        proof->exchange = record_gain(arena, prover, proof->step->index, node);

    ProofBuilder builder = {arena, search, at, proof};
    if (proof->step->kind == STEP_BEST)
        record_best(&builder, node);
    if (proof->step->kind == STEP_FORALL)
        record_forall(&builder, node);
    else
        step_each_solution(search, proof->step, node,
                           (StepVisitor){proof->holds ? keep_success : keep_furthest, &builder});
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
        struct PlayedPly turn = {arena_copy(arena, state, size), move};
        ARENA_PUSH(arena, explanation->turns, explanation->turn_count, turn);
        SearchNode next =
            prover_play(prover, (SearchNode){.state = state}, &move, arena_alloc(arena, size));
        going = won && !(wins && reachability_is_met_by(prover, reachability, next));
        state = next.state;
    }
}

static Explanation *record_concept(Arena *arena, Prover *prover, const Concept *concept,
                                   SearchNode node)
{
    const Word *state = node.state;
    Explanation *explanation = ARENA_NEW(arena, Explanation);
    bool holds = search_concept_at(prover, concept, node);
    explanation->concept = concept;
    explanation->index = node.index;
    explanation->side = state_side(prover->rules->game, state);
    explanation->verdict = holds ? VERDICT_TRUE : VERDICT_FALSE;
    if (concept->reachability)
        record_play(arena, prover, explanation, state);
    SearchNode root = {state, .line = node.line, .index = node.index};
    for (int i = 0; i < concept->line_count && !(holds && explanation->line_count > 0); i++) {
        LineSearch search = line_search_begin(prover, concept, &concept->lines[i], state);
        if (!holds || line_search_rest(&search, 0, root)) {
            LineProof line = {search.line, record_rest(arena, &search, 0, root)};
            ARENA_PUSH(arena, explanation->lines, explanation->line_count, line);
        }
        line_search_end(&search);
    }
    return explanation;
}

const Explanation *proof_explain_line(Arena *arena, const Program *program, const Rules *rules,
                                      const Concept *concept, const PlayedLine *line, int index,
                                      uint64_t budget)
{
    FixpointCache fixpoints = {0};
    Verdict verdict =
        interpreter_test_line_cached(&fixpoints, program, rules, concept, line, index, budget);
    SearchNode root = played_step_root(rules->game, line, index);
    Prover prover = {program, rules, budget, .in_order = true, .fixpoints = &fixpoints};
    const Explanation *explanation =
        verdict == VERDICT_UNKNOWN ? NULL : record_concept(arena, &prover, concept, root);
    fixpoint_cache_free(&fixpoints);
    if (explanation && !prover.exhausted)
        return explanation;
    return arena_copy(arena, &(Explanation){.concept = concept, .verdict = verdict},
                      sizeof(Explanation));
}

const Explanation *proof_explain(Arena *arena, const Program *program, const Rules *rules,
                                 const Concept *concept, const Word *state, uint64_t budget)
{
    PlayedLine line = played_line_of_state(state);
    return proof_explain_line(arena, program, rules, concept, arena_copy(arena, &line, sizeof line),
                              0, budget);
}

const Explanation *proof_follow(Arena *arena, Prover *prover, const Concept *concept,
                                const Line *line, const Word *state, const Word *first_state)
{
    if (!line)
        return record_concept(arena, prover, concept, (SearchNode){.state = state});
    LineSearch search = line_search_begin(prover, concept, line, state);
    search.first_state = first_state;
    LineProof proved = {line, record_rest(arena, &search, 0, (SearchNode){.state = state})};
    line_search_end(&search);
    Explanation explanation = {concept, VERDICT_TRUE, .line_count = !prover->exhausted,
                               .lines = arena_copy(arena, &proved, sizeof proved)};
    return arena_copy(arena, &explanation, sizeof explanation);
}
