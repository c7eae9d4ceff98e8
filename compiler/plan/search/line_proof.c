/* A line becomes one function for each move, whose parameters are the variables bound so far. In a
 * game whose moves only place a piece, the last plies are regressed instead; if no loop remains,
 * those moves are never made.
 *
 * A global variable that is first bound at or below a `forall` must have the same value on every
 * branch. So the branch of the first legal move that may match is probed for values that work
 * there, and the whole `forall` is then checked with each of them. A deep branch can give the same
 * values many times, so a deep line must first hold in a relaxed form, in which each branch binds
 * the globals separately.
 */
#include "compiler/plan/search/concept_search.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/guards/move_guard.h"
#include "compiler/plan/legality/move_shapes.h"
#include "compiler/plan/moves/gain.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/search/forced_outcome.h"
#include "compiler/plan/search/line_plan.h"
#include "compiler/plan/search/refutation.h"
#include "compiler/plan/search/skeleton.h"
#include "compiler/plan/simd/simd.h"

typedef enum { PHASE_PLAIN, PHASE_RELAXED, PHASE_PROBE, PHASE_CHECK, PHASE_COUNT } SearchPhase;

/* A step of a line, and the values that are bound when the search reaches it. */
typedef struct {
    const LinePlan *plan;
    SearchPhase phase;
    int step;
    Expr **values; /* one for each of the plan's parameters; NULL if unbound */
    Bits goals;    /* those of the plan's goals that this search looks for */
} LinePoint;

static Expr *prove(Planner *planner, LinePoint point, const SymbolicBoard *board);
static Expr *prove_step(Planner *planner, LinePoint point, const SymbolicBoard *board);

static const Step *step_at(LinePoint point)
{
    return &point.plan->line->steps[point.step];
}

static LinePoint with_value(Graph *graph, LinePoint point, int index, Expr *value)
{
    size_t size = sizeof(Expr *) * (size_t)point.plan->parameters.count;
    point.values = arena_copy(graph->arena, point.values, size);
    point.values[index] = value;
    return point;
}

static Expr *extra(LinePoint point, ExtraParameter which)
{
    return point.values[point.plan->line->variable_count + (int)which];
}

static LinePoint with_extra(Graph *graph, LinePoint point, ExtraParameter which, Expr *value)
{
    return with_value(graph, point, point.plan->line->variable_count + (int)which, value);
}

static LinePoint next_step(LinePoint point)
{
    point.step++;
    return point;
}

static const char *name_at(const Planner *planner, LinePoint point)
{
    static const char *const suffixes[] = {"", "_relaxed", "_probe", "_check"};
    const char *name = line_step_name(planner, point.plan->concept, point.plan->line, point.step);
    return arena_format(planner->graph->arena, "%s%s", name, suffixes[point.phase]);
}

/* Quotes the steps up to and including the next move, and the goal if that follows. */
static void describe(const Planner *planner, Function *function, LinePoint point)
{
    static const char *const comments[PHASE_COUNT] = {
        [PHASE_RELAXED] = "A necessary condition: each branch binds the globals for itself.",
        [PHASE_PROBE] = "Follows one branch to find values for the globals, and checks each.",
        [PHASE_CHECK] = "Checks the values that were found for the globals."};
    if (planner->module->style == STYLE_INLINE)
        return;
    const Line *line = point.plan->line;
    int end = point.step;
    while (end < line->step_count && !step_is_move(line->steps[end++].kind))
        continue;
    end += end < line->step_count && line->steps[end].kind == STEP_GOAL;
    line_quote_steps(planner->graph->arena, function, step_at(point), end - point.step);
    function_describe(function, point.step < line->step_count ? comments[point.phase] : NULL);
}

/* The guard goes before the first step, or after it if that is a note: for a single position, a
 * note is cheaper to test than a guard. */
static bool is_guarded(LinePoint point)
{
    return point.phase == PHASE_PLAIN &&
           point.step == (point.plan->line->steps[0].kind == STEP_NOTE);
}

