/* Evaluates a concept by a depth-first search of its lines.
 *
 * A variable is bound where a branch of the search first meets it, and unbound on backtracking, so
 * it is local to that branch. A global variable must have one value in all branches, which matters
 * only if it is still unbound at a `forall`. There, the proofs of the first move that is not
 * excused give the candidate values for the globals, and each further move removes the candidates
 * with which it fails. */
#include "compiler/interp/interpreter.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/played_step.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* Candidate values for the globals that are unbound in `base`. A row has a value for each variable.
 */
typedef struct {
    int *base;
    int *rows;
    size_t width, count, capacity;
} GlobalBindings;

static int *candidate(const GlobalBindings *candidates, size_t i)
{
    return candidates->rows + i * candidates->width;
}

static void copy_row(int *to, const int *from, size_t width)
{
    memmove(to, from, width * sizeof *to);
}

static GlobalBindings candidates_begin(const LineSearch *search)
{
    size_t width = (size_t)search->line->variable_count;
    GlobalBindings candidates = {.base = memory_new(width + 1, sizeof(int)), .width = width};
    copy_row(candidates.base, search->values, width);
    return candidates;
}

static void candidates_end(GlobalBindings *candidates)
{
    free(candidates->base);
    free(candidates->rows);
}

static int compare_rows(const void *a, const void *b, void *width)
{
    return memcmp(a, b, *(const size_t *)width * sizeof(int));
}

static void remove_duplicates(GlobalBindings *candidates)
{
    if (candidates->count < 2)
        return;
    size_t *width = &candidates->width, kept = 1;
    qsort_r(candidates->rows, candidates->count, *width * sizeof(int), compare_rows, width);
    for (size_t i = 1; i < candidates->count; i++)
        if (compare_rows(candidate(candidates, kept - 1), candidate(candidates, i), width) != 0)
            copy_row(candidate(candidates, kept++), candidate(candidates, i), *width);
    candidates->count = kept;
}

/* Adds the current values of the globals. A row is charged to the budget, which so bounds memory.
 */
static void add_candidate(GlobalBindings *candidates, const LineSearch *search)
{
    prover_spend(search->prover, candidates->width);
    if (candidates->count == candidates->capacity) {
        remove_duplicates(candidates);
        candidates->capacity = 2 * candidates->count + 4;
        size_t values = candidates->capacity * candidates->width + 1;
        candidates->rows = memory_resize(candidates->rows, values, sizeof(int));
    }
    int *row = candidate(candidates, candidates->count++);
    for (size_t i = 0; i < candidates->width; i++)
        row[i] = search->line->global[i] ? search->values[i] : candidates->base[i];
}

static bool has_unbound_global(const LineSearch *search)
{
    for (int i = 0; i < search->line->variable_count; i++)
        if (search->line->global[i] && search->values[i] == UNBOUND)
            return true;
    return false;
}

/* The steps from `at` on, which remain to be proved. With no `found`, a search ends at its first
 * proof and answers true. Otherwise it adds the globals of every proof to `found`, and answers
 * false. */
typedef struct {
    LineSearch *search;
    int at;
    GlobalBindings *found;
} RemainingSteps;

static bool prove_steps(RemainingSteps rest, SearchNode node);

static bool proved(RemainingSteps rest)
{
    if (rest.found)
        add_candidate(rest.found, rest.search);
    return !rest.found;
}

static bool prove_next_step(void *context, const Move *move, SearchNode next)
{
    (void)move;
    RemainingSteps rest = *(const RemainingSteps *)context;
    rest.at++;
    return prove_steps(rest, next);
}

static bool search_move(RemainingSteps rest, SearchNode node, const Move *move)
{
    const Step *step = &rest.search->line->steps[rest.at];
    return step_each_match(rest.search, step, node, move, (StepVisitor){prove_next_step, &rest});
}

