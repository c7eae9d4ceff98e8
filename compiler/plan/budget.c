/* Work is reckoned from a function's text: it is how many trips its loops would make, with those of
 * its callees, if none ended early. */
#include "compiler/plan/budget.h"

#include "compiler/ir/facts.h"

static const double DEEP = 1e10;         /* a recognizer with more work than this is metered */
static const double WORTH_A_COUNT = 100; /* a function with less counts as part of its caller */

typedef struct {
    Graph *graph;
    ExprMap work; /* of each node; 0 while it is being reckoned, which ends a recursion */
} Reckoner;

static double work_of(Reckoner *reckoner, const Expr *expr)
{
    double *work = map_get(&reckoner->work, expr);
    if (work)
        return *work;
    work = ARENA_NEW(reckoner->graph->arena, double);
    map_put(reckoner->graph, &reckoner->work, expr, work);
    double sum =
        expr->function && expr->op != OP_BATCH ? work_of(reckoner, expr->function->body) : 0;
    for (int i = 0; expr->heavy && i < expr->count; i++)
        sum += work_of(reckoner, expr->operands[i]);
    if (expr->op == OP_FOLD)
        sum = (1 + sum) * (1 + facts_size(reckoner->graph, expr->operands[1]));
    return *work = sum;
}

/* A walk over all that some functions call. */
typedef struct {
    Reckoner *reckoner;
    ExprMap seen;
    bool meters; /* or else it only notes what it has seen */
} Walk;

static void walk_function(Walk *walk, Function *function);

static void walk_callees(Walk *walk, Expr *expr)
{
    for (int i = 0; i < expr->count; i++)
        if (expr->operands[i]->count > 0 && !map_get(&walk->seen, expr->operands[i])) {
            map_put(walk->reckoner->graph, &walk->seen, expr->operands[i], expr);
            walk_callees(walk, expr->operands[i]);
        }
    if (expr->function)
        walk_function(walk, expr->function);
}

static void walk_function(Walk *walk, Function *function)
{
    if (function->met)
        return;
    function->met = true;
    function->metered = walk->meters && work_of(walk->reckoner, function->body) >= WORTH_A_COUNT;
    walk_callees(walk, function->body);
}

static bool is_recognizer(const Function *function, const RecognizerPlan *plans, int count)
{
    for (int i = 0; i < count; i++)
        if (plans[i].test == function)
            return true;
    return false;
}

/* The functions of the rules keep their forms. A shallow recognizer may share a search with a deep
 * one, and must then hand it a budget, so all are metered if one is. */
void budget_meter(Module *module, const RecognizerPlan *plans, int count)
{
    Reckoner reckoner = {.graph = &module->graph};
    bool deep = false;
    for (int i = 0; i < count; i++) {
        deep |= work_of(&reckoner, plans[i].test->body) > DEEP;
    }
    Walk walk = {.reckoner = &reckoner};
    for (int i = 0; deep && i < module->function_count; i++)
        if (module->functions[i]->entry && !is_recognizer(module->functions[i], plans, count))
            walk_function(&walk, module->functions[i]);
    walk.meters = true;
    for (int i = 0; deep && i < count; i++)
        walk_function(&walk, plans[i].test);
}