static Expr *guard_at_root(Planner *planner, const LinePlan *plan)
{
    return planner->economy >= ECONOMY_PLAIN
               ? planner->graph->yes
               : guard_of_line(planner, plan->concept, plan->line, 0, false);
}

/* What is tested before anything else, even a note. */
static Expr *first_guard(Planner *planner, const LinePlan *plan)
{
    return guard_by_lines(planner->graph, guard_at_root(planner, plan));
}

static Function *function_at(Planner *planner, LinePoint point)
{
    const LinePlan *plan = point.plan;
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "step", plan, point.step * PHASE_COUNT + (int)point.phase);
    if (*memo)
        return *memo;
    for (int i = 0; i < plan->parameters.count; i++)
        if (point.values[i])
            point = with_value(graph, point, i, plan->parameters.items[i]);
    Function *function = planner_function(planner, name_at(planner, point), plan->parameters,
                                          prove_step(planner, point, planner->board));
    describe(planner, function, point);
    function->is_hot |= is_guarded(point) && first_guard(planner, plan) == graph->yes;
    return *memo = function;
}

static Expr *call_at(Planner *planner, LinePoint point, Expr *state)
{
    Function *function = function_at(planner, point);
    ExprList arguments = {0};
    list_push(planner->graph, &arguments, state);
    for (int i = 0; i < point.plan->parameters.count; i++)
        if (list_has(function->parameters, point.plan->parameters.items[i]))
            list_push(planner->graph, &arguments, point.values[i]);
    return expr_call(planner->graph, function, arguments);
}

/* Probing */

static bool has_all_globals(LinePoint point)
{
    const Line *line = point.plan->line;
    for (int i = 0; i < line->variable_count; i++)
        if (line->global[i] && !point.values[i] && point.plan->first_use[i] < line->step_count)
            return false;
    return true;
}

/* The same point, as the check of the probed values would reach it. */
static LinePoint in_check_phase(Graph *graph, LinePoint point)
{
    point.phase = PHASE_CHECK;
    return with_extra(graph, with_extra(graph, point, EXTRA_ROOT, NULL), EXTRA_ROOT_BALANCE, NULL);
}

/* Values are checked on every branch only if the rest of the line holds on the probed one. */
static Expr *check_probed(Planner *planner, LinePoint point, Expr *rest)
{
    if (rest == planner->graph->no)
        return rest;
    const LinePlan *plan = point.plan;
    const Line *line = plan->line;
    Expr *root = extra(point, EXTRA_ROOT);
    point = with_extra(planner->graph, point, EXTRA_BALANCE, extra(point, EXTRA_ROOT_BALANCE));
    point = in_check_phase(planner->graph, point);
    for (int i = 0; i < line->variable_count; i++)
        if (!line->global[i] && plan->first_use[i] >= plan->probed_step)
            point.values[i] = NULL;
    point.goals = plan->goals;
    point.step = plan->probed_step;
    return expr_and(planner->graph, rest, call_at(planner, point, root));
}

/* Moves */

/* The goal, if it follows this move and needs no loop. It then picks the moves to try. */
static Expr *regressed_goal(Planner *planner, LinePoint point, const SymbolicBoard *next)
{
    const Line *line = point.plan->line;
    const Step *last = &line->steps[line->step_count - 1];
    if (last->kind != STEP_GOAL || last->ply != step_at(point)[-1].ply + 1 ||
        point.plan->ends_with_move || !goal_is_of_game(planner, last->index))
        return planner->graph->yes;
    Expr *holds = translate_goal(planner, next, last->index);
    return holds->heavy ? planner->graph->yes : holds;
}

