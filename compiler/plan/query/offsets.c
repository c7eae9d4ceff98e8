/* Solves for a square that a set uses many times, as a row of five uses the stone just placed.
 *
 * If the set is built from steps, the square affects it only at a few offsets from itself. At each
 * such offset, the uses of the square that lie that far back are true, and the rest are false. At
 * all other squares the set equals its base: the set with every use false. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"

enum { OFFSET_LIMIT = 32, VISIT_LIMIT = 400 };

typedef struct {
    Graph *graph;
    Expr *variable;
    int count, visits;
    Vector offsets[OFFSET_LIMIT];
    bool negated; /* some use is under a negation */
} VariableUses;

static Vector moved(Vector offset, Vector step, int times)
{
    return (Vector){offset.files + times * step.files, offset.ranks + times * step.ranks};
}

static bool is_zero(Vector offset)
{
    return offset.files == 0 && offset.ranks == 0;
}

static bool add_offset(VariableUses *uses, Vector offset)
{
    for (int i = 0; i < uses->count; i++)
        if (is_zero(moved(uses->offsets[i], offset, -1)))
            return true;
    if (uses->count == OFFSET_LIMIT)
        return false;
    uses->offsets[uses->count++] = offset;
    return true;
}

static bool find_uses(VariableUses *uses, const Expr *set, Vector offset)
{
    if (!expr_depends(set, uses->variable))
        return true;
    if (++uses->visits > VISIT_LIMIT)
        return false;
    bool found = true;
    switch (set->op) {
    case OP_ONLY:
        return set->operands[0] == uses->variable && add_offset(uses, offset);
    case OP_STEP:
        if (!set->operands[1]->bits)
            return false;
        BITS_EACH (direction, set->operands[1]->bits)
            found = found && find_uses(uses, set->operands[0],
                                       moved(offset, uses->graph->vectors[direction], 1));
        return found;
    case OP_IF:
    case OP_NOT:
    case OP_AND:
    case OP_OR:
        uses->negated |= set->op == OP_NOT;
        for (int i = 0; i < set->count; i++)
            found = found && (set->operands[i]->type == TYPE_SET
                                  ? find_uses(uses, set->operands[i], offset)
                                  : !expr_depends(set->operands[i], uses->variable));
        return found;
    default:
        return false;
    }
}

/* The set's value at the square that lies `offset` from the variable's. */
static Expr *set_at_offset(const VariableUses *uses, Expr *set, Vector offset)
{
    Graph *graph = uses->graph;
    if (!expr_depends(set, uses->variable))
        return set;
    if (set->op == OP_ONLY)
        return is_zero(offset) ? graph->everywhere : graph->nowhere;
    ExprList parts = {0};
    if (set->op != OP_STEP) {
        for (int i = 0; i < set->count; i++)
            list_push(graph, &parts, set_at_offset(uses, set->operands[i], offset));
        return expr_rebuild(graph, set, parts.items);
    }
    BITS_EACH (direction, set->operands[1]->bits) {
        Expr *before =
            set_at_offset(uses, set->operands[0], moved(offset, graph->vectors[direction], -1));
        Expr *step = expr_constant(graph, TYPE_DIRECTION, direction);
        list_push(graph, &parts, expr_reach(graph, OP_STEP, before, step, NULL));
    }
    return expr_any(graph, TYPE_SET, parts);
}

static Expr *step_back(Graph *graph, Expr *set, Vector offset)
{
    if (is_zero(offset))
        return set;
    int back = geometry_direction(graph, moved((Vector){0, 0}, offset, -1));
    return expr_reach(graph, OP_STEP, set, expr_constant(graph, TYPE_DIRECTION, back), NULL);
}

/* The variable's values for which some member of the base stays in the set; NULL if unknown. */
static Expr *base_survives(const VariableUses *uses, Expr *base)
{
    Graph *graph = uses->graph;
    if (!uses->negated || base == graph->nowhere)
        return expr_when(graph, expr_some(graph, base), graph->everywhere);
    if (uses->count > 1 || !is_zero(uses->offsets[0]))
        return NULL;
    return expr_or(graph, expr_when(graph, expr_many(graph, base), graph->everywhere),
                   expr_when(graph, expr_some(graph, base), expr_not(graph, base)));
}

Expr *solve_by_offsets(Graph *graph, Expr *variable, Expr *set)
{
    VariableUses uses = {.graph = graph, .variable = variable};
    if (!find_uses(&uses, set, (Vector){0, 0}) || uses.count == 0)
        return NULL;
    Vector out_of_reach = {VISIT_LIMIT * BOARD_SIDE_MAX, 0};
    Expr *solved = base_survives(&uses, set_at_offset(&uses, set, out_of_reach));
    for (int i = 0; solved && i < uses.count; i++) {
        Expr *there = set_at_offset(&uses, set, uses.offsets[i]);
        solved = expr_or(graph, solved, step_back(graph, there, uses.offsets[i]));
    }
    return solved;
}
