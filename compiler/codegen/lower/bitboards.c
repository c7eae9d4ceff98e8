/* Operations on bitboards. Each word is a separate scalar, which C compilers keep in a register.
 * Where the lowering packs wide sets, an operation is a call of a helper that has that code. */
#include "compiler/codegen/lower/lowering.h"

static Expr *bitwise(Lowering *lowering, Op op, Expr *a, Expr *b)
{
    return expr_bitwise(lowering->graph, op, a, b);
}

static Expr *number(Lowering *lowering, int value)
{
    return expr_number(lowering->graph, value);
}

typedef enum {
    SET_AND,
    SET_OR,
    SET_MINUS,
    SET_SOME,
    SET_MANY,
    SET_LEAST,
    SET_SIZE,
    SET_ONLY,
    SET_MEMBER
} SetOperation;

static Expr *operation_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    Words a = words_unpack(lowering, parameters.items[0]);
    Words b = words_unpack(lowering, parameters.items[parameters.count - 1]);
    switch (*(const SetOperation *)helper->context) {
    case SET_AND:
        return words_pack(lowering, words_combine(lowering, OP_BIT_AND, a, b));
    case SET_OR:
        return words_pack(lowering, words_combine(lowering, OP_BIT_OR, a, b));
    case SET_MINUS:
        return words_pack(lowering, words_minus(lowering, a, b));
    case SET_SOME:
        return words_some(lowering, a);
    case SET_MANY:
        return words_many(lowering, a);
    case SET_LEAST:
        return words_pack(lowering, words_least(lowering, a));
    case SET_SIZE:
        return words_size(lowering, a);
    case SET_ONLY:
        return words_pack(lowering, words_only(lowering, parameters.items[0]));
    default:
        return words_member(lowering, a);
    }
}

static Expr *call_operation(Lowering *lowering, SetOperation operation, ExprList arguments)
{
    static const Helper helpers[] = {
        [SET_AND] = {"and", .parameters = {"a", "b"}},
        [SET_OR] = {"or", .parameters = {"a", "b"}},
        [SET_MINUS] = {"minus", .parameters = {"a", "b"}},
        [SET_SOME] = {"some", .parameters = {"set"}},
        [SET_MANY] = {"many", "Has it two or more members?", .parameters = {"set"}},
        [SET_LEAST] = {"least", "The set of its lowest member.", .parameters = {"set"}},
        [SET_SIZE] = {"size", .parameters = {"set"}},
        [SET_ONLY] = {"only", "The set of one square.", .parameters = {"square"}},
        [SET_MEMBER] = {"member", "Its lowest member, or else the last square.",
                        .parameters = {"set"}}};
    Helper helper = helpers[operation];
    helper.body = operation_body;
    helper.suits_any_board = operation != SET_MEMBER;
    helper.context = &operation;
    return helper_call(lowering, helper, arguments);
}

static bool is_constant(const Lowering *lowering, Words set, bool only_if_empty)
{
    for (int i = 0; i < lowering->width; i++)
        if (set.word[i]->op != OP_CONSTANT || (only_if_empty && set.word[i]->number != 0))
            return false;
    return true;
}

/* No call is needed where the result folds to a constant or to an operand. */
static bool needs_call(const Lowering *lowering, Words a, Words b)
{
    return lowering->packs && !is_constant(lowering, a, true) && !is_constant(lowering, b, true) &&
           !(is_constant(lowering, a, false) && is_constant(lowering, b, false));
}

static Expr *call_unary(Lowering *lowering, SetOperation operation, Words set)
{
    return call_operation(lowering, operation, EXPR_LIST(words_pack(lowering, set)));
}

static Words call_binary(Lowering *lowering, SetOperation operation, Words a, Words b)
{
    Expr *first = words_pack(lowering, a), *second = words_pack(lowering, b);
    if (first == second && operation != SET_MINUS)
        return a;
    bool swaps = operation != SET_MINUS && second->id < first->id;
    return words_unpack(
        lowering, call_operation(lowering, operation,
                                 swaps ? EXPR_LIST(second, first) : EXPR_LIST(first, second)));
}

Words words_constant(Lowering *lowering, const Bits *members)
{
    Words set = {0};
    for (int i = 0; i < lowering->width; i++)
        set.word[i] = expr_word(lowering->graph, members->word[i]);
    return set;
}

Words words_combine(Lowering *lowering, Op op, Words a, Words b)
{
    if (op != OP_BIT_XOR && needs_call(lowering, a, b))
        return call_binary(lowering, op == OP_BIT_AND ? SET_AND : SET_OR, a, b);
    for (int i = 0; i < lowering->width; i++)
        a.word[i] = bitwise(lowering, op, a.word[i], b.word[i]);
    return a;
}