/* The rest of the line, from `point` on, after this move. */
static Expr *after_move(Planner *planner, LinePoint point, SymbolicMove *move)
{
    if (point.phase == PHASE_PROBE && has_all_globals(point))
        return check_probed(planner, point,
                            after_move(planner, in_check_phase(planner->graph, point), move));
    Graph *graph = planner->graph;
    const Line *line = point.plan->line;
    int plies_left = line->plies - line->steps[point.step - 1].ply - 1;
    const SymbolicBoard *next = move_next(planner, move);
    Expr *balance = extra(point, EXTRA_BALANCE);
    Expr *reached = plies_left == 0 && point.plan->ends_with_move
                        ? forced_outcome_reached(planner, point.plan->concept->goals, point.goals,
                                                 move, balance)
                        : graph->yes;
    if (reached == graph->no)
        return reached;
    if (balance && plies_left > 0)
        point = with_extra(graph, point, EXTRA_BALANCE, gain_balance_after(planner, move, balance));
    bool regresses =
        plies_left <= 1 && moves_only_place(planner) && planner->economy < ECONOMY_PLAIN;
    Expr *rest = regresses ? prove(planner, point, next) : NULL;
    SimpleMove drop;
    if (rest && rest->heavy && move_is_simple_or_drop(planner, move, &drop))
        rest = hoist_loops(graph, rest, drop.to);
    if (regresses)
        reached = expr_and(graph, reached, regressed_goal(planner, point, next));
    if (!rest || rest->heavy)
        rest = call_at(planner, point, board_state(planner, next));
    return expr_and(graph, reached, rest);
}

static bool is_gated(LinePoint point)
{
    return point.plan->gate && point.plan->gate->step == point.step;
}

/* The rest of the line after a move of this step, if its gate admits the move. */
static Expr *after_step(Planner *planner, LinePoint point, SymbolicMove *move)
{
    if (!is_gated(point))
        return after_move(planner, next_step(point), move);
    Expr *admitted = point.plan->gate->admits(planner, point.plan->gate, move);
    point = with_extra(planner->graph, point, EXTRA_GATE, NULL);
    return expr_and(planner->graph, admitted, after_move(planner, next_step(point), move));
}

static Expr *match_slots(Planner *planner, LinePoint point, SymbolicMove *move, int slot);

static Expr *match_value(Planner *planner, LinePoint point, SymbolicMove *move, int slot,
                         Expr *value)
{
    Graph *graph = planner->graph;
    const SlotPattern *pattern = &step_slots(step_at(point), move->action_index)[slot];
    Expr *matches = graph->yes;
    if (pattern->restricted) {
        Sort sort = move->action->signature->slots[slot].sort;
        Bits allowed = step_allowed_values(planner, move->before, step_at(point), pattern, sort);
        matches = expr_among(graph, value, &allowed);
    }
    if (pattern->variable && point.values[pattern->variable->index])
        matches = expr_and(graph, matches,
                           expr_equal(graph, value, point.values[pattern->variable->index]));
    else if (pattern->variable)
        point = with_value(graph, point, pattern->variable->index, value);
    return matches == graph->no
               ? matches
               : expr_and(graph, matches, match_slots(planner, point, move, slot + 1));
}

/* The move's slots from `slot` on match the step, and the rest of the line holds. */
static Expr *match_slots(Planner *planner, LinePoint point, SymbolicMove *move, int slot)
{
    Graph *graph = planner->graph;
    const Step *step = step_at(point);
    const SlotPattern *slots = step_slots(step, move->action_index);
    if (!slots)
        return graph->no;
    if (slot == move->slots.count)
        return step->kind == STEP_NOTE ? prove(planner, next_step(point), move->before)
                                       : after_step(planner, point, move);
    Expr *value = move->slots.items[slot];
    if (value->type != TYPE_SET || !(slots[slot].restricted || slots[slot].variable))
        return match_value(planner, point, move, slot, value);
    Range members = {expr_variable(graph, TYPE_SQUARE, "member"), value};
    return join_fold(graph, FOLD_ANY, (Join){1, &members, graph->yes},
                     match_value(planner, point, move, slot, members.variable));
}

static Expr *visit_matching(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    return match_slots(planner, *(const LinePoint *)visitor->context, move, 0);
}

