/* Restricts moves to those that meet their `leaving` condition. If that forbids a threat, a simple
 * move is legal according to three masks:
 *
 * `evasions` has the squares on which a move must land to capture or block every checker. `pins`
 * has the rays on which just one piece shields the royal piece; that piece must stay on its ray.
 * `danger` has the squares to which the royal piece cannot move.
 *
 * Any other move is made and then tested. So are moves with so few wanted destinations that the
 * masks would cost more. */
#include "compiler/plan/legality/legality.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/checks.h"

static const double FEW_TARGETS = 3;

typedef struct {
    Expr *evasions, *pins, *pinned, *danger;
    ExprList shared; /* the values that an OP_LET computes once for all cases */
} Masks;

/* The folds of an action's cases, grouped by how their legality is decided. */
typedef struct {
    Planner *planner;
    MoveVisitor visitor;
    const Threat *threat;
    ExprList royal, masked, pinned, tested;
    ExprList checks; /* the masks that checks_restrict has used */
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

static const Threat *forbidden_by(Planner *planner, const SymbolicBoard *board,
                                  const SymbolicMove *move)
{
    return threat_of_clause(planner, board, move->action, move->clause_index);
}

/* Tests legality by making the move and calling a function, which keeps each case's code short. */
static Expr *call_test(Planner *planner, SymbolicMove *move, bool shares_state)
{
    const SymbolicBoard *mover = board_flip(planner, planner->board);
    Expr *threatened = threat_in_check(planner->graph, forbidden_by(planner, mover, move));
    Function *test =
        planner_function(planner, "was_legal", (ExprList){0}, expr_not(planner->graph, threatened));
    if (shares_state)
        return planner_call(planner, test, move_next(planner, move));
    SymbolicBoard *next = board_flip(planner, move_after(planner, move));
    for (int i = 0; i < planner->game->flag_count; i++)
        next->flags[i] = planner->graph->nowhere;
    return planner_call(planner, test, next);
}

/* The legality of one move. `simple` is NULL unless the move is simple and has the group's threat.
 */
static Expr *test_of(const CaseGroups *groups, SymbolicMove *move, const SimpleMove *simple,
                     Expr *value)
{
    Planner *planner = groups->planner;
    Graph *graph = planner->graph;
    bool made = move->next && expr_contains(graph, value, board_state(planner, move->next));
    bool passed_on = made && groups->visitor.fold != FOLD_SUM;
    Mover mover = simple ? threat_mover(planner, groups->threat, move, *simple) : MOVER_UNKNOWN;
    if (mover != MOVER_UNKNOWN && !passed_on)
        return expr_not(graph, threat_in_check_after(graph, groups->threat, *simple, mover));
    bool has_threat = forbidden_by(planner, move->before, move) &&
                      forbidden_by(planner, board_flip(planner, planner->board), move);
    return has_threat ? call_test(planner, move, made) : move_leaving_condition(planner, move);
}

static void add_tested(CaseGroups *groups, ExprList *group, MoveCase *move, Join join, Expr *value,
                       const SimpleMove *simple)
{
    Graph *graph = groups->planner->graph;
    value = expr_when(graph, test_of(groups, &move->move, simple, value), value);
    list_push(graph, group, join_fold(graph, groups->visitor.fold, join, value));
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

static void add_case(CaseGroups *groups, MoveCase *move)
{
    Planner *planner = groups->planner;
    Graph *graph = planner->graph;
    MoveVisitor visitor = groups->visitor;
    const Clause *clause = move_clause(&move->move);
    if (clause->gathering == GATHER_CHAIN) {
        list_push(graph, &groups->tested, chain_fold(planner, move, visitor));
        return;
    }
    Expr *value = visitor.visit(planner, &move->move, &visitor);
    if (join_body_condition(graph, value) == graph->no)
        return;

    const Threat *threat = forbidden_by(planner, move->move.before, &move->move);
    groups->threat = groups->threat ? groups->threat : threat;
    SimpleMove simple;
    if (!threat || threat != groups->threat || !move_is_simple(planner, &move->move, &simple)) {
        add_tested(groups, &groups->tested, move, move->join, value, NULL);
        return;
    }
    bool few = has_few_targets(graph, simple.to, value);
    bool stops_early = visitor.fold == FOLD_ANY || visitor.fold == FOLD_FIRST;
    Mover mover = threat_mover(planner, threat, &move->move, simple);
    bool is_royal = mover == MOVER_ROYAL;
    if (visitor.requirement != REQUIRE_NOTHING && move->move.before == planner->board) {
        Join checks = checks_restrict(planner, move, simple, visitor.requirement, &groups->checks);
        add_tested(groups, &groups->tested, move, checks, value, &simple);
    } else if (is_royal && !few && !stops_early) {
        add_royal_move(groups, move, simple, value);
    } else if (mover == MOVER_OTHER && !few) {
        add_masked_move(groups, move, simple, value);
    } else {
        add_tested(groups, is_royal ? &groups->royal : &groups->tested, move, move->join, value,
                   &simple);
    }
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

Expr *legality_fold(Planner *planner, const SymbolicBoard *board, int action, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    MoveCases cases = cases_find(planner, board, &planner->domain->actions[action], action, NULL);
    CaseGroups groups = {.planner = planner, .visitor = visitor};
    for (int i = 0; i < cases.count; i++)
        add_case(&groups, &cases.items[i]);

    ExprList all = groups.royal;
    if (groups.masked.count)
        list_push(graph, &all, fold_masked(&groups));
    list_push(graph, &all,
              expr_let(graph, groups.checks, expr_combine(graph, visitor.fold, groups.tested)));
    return expr_combine(graph, visitor.fold, all);
}