Words words_minus(Lowering *lowering, Words a, Words b)
{
    if (needs_call(lowering, a, b))
        return call_binary(lowering, SET_MINUS, a, b);
    for (int i = 0; i < lowering->width; i++)
        a.word[i] = bitwise(lowering, OP_BIT_AND, a.word[i],
                            bitwise(lowering, OP_BIT_NOT, b.word[i], NULL));
    return a;
}

/* Shifts toward higher squares if `bits` is positive. It may set bits that are off the board. */
Words words_shift(Lowering *lowering, Words set, int bits)
{
    Words shifted = words_constant(lowering, &(Bits){0});
    for (int to = 0; to < lowering->width; to++)
        for (int from = 0; from < lowering->width; from++) {
            int up = bits - (to - from) * WORD_BITS;
            if (up <= -WORD_BITS || up >= WORD_BITS)
                continue;
            Expr *part = bitwise(lowering, up < 0 ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT, set.word[from],
                                 number(lowering, up < 0 ? -up : up));
            shifted.word[to] = bitwise(lowering, OP_BIT_OR, shifted.word[to], part);
        }
    return shifted;
}

Expr *words_truth(Lowering *lowering, Expr *word)
{
    return lowering->is_simd ? word : bitwise(lowering, OP_NONZERO, word, NULL);
}

Expr *words_is_second_side(Lowering *lowering)
{
    return words_truth(lowering, lowering->side);
}

Expr *words_select_one(Lowering *lowering, Expr *truth, Expr *then, Expr *otherwise)
{
    if (!lowering->is_simd || then == otherwise)
        return expr_if(lowering->graph, truth, then, otherwise);
    Expr *mask = bitwise(lowering, OP_SPREAD, truth, NULL);
    Expr *unmask = bitwise(lowering, OP_BIT_NOT, mask, NULL);
    return bitwise(lowering, OP_BIT_OR, bitwise(lowering, OP_BIT_AND, mask, then),
                   bitwise(lowering, OP_BIT_AND, unmask, otherwise));
}

Words words_select(Lowering *lowering, Expr *truth, Words then, Words otherwise)
{
    if (lowering->packs)
        return words_unpack(lowering, expr_if(lowering->graph, truth, words_pack(lowering, then),
                                              words_pack(lowering, otherwise)));
    for (int i = 0; i < lowering->width; i++)
        then.word[i] = words_select_one(lowering, truth, then.word[i], otherwise.word[i]);
    return then;
}

/* The value of which these words are the parts, or NULL. */
static Expr *whole_of(const Lowering *lowering, Words set)
{
    for (int i = 0; i < lowering->width; i++)
        if (set.word[i]->op != OP_PART || set.word[i]->number != i ||
            set.word[i]->operands[0] != set.word[0]->operands[0])
            return NULL;
    return set.word[0]->operands[0];
}

Expr *words_pack(Lowering *lowering, Words set)
{
    if (lowering->width == 1)
        return set.word[0];
    Expr *whole = lowering->module->style == STYLE_INLINE ? NULL : whole_of(lowering, set);
    return whole ? whole
                 : expr_node(lowering->graph, OP_TUPLE, TYPE_TUPLE, 0, lowering->width, set.word);
}

Words words_unpack(Lowering *lowering, Expr *packed)
{
    Words set = {{packed}};
    for (int i = 0; packed->type == TYPE_TUPLE && i < lowering->width; i++)
        set.word[i] = packed->op == OP_TUPLE
                          ? packed->operands[i]
                          : EXPR_NODE(lowering->graph, OP_PART, TYPE_WORD, i, packed);
    return set;
}

ExprList words_values(Lowering *lowering, Words set)
{
    ExprList values = {0};
    for (int i = 0; i < (lowering->packs ? 1 : lowering->width); i++)
        list_push(lowering->graph, &values,
                  lowering->packs ? words_pack(lowering, set) : set.word[i]);
    return values;
}

Words words_suggest_name(Lowering *lowering, Words set, const char *name)
{
    ExprList values =
        lowering->module->style == STYLE_INLINE ? (ExprList){0} : words_values(lowering, set);
    for (int i = 0; i < values.count; i++)
        if (values.items[i]->op != OP_FIELD)
            expr_suggest_name(values.items[i], name);
    return set;
}

Expr *words_some(Lowering *lowering, Words set)
{
    if (needs_call(lowering, set, set))
        return call_unary(lowering, SET_SOME, set);
    for (int i = 1; i < lowering->width; i++)
        set.word[0] = bitwise(lowering, OP_BIT_OR, set.word[0], set.word[i]);
    return words_truth(lowering, set.word[0]);
}