static Expr *visit_guarded(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const LinePoint *point = visitor->context;
    Expr *matches = visit_matching(planner, move, visitor);
    if (!matches->heavy)
        return matches;
    const LinePlan *plan = point->plan;
    return expr_and(planner->graph,
                    move_guard(planner, plan->concept, plan->line, point->step, move), matches);
}

static Outcome outcome_at(LinePoint point)
{
    return outcome_after(point.plan->concept, point.plan->line, step_at(point));
}

static Expr *visit_unexcused(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const LinePoint *point = visitor->context;
    if (step_at(*point)->unless < 0)
        return planner->graph->yes;
    Outcome line = outcome_at(*point);
    return expr_not(planner->graph,
                    forced_outcome_follows(planner, line,
                                           forced_outcome_excused(line, step_at(*point)->unless),
                                           move, extra(*point, EXTRA_BALANCE)));
}

static Expr *visit_refuting(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Expr *fails = expr_not(planner->graph, visit_matching(planner, move, visitor));
    return expr_and(planner->graph, fails, visit_unexcused(planner, move, visitor));
}

enum { PROBE_FAILS = 1, PROBE_HOLDS = 2 };

static Expr *visit_probed(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    Expr *matches = visit_matching(planner, move, visitor);
    if (matches == graph->no) /* the check will refute it */
        return expr_number(graph, 0);
    Expr *verdict =
        expr_if(graph, matches, expr_number(graph, PROBE_HOLDS), expr_number(graph, PROBE_FAILS));
    return expr_when(graph, visit_unexcused(planner, move, visitor), verdict);
}

/* Is the step at the root of a line that starts with a check? */
static Requirement known_requirement(Planner *planner, LinePoint point)
{
    return (Requirement){.is_evasion =
                             step_at(point)->ply == 0 && point.step > 0 &&
                             guard_of_first_check(planner, point.plan->concept, point.plan->line)};
}

static Expr *prove_forall(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    if (point.phase == PHASE_PLAIN && point.step == point.plan->probed_step) {
        LinePoint relaxed = point;
        relaxed.phase = PHASE_RELAXED;
        bool deep = point.plan->line->plies - step_at(point)->ply > 2;
        Expr *may = deep ? call_at(planner, relaxed, board_state(planner, board)) : graph->yes;
        point = with_extra(graph, point, EXTRA_ROOT, board_state(planner, board));
        point = with_extra(graph, point, EXTRA_ROOT_BALANCE, extra(point, EXTRA_BALANCE));
        point.phase = PHASE_PROBE;
        return expr_and(graph, may, call_at(planner, point, board_state(planner, board)));
    }
    if (point.phase == PHASE_PROBE) {
        Expr *verdict = moves_fold(
            planner, board,
            (MoveVisitor){FOLD_FIRST, visit_probed, &point, known_requirement(planner, point)});
        return expr_equal(graph, verdict, expr_number(graph, PROBE_HOLDS));
    }
    MoveVisitor refuting = {FOLD_ANY, visit_refuting, &point, known_requirement(planner, point)};
    Defence defence = {arena_format(graph->arena, "%s_refuted", name_at(planner, point)),
                       extra(point, EXTRA_BALANCE), line_depth_after(point.plan, point.step)};
    Expr *refuted = board == planner->board ? refutation_search(planner, defence, refuting)
                                            : moves_fold(planner, board, refuting);
    expr_suggest_name(refuted, "refuted");
    if (point.phase == PHASE_CHECK && point.step == point.plan->probed_step)
        return expr_not(graph, refuted); /* the probe has found a move */
    Expr *has_move =
        step_at(point)->unless < 0
            ? moves_exist(planner, board, -1)
            : moves_fold(planner, board,
                         (MoveVisitor){FOLD_ANY, visit_unexcused, &point, REQUIRE_NOTHING});
    return expr_and(graph, expr_not(graph, refuted), has_move);
}

/* Each alternative of a gain goal has its own search, since each restricts the moves differently.
 */
