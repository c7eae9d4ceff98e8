#include "compiler/plan/regression/move_function.h"

#include "compiler/plan/regression/effects.h"

SymbolicMove move_generalize(Planner *planner, const SymbolicMove *move, bool any_piece)
{
    Graph *graph = planner->graph;
    SymbolicMove general = {move->action, move->action_index, move->clause_index,
                            .before = move->before};
    general.slots = (ExprList){ARENA_COPY(graph->arena, move->slots.items, move->slots.count),
                               move->slots.count};
    for (int i = 0; i < move->slots.count; i++) {
        Expr *slot = move->slots.items[i];
        bool is_derived = slot->op == OP_CONTENT || slot->op == OP_HEADING;
        bool is_piece = slot->type == TYPE_PIECE && slot->number != PIECE_NONE;
        if ((slot->op == OP_CONSTANT && !(any_piece && is_piece)) || is_derived)
            continue;
        Expr *variable =
            move_slot_variable(planner, i, slot->type, move->action->signature->slots[i].name);
        for (int j = 0; slot->op == OP_VARIABLE && j < move->slots.count; j++)
            general.slots.items[j] = expr_substitute(graph, general.slots.items[j], slot, variable);
        general.slots.items[i] = variable;
    }
    return general;
}

Expr *move_call(Planner *planner, const char *name, const SymbolicMove *general,
                const SymbolicMove *move, Expr *value)
{
    Graph *graph = planner->graph;
    ExprList parameters = {0};
    for (int i = 0; i < general->slots.count; i++)
        if (general->slots.items[i]->op == OP_VARIABLE &&
            !list_has(parameters, general->slots.items[i]))
            list_push(graph, &parameters, general->slots.items[i]);
    for (int i = 0; i < value->free_count; i++)
        if (value->free[i] != graph->state && !list_has(parameters, value->free[i]))
            list_push(graph, &parameters, value->free[i]);
    Function *function = planner_function(planner, name, parameters, value);
    Expr *call = expr_call(graph, function, function->parameters);
    for (int i = 0; general != move && i < general->slots.count; i++)
        if (general->slots.items[i]->op == OP_VARIABLE)
            call = expr_substitute(graph, call, general->slots.items[i], move->slots.items[i]);
    return call;
}

/* The clause's label, or else the action, after the piece that moves if that is known. */
static const char *name_of(Planner *planner, const SymbolicMove *move, bool is_general)
{
    const char *label = move_clause(move)->label, *action = move->action->signature->name;
    for (int i = 0; !label && !is_general && i < move->slots.count; i++) {
        const Expr *slot = move->slots.items[i];
        if (slot->type == TYPE_PIECE && slot->op == OP_CONSTANT && slot->number != PIECE_NONE)
            return arena_format(planner->graph->arena, "%s_%s", planner->game->pieces[slot->number],
                                action);
    }
    return label ? label : action;
}

static Expr *describe(Arena *arena, Expr *call, const char *what, const SymbolicMove *move,
                      char ending)
{
    if (call->function)
        function_describe(call->function, arena_format(arena, "%s of `action %s`, clause %d%c",
                                                       what, move->action->signature->name,
                                                       move->clause_index + 1, ending));
    return call;
}

static Expr *replace_known(Graph *graph, Expr *node, void *given)
{
    ExprList facts = expr_parts(graph, OP_AND, given);
    for (int i = 0; i < facts.count; i++) {
        Expr *fact = facts.items[i];
        if (node == fact)
            return graph->yes;
        if (fact->op == OP_SOME && node->op == OP_AND && node == fact->operands[0] &&
            expr_single_factor(node))
            return expr_single_factor(node);
    }
    return NULL;
}

static bool shares_clause(Planner *planner, const SymbolicMove *move)
{
    MoveCases cases = cases_find(planner, planner->board, move->action, move->action_index, NULL);
    int count = 0;
    for (int i = 0; i < cases.count; i++)
        count += cases.items[i].move.clause_index == move->clause_index;
    return count > 1;
}

Expr *move_function_call(Planner *planner, SymbolicMove *move)
{
    Arena *arena = planner->graph->arena;
    SymbolicMove copy, *general = move;
    if (planner->economy >= ECONOMY_GENERIC && shares_clause(planner, move)) {
        copy = move_generalize(planner, move, true);
        general = &copy;
    }
    Expr *state = board_state(planner, effects_pass_turn(planner, move_after(planner, general)));
    if (general->given)
        state = expr_rewrite(planner->graph, state, planner->graph->state, replace_known,
                             general->given);
    const char *name = arena_format(arena, "make_%s", name_of(planner, move, general != move));
    return describe(arena, move_call(planner, name, general, move, state), "Makes a move", move,
                    '.');
}

Expr *move_can_call(Planner *planner, const SymbolicMove *move, Expr *condition)
{
    Arena *arena = planner->graph->arena;
    Expr *call = move_call(planner, arena_format(arena, "allows_%s", name_of(planner, move, false)),
                           move, move, condition);
    return describe(arena, call, "Is there a legal move", move, '?');
}