Expr *words_many(Lowering *lowering, Words set)
{
    if (needs_call(lowering, set, set))
        return call_unary(lowering, SET_MANY, set);
    Graph *graph = lowering->graph;
    Expr *zero = expr_word(graph, 0);
    Expr *earlier = zero;
    Expr *extra = zero;
    for (int i = 0; i < lowering->width; i++) {
        Expr *word = set.word[i];
        Expr *but_lowest = bitwise(lowering, OP_BIT_AND, word,
                                   expr_arithmetic(graph, OP_SUBTRACT, word, expr_word(graph, 1)));
        extra =
            bitwise(lowering, OP_BIT_OR, extra,
                    words_select_one(lowering, words_truth(lowering, earlier), word, but_lowest));
        earlier = bitwise(lowering, OP_BIT_OR, earlier, word);
    }
    return words_truth(lowering, extra);
}

Words words_least(Lowering *lowering, Words set)
{
    if (needs_call(lowering, set, set))
        return words_unpack(lowering, call_unary(lowering, SET_LEAST, set));
    Expr *zero = expr_word(lowering->graph, 0);
    Expr *earlier = zero;
    for (int i = 0; i < lowering->width; i++) {
        Expr *word = set.word[i];
        Expr *lowest = bitwise(lowering, OP_BIT_AND, word,
                               expr_arithmetic(lowering->graph, OP_SUBTRACT, zero, word));
        set.word[i] = words_select_one(lowering, words_truth(lowering, earlier), zero, lowest);
        earlier = bitwise(lowering, OP_BIT_OR, earlier, word);
    }
    return set;
}

Expr *words_size(Lowering *lowering, Words set)
{
    if (needs_call(lowering, set, set))
        return call_unary(lowering, SET_SIZE, set);
    Graph *graph = lowering->graph;
    Expr *size = lowering->is_simd ? expr_word(graph, 0) : number(lowering, 0);
    for (int i = 0; i < lowering->width; i++) {
        Expr *count = bitwise(lowering, OP_POPCOUNT, set.word[i], NULL);
        if (lowering->is_simd)
            count = count->op == OP_CONSTANT
                        ? expr_word(graph, (Word)count->number)
                        : EXPR_NODE(graph, OP_COUNTS, TYPE_WORD, 0, set.word[i]);
        size = expr_arithmetic(graph, OP_ADD, size, count);
    }
    return size;
}

/* An empty set gives the last square, so that even an invalid state reads no table out of bounds.
 */
Expr *words_member(Lowering *lowering, Words set)
{
    if (needs_call(lowering, set, set))
        return call_unary(lowering, SET_MEMBER, set);
    Graph *graph = lowering->graph;
    int last = graph->game->files * graph->game->ranks - 1;
    Expr **top = &set.word[lowering->width - 1];
    *top = bitwise(lowering, OP_BIT_OR, *top, expr_word(graph, (Word)1 << last % WORD_BITS));
    Expr *member = NULL;
    for (int i = lowering->width - 1; i >= 0; i--) {
        Expr *safe = set.word + i == top ? *top
                                         : bitwise(lowering, OP_BIT_OR, set.word[i],
                                                   expr_word(graph, (Word)1 << (WORD_BITS - 1)));
        Expr *here = expr_arithmetic(graph, OP_ADD, bitwise(lowering, OP_LOWEST, safe, NULL),
                                     number(lowering, i * WORD_BITS));
        member = member ? expr_if(graph, words_truth(lowering, set.word[i]), here, member) : here;
    }
    return member;
}

Words words_only(Lowering *lowering, Expr *square)
{
    if (lowering->packs && square->op != OP_CONSTANT)
        return words_unpack(lowering, call_operation(lowering, SET_ONLY, EXPR_LIST(square)));
    Graph *graph = lowering->graph;
    if (lowering->width == 1)
        return (Words){{bitwise(lowering, OP_SHIFT_LEFT, expr_word(graph, 1), square)}};
    Expr *index =
        bitwise(lowering, OP_SHIFT_RIGHT, square, number(lowering, __builtin_ctz(WORD_BITS)));
    Expr *bit = bitwise(lowering, OP_BIT_AND, square, number(lowering, WORD_BITS - 1));
    Words set = {0};
    for (int i = 0; i < lowering->width; i++) {
        Expr *here =
            lowering->is_simd
                ? words_select_one(lowering,
                                   bitwise(lowering, OP_BIT_XOR, index, expr_word(graph, (Word)i)),
                                   expr_word(graph, 0), expr_word(graph, 1))
                : bitwise(lowering, OP_TO_WORD, expr_equal(graph, index, number(lowering, i)),
                          NULL);
        set.word[i] = bitwise(lowering, OP_SHIFT_LEFT, here, bit);
    }
    return set;
}
