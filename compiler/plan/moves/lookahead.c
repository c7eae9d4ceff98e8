#include "compiler/plan/moves/lookahead.h"

static Expr *visit_reaching(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    return translate_query(planner, move_after(planner, move), visitor->context, NULL);
}

Expr *lookahead_reaches(Planner *planner, const SymbolicBoard *board, const Formula *can)
{
    void **memo = planner_memo(planner, "reaches", can->query, can->index);
    if (!*memo) {
        MoveVisitor visitor = {.fold = FOLD_ANY, .visit = visit_reaching, .context = can->query};
        Expr *body = can->index < 0 ? moves_fold(planner, planner->board, visitor)
                                    : legality_fold(planner, planner->board, can->index, visitor);
        const char *name = arena_format(planner->graph->arena, "reaches_%s", can->query->name);
        *memo = planner_function(planner, name, (ExprList){0}, body);
        function_describe(*memo, arena_format(planner->graph->arena,
                                              "Does `%s` hold after some move?", can->query->name));
    }
    return planner_call(planner, *memo, board);
}
