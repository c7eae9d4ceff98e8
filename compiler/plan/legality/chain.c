/* Chains: moves of several hops, such as multiple jumps in checkers. Each case of the first hop
 * gets a function that recurses for the next hop. It receives the state before the move, the
 * piece's current square and the squares gathered so far, so the move's effects and the visitor are
 * planned as for any other move.
 *
 * The piece's square and the gathered squares decide how a chain goes on. So where routes are
 * merged, a hop is followed only if it is the greatest of the last hops of all routes that lead to
 * the same two. By induction, each pair is then visited once, and no list of results is needed. */
#include "compiler/plan/legality/legality.h"

#include "runtime/memory.h"

enum { COSTLY_TEST = 100 };

typedef struct {
    Planner *planner;
    const SymbolicMove *first;
    const Clause *clause;
    Expr *at, *gathered; /* the function's own parameters, after the state */
    Function *function;
} ChainPlan;

static ExprList slots_with(const ChainPlan *hop_plan, Expr *from, Expr *to, Expr *set)
{
    ExprList slots = hop_plan->first->slots;
    slots.items = arena_copy(hop_plan->planner->graph->arena, slots.items,
                             sizeof(Expr *) * (size_t)slots.count);
    slots.items[hop_plan->clause->chain.from] = from;
    slots.items[hop_plan->clause->chain.to] = to;
    slots.items[hop_plan->first->action->set_slot] = set;
    return slots;
}

static Expr *origin_of(const ChainPlan *hop_plan)
{
    return hop_plan->first->slots.items[hop_plan->clause->chain.from];
}

/* The visitor's value for the move, if it stops on the current square. */
static Expr *value_if_stopping(const ChainPlan *hop_plan, MoveVisitor visitor)
{
    Planner *planner = hop_plan->planner;
    SymbolicMove move = *hop_plan->first;
    move.slots = slots_with(hop_plan, origin_of(hop_plan), hop_plan->at, hop_plan->gathered);
    move.after = move.next = NULL;
    Expr *value = visitor.visit(planner, &move, &visitor);
    return expr_when(planner->graph, move_leaving_condition(planner, &move), value);
}

/* The cases of the next hop. Their values are the square that it gathers and its destination. */
static QueryCases next_hop(const ChainPlan *hop_plan)
{
    Planner *planner = hop_plan->planner;
    Graph *graph = planner->graph;
    const Clause *clause = hop_plan->clause;
    SymbolicBoard *moved = board_copy(planner, hop_plan->first->before);
    moved->before = hop_plan->first->before;
    board_move(planner, moved, expr_only(graph, origin_of(hop_plan)),
               expr_only(graph, hop_plan->at));

    Expr *over = planner_unknown(planner, clause->slots[hop_plan->first->action->set_slot]);
    Expr *to = planner_unknown(planner, clause->slots[clause->chain.to]);
    Environment environment = environment_new(planner, moved, clause->variable_count,
                                              slots_with(hop_plan, hop_plan->at, to, over));
    Expr *hops = translate_formula(environment, clause->when);
    return solve_cases(graph, EXPR_LIST(over, to),
                       expr_minus(graph, hops, expr_has(graph, hop_plan->gathered, over)));
}

static Expr *call_after_hop(const ChainPlan *hop_plan, Expr *gathered, Expr *over, Expr *to)
{
    Graph *graph = hop_plan->planner->graph;
    ExprList arguments = hop_plan->function->parameters;
    arguments.items =
        arena_copy(graph->arena, arguments.items, sizeof(Expr *) * (size_t)arguments.count);
    arguments.items[1] = to;
    arguments.items[2] = expr_or(graph, gathered, expr_only(graph, over));
    return expr_call(graph, hop_plan->function, arguments);
}

static void add_free(Graph *graph, ExprList *parameters, const Expr *expr)
{
    for (int i = 0; i < expr->free_count; i++)
        if (!list_has(*parameters, expr->free[i]))
            list_push(graph, parameters, expr->free[i]);
}

