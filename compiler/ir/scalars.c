/* Numbers, pieces and directions. A piece or direction has one of three forms: a constant choice, a
 * symbolic choice that planning will replace, or a value that is known only at run time. */
#include "compiler/ir/build.h"

#include "compiler/ir/geometry.h"

Expr *expr_number(Graph *graph, int64_t number)
{
    return expr_constant(graph, TYPE_NUMBER, number);
}

static int64_t compute(Op op, int64_t a, int64_t b)
{
    if (op == OP_DIVIDE)
        return a / b;
    Word x = (Word)a;
    Word y = (Word)b;
    return (int64_t)(op == OP_ADD ? x + y : op == OP_SUBTRACT ? x - y : x * y);
}

Expr *expr_arithmetic(Graph *graph, Op op, Expr *a, Expr *b)
{
    Type type = a->type == TYPE_WORD ? TYPE_WORD : TYPE_NUMBER;
    int unit = op == OP_MULTIPLY || op == OP_DIVIDE;
    if (a->op == OP_CONSTANT && b->op == OP_CONSTANT)
        return expr_constant(graph, type, compute(op, a->number, b->number));
    if (expr_is_constant(b, unit))
        return a;
    if (expr_is_constant(a, unit) && (op == OP_ADD || op == OP_MULTIPLY))
        return b;
    return EXPR_NODE(graph, op, type, 0, a, b);
}

static Expr *truth(Graph *graph, bool holds)
{
    return holds ? graph->yes : graph->no;
}

/* Has the set more than `count` members? NULL if that needs a population count. */
static Expr *has_more_than(Graph *graph, Expr *set, int64_t count)
{
    if (count < 0)
        return graph->yes;
    return count == 0 ? expr_some(graph, set) : count == 1 ? expr_many(graph, set) : NULL;
}

/* Is a count more than 0? NULL unless the number is evidently a count, and so never negative. */
static Expr *is_positive(Graph *graph, Expr *count)
{
    Expr *const *operands = count->operands;
    if (count->type != TYPE_NUMBER || count->op == OP_CONSTANT)
        return count->type == TYPE_NUMBER && count->number >= 0 ? truth(graph, count->number)
                                                                : NULL;
    if (count->op == OP_SIZE)
        return expr_some(graph, operands[0]);
    bool is_loop = count->op == OP_FOLD && count->number == FOLD_SUM;
    bool is_conditional = count->op == OP_IF && expr_is_constant(operands[2], 0);
    if (!is_loop && !is_conditional && count->op != OP_ADD && count->op != OP_MULTIPLY)
        return NULL;
    Expr *last = is_positive(graph, operands[is_loop ? 2 : 1]);
    if (last && is_loop)
        return expr_fold(graph, FOLD_ANY, operands[0], operands[1], last);
    Expr *first = !last ? NULL : is_conditional ? operands[0] : is_positive(graph, operands[0]);
    return first ? (count->op == OP_ADD ? expr_or : expr_and)(graph, first, last) : NULL;
}

Expr *expr_less(Graph *graph, Expr *a, Expr *b)
{
    if (a == b || (a->op == OP_CONSTANT && b->op == OP_CONSTANT))
        return truth(graph, a->number < b->number);
    Expr *more = NULL;
    if (expr_is_constant(a, 0) && (more = is_positive(graph, b)))
        return more;
    if (expr_is_constant(b, 1) && (more = is_positive(graph, a)))
        return expr_not(graph, more);
    if (a->op == OP_CONSTANT && b->op == OP_SIZE &&
        (more = has_more_than(graph, b->operands[0], a->number)))
        return more;
    if (b->op == OP_CONSTANT && a->op == OP_SIZE &&
        (more = has_more_than(graph, a->operands[0], b->number - 1)))
        return expr_not(graph, more);
    return EXPR_NODE(graph, OP_LESS, TYPE_BOOL, 0, a, b);
}

Expr *expr_as_choice(Graph *graph, Expr *value)
{
    if (value->op != OP_CONSTANT || (value->type != TYPE_PIECE && value->type != TYPE_DIRECTION))
        return value;
    Bits only = bits_only((int)value->number);
    return expr_constant_set(graph, value->type == TYPE_PIECE ? TYPE_PIECES : TYPE_DIRECTIONS,
                             &only);
}

Expr *expr_as_value(Graph *graph, Expr *choice)
{
    if (choice->op != OP_CONSTANT || !type_is_choice(choice->type))
        return choice;
    return expr_constant(graph, choice->type == TYPE_PIECES ? TYPE_PIECE : TYPE_DIRECTION,
                         bits_next(choice->bits, 0));
}

