/* A function's work is the estimated number of iterations of its loops and its callees' loops, if
 * none ends early. An entry point with too much work is called deep: it owns a budget, and passes
 * it to the functions that do the work. */
#include "compiler/plan/budget.h"

#include "compiler/ir/analysis.h"

#include <string.h>

static const double DEEP_WORK = 1e10;
static const double MIN_COUNTED_WORK = 100; /* less is charged to the caller */

typedef struct {
    Graph *graph;
    ExprMap work; /* of each node; 0 while it is being estimated, which ends a recursion */
} Estimator;

static double work_of(Estimator *estimator, const Expr *expr)
{
    double *work = map_get(&estimator->work, expr);
    if (work)
        return *work;
    work = ARENA_NEW(estimator->graph->arena, double);
    map_put(estimator->graph, &estimator->work, expr, work);
    double sum =
        expr->function && expr->op != OP_BATCH ? work_of(estimator, expr->function->body) : 0;
    for (int i = 0; expr->heavy && i < expr->count; i++)
        sum += work_of(estimator, expr->operands[i]);
    if (expr->op == OP_FOLD)
        sum = (1 + sum) * (1 + analysis_expected_size(estimator->graph, expr->operands[1]));
    if (expr->op == OP_FOR)
        sum = (1 + sum) * (double)expr->number;
    return *work = sum;
}

/* Adds the nodes below `expr` that name a function to `calls`. */
static void find_calls(Graph *graph, ExprMap *seen, Expr *expr, ExprList *calls)
{
    if (expr->count == 0 || !map_visit(graph, seen, expr))
        return;
    if (expr->function)
        list_push(graph, calls, expr);
    for (int i = 0; i < expr->count; i++)
        find_calls(graph, seen, expr->operands[i], calls);
}

static ExprList calls_of(Graph *graph, const Function *function)
{
    ExprList calls = {0};
    find_calls(graph, &(ExprMap){0}, function->body, &calls);
    return calls;
}

/* Decides whether a function and its callees take a budget. The first decision for each is final.
 */
static void decide(Estimator *estimator, Function *function, bool counts)
{
    if (function->budget != BUDGET_UNDECIDED)
        return;
    bool worth_it = counts && work_of(estimator, function->body) >= MIN_COUNTED_WORK;
    function->budget = worth_it ? BUDGET_PASSED : BUDGET_NONE;
    ExprList calls = calls_of(estimator->graph, function);
    for (int i = 0; i < calls.count; i++)
        decide(estimator, calls.items[i]->function, counts);
}

static bool lacks_budget_to_pass(Graph *graph, const Function *function)
{
    if (function->budget != BUDGET_NONE)
        return false;
    ExprList calls = calls_of(graph, function);
    for (int i = 0; i < calls.count; i++)
        if (calls.items[i]->function->budget == BUDGET_PASSED)
            return true;
    return false;
}

/* Whatever its own estimate, a function needs a budget if one of its callees does. */
static void pass_through_callers(Module *module)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < module->function_count; i++)
            if (lacks_budget_to_pass(&module->graph, module->functions[i])) {
                module->functions[i]->budget = BUDGET_PASSED;
                changed = true;
            }
    }
}

static bool is_recognizer(const Function *function, const RecognizerPlan *plans, int count)
{
    for (int i = 0; i < count; i++)
        if (plans[i].test == function || plans[i].line_test == function)
            return true;
    return false;
}

/* Not `settle`, which other functions call, nor `perft`, whose caller chooses the depth. */
static bool can_own_budget(const Function *entry)
{
    return strcmp(entry->name, "settle") != 0 && strcmp(entry->name, "perft") != 0;
}

/* Other concepts may call a recognizer, so the budget belongs to a new function around it. */
static Function *with_own_budget(Planner *planner, Function *test)
{
    if (!test || test->budget != BUDGET_PASSED)
        return test;
    Graph *graph = planner->graph;
    Function *owner = entries_add(planner, arena_format(graph->arena, "%s_limited", test->name),
                                  test->parameters, expr_call(graph, test, test->parameters));
    owner->budget = BUDGET_OWNED;
    return owner;
}

static bool is_deep(Estimator *estimator, RecognizerPlan plan)
{
    return work_of(estimator, plan.test->body) > DEEP_WORK ||
           (plan.line_test && work_of(estimator, plan.line_test->body) > DEEP_WORK);
}

bool budget_is_needed(Planner *planner, RecognizerPlan plan)
{
    return is_deep(&(Estimator){.graph = planner->graph}, plan);
}

/* A shallow recognizer may share a search with a deep one, so all are deep if one is. The shallow
 * entries are decided first, so that none of them reaches a function that needs a budget. */
void budget_assign(Planner *planner, RecognizerPlan *plans, int count)
{
    Module *module = planner->module;
    Estimator estimator = {.graph = planner->graph};
    bool deep_recognizer = false, any_deep = false;
    for (int i = 0; i < count; i++)
        deep_recognizer |= is_deep(&estimator, plans[i]);
    bool *deep = ARENA_ARRAY(planner->graph->arena, bool, module->function_count);
    for (int i = 0; i < module->function_count; i++) {
        const Function *function = module->functions[i];
        deep[i] = is_recognizer(function, plans, count)
                      ? deep_recognizer
                      : function->entry && can_own_budget(function) &&
                            work_of(&estimator, function->body) > DEEP_WORK;
        any_deep |= deep[i];
    }
    if (!any_deep)
        return;
    for (int counts = 0; counts < 2; counts++)
        for (int i = 0; i < module->function_count; i++)
            if (module->functions[i]->entry && deep[i] == counts)
                decide(&estimator, module->functions[i], counts);
    pass_through_callers(module);
    for (int i = 0; i < module->function_count; i++)
        if (deep[i] && !is_recognizer(module->functions[i], plans, count))
            module->functions[i]->budget = BUDGET_OWNED;
    for (int i = 0; i < count; i++) {
        plans[i].test = with_own_budget(planner, plans[i].test);
        plans[i].line_test = with_own_budget(planner, plans[i].line_test);
    }
}
