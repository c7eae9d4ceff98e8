#include "compiler/ir/analysis.h"

#include <string.h>

enum { COST_LIMIT = 1 << 24, TYPICAL_ITERATIONS = 3 };

static const double SHARE_EMPTY = 0.6;    /* of the squares of a typical position */
static const double SHARE_ON_BOARD = 0.7; /* of steps: those that stay on the board */
static const double RAY_LENGTH = 2;

static void derive_free(Graph *graph, Expr *expr)
{
    ExprList free = {0};
    if (expr->op == OP_VARIABLE)
        list_push(graph, &free, expr);

    const Expr *widest = expr;
    for (int i = 0; i < expr->count; i++)
        if (expr->operands[i]->free_count > widest->free_count)
            widest = expr->operands[i];
    bool shared = expr->count > 0 && !expr_binds(expr);
    for (int i = 0; shared && i < expr->count; i++)
        for (int j = 0; shared && j < expr->operands[i]->free_count; j++)
            shared = expr_depends(widest, expr->operands[i]->free[j]);
    if (shared) {
        expr->free = widest->free;
        expr->free_count = widest->free_count;
        return;
    }

    for (int i = expr_binds(expr); i < expr->count; i++)
        for (int j = 0; j < expr->operands[i]->free_count; j++) {
            Expr *variable = expr->operands[i]->free[j];
            bool bound = expr_binds(expr) && i == expr->count - 1 && variable == expr->operands[0];
            if (!bound && !list_has(free, variable))
                list_push(graph, &free, variable);
        }
    expr->free = free.items;
    expr->free_count = free.count;
}

static void derive_cost(Expr *expr)
{
    int64_t cost = op_info[expr->op].cost;
    expr->heavy = expr_binds(expr) || expr->op == OP_CALL || expr->op == OP_QUEUE ||
                  expr->op == OP_EMIT || expr->op == OP_STORE || expr->op == OP_OFFSET;
    for (int i = 0; i < expr->count; i++) {
        const Expr *operand = expr->operands[i];
        if (expr->op == OP_LET && operand->op == OP_NAMED)
            operand = operand->operands[0];
        cost += (int64_t)operand->cost * (expr_binds(expr) && i == 2 ? TYPICAL_ITERATIONS : 1);
        expr->heavy |= operand->heavy;
    }
    expr->cost = cost < COST_LIMIT ? (int)cost : COST_LIMIT;
    if (expr->op == OP_NAMED) { /* its cost is counted at the OP_LET that computes it */
        expr->cost = 0;
        expr->heavy = false;
    }
}

static void derive_contents(const Graph *graph, Expr *set)
{
    Expr *const *operands = set->operands;
    set->may = graph->contents;
    switch (set->op) {
    case OP_CONSTANT:
        set->may = bits_count(set->bits) ? graph->contents : 0;
        set->must = memcmp(set->bits, &graph->game->squares, sizeof(Bits)) ? 0 : graph->contents;
        set->single = bits_count(set->bits) == 1;
        break;
    case OP_CELLS:
        set->may = set->must = (Contents)set->number;
        set->single = (set->may & graph->unique) && !(set->may & (set->may - 1));
        break;
    case OP_ONLY:
        set->may = operands[0]->domain ? operands[0]->domain->may : graph->contents;
        set->single = true;
        break;
    case OP_LEAST:
        set->may = operands[0]->may;
        set->single = true;
        break;
    case OP_NOT:
        set->may = graph->contents & ~operands[0]->must;
        set->must = graph->contents & ~operands[0]->may;
        break;
    case OP_AND:
        set->must = graph->contents;
        for (int i = 0; i < set->count; i++) {
            set->may &= operands[i]->may;
            set->must &= operands[i]->must;
        }
        break;
    case OP_OR:
        set->may = 0;
        for (int i = 0; i < set->count; i++) {
            set->may |= operands[i]->may;
            set->must |= operands[i]->must;
        }
        break;
    case OP_IF:
        set->may = operands[1]->may | operands[2]->may;
        set->must = operands[1]->must & operands[2]->must;
        set->single = operands[1]->single && operands[2]->single;
        break;
    case OP_FLOOD:
    case OP_FOLD:
        set->may = operands[2]->may;
        break;
    default:
        break;
    }
    set->scarce = (set->may & graph->scarce) && !(set->may & (set->may - 1));
}

double analysis_expected_size(const Graph *graph, const Expr *set)
{
    return set->probability * graph->square_count;
}

static double probability_of_cells(const Graph *graph, Contents contents, double squares)
{
    int common_kinds = __builtin_popcountll(graph->contents & ~graph->unique) - 1;
    int common = __builtin_popcountll(contents & ~graph->unique & ~(Contents)1);
    double probability =
        (contents & 1 ? SHARE_EMPTY : 0) + __builtin_popcountll(contents & graph->unique) / squares;
    return probability + (common ? (1 - SHARE_EMPTY) * common / (common_kinds + 1) : 0);
}

/* Roughly, the probability of an event with this expected number of occurrences. */
static double at_least_once(double expected)
{
    return expected / (1 + expected);
}

static double probability_of(const Graph *graph, const Expr *expr)
{
    Expr *const *operands = expr->operands;
    double squares = graph->square_count;
    double probability = 1;
    switch (expr->op) {
    case OP_CONSTANT:
        return expr->bits ? bits_count(expr->bits) / squares : expr->number != 0;
    case OP_CELLS:
        return probability_of_cells(graph, (Contents)expr->number, squares);
    case OP_FIELD:
    case OP_ONLY:
        return 1 / squares;
    case OP_NAMED:
    case OP_LET:
        return operands[0]->probability;
    case OP_NOT:
        return 1 - operands[0]->probability;
    case OP_AND:
        for (int i = 0; i < expr->count; i++)
            probability *= operands[i]->probability;
        return probability;
    case OP_OR:
        for (int i = 0; i < expr->count; i++)
            probability *= 1 - operands[i]->probability;
        return 1 - probability;
    case OP_IF:
        return operands[0]->probability * operands[1]->probability +
               (1 - operands[0]->probability) * operands[2]->probability;
    case OP_SOME:
        return at_least_once(operands[0]->probability * squares);
    case OP_MANY:
        return at_least_once(operands[0]->probability * squares) / 2;
    case OP_STEP:
    case OP_RAY:
        probability =
            operands[0]->probability * SHARE_ON_BOARD * (expr->op == OP_RAY ? RAY_LENGTH : 1);
        return at_least_once(probability * (operands[1]->bits ? bits_count(operands[1]->bits) : 1));
    default:
        return 0.5;
    }
}

void analysis_derive(Graph *graph, Expr *expr)
{
    derive_free(graph, expr);
    derive_cost(expr);
    if (expr->type == TYPE_SET)
        derive_contents(graph, expr);
    if (expr->type == TYPE_SET || expr->type == TYPE_BOOL) {
        double probability = probability_of(graph, expr);
        expr->probability = probability < 1 ? probability : 1;
    }
}