/* The variables of `used` become the parameters that follow the function's own. */
static void declare(ChainPlan *hop_plan, const char *suffix, Type result, ExprList used)
{
    Graph *graph = hop_plan->planner->graph;
    ExprList parameters = {0};
    add_free(graph, &parameters, graph->state);
    add_free(graph, &parameters, hop_plan->at);
    add_free(graph, &parameters, hop_plan->gathered);
    for (int i = 0; i < used.count; i++)
        add_free(graph, &parameters, used.items[i]);
    ExprList kept = slots_with(hop_plan, origin_of(hop_plan), hop_plan->at, hop_plan->gathered);
    for (int i = 0; i < kept.count; i++)
        add_free(graph, &parameters, kept.items[i]);
    const char *name =
        arena_format(graph->arena, "%s_%s", hop_plan->first->action->signature->name, suffix);
    hop_plan->function = module_add(hop_plan->planner->module, name, result, parameters);
    hop_plan->function->hops = true;
    hop_plan->function->comment = "Follows a chain of hops onward from `at`.";
}

/* A positive number that tells apart the hops that end on one square. */
static Expr *hop_number(Graph *graph, Expr *from, Expr *over)
{
    Expr *row = expr_arithmetic(graph, OP_MULTIPLY, EXPR_NODE(graph, OP_AS, TYPE_NUMBER, 0, from),
                                expr_number(graph, SQUARE_MAX));
    Expr *index =
        expr_arithmetic(graph, OP_ADD, row, EXPR_NODE(graph, OP_AS, TYPE_NUMBER, 0, over));
    return expr_arithmetic(graph, OP_ADD, index, expr_number(graph, 1));
}

/* The function that gives the greatest last hop of the routes that gather `whole` and reach `end`,
 * which are its next two parameters. */
static Function *plan_last_hop(ChainPlan search)
{
    Graph *graph = search.planner->graph;
    Expr *end = expr_variable(graph, TYPE_SQUARE, "end");
    Expr *whole = expr_variable(graph, TYPE_SET, "whole");
    declare(&search, "last_hop", TYPE_NUMBER, EXPR_LIST(end, whole));
    QueryCase hop = next_hop(&search).items[0];
    Expr *over = hop.values[0], *to = hop.values[1];
    Expr *left = expr_minus(graph, whole, expr_or(graph, search.gathered, expr_only(graph, over)));
    Expr *last = expr_when(graph, expr_equal(graph, to, end), hop_number(graph, search.at, over));
    Expr *greatest = expr_if(graph, expr_some(graph, left),
                             call_after_hop(&search, search.gathered, over, to), last);
    search.function->body =
        join_fold(graph, FOLD_MAX, join_within(graph, hop.join, over, whole), greatest);
    return search.function;
}

static Expr *is_greatest_last_hop(const ChainPlan *hop_plan, Expr *over, Expr *to)
{
    Graph *graph = hop_plan->planner->graph;
    Function *last_hop = plan_last_hop(*hop_plan);
    Expr *given[] = {graph->state, origin_of(hop_plan), graph->nowhere, to,
                     expr_or(graph, hop_plan->gathered, expr_only(graph, over))};
    ExprList arguments = {0};
    for (int i = 0; i < last_hop->parameters.count; i++)
        list_push(graph, &arguments,
                  i < (int)COUNT_OF(given) ? given[i] : last_hop->parameters.items[i]);
    return expr_equal(graph, expr_call(graph, last_hop, arguments),
                      hop_number(graph, hop_plan->at, over));
}

static Expr *plan_body(const ChainPlan *hop_plan, Fold fold, Expr *stop)
{
    Graph *graph = hop_plan->planner->graph;
    QueryCases hops = next_hop(hop_plan);
    if (hops.count == 0)
        return stop;
    QueryCase hop = hops.items[0];
    Expr *rest = call_after_hop(hop_plan, hop_plan->gathered, hop.values[0], hop.values[1]);
    if (hop_plan->clause->chain.merged && fold == FOLD_SUM) /* no other fold counts repeats */
        rest = expr_when(graph, is_greatest_last_hop(hop_plan, hop.values[0], hop.values[1]), rest);
    Expr *onward = join_fold(graph, fold, hop.join, rest);
    if (hop_plan->clause->chain.may_stop)
        return expr_combine(graph, fold, EXPR_LIST(stop, onward));
    return expr_if(graph, join_fold(graph, FOLD_ANY, hop.join, graph->yes), onward, stop);
}

