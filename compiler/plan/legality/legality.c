/* Restricts moves to those that meet their `leaving` condition. If that forbids a threat, a simple
 * move or a drop is legal according to three masks:
 *
 * `evasions` has the squares on which a move must land to capture or block every checker. `pins`
 * has the rays on which just one piece shields the royal piece; that piece must stay on its ray.
 * `danger` has the squares to which the royal piece cannot move.
 *
 * For any other condition, and in a position where the threat does not apply, only the moves that
 * touch a sensitive square are tested. Moves of other shapes are always tested. So are moves with
 * so few wanted destinations that masks would cost more. */
#include "compiler/plan/legality/legality.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/checks.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/legality/leaving_test.h"
#include "compiler/plan/legality/sensitivity.h"
#include "compiler/plan/regression/move_function.h"

static const double FEW_TARGETS = 3;

typedef struct {
    Expr *evasions, *pins, *pinned, *danger;
    ExprList shared; /* the values that an OP_LET computes once for all cases */
} Masks;

/* The folds of an action's cases, grouped by how their legality is decided. */
typedef struct {
    Planner *planner;
    MoveVisitor visitor;
    const Threat *threat; /* NULL if the masks are not to be used */
    ExprList royal, masked, pinned, tested;
    ExprList sensitive;      /* the tested moves of cases whose other moves are in `tested` */
    Expr *sensitive_squares; /* of all those cases */
    ExprList shared;         /* the values that the last two groups have in common */
    int merged_count;
    RegularMove *merged; /* the cases that share one loop */
} CaseGroups;

static Masks *derive_masks(Graph *graph, const Threat *threat)
{
    Expr *empty = expr_cells(graph, 1);
    Expr *snipers = threat_attackers(graph, threat, OP_RAY, expr_or(graph, empty, threat->own));
    Expr *sniper = expr_variable(graph, TYPE_SQUARE, "sniper");
    Expr *segment = threat_segment(graph, threat, sniper);
    Expr *shields = expr_and(graph, segment, threat->own);
    Expr *pin_ray = expr_when(graph, expr_not(graph, expr_many(graph, shields)), segment);
    Expr *outside_check_ray =
        expr_when(graph, expr_not(graph, expr_some(graph, shields)), expr_not(graph, segment));

    Masks *masks = ARENA_NEW(graph->arena, Masks);
    masks->pins = expr_named(graph, "pins", expr_fold(graph, FOLD_UNION, sniper, snipers, pin_ray));
    masks->pinned = expr_named(graph, "pinned", expr_and(graph, masks->pins, threat->own));
    Expr *not_evasions = expr_named(
        graph, "no_answer", expr_fold(graph, FOLD_UNION, sniper, snipers, outside_check_ray));
    Expr *step_checkers = threat_attackers(graph, threat, OP_STEP, NULL);
    Expr *captures =
        expr_if(graph, expr_some(graph, step_checkers),
                expr_when(graph, expr_not(graph, expr_many(graph, step_checkers)), step_checkers),
                graph->everywhere);
    masks->evasions = expr_named(graph, "evasions", expr_minus(graph, captures, not_evasions));
    masks->danger = threat_danger(graph, threat);
    Expr *const shared[] = {masks->pins, not_evasions, masks->pinned, masks->evasions};
    for (size_t i = 0; i < sizeof shared / sizeof shared[0]; i++)
        list_push(graph, &masks->shared, shared[i]);
    return masks;
}

static const Masks *masks_of(const CaseGroups *groups)
{
    void **memo = planner_memo(groups->planner, "masks", groups->threat, 0);
    if (!*memo)
        *memo = derive_masks(groups->planner->graph, groups->threat);
    return *memo;
}

/* Tests legality on the state after the move, which keeps each case's code short. */
static Expr *call_test(const CaseGroups *groups, SymbolicMove *move)
{
    Planner *planner = groups->planner;
    SymbolicMove made = *move;
    made.before = forbidden_other_board(planner);
    made.slots = (ExprList){0};
    const Threat *threat = forbidden_threat(planner, &made);
    if (!threat || threat->piece != groups->threat->piece)
        return leaving_test(planner, move);
    Expr *is_safe = expr_not(planner->graph, threat_in_check(planner->graph, threat));
    Function *test = planner_function(planner, "was_legal", (ExprList){0}, is_safe);
    function_describe(test, "Has the side that just moved met its `leaving`?");
    return planner_call(planner, test, move_next(planner, move));
}

