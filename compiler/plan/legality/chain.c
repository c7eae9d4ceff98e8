/* Moves of many hops. Each case of the first hop gets a function that calls itself for the next.
 * It is given the state before the move, where the piece now stands and what it has gathered, so
 * the move's effects, and whatever is made of it, are planned just as for any other move. */
#include "compiler/plan/legality/legality.h"

typedef struct {
    Planner *planner;
    const SymbolicMove *first;
    const Clause *clause;
    Expr *at, *gathered; /* the function's own parameters, after the state */
    Function *function;
} Hopper;

static ExprList slots_with(const Hopper *hopper, Expr *from, Expr *to, Expr *set)
{
    ExprList slots = hopper->first->slots;
    slots.items = arena_copy(hopper->planner->graph->arena, slots.items,
                             sizeof(Expr *) * (size_t)slots.count);
    slots.items[hopper->clause->chain.from] = from;
    slots.items[hopper->clause->chain.to] = to;
    slots.items[hopper->first->action->set_slot] = set;
    return slots;
}

static Expr *origin_of(const Hopper *hopper)
{
    return hopper->first->slots.items[hopper->clause->chain.from];
}

/* What the visitor makes of the move if it stops here. */
static Expr *stop_here(const Hopper *hopper, MoveVisitor visitor)
{
    Planner *planner = hopper->planner;
    SymbolicMove move = *hopper->first;
    move.slots = slots_with(hopper, origin_of(hopper), hopper->at, hopper->gathered);
    move.after = move.next = NULL;
    Expr *value = visitor.visit(planner, &move, &visitor);
    return expr_when(planner->graph, move_leaves_well(planner, &move), value);
}

/* The next hop: its values are the square that it gathers and the one that it lands on. */
static QueryCases next_hop(const Hopper *hopper)
{
    Planner *planner = hopper->planner;
    Graph *graph = planner->graph;
    const Clause *clause = hopper->clause;
    SymbolicBoard *moved = board_copy(planner, hopper->first->before);
    moved->before = hopper->first->before;
    board_move(planner, moved, expr_only(graph, origin_of(hopper)), expr_only(graph, hopper->at));

    Expr *over = planner_unknown(planner, clause->slots[hopper->first->action->set_slot]);
    Expr *to = planner_unknown(planner, clause->slots[clause->chain.to]);
    Environment environment = environment_new(planner, moved, clause->variable_count,
                                              slots_with(hopper, hopper->at, to, over));
    Expr *hops = translate_formula(environment, clause->when);
    return solve_cases(graph, EXPR_LIST(over, to),
                       expr_minus(graph, hops, expr_has(graph, hopper->gathered, over)));
}

static Expr *call_after_hop(const Hopper *hopper, Expr *gathered, Expr *over, Expr *to)
{
    Graph *graph = hopper->planner->graph;
    ExprList arguments = hopper->function->parameters;
    arguments.items =
        arena_copy(graph->arena, arguments.items, sizeof(Expr *) * (size_t)arguments.count);
    arguments.items[1] = to;
    arguments.items[2] = expr_or(graph, gathered, expr_only(graph, over));
    return expr_call(graph, hopper->function, arguments);
}

static void add_free(Graph *graph, ExprList *parameters, const Expr *expr)
{
    for (int i = 0; i < expr->free_count; i++)
        if (!list_has(*parameters, expr->free[i]))
            list_push(graph, parameters, expr->free[i]);
}

static void declare(Hopper *hopper, const Expr *stop)
{
    Graph *graph = hopper->planner->graph;
    ExprList parameters = {0};
    add_free(graph, &parameters, graph->state);
    add_free(graph, &parameters, hopper->at);
    add_free(graph, &parameters, hopper->gathered);
    add_free(graph, &parameters, stop);
    ExprList kept = slots_with(hopper, origin_of(hopper), hopper->at, hopper->gathered);
    for (int i = 0; i < kept.count; i++)
        add_free(graph, &parameters, kept.items[i]);
    const char *name = arena_format(graph->arena, "%s_on", hopper->first->action->signature->name);
    hopper->function = module_add(hopper->planner->module, name, stop->type, parameters);
    hopper->function->hops = true;
}