/* Those of the visitor's conditions that can be tested before the first hop. */
static Expr *conditions_on_start(const ChainPlan *hop_plan, Expr *stop)
{
    Graph *graph = hop_plan->planner->graph;
    ExprList conjuncts = expr_parts(graph, OP_AND, join_body_condition(graph, stop));
    Expr *conditions = graph->yes;
    for (int i = 0; i < conjuncts.count; i++) {
        Expr *conjunct = conjuncts.items[i];
        if (!conjunct->heavy && !expr_depends(conjunct, hop_plan->at) &&
            !expr_depends(conjunct, hop_plan->gathered))
            conditions = expr_and(graph, conditions, conjunct);
    }
    return conditions;
}

/* Skips a costly value, such as the rays of all flying kings, if there is no such piece. */
static Expr *if_piece_is_present(const ChainPlan *hop_plan, Expr *value)
{
    Graph *graph = hop_plan->planner->graph;
    Expr *pieces = origin_of(hop_plan)->domain;
    if (!pieces || value->type != TYPE_BOOL || value->heavy || value->cost < COSTLY_TEST)
        return value;
    return expr_named(graph, "can_hop",
                      expr_in_order(graph, OP_AND, EXPR_LIST(expr_some(graph, pieces), value)));
}

Expr *chain_fold(Planner *planner, MoveCase *first, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    ChainPlan hop_plan = {planner, &first->move, move_clause(&first->move), NULL, NULL, NULL};
    hop_plan.at = expr_variable(graph, TYPE_SQUARE, "at");
    hop_plan.gathered = expr_variable(graph, TYPE_SET, "gathered");
    Expr *stop = value_if_stopping(&hop_plan, visitor);

    /* Every first hop starts some chain, so if all chains have one value the rest can be skipped.
     */
    bool independent = !expr_depends(stop, hop_plan.at) && !expr_depends(stop, hop_plan.gathered);
    if (independent && (visitor.fold != FOLD_SUM || join_body_condition(graph, stop) == graph->no))
        return if_piece_is_present(&hop_plan, join_fold(graph, visitor.fold, first->join, stop));

    declare(&hop_plan, "on", stop->type, EXPR_LIST(stop));
    hop_plan.function->body = plan_body(&hop_plan, visitor.fold, stop);
    Expr *const *slots = first->move.slots.items;
    Expr *chains = call_after_hop(&hop_plan, graph->nowhere, slots[first->move.action->set_slot],
                                  slots[hop_plan.clause->chain.to]);
    return join_fold(graph, visitor.fold, first->join,
                     expr_when(graph, conditions_on_start(&hop_plan, stop), chains));
}

SingleHop chain_single_hop(Planner *planner, MoveCase *first, SimpleMove ends)
{
    Graph *graph = planner->graph;
    ChainPlan hop_plan = {planner, &first->move, move_clause(&first->move), ends.to, NULL, NULL};
    Expr *const *slots = first->move.slots.items;
    Join hops = join_within(graph, first->join, origin_of(&hop_plan), expr_only(graph, ends.from));
    SquareSolution jumped = join_image(graph, hops, slots[first->move.action->set_slot]);
    SquareSolution landings = join_image(graph, hops, slots[hop_plan.clause->chain.to]);
    if (!jumped.exact || !landings.exact || hop_plan.clause->chain.may_stop)
        return (SingleHop){graph->no, NULL};

    /* If these tests fail, the resulting state is never used. */
    hop_plan.gathered = expr_least(graph, jumped.set);
    Expr *unique = expr_all(graph, TYPE_BOOL,
                            EXPR_LIST(expr_has(graph, landings.set, ends.to),
                                      expr_not(graph, expr_many(graph, landings.set)),
                                      expr_not(graph, expr_many(graph, jumped.set))));
    SymbolicMove move = first->move;
    move.slots = slots_with(&hop_plan, origin_of(&hop_plan), ends.to, hop_plan.gathered);
    move.after = move.next = NULL;
    hop_plan.first = &move;
    QueryCases onward = next_hop(&hop_plan);
    Expr *stops =
        onward.count ? expr_not(graph, join_fold(graph, FOLD_ANY, onward.items[0].join, graph->yes))
                     : graph->yes;
    Expr *legal = expr_all(graph, TYPE_BOOL,
                           EXPR_LIST(unique, stops, move_leaving_condition(planner, &move)));
    Expr *state = board_explicit_state(planner, move_next(planner, &move));
    Expr *from = origin_of(&hop_plan);
    if (from->op != OP_VARIABLE)
        return (SingleHop){graph->no, NULL};
    return (SingleHop){expr_substitute(graph, legal, from, ends.from),
                       expr_substitute(graph, state, from, ends.from)};
}
