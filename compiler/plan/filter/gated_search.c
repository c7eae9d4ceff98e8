#include "compiler/plan/filter/gated_search.h"

#include "compiler/plan/filter/features.h"
#include "compiler/plan/filter/search_cost.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/search/concept_search.h"

#include <assert.h>

typedef struct {
    Planner *planner;
    const TrainedFilter *filter; /* NULL if the gates ask the host */
    GatedSearch *search;
    /* The variable that goes to the move's gate: the host's Gate, or the score so far. */
    Expr *context;
    Function *admits_move;
} GatePlanner;

static Expr *ask_host(GatePlanner *gates, GateKind kind, ExprList features)
{
    Graph *graph = gates->planner->graph;
    ExprList parameters = {0}, arguments = {0};
    for (int i = 0; i < 2; i++) {
        list_push(graph, &parameters, i ? gates->context : graph->state);
        list_push(graph, &arguments, parameters.items[i]);
    }
    for (int i = 0; i < features.count; i++) {
        list_push(graph, &parameters, expr_variable(graph, TYPE_NUMBER, "feature"));
        list_push(graph, &arguments, features.items[i]);
    }
    Function *gate = module_add(gates->planner->module, "gate", TYPE_BOOL, parameters);
    gate->body = expr_less(graph, expr_number(graph, 0), parameters.items[2]); /* a placeholder */
    gates->search->gates[kind] = gate;
    return expr_call(graph, gate, arguments);
}

static Expr *clamp_feature(Graph *graph, Expr *feature)
{
    Expr *least = expr_number(graph, 0), *most = expr_number(graph, FEATURE_VALUES - 1);
    if (feature->op != OP_SIZE)
        feature = expr_if(graph, expr_less(graph, feature, least), least, feature);
    return expr_if(graph, expr_less(graph, most, feature), most, feature);
}

static Expr *score(Planner *planner, const ScoreTable *scores, ExprList features, int bias)
{
    Graph *graph = planner->graph;
    if (scores->feature_count == 0) /* it had no examples */
        return expr_number(graph, bias);
    assert(scores->feature_count == features.count);
    int count = features.count * FEATURE_VALUES;
    Word *entries = ARENA_ARRAY(graph->arena, Word, count);
    for (int i = 0; i < count; i++)
        entries[i] = scores->weights[i / FEATURE_VALUES][i % FEATURE_VALUES];
    const Table *table =
        module_table(planner->module, (Table){"weights", true, count, entries,
                                              "The weights of the trained filter."});
    Expr *sum = expr_number(graph, bias - (int64_t)features.count * WEIGHT_ZERO);
    for (int i = 0; i < features.count; i++) {
        Expr *value = clamp_feature(graph, expr_named(graph, "feature", features.items[i]));
        Expr *index =
            expr_arithmetic(graph, OP_ADD, value, expr_number(graph, (int64_t)i * FEATURE_VALUES));
        Expr *weight = expr_table_entry(graph, TYPE_NUMBER, table, index);
        sum = expr_arithmetic(graph, OP_ADD, sum, weight);
    }
    return sum;
}

/* The score of a gate, less the threshold. */
static Expr *margin(const GatePlanner *gates, const ScoreTable *scores, GateKind kind)
{
    return score(gates->planner, scores, features_of_position(gates->planner),
                 gates->filter->biases[kind] - gates->filter->threshold);
}

static Expr *is_not_negative(Graph *graph, Expr *number)
{
    return expr_less(graph, expr_number(graph, -1), number);
}

/* A function of the state after the move, the pieces before it, and the context. */
static Function *move_gate_function(GatePlanner *gates)
{
    Planner *planner = gates->planner;
    Graph *graph = planner->graph;
    if (gates->admits_move)
        return gates->admits_move;
    Expr *movers = expr_variable(graph, TYPE_SET, "movers_before");
    Expr *others = expr_variable(graph, TYPE_SET, "others_before");
    ExprList features = features_of_move(planner, movers, others);
    Function *function = module_add(planner->module, "admits_move", TYPE_BOOL,
                                    EXPR_LIST(graph->state, movers, others, gates->context));
    if (gates->filter) {
        Expr *own_score = score(planner, &gates->filter->move, features, 0);
        function->body =
            is_not_negative(graph, expr_arithmetic(graph, OP_ADD, gates->context, own_score));
    } else {
        function->body = ask_host(gates, GATE_MOVE, features);
    }
    return gates->admits_move = function;
}

