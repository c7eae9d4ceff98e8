/* Making a move on a board of expressions. */
#include "compiler/plan/regression/effects.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/regression/translate.h"

/* Narrows a constant square by what the move's conditions say is on it, which helps the simplifier.
 */
static Expr *with_contents(Graph *graph, Expr *set, Expr *given)
{
    ExprList facts = expr_parts(graph, OP_AND, given);
    for (int i = 0; set->op == OP_CONSTANT && set->single && i < facts.count; i++) {
        Expr *met = facts.items[i]->op == OP_SOME ? facts.items[i]->operands[0] : NULL;
        if (met && met == expr_and(graph, set, expr_cells(graph, met->may)))
            return met;
    }
    return set;
}

static Expr *square_if(Environment environment, Expr *condition, Term square, Expr *given)
{
    Graph *graph = environment.planner->graph;
    Expr *only = expr_only(graph, translate_term(environment, square));
    return expr_when(graph, condition, with_contents(graph, only, given));
}

static void set_counter(Environment environment, SymbolicBoard *board, const Effect *effect)
{
    Graph *graph = environment.planner->graph;
    Expr **both = board->counters[effect->index];
    bool enemy = effect->owner == OWNER_ENEMY;
    Expr *condition = translate_formula(environment, effect->condition);
    Expr *value = translate_number(environment, effect->number);
    if (effect->kind == EFFECT_ADD) {
        if (effect->number->value < 0)
            condition =
                expr_minus(graph, condition, expr_equal(graph, both[enemy], expr_number(graph, 0)));
        value = expr_arithmetic(graph, OP_ADD, both[enemy], value);
    }
    both[enemy] = expr_if(graph, condition, value, both[enemy]);
    if (!environment.planner->game->counters[effect->index].per_side)
        both[!enemy] = both[enemy];
}

static void apply_effect(Environment environment, SymbolicBoard *board, const Effect *effect,
                         Expr *given)
{
    Planner *planner = environment.planner;
    if (effect->kind == EFFECT_SET || effect->kind == EFFECT_ADD) {
        set_counter(environment, board, effect);
        return;
    }
    if (effect->kind == EFFECT_MOVE) {
        Expr *condition = translate_formula(environment, effect->condition);
        Expr *from = square_if(environment, condition, effect->from, given);
        board_move(planner, board, from, square_if(environment, condition, effect->to, given));
        return;
    }
    Expr *squares =
        with_contents(planner->graph, translate_selection(environment, effect->squares), given);
    Expr **flag = &board->flags[effect->index];
    if (effect->kind == EFFECT_PUT)
        board_put(planner, board, effect->owner,
                  effect->piece.kind == TERM_ANY ? NULL
                                                 : translate_term(environment, effect->piece),
                  squares);
    else if (effect->kind == EFFECT_REMOVE)
        board_remove(planner, board, squares);
    else
        *flag =
            (effect->kind == EFFECT_FLAG ? expr_or : expr_minus)(planner->graph, *flag, squares);
}

SymbolicBoard *effects_apply(Planner *planner, const SymbolicBoard *board, const Clause *clause,
                             ExprList slots, Expr *given)
{
    SymbolicBoard *after = board_copy(planner, board);
    after->touched = planner->graph->nowhere;
    after->arrivals = (Bits){0};
    after->before = board;
    after->may_clear_flags = NULL;
    for (int i = 0; i < planner->game->flag_count; i++)
        if (planner->domain->flags[i].for_one_move)
            after->flags[i] = planner->graph->nowhere;
    Environment environment = environment_new(planner, board, clause->variable_count, slots);
    for (int i = 0; i < clause->effect_count; i++) {
        if (clause->effects[i].afterwards && environment.board == board)
            environment.board = board_copy(planner, after);
        apply_effect(environment, after, &clause->effects[i], given);
    }
    return after;
}

/* Those of `squares` on which the flag's condition holds. */
static Expr *valid_flags(Planner *planner, const SymbolicBoard *board, int flag, Expr *squares)
{
    Graph *graph = planner->graph;
    if (squares == graph->nowhere)
        return squares;
    const Query *stands = planner->domain->flags[flag].kept_while;
    Expr *square = planner_unknown(planner, stands->parameters[0]);
    Expr *condition = translate_query(planner, board, stands, &square);
    return expr_and(graph, squares, solve_selection(graph, square, condition));
}

Function *effects_settle_function(Planner *planner)
{
    void **memo = planner_memo(planner, "settle", NULL, 0);
    if (!*memo) {
        SymbolicBoard *board = board_copy(planner, planner->board);
        for (int i = 0; i < planner->game->flag_count; i++)
            board->flags[i] = valid_flags(planner, planner->board, i, board->flags[i]);
        *memo = planner_function(planner, "settle", (ExprList){0}, board_state(planner, board));
        function_describe(*memo,
                          "Copies a position, less the flags that the rules no longer let stand.");
    }
    return *memo;
}

/* The squares whose contents an expression reads, if only its part `within` a set matters. NULL if
 * they cannot be determined. */
static Expr *support(Graph *graph, Expr *expr, Expr *within)
{
    if (expr->op == OP_CONSTANT || expr->op == OP_CELLS)
        return expr->op == OP_CELLS ? within : graph->nowhere;
    if (expr->op != OP_AND && expr->op != OP_OR && expr->op != OP_NOT && expr->op != OP_IF &&
        expr->op != OP_SOME)
        return NULL;
    if (expr->type == TYPE_BOOL)
        within = graph->everywhere;
    for (int i = 0; expr->op == OP_AND && i < expr->count; i++)
        if (expr->operands[i]->bits)
            within = expr_and(graph, within, expr->operands[i]);
    Expr *read = graph->nowhere;
    for (int i = 0; read && i < expr->count; i++) {
        Expr *more = support(graph, expr->operands[i], within);
        read = more ? expr_or(graph, read, more) : NULL;
    }
    return read;
}

/* The squares one of which a move must change to clear a flag, or NULL if any move might clear it.
 */
static Expr *flag_support(Planner *planner, int flag)
{
    void **memo = planner_memo(planner, "support", NULL, flag);
    Graph *graph = planner->graph;
    if (!*memo) {
        Expr *own = valid_flags(planner, planner->board, flag, graph->everywhere);
        Expr *other =
            valid_flags(planner, board_flip(planner, planner->board), flag, graph->everywhere);
        Expr *read = own == other ? support(graph, own, graph->everywhere) : NULL;
        *memo = read ? read : graph->everywhere;
    }
    return *memo == graph->everywhere ? NULL : *memo;
}

SymbolicBoard *effects_pass_turn(Planner *planner, const SymbolicBoard *after)
{
    Graph *graph = planner->graph;
    SymbolicBoard *next = board_flip(planner, after);
    for (int i = 0; i < planner->game->flag_count; i++) {
        Expr *before_clearing = after->flags[i];
        Expr *settled = valid_flags(planner, next, i, before_clearing);
        Expr *read = before_clearing == after->before->flags[i] ? flag_support(planner, i) : NULL;
        Expr *may_clear_flags = graph->yes;
        if (read)
            may_clear_flags =
                expr_and(graph, expr_some(graph, expr_and(graph, after->touched, read)),
                         expr_some(graph, before_clearing));
        next->flags[i] = expr_if(graph, may_clear_flags, settled, before_clearing);
        next->flags_before[i] = read && may_clear_flags != graph->no ? before_clearing : NULL;
        if (next->flags_before[i])
            next->may_clear_flags = expr_or(
                graph, next->may_clear_flags ? next->may_clear_flags : graph->no, may_clear_flags);
    }
    return next;
}
