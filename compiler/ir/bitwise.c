/* Operations on 64-bit words. libtcc hardly optimizes, so constants are folded here. */
#include "compiler/ir/build.h"

Expr *expr_word(Graph *graph, Word word)
{
    return expr_constant(graph, TYPE_WORD, (int64_t)word);
}

static Type result_of(Op op, const Expr *a)
{
    switch (op) {
    case OP_NONZERO:
        return TYPE_BOOL;
    case OP_SPREAD:
    case OP_TO_WORD:
        return TYPE_WORD;
    case OP_TO_NUMBER:
    case OP_LOWEST:
    case OP_HIGHEST:
    case OP_POPCOUNT:
        return TYPE_NUMBER;
    default:
        return a->type == TYPE_WORD ? TYPE_WORD : TYPE_NUMBER;
    }
}

static Word compute(Op op, Word a, Word b)
{
    switch (op) {
    case OP_BIT_NOT:
        return ~a;
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_SHIFT_LEFT:
        return a << b % WORD_BITS;
    case OP_SHIFT_RIGHT:
        return a >> b % WORD_BITS;
    case OP_NONZERO:
        return a != 0;
    case OP_SPREAD:
        return a ? ~(Word)0 : 0;
    case OP_LOWEST:
        return a ? (Word)__builtin_ctzll(a) : 0;
    case OP_HIGHEST:
        return a ? (Word)(WORD_BITS - 1 - __builtin_clzll(a)) : 0;
    case OP_POPCOUNT:
        return (Word)__builtin_popcountll(a);
    default:
        return a;
    }
}

/* Simplifies `a op b` for a constant b, or gives NULL. */
static Expr *with_constant(Graph *graph, Op op, Expr *a, Expr *b)
{
    if (b->number == 0)
        return op == OP_BIT_AND ? b : a;
    if (b->number == -1 && (op == OP_BIT_AND || op == OP_BIT_OR))
        return op == OP_BIT_AND ? a : b;
    if (b->number == -1 && op == OP_BIT_XOR)
        return expr_bitwise(graph, OP_BIT_NOT, a, NULL);
    if (op == OP_BIT_AND && a->op == op && a->operands[1]->op == OP_CONSTANT)
        return expr_bitwise(graph, op, a->operands[0], expr_bitwise(graph, op, a->operands[1], b));
    return NULL;
}

static bool is_choice_of_constants(const Expr *a)
{
    return a->op == OP_IF && a->operands[1]->op == OP_CONSTANT && a->operands[2]->op == OP_CONSTANT;
}

/* Is each of its lanes all ones or all zeros? */
static bool is_spread(const Expr *word)
{
    if (word->op == OP_BIT_AND || word->op == OP_BIT_OR)
        return is_spread(word->operands[1]) && is_spread(word->operands[0]);
    return word->op == OP_SPREAD || (word->op == OP_BIT_NOT && is_spread(word->operands[0]));
}

static Expr *binary(Graph *graph, Op op, Expr *a, Expr *b)
{
    bool commutes = op != OP_SHIFT_LEFT && op != OP_SHIFT_RIGHT;
    if (commutes && (a->op == OP_CONSTANT || (b->op != OP_CONSTANT && b->id < a->id)))
        return binary(graph, op, b, a);
    if (expr_is_constant(a, 0) || (a == b && (op == OP_BIT_AND || op == OP_BIT_OR)))
        return a;
    if (a == b && op == OP_BIT_XOR)
        return expr_constant(graph, result_of(op, a), 0);
    Expr *simpler = b->op == OP_CONSTANT ? with_constant(graph, op, a, b) : NULL;
    return simpler ? simpler : EXPR_NODE(graph, op, result_of(op, a), 0, a, b);
}

Expr *expr_bitwise(Graph *graph, Op op, Expr *a, Expr *b)
{
    if (a->op == OP_CONSTANT && (!b || b->op == OP_CONSTANT))
        return expr_constant(graph, result_of(op, a),
                             (int64_t)compute(op, (Word)a->number, b ? (Word)b->number : 0));
    if (b)
        return binary(graph, op, a, b);
    if (op == OP_BIT_NOT && a->op == OP_BIT_NOT)
        return a->operands[0];
    if (op == OP_TO_WORD && a->op == OP_TO_NUMBER && a->operands[0]->type == TYPE_WORD)
        return a->operands[0];
    if (op == OP_SPREAD && is_spread(a))
        return a;
    if (is_choice_of_constants(a))
        return expr_if(graph, a->operands[0], expr_bitwise(graph, op, a->operands[1], NULL),
                       expr_bitwise(graph, op, a->operands[2], NULL));
    return EXPR_NODE(graph, op, result_of(op, a), 0, a);
}

Expr *expr_table_entry(Graph *graph, Type type, const Table *table, Expr *index)
{
    Op op = type == TYPE_ENTRY ? OP_ENTRY : OP_LOOKUP;
    return expr_intern(
        graph, (Expr){.op = op, .type = type, .table = table, .count = 1, .operands = &index});
}