static Expr *admits_move(Planner *planner, const MoveGate *gate, SymbolicMove *move)
{
    Expr *next = board_state(planner, move_next(planner, move));
    return expr_call(planner->graph, move_gate_function(gate->owner),
                     EXPR_LIST(next, move->before->all[OWNER_OWN], move->before->all[OWNER_ENEMY],
                               gate->variable));
}

static Expr *prove_concept(GatePlanner *gates, const Concept *concept);

static Expr *prove_line(GatePlanner *gates, const Concept *concept, const Line *line, int step)
{
    Planner *planner = gates->planner;
    Graph *graph = planner->graph;
    if (step >= 0)
        return line_proof_gated(planner, concept, line,
                                &(MoveGate){step, gates->context, admits_move, gates});
    const Concept *delegate = search_delegate(planner->program, line);
    if (!delegate)
        return line_proof(planner, concept, line, NULL, expr_number(graph, 0));
    Line *conditions = arena_copy(graph->arena, line, sizeof *line);
    Expr *met = --conditions->step_count > 0
                    ? line_proof(planner, concept, conditions, NULL, expr_number(graph, 0))
                    : graph->yes;
    return expr_and(graph, met, prove_concept(gates, delegate));
}

static Function *plan_concept(GatePlanner *gates, const Concept *concept)
{
    Planner *planner = gates->planner;
    Graph *graph = planner->graph;
    if (search_costs(graph->arena, planner->program, 1)[concept->index].per_move == 0)
        return concept_function(planner, concept);
    const int *steps = search_gated_steps(graph->arena, planner->program, concept);
    ExprList lines = {0};
    for (int i = 0; i < concept->line_count; i++)
        list_push(graph, &lines, prove_line(gates, concept, &concept->lines[i], steps[i]));
    return planner_function(planner, arena_format(graph->arena, "gated_%s", concept->name),
                            EXPR_LIST(gates->context), expr_any(graph, TYPE_BOOL, lines));
}

/* A call of the concept's search, with a gate on each costly first move. */
static Expr *prove_concept(GatePlanner *gates, const Concept *concept)
{
    Planner *planner = gates->planner;
    void **memo = planner_memo(planner, "gated proof", gates->context, concept->index);
    if (!*memo)
        *memo = plan_concept(gates, concept);
    return planner_call(planner, *memo, planner->board);
}

static Function *add_test(Planner *planner, const Concept *concept, ExprList parameters, Expr *body)
{
    const char *name = arena_format(planner->graph->arena, "filtered_%s", concept->name);
    Function *test = module_add(planner->module, name, TYPE_BOOL, parameters);
    test->body = body;
    test->entry = true;
    return test;
}

static Expr *behind_guard(Planner *planner, const Concept *concept, Expr *admitted, Expr *proof)
{
    return expr_in_order(planner->graph, OP_AND,
                         EXPR_LIST(guard_of(planner, concept, false), admitted, proof));
}

const GatedSearch *gated_search_plan(Planner *planner, const Concept *concept)
{
    Graph *graph = planner->graph;
    GatePlanner gates = {planner, .search = ARENA_NEW(graph->arena, GatedSearch),
                         .context = expr_variable(graph, TYPE_LIST, "gate")};
    Expr *body = graph->no;
    if (search_may_be_filtered(graph->arena, planner->program, concept)) {
        Expr *admitted = ask_host(&gates, GATE_POSITION, features_of_position(planner));
        body = behind_guard(planner, concept, admitted, prove_concept(&gates, concept));
    }
    gates.search->test = add_test(planner, concept, EXPR_LIST(graph->state, gates.context), body);
    return gates.search;
}

Function *gated_search_plan_trained(Planner *planner, const Concept *concept,
                                    const TrainedFilter *filter)
{
    Graph *graph = planner->graph;
    GatePlanner gates = {planner, filter, .context = expr_variable(graph, TYPE_NUMBER, "margin")};
    Expr *proof = prove_concept(&gates, concept);
    if (gates.admits_move)
        proof = expr_substitute(graph, proof, gates.context,
                                margin(&gates, &filter->before_move, GATE_MOVE));
    Expr *admitted = is_not_negative(graph, margin(&gates, &filter->position, GATE_POSITION));
    return add_test(planner, concept, EXPR_LIST(graph->state),
                    behind_guard(planner, concept, admitted, proof));
}
