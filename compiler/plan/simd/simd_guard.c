/* Guards for a step that speaks of every move. What must hold after every move must hold after any
 * one, so this picks a move that is certainly legal, using set operations alone, and applies a
 * guard to the state after it. The move is the royal piece's first safe step, or else the first
 * move of a piece that is not attacked, and therefore not pinned. */
#include "compiler/plan/simd/simd.h"

#include "compiler/front/outcome.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/moves/steps.h"

/* Whether there is a sample move, and the state after it. */
typedef struct {
    Expr *found;
    Expr *state;
    int directions; /* how many its step has; fewer are cheaper */
} SampleMove;

static Expr *with_square(Graph *graph, Expr *state, Expr *square, Expr *set)
{
    return square->op == OP_VARIABLE
               ? expr_substitute(graph, state, square, expr_member(graph, set))
               : state;
}

static SampleMove first_move(Planner *planner, MoveCase *move, RegularMove regular, Expr *sources,
                             Expr *targets)
{
    Graph *graph = planner->graph;
    sources = expr_and(graph, regular.sources, sources);
    targets = expr_all(
        graph, TYPE_SET,
        EXPR_LIST(regular.targets, targets, expr_reach_from(graph, regular.reach, sources)));
    Expr *to = expr_least(graph, targets);
    Expr *from =
        expr_least(graph, expr_and(graph, sources, expr_reach_back(graph, regular.reach, to)));
    Expr *state = board_explicit_state(planner, move_next(planner, &move->move));
    state =
        with_square(graph, with_square(graph, state, regular.ends.to, to), regular.ends.from, from);
    return (SampleMove){simd_can_compute(graph, state) ? expr_some(graph, targets) : graph->no,
                        state, bits_count(regular.reach->operands[1]->bits)};
}

static SampleMove first_found(Graph *graph, SampleMove first, SampleMove second)
{
    if (first.found == graph->no || second.found == graph->no)
        return first.found == graph->no ? second : first;
    Expr *state = board_select_state(graph, first.found, first.state, second.state);
    return (SampleMove){expr_or(graph, first.found, second.found), state, 0};
}

static Expr *sample_guard(Planner *planner, Expr *guard)
{
    Graph *graph = planner->graph;
    const Threat *threat = forbidden_threat_of_game(planner, planner->board);
    if (!threat || guard == graph->yes)
        return graph->yes;
    Expr *safe = expr_not(graph, threat_danger(graph, threat));
    Expr *not_in_check = expr_some(graph, expr_and(graph, safe, threat->royals));

    SampleMove step = {graph->no, NULL, 0};
    SampleMove other = step;
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    for (int i = 0; i < cases.count; i++) {
        MoveCase *move = &cases.items[i];
        RegularMove regular;
        if (move->move.action->tier > 0 || move->move.action->longest ||
            !case_is_regular(planner, move, &regular) || regular.reach->op != OP_STEP ||
            forbidden_threat(planner, &move->move) != threat)
            continue;
        Mover mover = threat_mover(planner, threat, &move->move, regular.ends);
        SampleMove sample = mover == MOVER_ROYAL
                                ? first_move(planner, move, regular, graph->everywhere, safe)
                                : first_move(planner, move, regular, safe,
                                             expr_when(graph, not_in_check, graph->everywhere));
        SampleMove *best = mover == MOVER_ROYAL ? &step : mover == MOVER_OTHER ? &other : NULL;
        if (best && sample.found != graph->no &&
            (best->found == graph->no || sample.directions < best->directions))
            *best = sample;
    }
    SampleMove sample = first_found(graph, step, other);
    if (sample.found == graph->no)
        return graph->yes;
    return expr_or(graph, expr_not(graph, expr_and(graph, threat->applies, sample.found)),
                   EXPR_NODE(graph, OP_AFTER, TYPE_BOOL, 0, sample.state, guard));
}

/* Must every move of this step allow checkmate in one? */
static bool always_allows_mate(Planner *planner, const Concept *concept, const Line *line,
                               const Step *step)
{
    Outcome outcome = outcome_after(concept, line, step);
    return step->kind == STEP_BEST && outcome.goal == 0 && outcome.plies == 1 &&
           goal_requirement(planner, outcome.goal).forcing == FORCING_MATE;
}

/* Few positions of real games are checks. So if a line starts with a check that needs no ray, that
 * alone is its guard, and the proof tests the rest. */
static Expr *block_guard_of_line(Planner *planner, const Concept *concept, const Line *line)
{
    Expr *note = guard_of_first_check(planner, concept, line);
    return note && weaken_to_lines(planner->graph, note) == note
               ? note
               : simd_guard(planner, concept, line, 0);
}

Expr *simd_concept_guard(Planner *planner, const Concept *concept)
{
    Graph *graph = planner->graph;
    if (concept->needs_line || concept_is_precompiled(planner, concept))
        return graph->yes;
    void **memo = planner_memo(planner, "simd guard", concept, 0);
    if (!*memo) {
        Expr *guard = graph->no;
        for (int i = concept->line_count - 1; guard != graph->yes && i >= 0; i--)
            guard =
                expr_or(graph, guard, block_guard_of_line(planner, concept, &concept->lines[i]));
        *memo = guard;
    }
    return *memo;
}

Expr *simd_guard(Planner *planner, const Concept *concept, const Line *line, int first_step)
{
    Expr *guard = guard_of_line(planner, concept, line, first_step, false);
    for (int i = first_step; guard == planner->graph->yes && i < line->step_count; i++) {
        const Step *step = &line->steps[i];
        if (step->kind == STEP_FORALL && step->unless < 0)
            return sample_guard(planner, simd_guard(planner, concept, line, i + 1));
        if (always_allows_mate(planner, concept, line, step))
            return sample_guard(planner, mate_guard(planner, goal_requirement(planner, 0)));
        Requirement requirement = step->kind == STEP_EXISTS
                                      ? step_requirement(planner, concept, line, i)
                                      : REQUIRE_NOTHING;
        if (requirement.forcing == FORCING_MATE)
            return mate_guard(planner, requirement);
        if (step->kind == STEP_CONCEPT && !step->negated)
            guard = simd_concept_guard(planner, step->concept);
        if (i + 1 < line->step_count && step[1].ply != step->ply)
            break;
    }
    return guard;
}