static Expr *plan_body(const Hopper *hopper, Fold fold, Expr *stop)
{
    Graph *graph = hopper->planner->graph;
    QueryCases hops = next_hop(hopper);
    if (hops.count == 0)
        return stop;
    QueryCase hop = hops.items[0];
    Expr *onward =
        join_fold(graph, fold, hop.join,
                  call_after_hop(hopper, hopper->gathered, hop.values[0], hop.values[1]));
    if (hopper->clause->chain.may_stop)
        return expr_then(graph, fold, stop, onward);
    return expr_if(graph, join_fold(graph, FOLD_ANY, hop.join, graph->yes), onward, stop);
}

/* Those of the visitor's conditions that can be tested before the first hop. */
static Expr *asked_of_start(const Hopper *hopper, Expr *stop)
{
    Graph *graph = hopper->planner->graph;
    ExprList conjuncts = expr_parts(graph, OP_AND, join_body_condition(graph, stop));
    Expr *asked = graph->yes;
    for (int i = 0; i < conjuncts.count; i++) {
        Expr *conjunct = conjuncts.items[i];
        if (!conjunct->heavy && !expr_depends(conjunct, hopper->at) &&
            !expr_depends(conjunct, hopper->gathered))
            asked = expr_and(graph, asked, conjunct);
    }
    return asked;
}

Expr *chain_fold(Planner *planner, MoveCase *first, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    Hopper hopper = {planner, &first->move, move_clause(&first->move), NULL, NULL, NULL};
    hopper.at = expr_variable(graph, TYPE_SQUARE, "at");
    hopper.gathered = expr_variable(graph, TYPE_SET, "gathered");
    Expr *stop = stop_here(&hopper, visitor);

    /* Every first hop leads to some chain, so it is enough where all chains are alike. */
    bool alike = !expr_depends(stop, hopper.at) && !expr_depends(stop, hopper.gathered);
    if (alike && (visitor.fold != FOLD_SUM || join_body_condition(graph, stop) == graph->no))
        return join_fold(graph, visitor.fold, first->join, stop);

    declare(&hopper, stop);
    hopper.function->body = plan_body(&hopper, visitor.fold, stop);
    Expr *const *slots = first->move.slots.items;
    Expr *chains = call_after_hop(&hopper, graph->nowhere, slots[first->move.action->set_slot],
                                  slots[hopper.clause->chain.to]);
    return join_fold(graph, visitor.fold, first->join,
                     expr_when(graph, asked_of_start(&hopper, stop), chains));
}

SingleHop chain_single_hop(Planner *planner, MoveCase *first, SimpleMove ends)
{
    Graph *graph = planner->graph;
    Hopper hopper = {planner, &first->move, move_clause(&first->move), ends.to, NULL, NULL};
    Expr *const *slots = first->move.slots.items;
    Join hops = join_within(graph, first->join, origin_of(&hopper), expr_only(graph, ends.from));
    SquareSolution overs = join_image(graph, hops, slots[first->move.action->set_slot]);
    SquareSolution landings = join_image(graph, hops, slots[hopper.clause->chain.to]);
    if (!overs.exact || !landings.exact || hopper.clause->chain.may_stop ||
        first->move.action->longest)
        return (SingleHop){graph->no, NULL};

    /* Where these tests fail, what is made of the move is of no account. */
    hopper.gathered = expr_least(graph, overs.set);
    Expr *lone = expr_all(graph, TYPE_BOOL,
                          EXPR_LIST(expr_has(graph, landings.set, ends.to),
                                    expr_not(graph, expr_many(graph, landings.set)),
                                    expr_not(graph, expr_many(graph, overs.set))));
    SymbolicMove move = first->move;
    move.slots = slots_with(&hopper, origin_of(&hopper), ends.to, hopper.gathered);
    move.after = move.next = NULL;
    hopper.first = &move;
    QueryCases onward = next_hop(&hopper);
    Expr *stops =
        onward.count ? expr_not(graph, join_fold(graph, FOLD_ANY, onward.items[0].join, graph->yes))
                     : graph->yes;
    Expr *legal =
        expr_all(graph, TYPE_BOOL, EXPR_LIST(lone, stops, move_leaves_well(planner, &move)));
    Expr *state = board_explicit_state(planner, move_next(planner, &move));
    Expr *from = origin_of(&hopper);
    if (from->op != OP_VARIABLE)
        return (SingleHop){graph->no, NULL};
    return (SingleHop){expr_substitute(graph, legal, from, ends.from),
                       expr_substitute(graph, state, from, ends.from)};
}
