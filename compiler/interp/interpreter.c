/* The meaning of a concept, as a depth-first search of its lines.
 *
 * A variable is bound where a branch first meets it, and unbound on the way back. That alone makes
 * it local. A global differs only at a `forall` that it reaches unbound. Every branch of a line
 * meets the same steps, so the first move that counts there gives each such global a value in each
 * of its proofs. Those are the only candidates, and the other moves strike out the ones that fail.
 */
#include "compiler/interp/interpreter.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* Ways to complete the globals of `base`, as rows of a value for each variable. */
typedef struct {
    int *base;
    int *rows;
    size_t width, count, room;
} Candidates;

static int *candidate(const Candidates *candidates, size_t i)
{
    return candidates->rows + i * candidates->width;
}

static void copy_row(int *to, const int *from, size_t width)
{
    memmove(to, from, width * sizeof *to);
}

static Candidates candidates_begin(const LineSearch *attempt)
{
    size_t width = (size_t)attempt->line->variable_count;
    Candidates candidates = {.base = memory_new(width + 1, sizeof(int)), .width = width};
    copy_row(candidates.base, attempt->values, width);
    return candidates;
}

static void candidates_end(Candidates *candidates)
{
    free(candidates->base);
    free(candidates->rows);
}

static int compare_rows(const void *a, const void *b, void *width)
{
    return memcmp(a, b, *(const size_t *)width * sizeof(int));
}

static void drop_repeats(Candidates *candidates)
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

/* Adds the attempt's globals. A candidate is charged for its memory, so the budget bounds that. */
static void add_candidate(Candidates *candidates, const LineSearch *attempt)
{
    prover_spend(attempt->prover, candidates->width);
    if (candidates->count == candidates->room) {
        drop_repeats(candidates);
        candidates->room = 2 * candidates->count + 4;
        size_t values = candidates->room * candidates->width + 1;
        candidates->rows = memory_resize(candidates->rows, values, sizeof(int));
    }
    int *row = candidate(candidates, candidates->count++);
    for (size_t i = 0; i < candidates->width; i++)
        row[i] = attempt->line->global[i] ? attempt->values[i] : candidates->base[i];
}

static bool has_unbound_global(const LineSearch *attempt)
{
    for (int i = 0; i < attempt->line->variable_count; i++)
        if (attempt->line->global[i] && attempt->values[i] == UNBOUND)
            return true;
    return false;
}

/* The steps from `at` on, as a task. With no `found`, a search ends at its first proof and answers
 * true. Otherwise it adds the globals of every proof to `found`, and answers false. */
typedef struct {
    LineSearch *attempt;
    int at;
    Candidates *found;
} Rest;

static bool search(Rest rest, SearchNode moment);

static bool proved(Rest rest)
{
    if (rest.found)
        add_candidate(rest.found, rest.attempt);
    return !rest.found;
}

static bool go_on(void *context, const Move *move, SearchNode next)
{
    (void)move;
    Rest rest = *(const Rest *)context;
    rest.at++;
    return search(rest, next);
}

static bool search_move(Rest rest, SearchNode moment, const Move *move)
{
    const Step *step = &rest.attempt->line->steps[rest.at];
    return step_each_fit(rest.attempt, step, moment, move, (WayVisitor){go_on, &rest});
}

/* Keeps the candidates under which this move fits and continues. */
static void strike_out(Candidates *candidates, Rest rest, SearchNode moment, const Move *move)
{
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        copy_row(rest.attempt->values, candidate(candidates, i), candidates->width);
        if (line_search_move(rest.attempt, rest.at, moment, move))
            copy_row(candidate(candidates, kept++), candidate(candidates, i), candidates->width);
    }
    candidates->count = kept;
    copy_row(rest.attempt->values, candidates->base, candidates->width);
}

static void gather(Candidates *candidates, Rest rest, SearchNode moment, const Move *move)
{
    rest.found = candidates;
    search_move(rest, moment, move);
    drop_repeats(candidates);
}

