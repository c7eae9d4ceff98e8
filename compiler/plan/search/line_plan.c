#include "compiler/plan/search/line_plan.h"

#include "compiler/front/ast_format.h"
#include "compiler/plan/moves/gain.h"
#include "compiler/plan/moves/steps.h"

static void find_uses(LinePlan *plan)
{
    const Line *line = plan->line;
    int first_forall = line->step_count;
    for (int i = line->step_count - 1; i >= 0; i--) {
        const Step *step = &line->steps[i];
        for (int j = 0; j < line->variable_count; j++)
            if (i < plan->first_use[j] && step_names(step, line->variables[j]))
                plan->first_use[j] = i;
        first_forall = step->kind == STEP_FORALL ? i : first_forall;
    }
    for (int i = 0; i < line->variable_count; i++)
        if (line->global[i] && plan->first_use[i] >= first_forall &&
            plan->first_use[i] < line->step_count)
            plan->probed_step = first_forall;
}

const LinePlan *line_plan_new(Planner *planner, const Concept *concept, const Line *line,
                              Expr *const *values, const MoveGate *gate)
{
    Graph *graph = planner->graph;
    LinePlan *plan = ARENA_NEW(graph->arena, LinePlan);
    *plan = (LinePlan){concept, line, ARENA_ARRAY(graph->arena, int, line->variable_count),
                       .probed_step = -1, .gate = gate};
    for (int i = 0; i < line->variable_count; i++) {
        const Variable *variable = line->variables[i];
        list_push(graph, &plan->parameters,
                  expr_variable(graph, planner_value_type(variable->sort), variable->name));
        plan->first_use[i] = values && values[i] ? -1 : line->step_count;
    }
    list_push(graph, &plan->parameters, expr_variable(graph, TYPE_STATE, "root"));
    list_push(graph, &plan->parameters, expr_variable(graph, TYPE_NUMBER, "root_gain"));
    list_push(graph, &plan->parameters, gain_balance(planner));
    if (gate)
        list_push(graph, &plan->parameters, gate->variable);
    find_uses(plan);
    const Step *last = &line->steps[line->step_count - 1];
    plan->ends_with_move =
        last->kind == STEP_GOAL && line->plies > 0 && goal_reads_last_move(planner, last->index);
    if (plan->ends_with_move)
        plan->goals = goal_alternatives(planner, last->index);
    return plan;
}

int line_depth_after(const LinePlan *plan, int step)
{
    const Line *line = plan->line;
    int depth = line->plies;
    for (const Step *later = &line->steps[step]; later < line->steps + line->step_count; later++) {
        const Concept *other =
            later->kind == STEP_GOAL ? plan->concept->goals[later->index].concept : later->concept;
        if (other && later->ply + other->depth > depth)
            depth = later->ply + other->depth;
    }
    return depth - line->steps[step].ply - 1;
}

const char *line_step_name(const Planner *planner, const Concept *concept, const Line *line,
                           int step)
{
    Arena *arena = planner->graph->arena;
    const char *stem = concept == planner->subject ? "" : arena_format(arena, "%s_", concept->name);
    if (concept->line_count > 1)
        stem = arena_format(arena, "%sline%d_", stem, (int)(line - concept->lines) + 1);
    const Step *first = &line->steps[step];
    if (step == line->step_count)
        return arena_format(arena, "%send", stem);
    if (step_is_move(first->kind))
        return arena_format(arena, "%sply%d", stem, first->ply + 1);
    if (first->kind == STEP_GOAL)
        return arena_format(arena, "%sgoal_%s", stem, concept->goals[first->index].name);
    return arena_format(arena, "%sstep%d_%s", stem, step + 1, step_keyword(first->kind));
}

Function *line_quote_steps(Arena *arena, Function *function, const Step *steps, int count)
{
    Text rule = {.arena = arena};
    for (int i = 0; !function->rule && i < count; i++)
        if (steps[i].node) {
            text_separate(&rule, "\n");
            text_add(&rule, ast_format(arena, steps[i].node));
        }
    if (rule.length > 0)
        function->rule = text_string(&rule);
    return function;
}
