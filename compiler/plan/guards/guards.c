/* If a line holds, then all its steps hold along some one sequence of moves. Each step's condition
 * is weakened to a condition on the root, using what the moves before it could have done to each
 * square. The line's variables are then eliminated. The result has no branch, so it can also run as
 * SIMD code. */
#include "compiler/plan/guards/guards.h"

#include "compiler/plan/guards/guard_path.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/moves/steps.h"

static const double PASS_RATE_MAX = 0.4; /* a weaker test costs more than it saves */

static Expr *drop_weak_tests(Graph *graph, Expr *guard)
{
    if (guard->op == OP_AND || guard->op == OP_OR) {
        ExprList parts = {0};
        for (int i = 0; i < guard->count; i++)
            list_push(graph, &parts, drop_weak_tests(graph, guard->operands[i]));
        guard = expr_rebuild(graph, guard, parts.items);
    }
    return guard->probability > PASS_RATE_MAX ? graph->yes : guard;
}

static Expr *visit_other_action(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    return step_slots(visitor->context, move->action_index) ? planner->graph->no
                                                            : planner->graph->yes;
}

typedef struct {
    int action, slot;
} SlotOfAction;

static Expr *visit_square(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const SlotOfAction *wanted = visitor->context;
    return move->action_index == wanted->action
               ? expr_only(planner->graph, move->slots.items[wanted->slot])
               : planner->graph->nowhere;
}

/* What a `forall` requires of all moves together: none is of another action, and they agree on each
 * global square. It is skipped if moves need legality tests, since it would then weaken to true. */
static Expr *all_moves_agree(const GuardPath *path, const Step *step)
{
    Planner *planner = path->planner;
    Graph *graph = planner->graph;
    if (step->kind != STEP_FORALL || step->unless >= 0 || step->index < 0 || path->origins)
        return graph->yes;
    const Action *action = &planner->domain->actions[step->index];
    for (int i = 0; i < action->clause_count; i++)
        if (action->clauses[i].leaving->kind != FORMULA_TRUE)
            return graph->yes;
    Expr *differ = moves_fold(planner, path->board,
                              (MoveVisitor){FOLD_ANY, visit_other_action, step, REQUIRE_NOTHING});
    for (int i = 0; i < action->signature->slot_count; i++) {
        const Variable *variable = step->slots[i].variable;
        if (!variable || !path->line->global[variable->index] ||
            action->signature->slots[i].sort != SORT_SQUARE ||
            !slot_is_plain(action, &action->clauses[0], i))
            continue;
        MoveVisitor squares = {FOLD_UNION, visit_square, &(SlotOfAction){step->index, i},
                               REQUIRE_NOTHING};
        differ =
            expr_or(graph, differ, expr_many(graph, moves_fold(planner, path->board, squares)));
    }
    return weaken(graph, expr_not(graph, differ), NULL);
}

Expr *guard_of_line(Planner *planner, const Concept *concept, const Line *line, int first_step,
                    bool flipped)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "guard", line, 2 * first_step + flipped);
    if (*memo)
        return *memo;
    GuardPath path = guard_path_open(planner, concept, line, flipped);
    Expr *holds = graph->yes;
    Expr *agreed = graph->yes;
    for (int i = first_step; i < line->step_count; i++) {
        agreed = expr_and(graph, agreed, all_moves_agree(&path, &line->steps[i]));
        holds = expr_and(graph, holds, guard_path_take(&path, &line->steps[i]));
    }
    holds = weaken(graph, solve_exists(graph, path.variables, holds), NULL);
    return *memo = expr_and(graph, agreed, weaken_rays(graph, drop_weak_tests(graph, holds)));
}

Expr *guard_of_first_check(Planner *planner, const Concept *concept, const Line *line)
{
    Graph *graph = planner->graph;
    const Threat *threat =
        line->steps[0].kind == STEP_NOTE ? forbidden_threat_of_game(planner, planner->board) : NULL;
    if (!threat)
        return NULL;
    void **memo = planner_memo(planner, "first check", line, 0);
    if (!*memo) {
        GuardPath path = guard_path_open(planner, concept, line, false);
        Expr *holds = guard_path_take(&path, &line->steps[0]);
        holds = weaken(graph, solve_exists(graph, path.variables, holds), NULL);
        *memo = holds != graph->yes && forbidden_is_implied(planner, threat, holds) ? holds
                                                                                    : graph->yes;
    }
    return *memo == graph->yes ? NULL : *memo;
}

Expr *guard_of(Planner *planner, const Concept *concept, bool flipped)
{
    if (concept->needs_line || concept_is_precompiled(planner, concept))
        return planner->graph->yes;
    Expr *guard = planner->graph->no;
    for (int i = 0; i < concept->line_count; i++)
        guard = expr_or(planner->graph, guard,
                        guard_of_line(planner, concept, &concept->lines[i], 0, flipped));
    return guard;
}

/* A set that has a member if and only if the condition holds. */
static Expr *witness(Graph *graph, Expr *condition)
{
    if (condition->op == OP_SOME)
        return condition->operands[0];
    if (condition->op != OP_AND && condition->op != OP_OR)
        return expr_when(graph, condition, graph->everywhere);
    Expr *set = witness(graph, condition->operands[0]);
    for (int i = 1; i < condition->count; i++)
        set = condition->op == OP_OR ? expr_or(graph, set, witness(graph, condition->operands[i]))
                                     : expr_when(graph, condition->operands[i], set);
    return set;
}

Expr *guard_by_lines(Graph *graph, Expr *guard)
{
    Expr *weaker = weaken_to_lines(graph, guard);
    if (weaker == guard || !guard_is_rarely_passed(weaker))
        return graph->yes;
    return expr_some(graph, witness(graph, weaker));
}