/* One function tests all simple moves, and another all drops. */
static Expr *shared_threat_test(Planner *planner, const Threat *threat, SimpleMove ends)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "threat test", threat, ends.from != NULL);
    if (!*memo) {
        SimpleMove any = {ends.from ? expr_variable(graph, TYPE_SQUARE, "from") : NULL,
                          expr_variable(graph, TYPE_SQUARE, "to")};
        Function *test = *memo = module_add(planner->module, "is_legal", TYPE_BOOL,
                                            any.from ? EXPR_LIST(graph->state, any.from, any.to)
                                                     : EXPR_LIST(graph->state, any.to));
        test->body =
            threat_is_safe_after(graph, threat, any, any.from ? MOVER_UNKNOWN : MOVER_OTHER);
        test->comment = "Would this move meet its `leaving`?";
    }
    return expr_call(graph, *memo,
                     ends.from ? EXPR_LIST(graph->state, ends.from, ends.to)
                               : EXPR_LIST(graph->state, ends.to));
}

/* The legality of a move that has the group's threat. */
static Expr *threat_test(const CaseGroups *groups, SymbolicMove *move, SimpleMove ends, Expr *value)
{
    Planner *planner = groups->planner;
    Graph *graph = planner->graph;
    bool is_made = move->next && expr_contains(graph, value, board_state(planner, move->next));
    if (planner->economy >= ECONOMY_GENERIC)
        return shared_threat_test(planner, groups->threat, ends);
    if (is_made && groups->visitor.fold != FOLD_SUM)
        return call_test(groups, move);
    Mover mover = threat_mover(planner, groups->threat, move, ends);
    return expr_not(graph, threat_in_check_after(graph, groups->threat, ends, mover));
}

static void add_tested(CaseGroups *groups, ExprList *group, Join join, Expr *test, Expr *value)
{
    Graph *graph = groups->planner->graph;
    list_push(graph, group,
              join_fold(graph, groups->visitor.fold, join, expr_when(graph, test, value)));
}

static void add_royal_move(CaseGroups *groups, MoveCase *move, SimpleMove simple, Expr *value)
{
    Graph *graph = groups->planner->graph;
    Expr *danger = masks_of(groups)->danger;
    Join safe = join_within(graph, move->join, simple.to, expr_not(graph, danger));
    Expr *moves =
        expr_let(graph, EXPR_LIST(danger), join_fold(graph, groups->visitor.fold, safe, value));
    Expr *has_step = join_fold(graph, FOLD_ANY, move->join, graph->yes);
    list_push(graph, &groups->royal, expr_when(graph, has_step, moves));
}

static void add_masked_move(CaseGroups *groups, MoveCase *move, SimpleMove simple, Expr *value)
{
    Graph *graph = groups->planner->graph;
    Fold fold = groups->visitor.fold;
    const Masks *masks = masks_of(groups);
    Join join = join_within(graph, move->join, simple.to, masks->evasions);
    if (!simple.from) {
        list_push(graph, &groups->masked, join_fold(graph, fold, join, value));
        return;
    }
    Expr *line = expr_and(graph, masks->pins, threat_beam(graph, groups->threat, simple.from));
    if (value->heavy) { /* use one copy of its code for both pinned and free pieces */
        Expr *allowed =
            expr_if(graph, expr_has(graph, masks->pinned, simple.from), line, graph->everywhere);
        value = expr_when(graph, expr_has(graph, allowed, simple.to), value);
    } else {
        Join pinned = join_within(graph, join, simple.from, masks->pinned);
        Expr *stays = expr_when(graph, expr_has(graph, line, simple.to), value);
        list_push(graph, &groups->pinned, join_fold(graph, fold, pinned, stays));
        join = join_within(graph, join, simple.from, expr_not(graph, masks->pinned));
    }
    list_push(graph, &groups->masked, join_fold(graph, fold, join, value));
}