static Expr *prove_gain(Planner *planner, LinePoint point, const SymbolicBoard *board,
                        Requirement requirement)
{
    Bits goals = point.goals;
    Expr *found = planner->graph->no;
    BITS_EACH (goal, &goals) {
        point.goals = bits_only(goal);
        Requirement own = goal_requirement(planner, goal);
        MoveVisitor matching = {FOLD_ANY, visit_matching, &point,
                                own.forcing > requirement.forcing || own.condition ? own
                                                                                   : requirement};
        found = expr_or(planner->graph, moves_fold(planner, board, matching), found);
    }
    return found;
}

static Expr *prove_exists(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    const LinePlan *plan = point.plan;
    MoveVisitor matching = {FOLD_ANY, visit_matching, &point,
                            step_requirement(planner, plan->concept, plan->line, point.step)};
    if (step_at(point)->ply + 1 == plan->line->plies && bits_count(&point.goals) > 1)
        return prove_gain(planner, point, board, matching.requirement);
    if (matching.requirement.forcing == FORCING_NONE && planner->economy < ECONOMY_PLAIN)
        matching.visit = visit_guarded;
    bool many = matching.requirement.forcing == FORCING_NONE &&
                step_allows_any_values(step_at(point)) && !moves_only_place(planner) &&
                !is_gated(point) && planner->economy < ECONOMY_SCALAR;
    Expr *guard =
        many ? simd_guard(planner, plan->concept, plan->line, point.step + 1) : planner->graph->yes;
    Expr *found = batch_fold(planner, board, matching, guard);
    return found->heavy && moves_only_place(planner) ? hoist_floods(planner->graph, found) : found;
}

static Expr *prove_holds(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    const Step *step = step_at(point);
    const Query *condition = planner->program->conditions[step->index];
    ExprList arguments = {0};
    ExprList unknowns = {0};
    for (int i = 0; i < condition->parameter_count; i++) {
        Expr *value = point.values[step->arguments[i]->index];
        list_push(graph, &arguments, value ? value : planner_unknown(planner, step->arguments[i]));
        if (!value)
            list_push(graph, &unknowns, arguments.items[i]);
    }
    QueryCases cases =
        solve_cases(graph, unknowns, translate_query(planner, board, condition, arguments.items));
    ExprList goals = {0};
    for (int i = 0; i < cases.count; i++) {
        LinePoint bound = next_step(point);
        Expr **value = cases.items[i].values;
        for (int j = 0; j < condition->parameter_count; j++)
            if (!point.values[step->arguments[j]->index])
                bound = with_value(graph, bound, step->arguments[j]->index, *value++);
        list_push(graph, &goals,
                  join_fold(graph, FOLD_ANY, cases.items[i].join, prove(planner, bound, board)));
    }
    return expr_any(graph, TYPE_BOOL, goals);
}

static Expr *prove_unguarded(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    if (point.step == point.plan->line->step_count)
        return graph->yes;
    const Step *step = step_at(point);
    MoveVisitor matching = {FOLD_ANY, visit_matching, &point, REQUIRE_NOTHING};
    switch (step->kind) {
    case STEP_NOTE:
        return moves_fold_answers(planner, board, step->index, matching);
    case STEP_HOLDS:
        return prove_holds(planner, point, board);
    case STEP_CONCEPT: {
        Expr *holds = concept_regressed(planner, step->concept, board);
        if (!holds)
            holds = planner_call(planner, concept_function(planner, step->concept), board);
        return expr_and(graph, step->negated ? expr_not(graph, holds) : holds,
                        prove(planner, next_step(point), board));
    }
    case STEP_BEST:
        return forced_outcome_fold_best(planner, outcome_at(point), board,
                                        extra(point, EXTRA_BALANCE), matching);
    case STEP_EXISTS:
        return prove_exists(planner, point, board);
    case STEP_FORALL:
        return prove_forall(planner, point, board);
    default: /* a goal, since played_proof.c takes the steps about played moves */
        break;
    }
    if (point.plan->ends_with_move)
        return graph->yes;
    Expr *regressed =
        concept_regressed(planner, point.plan->concept->goals[step->index].concept, board);
    return regressed
               ? regressed
               : forced_outcome_holds(planner, point.plan->concept->goals, step->index, board);
}