/* Leaves the candidates under which there is a move that counts, and every such move continues. */
static void sift_moves(Candidates *candidates, Rest rest, SearchNode moment)
{
    LineSearch *attempt = rest.attempt;
    MoveList list = {0};
    prover_list(attempt->prover, moment.state, LEGAL_MOVES, &list);
    bool first = true;
    for (int i = 0; i < list.count && (first || candidates->count > 0); i++) {
        if (step_excuses(attempt, &attempt->line->steps[rest.at], moment, &list.items[i]))
            continue;
        (first ? gather : strike_out)(candidates, rest, moment, &list.items[i]);
        first = false;
    }
    moves_free(&list);
}

static bool search_forall(Rest rest, SearchNode moment)
{
    Candidates candidates = candidates_begin(rest.attempt);
    sift_moves(&candidates, rest, moment);
    bool ended = false;
    for (size_t i = 0; i < candidates.count && !ended; i++) {
        copy_row(rest.attempt->values, candidate(&candidates, i), candidates.width);
        ended = proved(rest);
    }
    copy_row(rest.attempt->values, candidates.base, candidates.width);
    candidates_end(&candidates);
    return ended;
}

static bool search(Rest rest, SearchNode moment)
{
    LineSearch *attempt = rest.attempt;
    if (attempt->prover->exhausted)
        return false;
    if (rest.at == attempt->line->step_count)
        return proved(rest);
    /* Once the globals are all bound, a second proof would add nothing. */
    if (rest.found && !has_unbound_global(attempt))
        return line_search_rest(attempt, rest.at, moment) && proved(rest);
    const Step *step = &attempt->line->steps[rest.at];
    if (step->kind == STEP_FORALL)
        return search_forall(rest, moment);
    return step_each_way(attempt, step, moment, (WayVisitor){go_on, &rest});
}

bool line_search_rest(LineSearch *attempt, int at, SearchNode moment)
{
    return search((Rest){attempt, at, NULL}, moment);
}

bool line_search_move(LineSearch *attempt, int at, SearchNode moment, const Move *move)
{
    return search_move((Rest){attempt, at, NULL}, moment, move);
}

bool line_search_fix_globals(LineSearch *attempt, int at, SearchNode moment, const Move *move)
{
    Candidates candidates = candidates_begin(attempt);
    Rest rest = {attempt, at, &candidates};
    if (move)
        search_move(rest, moment, move);
    else
        search(rest, moment);
    if (candidates.count > 0)
        copy_row(attempt->values, candidate(&candidates, 0), candidates.width);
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

void line_search_end(LineSearch *attempt)
{
    free(attempt->values);
}

bool search_concept(Prover *prover, const Concept *concept, const Word *state)
{
    if (concept->reachability)
        return fixpoint_holds(prover, concept, state);
    bool holds = false;
    for (int i = 0; i < concept->line_count && !holds && prover_spend(prover, 1); i++) {
        LineSearch attempt = line_search_begin(prover, concept, &concept->lines[i], state);
        holds = line_search_rest(&attempt, 0, (SearchNode){.state = state});
        line_search_end(&attempt);
    }
    return holds;
}

Verdict interpreter_test_cached(FixpointCache *fixpoints, const Program *program,
                                const Rules *rules, const Concept *concept, const Word *state,
                                uint64_t budget)
{
    Prover prover = {.program = program,
                     .rules = rules,
                     .budget = budget,
                     .fixpoints = fixpoints,
                     .catches_limits = true};
    bool holds = search_concept(&prover, concept, state);
    if (prover.limit == LIMIT_MOVES)
        limit_raise(prover.limit);
    return prover.exhausted ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}

Verdict interpreter_test(const Program *program, const Rules *rules, const Concept *concept,
                         const Word *state, uint64_t budget)
{
    return interpreter_test_cached(NULL, program, rules, concept, state, budget);
}

Verdict interpreter_test_on_reference(const Program *program, Reference *reference,
                                      const Concept *concept, const Word *state)
{
    const Rules only_game = {.game = &program->domain->game};
    Prover prover = {program, &only_game, .budget = UINT64_MAX, .reference = reference};
    bool holds = search_concept(&prover, concept, state);
    return reference_exhausted(reference) ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}