static bool has_few_targets(Graph *graph, Expr *to, Expr *value)
{
    Expr *condition = join_body_condition(graph, value);
    if (to->op != OP_VARIABLE || !expr_depends(condition, to))
        return false;
    return analysis_expected_size(graph, solve_square(graph, to, condition).set) <= FEW_TARGETS;
}

static bool stops_early(const CaseGroups *groups)
{
    return groups->visitor.fold == FOLD_ANY || groups->visitor.fold == FOLD_FIRST;
}

static void share(CaseGroups *groups, Sensitivity sensitivity)
{
    list_push(groups->planner->graph, &groups->shared, sensitivity.origins);
    list_push(groups->planner->graph, &groups->shared, sensitivity.targets);
}

/* Restricts a case to the moves that may meet the visitor's requirement. False if it cannot. */
static bool find_forcing(CaseGroups *groups, MoveCase *move, SimpleMove ends, Join *join)
{
    Planner *planner = groups->planner;
    Requirement requirement = groups->visitor.requirement;
    Sensitivity sensitivity;
    *join = move->join;
    if (planner->economy >= ECONOMY_PLAIN)
        return false;
    if (requirement.forcing != FORCING_NONE && move->move.before == planner->board) {
        *join = checks_restrict(planner, move, ends, requirement, &groups->shared);
        return true;
    }
    if (!requirement.condition ||
        !sensitivity_find(planner, &move->move, ends, requirement.condition, &sensitivity))
        return false;
    share(groups, sensitivity);
    Graph *graph = planner->graph;
    Expr *exempt =
        expr_named(graph, "exempt", expr_when(graph, requirement.any_move_if, graph->everywhere));
    list_push(graph, &groups->shared, exempt);
    sensitivity.targets = expr_or(graph, sensitivity.targets, exempt);
    join->condition =
        expr_and(graph, join->condition, sensitivity_is_touched(graph, sensitivity, ends));
    return true;
}

/* In the shortest code, one loop serves the regular cases of which any legal move will do. */
static bool merge_case(CaseGroups *groups, MoveCase *move, Expr *value)
{
    Planner *planner = groups->planner;
    Graph *graph = planner->graph;
    RegularMove regular;
    if (planner->economy < ECONOMY_PLAIN || groups->visitor.fold != FOLD_ANY ||
        value != graph->yes || !case_is_regular(planner, move, &regular))
        return false;
    Expr *reached = expr_reach_from(graph, regular.reach, regular.sources);
    for (RegularMove *other = groups->merged; other < groups->merged + groups->merged_count;
         other++)
        if (other->sources == regular.sources &&
            expr_reach_from(graph, other->reach, other->sources) == reached) {
            other->targets = expr_or(graph, other->targets, regular.targets);
            return true;
        }
    ARENA_PUSH(graph->arena, groups->merged, groups->merged_count, regular);
    return true;
}

static Expr *fold_merged(const CaseGroups *groups)
{
    Graph *graph = groups->planner->graph;
    SimpleMove ends = {expr_variable_within(graph, "from", groups->threat->own),
                       expr_variable(graph, TYPE_SQUARE, "to")};
    Expr *targets = graph->nowhere, *reached = graph->nowhere;
    const RegularMove *last = &groups->merged[groups->merged_count - 1];
    for (const RegularMove *move = groups->merged; move <= last; move++) {
        Expr *mover = expr_and(graph, expr_only(graph, ends.from), move->sources);
        reached = expr_or(graph, reached, expr_reach_from(graph, move->reach, mover));
        if (move == last || move[1].targets != move->targets) {
            targets = expr_or(graph, targets, expr_and(graph, move->targets, reached));
            reached = graph->nowhere;
        }
    }
    Expr *is_legal = shared_threat_test(groups->planner, groups->threat, ends);
    return expr_fold(graph, FOLD_ANY, ends.from, groups->threat->own,
                     expr_fold(graph, FOLD_ANY, ends.to, targets, is_legal));
}