/* A proof that few positions reach is kept out of line. */
static Expr *behind_guard(Planner *planner, LinePoint point, Expr *guard, Expr *proof)
{
    Graph *graph = planner->graph;
    if (guard_is_rarely_passed(guard) && planner->economy < ECONOMY_SCALAR) {
        if (proof->op != OP_CALL) {
            Function *search = planner_function(
                planner, arena_format(graph->arena, "%s_search", name_at(planner, point)),
                (ExprList){(Expr **)proof->free, proof->free_count}, proof);
            describe(planner, search, point);
            proof = expr_call(graph, search, search->parameters);
        }
        proof->function->is_rare = true;
    }
    return expr_and(graph, guard, proof);
}

static Expr *prove_step(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    Expr *proof = prove_unguarded(planner, point, board);
    if (is_guarded(point) && proof->heavy)
        proof = behind_guard(planner, point, guard_at_root(planner, point.plan), proof);
    if (point.step > 0 || point.phase != PHASE_PLAIN || !proof->heavy)
        return proof;
    proof = behind_guard(planner, point, first_guard(planner, point.plan), proof);
    return expr_and(planner->graph, skeleton_guard(planner, point.plan->concept, point.plan->line),
                    proof);
}

/* The line holds from `point` on. */
static Expr *prove(Planner *planner, LinePoint point, const SymbolicBoard *board)
{
    if (point.phase == PHASE_PROBE && has_all_globals(point))
        return check_probed(planner, point,
                            prove(planner, in_check_phase(planner->graph, point), board));
    /* After a step with several cases, a call avoids copying the rest of the line into each. */
    const Step *step = step_at(point);
    bool inner = point.step > 0 && point.step < point.plan->line->step_count;
    bool follows_cases = inner && (step[-1].kind == STEP_NOTE || step[-1].kind == STEP_HOLDS);
    const Expr *rest =
        follows_cases && board == planner->board ? function_at(planner, point)->body : NULL;
    if (rest && rest->heavy && rest->op != OP_CALL)
        return call_at(planner, point, planner->graph->state);
    return prove_step(planner, point, board);
}

static Expr *prove_line(Planner *planner, const LinePlan *plan, Expr *const *values, Expr *balance,
                        const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    const Line *line = plan->line;
    LinePoint start = {.plan = plan,
                       .values = ARENA_ARRAY(graph->arena, Expr *, plan->parameters.count)};
    for (int i = 0; values && i < line->variable_count; i++)
        start.values[i] = values[i];
    if (forced_outcome_needs_balance(planner, plan->concept, line))
        start = with_extra(graph, start, EXTRA_BALANCE, balance);
    if (plan->gate)
        start = with_extra(graph, start, EXTRA_GATE, plan->gate->variable);
    start.goals = plan->goals;
    return prove(planner, start, board);
}

Expr *line_proof(Planner *planner, const Concept *concept, const Line *line, Expr *const *values,
                 Expr *balance)
{
    return prove_line(planner, line_plan_new(planner, concept, line, values, NULL), values, balance,
                      planner->board);
}

Expr *line_proof_on(Planner *planner, const Concept *concept, const Line *line,
                    const SymbolicBoard *board)
{
    return prove_line(planner, line_plan_new(planner, concept, line, NULL, NULL), NULL,
                      expr_number(planner->graph, 0), board);
}

Expr *line_proof_gated(Planner *planner, const Concept *concept, const Line *line,
                       const MoveGate *gate)
{
    return prove_line(planner, line_plan_new(planner, concept, line, NULL, gate), NULL,
                      expr_number(planner->graph, 0), planner->board);
}
