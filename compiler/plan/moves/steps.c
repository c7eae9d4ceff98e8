#include "compiler/plan/moves/steps.h"

#include "compiler/front/outcome.h"
#include "compiler/ir/geometry.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/moves/requirement.h"

enum { VARIABLE_LIMIT = 4 }; /* more could make a condition costly to solve */

bool goal_is_of_game(const Planner *planner, int goal)
{
    return goal < planner->game->goal_count;
}

bool goal_reads_last_move(const Planner *planner, int goal)
{
    return goal_is_of_game(planner, goal) &&
           (planner->game->gains[goal] || planner->domain->goals[goal]->reads_last);
}

Bits goal_alternatives(const Planner *planner, int goal)
{
    Bits alternatives = bits_only(goal);
    for (int worse = 0; outcome_gain(planner->game, goal) && worse < goal; worse++)
        if (!goal_reads_last_move(planner, worse))
            bits_add(&alternatives, worse);
    return alternatives;
}

/* A condition that the goal implies, on the forbidden_other_board. */
static Expr *goal_condition(Planner *planner, int goal)
{
    return goal_is_of_game(planner, goal) && !goal_reads_last_move(planner, goal)
               ? translate_goal(planner, forbidden_other_board(planner), goal)
               : planner->graph->yes;
}

Requirement goal_requirement(Planner *planner, int goal)
{
    void **memo = planner_memo(planner, "goal requirement", NULL, goal);
    if (!*memo) {
        Requirement requirement = requirement_of(planner, goal_condition(planner, goal));
        *memo = arena_copy(planner->graph->arena, &requirement, sizeof requirement);
    }
    return *(Requirement *)*memo;
}

Bits step_allowed_values(const Planner *planner, const SymbolicBoard *board, const Step *step,
                         const SlotPattern *slot, Sort sort)
{
    bool other_side = board->flipped != (step->ply % 2 == 1);
    return game_set_seen_by(planner->game, other_side, sort, &slot->values);
}

static Expr *steps_condition(Planner *planner, const Concept *concept, const Line *line, int first);

static bool asks_for_any_move(const Planner *planner, const Line *line)
{
    const Step *step = &line->steps[0];
    return line->step_count == 1 && step->kind == STEP_EXISTS && step_allows_any_values(step) &&
           (step->index < 0 || planner->game->action_count == 1);
}

/* A condition that the concept implies, or that its negation does. */
static Expr *concept_condition(Planner *planner, const Concept *concept, bool negated)
{
    Graph *graph = planner->graph;
    if (concept->needs_line || concept->reachability || concept_is_precompiled(planner, concept))
        return graph->yes;
    void **memo = planner_memo(planner, "concept condition", concept, negated);
    if (*memo)
        return *memo;
    Expr *holds = graph->no;
    for (const Line *line = concept->lines; line < concept->lines + concept->line_count; line++)
        if (!negated)
            holds = expr_or(graph, holds, steps_condition(planner, concept, line, 0));
        else if (asks_for_any_move(planner, line))
            holds = moves_exist(planner, forbidden_other_board(planner), -1);
    return *memo = negated ? expr_not(graph, holds) : holds;
}

/* `values` has the line's variables that are in `unknowns`, by index. */
static Expr *holds_condition(Planner *planner, const Step *step, Expr **values, ExprList *unknowns)
{
    const Query *condition = planner->program->conditions[step->index];
    ExprList arguments = {0};
    for (int i = 0; i < condition->parameter_count; i++) {
        Expr **value = &values[step->arguments[i]->index];
        if (!*value && unknowns->count == VARIABLE_LIMIT)
            return planner->graph->yes;
        if (!*value) {
            *value = planner_unknown(planner, step->arguments[i]);
            list_push(planner->graph, unknowns, *value);
        }
        list_push(planner->graph, &arguments, *value);
    }
    return translate_query(planner, forbidden_other_board(planner), condition, arguments.items);
}

/* Is this a condition on a slot of the move before `first`? A move guard solves for that slot,
 * which costs far less than finding the condition's sensitive squares. */
static bool is_left_to_guard(Planner *planner, const Line *line, int first, const Step *step)
{
    if (first == 0 || forbidden_threat_of_game(planner, forbidden_other_board(planner)))
        return false;
    for (int i = 0; i < planner->program->conditions[step->index]->parameter_count; i++)
        if (step_names(&line->steps[first - 1], step->arguments[i]))
            return true;
    return false;
}

/* A condition that is implied by the steps from `first` up to the next move. */
static Expr *steps_condition(Planner *planner, const Concept *concept, const Line *line, int first)
{
    Graph *graph = planner->graph;
    Expr **values = ARENA_ARRAY(graph->arena, Expr *, line->variable_count);
    ExprList unknowns = {0}, parts = {0};
    for (int i = first; i < line->step_count && !step_is_move(line->steps[i].kind); i++) {
        const Step *step = &line->steps[i];
        const Concept *other =
            step->kind == STEP_GOAL ? concept->goals[step->index].concept : step->concept;
        if (step->kind == STEP_NOTE)
            list_push(graph, &parts,
                      moves_answer_exists(planner, forbidden_other_board(planner), step->index));
        else if (step->kind == STEP_HOLDS && !is_left_to_guard(planner, line, first, step))
            list_push(graph, &parts, holds_condition(planner, step, values, &unknowns));
        else if (other)
            list_push(graph, &parts, concept_condition(planner, other, step->negated));
        else if (step->kind == STEP_GOAL)
            list_push(graph, &parts, goal_condition(planner, step->index));
    }
    return solve_exists(graph, unknowns, expr_all(graph, TYPE_BOOL, parts));
}

Requirement step_requirement(Planner *planner, const Concept *concept, const Line *line, int index)
{
    if (!requirement_is_possible(planner))
        return REQUIRE_NOTHING;
    void **memo = planner_memo(planner, "step requirement", line, index);
    if (!*memo) {
        Requirement requirement =
            requirement_of(planner, steps_condition(planner, concept, line, index + 1));
        *memo = arena_copy(planner->graph->arena, &requirement, sizeof requirement);
    }
    return *(Requirement *)*memo;
}

bool step_allows_any_values(const Step *step)
{
    for (int i = 0; i < SLOT_MAX; i++)
        if (step->slots[i].restricted || step->slots[i].variable)
            return false;
    return !step->action_slots;
}

bool concept_is_precompiled(const Planner *planner, const Concept *concept)
{
    const CompiledForm *compiled_forms = planner->program->compiled_forms;
    return compiled_forms && compiled_forms[concept->index].complete;
}