static void add_threatened_move(CaseGroups *groups, MoveCase *move, SimpleMove ends, Expr *value)
{
    Planner *planner = groups->planner;
    if (merge_case(groups, move, value))
        return;
    bool is_royal = threat_mover(planner, groups->threat, &move->move, ends) == MOVER_ROYAL;
    Join join;
    bool is_forcing = find_forcing(groups, move, ends, &join);
    if (is_forcing || planner->economy >= ECONOMY_GENERIC ||
        has_few_targets(planner->graph, ends.to, value) || (is_royal && stops_early(groups)))
        add_tested(groups, is_royal && !is_forcing ? &groups->royal : &groups->tested, join,
                   threat_test(groups, &move->move, ends, value), value);
    else
        (is_royal ? add_royal_move : add_masked_move)(groups, move, ends, value);
}

/* The safe moves are folded apart from the others, so that counting them needs no loop over
 * destinations. If they need a loop over origins, the others share it. */
static void add_sensitive_move(CaseGroups *groups, Join join, SimpleMove ends,
                               Sensitivity sensitivity, Expr *test, Expr *value)
{
    Graph *graph = groups->planner->graph;
    Expr *is_touched = sensitivity_is_touched(graph, sensitivity, ends);
    Fold fold = groups->visitor.fold;
    Expr *if_legal = expr_when(graph, expr_and(graph, is_touched, test), value);
    Expr *safe = join_fold(graph, fold, sensitivity_avoid(graph, sensitivity, join, ends), value);
    if (safe->heavy && ends.from && ends.from->op == OP_VARIABLE) {
        Expr *if_safe = expr_when(graph, expr_not(graph, is_touched), value);
        list_push(graph, &groups->tested,
                  join_fold_each(graph, fold, join, ends.from, EXPR_LIST(if_safe, if_legal)));
        return;
    }
    list_push(graph, &groups->tested, safe);
    if (ends.from)
        join = join_within(graph, join, ends.from, sensitivity_movers(graph, sensitivity));
    list_push(graph, &groups->sensitive, join_fold(graph, fold, join, if_legal));
    groups->sensitive_squares =
        expr_any(graph, TYPE_SET,
                 EXPR_LIST(groups->sensitive_squares, sensitivity.origins, sensitivity.targets));
}

static void add_general_move(CaseGroups *groups, MoveCase *move, SimpleMove ends, Expr *value)
{
    Planner *planner = groups->planner;
    Graph *graph = planner->graph;
    Expr *test = (planner->economy >= ECONOMY_GENERIC ? leaving_test_when_made
                                                      : leaving_test)(planner, &move->move);
    bool needs_one_move = stops_early(groups) && value->op == OP_CONSTANT;
    Join join;
    Sensitivity sensitivity;
    if (find_forcing(groups, move, ends, &join) || !test->heavy || needs_one_move ||
        planner->economy >= ECONOMY_GENERIC || has_few_targets(graph, ends.to, value) ||
        !forbidden_sensitivity(planner, &move->move, ends, &sensitivity)) {
        add_tested(groups, &groups->tested, join, test, value);
        return;
    }
    share(groups, sensitivity);
    Expr *is_touched = sensitivity_is_touched(graph, sensitivity, ends);
    if (value->heavy) { /* use one copy of its code */
        add_tested(groups, &groups->tested, join, expr_or(graph, expr_not(graph, is_touched), test),
                   value);
        return;
    }
    add_sensitive_move(groups, join, ends, sensitivity, test, value);
}

/* In a header, a move such as castling is tested once it is made, by code that all of them share.
 */