/* Keeps the candidates with which this move matches the step, and the later steps hold. */
static void filter_candidates(GlobalBindings *candidates, RemainingSteps rest, SearchNode node,
                              const Move *move)
{
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        copy_row(rest.search->values, candidate(candidates, i), candidates->width);
        if (line_search_move(rest.search, rest.at, node, move))
            copy_row(candidate(candidates, kept++), candidate(candidates, i), candidates->width);
    }
    candidates->count = kept;
    copy_row(rest.search->values, candidates->base, candidates->width);
}

static void collect_candidates(GlobalBindings *candidates, RemainingSteps rest, SearchNode node,
                               const Move *move)
{
    rest.found = candidates;
    search_move(rest, node, move);
    remove_duplicates(candidates);
}

/* Finds the candidates with which every move that is not excused succeeds. There must be one such
 * move. */
static void intersect_candidates(GlobalBindings *candidates, RemainingSteps rest, SearchNode node)
{
    LineSearch *search = rest.search;
    MoveList list = {0};
    prover_list(search->prover, node.state, LEGAL_MOVES, &list);
    bool first = true;
    for (int i = 0; i < list.count && (first || candidates->count > 0); i++) {
        if (step_excuses(search, &search->line->steps[rest.at], node, &list.items[i]))
            continue;
        (first ? collect_candidates : filter_candidates)(candidates, rest, node, &list.items[i]);
        first = false;
    }
    moves_free(&list);
}

static bool search_forall(RemainingSteps rest, SearchNode node)
{
    GlobalBindings candidates = candidates_begin(rest.search);
    intersect_candidates(&candidates, rest, node);
    bool ended = false;
    for (size_t i = 0; i < candidates.count && !ended; i++) {
        copy_row(rest.search->values, candidate(&candidates, i), candidates.width);
        ended = proved(rest);
    }
    copy_row(rest.search->values, candidates.base, candidates.width);
    candidates_end(&candidates);
    return ended;
}

static bool search_step(RemainingSteps rest, SearchNode node)
{
    const Step *step = &rest.search->line->steps[rest.at];
    if (step->kind == STEP_FORALL)
        return search_forall(rest, node);
    return step_each_solution(rest.search, step, node, (StepVisitor){prove_next_step, &rest});
}

static bool is_worth_caching(RemainingSteps rest, SearchNode node)
{
    const LineSearch *search = rest.search;
    const Step *step = &search->line->steps[rest.at];
    return search->prover->verdicts && !rest.found && !node.line && step->ply > 0 &&
           step_is_move(step->kind) && search->line->plies - step->ply >= CACHED_PLIES_MIN;
}

/* The answer depends on the values of the variables that the remaining steps name. */
static bool search_step_once(RemainingSteps rest, SearchNode node)
{
    LineSearch *search = rest.search;
    const Line *line = search->line;
    int *values = memory_new((size_t)line->variable_count + 1, sizeof *values);
    for (int i = 0; i < line->variable_count; i++)
        for (int at = rest.at; at < line->step_count; at++)
            if (step_names(&line->steps[at], line->variables[i]))
                values[i] = search->values[i];
    CachedQuestion question =
        prover_look_up(search->prover, &line->steps[rest.at], values, line->variable_count, node);
    free(values);
    return question.verdict == VERDICT_UNKNOWN
               ? prover_store(search->prover, question, search_step(rest, node))
               : question.verdict == VERDICT_TRUE;
}

static bool prove_steps(RemainingSteps rest, SearchNode node)
{
    LineSearch *search = rest.search;
    if (search->prover->exhausted)
        return false;
    if (rest.at == search->line->step_count)
        return proved(rest);
    /* Once the globals are all bound, a second proof would add nothing. */
    if (rest.found && !has_unbound_global(search))
        return line_search_rest(search, rest.at, node) && proved(rest);
    return (is_worth_caching(rest, node) ? search_step_once : search_step)(rest, node);
}

bool line_search_rest(LineSearch *search, int at, SearchNode node)
{
    return prove_steps((RemainingSteps){search, at, NULL}, node);
}