static bool is_symbolic(const Expr *value)
{
    return value->op == OP_VARIABLE && type_is_choice(value->type);
}

static Expr *equals_constant(Graph *graph, Expr *a, int64_t number)
{
    if (a->op == OP_CONSTANT)
        return truth(graph, a->number == number);
    if (a->domain && !bits_has(a->domain->bits, (int)number))
        return graph->no;
    if (a->op == OP_CONTENT)
        return expr_has(graph, a->operands[1 + number], a->operands[0]);
    if (a->op == OP_SIZE && number <= 1)
        return expr_minus(graph, has_more_than(graph, a->operands[0], number - 1),
                          has_more_than(graph, a->operands[0], number));
    Expr *positive = number == 0 ? is_positive(graph, a) : NULL;
    return positive ? expr_not(graph, positive) : NULL;
}

Expr *expr_equal(Graph *graph, Expr *a, Expr *b)
{
    if (a == b)
        return graph->yes;
    if (a->type == TYPE_SQUARE)
        return expr_has(graph, expr_only(graph, a), b);
    if (is_symbolic(a))
        return EXPR_NODE(graph, OP_AMONG, TYPE_BOOL, 0, a, expr_as_choice(graph, b));
    if (is_symbolic(b) || (a->op == OP_CONSTANT && b->op != OP_CONSTANT))
        return expr_equal(graph, b, a);
    a = expr_as_value(graph, a);
    b = expr_as_value(graph, b);
    Expr *simpler = b->op == OP_CONSTANT ? equals_constant(graph, a, b->number) : NULL;
    return simpler ? simpler : EXPR_NODE(graph, OP_EQUAL, TYPE_BOOL, 0, a, b);
}

static Expr *equals_one_of(Graph *graph, Expr *value, const Bits *members)
{
    ExprList tests = {0};
    BITS_EACH (member, members)
        list_push(graph, &tests,
                  expr_equal(graph, value, expr_constant(graph, value->type, member)));
    return expr_any(graph, TYPE_BOOL, tests);
}

Expr *expr_among(Graph *graph, Expr *value, const Bits *members)
{
    if (value->type == TYPE_SQUARE)
        return expr_has(graph, expr_constant_set(graph, TYPE_SET, members), value);
    if (is_symbolic(value))
        return EXPR_NODE(graph, OP_AMONG, TYPE_BOOL, 0, value,
                         expr_constant_set(graph, value->type, members));
    value = expr_as_value(graph, value);
    if (value->op == OP_CONSTANT)
        return truth(graph, bits_has(members, (int)value->number));
    Bits all = game_values(graph->game, value->type == TYPE_PIECE ? SORT_PIECE : SORT_DIRECTION);
    Bits others = bits_minus(&all, members);
    if (bits_count(&others) < bits_count(members))
        return expr_not(graph, equals_one_of(graph, value, &others));
    return equals_one_of(graph, value, members);
}

Expr *expr_pick(Graph *graph, Expr *const *operands)
{
    int count = graph->game->piece_count;
    Expr *pieces = expr_as_choice(graph, operands[0]);
    Expr *const *sets = operands + 2;
    if (is_symbolic(pieces))
        return expr_node(graph, OP_PICK, TYPE_SET, 0, 2 + count, operands);
    if (pieces->bits && bits_count(pieces->bits) - bits_has(pieces->bits, PIECE_NONE) == count - 1)
        return bits_has(pieces->bits, PIECE_NONE) ? expr_or(graph, operands[1], sets[PIECE_NONE])
                                                  : operands[1];
    ExprList parts = {0};
    for (int piece = 0; piece < count; piece++) {
        Expr *chosen = pieces->bits
                           ? truth(graph, bits_has(pieces->bits, piece))
                           : expr_equal(graph, pieces, expr_constant(graph, TYPE_PIECE, piece));
        if (chosen != graph->no)
            list_push(graph, &parts, expr_when(graph, chosen, sets[piece]));
    }
    return expr_any(graph, TYPE_SET, parts);
}

Expr *expr_content(Graph *graph, Expr *const *operands)
{
    for (int piece = 0; piece < graph->game->piece_count; piece++)
        if (expr_has(graph, operands[1 + piece], operands[0]) == graph->yes)
            return expr_constant(graph, TYPE_PIECE, piece);
    return expr_node(graph, OP_CONTENT, TYPE_PIECE, 0, 1 + graph->game->piece_count, operands);
}