static void add_complex_move(CaseGroups *groups, MoveCase *move, Expr *value)
{
    Planner *planner = groups->planner;
    Requirement requirement = groups->visitor.requirement;
    if (requirement.is_evasion && move->move.before == planner->board &&
        forbidden_rules_out(planner, move->join.condition))
        return;
    bool is_made = planner->economy >= (groups->threat ? ECONOMY_CALLS : ECONOMY_GENERIC);
    Expr *test = (is_made ? leaving_test_when_made : leaving_test)(planner, &move->move);
    Join join = move->join;
    if (requirement.forcing != FORCING_NONE && planner->economy < ECONOMY_GENERIC &&
        move->move.before == planner->board) {
        Expr *may_force =
            expr_any(planner->graph, TYPE_BOOL,
                     EXPR_LIST(checks_of(planner)->is_unusual, requirement.any_move_if,
                               checks_may_be_given(planner, &move->move)));
        join.condition = expr_and(planner->graph, join.condition, may_force);
    }
    if (planner->economy >= ECONOMY_GENERIC && join.count == 0 &&
        move->move.before == planner->board) {
        test = move_can_call(planner, &move->move, expr_and(planner->graph, join.condition, test));
        join.condition = planner->graph->yes;
    }
    add_tested(groups, &groups->tested, join, test, value);
}

static void add_case(CaseGroups *groups, MoveCase *move, Expr *value)
{
    Planner *planner = groups->planner;
    SimpleMove ends;
    if (move_clause(&move->move)->gathering == GATHER_CHAIN)
        list_push(planner->graph, &groups->tested, value);
    else if (!move_is_simple_or_drop(planner, &move->move, &ends))
        add_complex_move(groups, move, value);
    else if (groups->threat && forbidden_is_masked(planner, groups->threat, &move->move, ends))
        add_threatened_move(groups, move, ends, value);
    else
        add_general_move(groups, move, ends, value);
}

static Expr *fold_masked(CaseGroups *groups)
{
    Graph *graph = groups->planner->graph;
    Fold fold = groups->visitor.fold;
    const Masks *masks = masks_of(groups);
    Expr *pinned = expr_when(graph, expr_some(graph, masks->pinned),
                             expr_combine(graph, fold, groups->pinned));
    list_push(graph, &groups->masked, pinned);
    return expr_let(graph, masks->shared, expr_combine(graph, fold, groups->masked));
}

/* `values` has the visitor's value for each case, or the whole fold for a chain. */
static Expr *fold_cases(CaseGroups groups, MoveCases cases, ExprList values)
{
    Graph *graph = groups.planner->graph;
    Fold fold = groups.visitor.fold;
    for (int i = 0; i < cases.count; i++)
        if (join_body_condition(graph, values.items[i]) != graph->no)
            add_case(&groups, &cases.items[i], values.items[i]);
    list_push(graph, &groups.tested,
              expr_when(graph, expr_some(graph, groups.sensitive_squares),
                        expr_combine(graph, fold, groups.sensitive)));
    ExprList all = groups.royal;
    if (groups.merged_count)
        list_push(graph, &all, fold_merged(&groups));
    if (groups.masked.count)
        list_push(graph, &all, fold_masked(&groups));
    list_push(graph, &all,
              expr_let(graph, groups.shared, expr_combine(graph, fold, groups.tested)));
    return expr_combine(graph, fold, all);
}

Expr *legality_fold(Planner *planner, const SymbolicBoard *board, int action, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    MoveCases cases = shaped_cases(planner, board, action);
    CaseGroups groups = {
        .planner = planner, .visitor = visitor, .sensitive_squares = graph->nowhere};
    ExprList values = {0};
    for (int i = 0; i < cases.count; i++) {
        MoveCase *move = &cases.items[i];
        list_push(graph, &values,
                  move_clause(&move->move)->gathering == GATHER_CHAIN
                      ? chain_fold(planner, move, visitor)
                      : visitor.visit(planner, &move->move, &visitor));
        if (!groups.threat && join_body_condition(graph, values.items[i]) != graph->no)
            groups.threat = forbidden_threat(planner, &move->move);
    }
    Expr *fold = fold_cases(groups, cases, values);
    if (!groups.threat || groups.threat->applies == graph->yes)
        return fold;
    Expr *applies = groups.threat->applies;
    groups.threat = NULL;
    groups.visitor.requirement = REQUIRE_NOTHING;
    return expr_if(graph, applies, fold, fold_cases(groups, cases, values));
}