bool line_search_move(LineSearch *search, int at, SearchNode node, const Move *move)
{
    return search_move((RemainingSteps){search, at, NULL}, node, move);
}

bool line_search_fix_globals(LineSearch *search, int at, SearchNode node, const Move *move)
{
    GlobalBindings candidates = candidates_begin(search);
    RemainingSteps rest = {search, at, &candidates};
    if (move)
        search_move(rest, node, move);
    else
        prove_steps(rest, node);
    if (candidates.count > 0)
        copy_row(search->values, candidate(&candidates, 0), candidates.width);
    candidates_end(&candidates);
    return candidates.count > 0;
}

LineSearch line_search_begin(Prover *prover, const Concept *concept, const Line *line,
                             const Word *root)
{
    int *values = memory_new((size_t)line->variable_count + 1, sizeof *values);
    for (int i = 0; i < line->variable_count; i++)
        values[i] = UNBOUND;
    return (LineSearch){prover, concept, line, state_side(prover->rules->game, root),
                        .values = values};
}

void line_search_end(LineSearch *search)
{
    free(search->values);
}

bool search_concept_at(Prover *prover, const Concept *concept, SearchNode node)
{
    if (concept->reachability)
        return fixpoint_holds(prover, concept, node.state);
    SearchNode root = {node.state, .line = node.line, .index = node.index};
    bool holds = false;
    for (int i = 0; i < concept->line_count && !holds && prover_spend(prover, 1); i++) {
        LineSearch search = line_search_begin(prover, concept, &concept->lines[i], root.state);
        holds = line_search_rest(&search, 0, root);
        line_search_end(&search);
    }
    return holds;
}

bool search_concept(Prover *prover, const Concept *concept, const Word *state)
{
    return search_concept_at(prover, concept, (SearchNode){.state = state});
}

Verdict interpreter_test_line_cached(FixpointCache *fixpoints, const Program *program,
                                     const Rules *rules, const Concept *concept,
                                     const PlayedLine *line, int index, uint64_t budget)
{
    Prover prover = {.program = program,
                     .rules = rules,
                     .budget = budget,
                     .fixpoints = fixpoints,
                     .catches_limits = true};
    bool holds = search_concept_at(&prover, concept, played_step_root(rules->game, line, index));
    if (prover.limit == LIMIT_MOVES)
        limit_raise(prover.limit);
    return prover.exhausted ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}

Verdict interpreter_test_line(const Program *program, const Rules *rules, const Concept *concept,
                              const PlayedLine *line, int index, uint64_t budget)
{
    return interpreter_test_line_cached(NULL, program, rules, concept, line, index, budget);
}

Verdict interpreter_test_line_on_reference(const Program *program, Reference *reference,
                                           const Concept *concept, const PlayedLine *line,
                                           int index)
{
    const Rules only_game = {.game = &program->domain->game};
    Prover prover = {program, &only_game, .budget = UINT64_MAX, .reference = reference};
    bool holds = search_concept_at(&prover, concept, played_step_root(only_game.game, line, index));
    return reference_exhausted(reference) ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}

Verdict interpreter_test_cached(FixpointCache *fixpoints, const Program *program,
                                const Rules *rules, const Concept *concept, const Word *state,
                                uint64_t budget)
{
    PlayedLine line = played_line_of_state(state);
    return interpreter_test_line_cached(fixpoints, program, rules, concept, &line, 0, budget);
}

Verdict interpreter_test(const Program *program, const Rules *rules, const Concept *concept,
                         const Word *state, uint64_t budget)
{
    return interpreter_test_cached(NULL, program, rules, concept, state, budget);
}

Verdict interpreter_test_on_reference(const Program *program, Reference *reference,
                                      const Concept *concept, const Word *state)
{
    PlayedLine line = played_line_of_state(state);
    return interpreter_test_line_on_reference(program, reference, concept, &line, 0);
}
