/* Actions are in tiers: a move is legal only if no action of an earlier tier has one. */
#include "compiler/plan/moves/legal_moves.h"

static Expr *visit_yes(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    (void)move;
    return expr_constant(planner->graph, fold_type(visitor->fold), 1);
}

static Expr *visit_size(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    (void)visitor;
    return expr_size(planner->graph, move->slots.items[move->action->set_slot]);
}

typedef struct {
    MoveVisitor inner;
    Expr *longest;
} LongestOnly;

static Expr *visit_if_longest(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const LongestOnly *only = visitor->context;
    Expr *is_longest = expr_equal(planner->graph, visit_size(planner, move, NULL), only->longest);
    return expr_when(planner->graph, is_longest, only->inner.visit(planner, move, &only->inner));
}

static bool only_tests_existence(MoveVisitor visitor)
{
    return visitor.fold == FOLD_ANY && visitor.visit == visit_yes;
}

static Expr *fold_action(Planner *planner, const SymbolicBoard *board, int action,
                         MoveVisitor visitor)
{
    if (!planner->domain->actions[action].longest || only_tests_existence(visitor))
        return legality_fold(planner, board, action, visitor);
    Graph *graph = planner->graph;
    Expr *size =
        legality_fold(planner, board, action, (MoveVisitor){.fold = FOLD_MAX, .visit = visit_size});
    LongestOnly only = {visitor, expr_variable(graph, TYPE_NUMBER, "longest")};
    MoveVisitor filter = {visitor.fold, visit_if_longest, &only, visitor.requirement};
    Expr *longest = expr_named(graph, "longest", size);
    Expr *moves = legality_fold(planner, board, action, filter);
    return expr_let(graph, EXPR_LIST(longest),
                    expr_substitute(graph, moves, only.longest, longest));
}

static Expr *fold_tiers(Planner *planner, const SymbolicBoard *board, int tier, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    ExprList moves = {0};
    ExprList actions = {0};
    bool later = false;
    for (int i = 0; i < planner->game->action_count; i++)
        later |= planner->domain->actions[i].tier > tier;
    for (int i = 0; i < planner->game->action_count; i++) {
        if (planner->domain->actions[i].tier != tier)
            continue;
        bool calls = only_tests_existence(visitor) && planner->economy >= ECONOMY_CALLS &&
                     planner->game->action_count > 1;
        list_push(graph, &moves,
                  calls ? moves_exist(planner, board, i) : fold_action(planner, board, i, visitor));
        if (later && !only_tests_existence(visitor))
            list_push(graph, &actions, moves_exist(planner, board, i));
    }
    Expr *here = expr_combine(graph, visitor.fold, moves);
    if (!later)
        return here;
    Expr *otherwise = fold_tiers(planner, board, tier + 1, visitor);
    if (only_tests_existence(visitor))
        return expr_or(graph, here, otherwise);
    return expr_if(graph, expr_any(graph, TYPE_BOOL, actions), here, otherwise);
}

bool moves_only_place(const Planner *planner)
{
    for (int i = 0; i < planner->game->action_count; i++)
        if (planner->game->actions[i].slot_count > 1 ||
            planner->domain->actions[i].clause_count > 1)
            return false;
    return true;
}

bool moves_are_ruled_out(Planner *planner, const SymbolicBoard *board, Expr *condition)
{
    for (int i = 0; i < planner->game->action_count; i++)
        if (expr_minus(planner->graph, condition, moves_exist(planner, board, i)) != condition)
            return false;
    return true;
}

Expr *moves_are_over(Planner *planner, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    const Query *endings[] = {planner->domain->end, planner->domain->draw};
    Expr *over = graph->no;
    for (int i = 0; i < 2; i++)
        if (endings[i])
            over = expr_or(graph, over, translate_query(planner, board, endings[i], NULL));
    if (!over->heavy)
        return over;
    ExprList alternatives = expr_parts(graph, OP_OR, over);
    over = graph->no;
    for (int i = 0; i < alternatives.count; i++)
        if (!moves_are_ruled_out(planner, board, alternatives.items[i]))
            over = expr_or(graph, over, alternatives.items[i]);
    return over;
}

Expr *moves_fold(Planner *planner, const SymbolicBoard *board, MoveVisitor visitor)
{
    Expr *in_progress = expr_not(planner->graph, moves_are_over(planner, board));
    return expr_when(planner->graph, in_progress, fold_tiers(planner, board, 0, visitor));
}

static Expr *plan_can(Planner *planner, const SymbolicBoard *board, int action)
{
    MoveVisitor exists = {.fold = FOLD_ANY, .visit = visit_yes};
    return action < 0 ? moves_fold(planner, board, exists)
                      : legality_fold(planner, board, action, exists);
}

Expr *moves_exist(Planner *planner, const SymbolicBoard *board, int action)
{
    void **memo = planner_memo(planner, "can", NULL, action);
    if (!*memo) {
        const char *name = action < 0 ? "play" : planner->game->actions[action].name;
        *memo = planner_function(planner, arena_format(planner->graph->arena, "can_%s", name),
                                 (ExprList){0}, plan_can(planner, planner->board, action));
        function_describe(*memo, action < 0 ? "Has the side to move a legal move?"
                                            : arena_format(planner->graph->arena,
                                                           "Has `action %s` a legal move?", name));
    }
    Function *function = *memo;
    if (function->body->heavy)
        return planner_call(planner, function, board);
    return board == planner->board ? function->body : plan_can(planner, board, action);
}

Expr *moves_count(Planner *planner, const SymbolicBoard *board)
{
    return moves_fold(planner, board, (MoveVisitor){.fold = FOLD_SUM, .visit = visit_yes});
}

Expr *moves_fold_answers(Planner *planner, const SymbolicBoard *board, int note,
                         MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    MoveCases cases = cases_find(planner, board, &planner->domain->notes[note], note, NULL);
    ExprList answers = {0};
    for (int i = 0; i < cases.count; i++) {
        Expr *value = visitor.visit(planner, &cases.items[i].move, &visitor);
        list_push(graph, &answers, join_fold(graph, visitor.fold, cases.items[i].join, value));
    }
    return expr_combine(graph, visitor.fold, answers);
}

Expr *moves_answer_exists(Planner *planner, const SymbolicBoard *board, int note)
{
    return moves_fold_answers(planner, board, note,
                              (MoveVisitor){.fold = FOLD_ANY, .visit = visit_yes});
}
