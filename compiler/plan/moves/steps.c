#include "compiler/plan/moves/steps.h"

#include "compiler/front/outcome.h"
#include "compiler/ir/geometry.h"
#include "compiler/plan/legality/threat.h"

/* What a move must do if this condition is to hold in the state after it. */
static Requirement condition_requirement(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    const Threat *threat = threat_of_game(planner, planner->board);
    const Threat *swapped = threat_of_game(planner, board_flip(planner, planner->board));
    if (!threat || !swapped || !list_has(planner->known, expr_not(graph, swapped->condition)))
        return REQUIRE_NOTHING;

    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    bool gives_check = false;
    for (int i = 0; i < conjuncts.count; i++) {
        const Threat *required = threat_find(planner, planner->board, conjuncts.items[i]);
        gives_check |= required && threat_implies(required, threat);
    }
    if (!gives_check)
        return REQUIRE_NOTHING;
    bool ends_otherwise = planner->domain->end || planner->domain->draw;
    Expr *no_move = expr_not(graph, moves_exist(planner, planner->board, -1));
    return list_has(conjuncts, no_move) && !ends_otherwise ? REQUIRE_MATE : REQUIRE_CHECK;
}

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

Requirement goal_requirement(Planner *planner, int goal)
{
    return goal_is_of_game(planner, goal)
               ? condition_requirement(planner, translate_goal(planner, planner->board, goal))
               : REQUIRE_NOTHING;
}

Bits step_allowed_values(const Planner *planner, const SymbolicBoard *board, const Step *step,
                         const SlotPattern *slot, Sort sort)
{
    bool other_side = board->flipped != (step->ply % 2 == 1);
    return game_set_seen_by(planner->game, other_side, sort, &slot->values);
}

Requirement step_requirement(Planner *planner, const Concept *concept, const Line *line, int index)
{
    const SymbolicBoard *board = planner->board;
    Expr *required = planner->graph->yes;
    for (int i = index + 1;
         i < line->step_count && line->steps[i].ply == line->steps[index].ply + 1; i++) {
        const Step *step = &line->steps[i];
        const Query *condition =
            step->kind == STEP_HOLDS ? planner->program->conditions[step->index] : NULL;
        Expr *more = planner->graph->yes;
        if (step->kind == STEP_NOTE)
            more = moves_answer_exists(planner, board, step->index);
        else if (condition && condition->parameter_count == 0)
            more = translate_query(planner, board, condition, NULL);
        else if (step->kind == STEP_GOAL && !concept->goals[step->index].concept)
            more = translate_goal(planner, board, step->index);
        required = expr_and(planner->graph, required, more);
    }
    return condition_requirement(planner, required);
}

bool concept_is_precompiled(const Planner *planner, const Concept *concept)
{
    const CompiledForm *compiled_forms = planner->program->compiled_forms;
    return compiled_forms && compiled_forms[concept->index].complete;
}
