/* Operations on bitboards. Each word is a separate scalar, which C compilers keep in a register. */
#include "compiler/codegen/lower/lowering.h"

static Expr *bitwise(Lowering *lowering, Op op, Expr *a, Expr *b)
{
    return expr_bitwise(lowering->graph, op, a, b);
}

static Expr *number(Lowering *lowering, int value)
{
    return expr_number(lowering->graph, value);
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
    for (int i = 0; i < lowering->width; i++)
        a.word[i] = bitwise(lowering, op, a.word[i], b.word[i]);
    return a;
}

Words words_minus(Lowering *lowering, Words a, Words b)
{
    for (int i = 0; i < lowering->width; i++)
        b.word[i] = bitwise(lowering, OP_BIT_NOT, b.word[i], NULL);
    return words_combine(lowering, OP_BIT_AND, a, b);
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
    for (int i = 0; i < lowering->width; i++)
        then.word[i] = words_select_one(lowering, truth, then.word[i], otherwise.word[i]);
    return then;
}

Expr *words_pack(Lowering *lowering, Words set)
{
    if (lowering->width == 1)
        return set.word[0];
    return expr_node(lowering->graph, OP_TUPLE, TYPE_TUPLE, 0, lowering->width, set.word);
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

Expr *words_some(Lowering *lowering, Words set)
{
    for (int i = 1; i < lowering->width; i++)
        set.word[0] = bitwise(lowering, OP_BIT_OR, set.word[0], set.word[i]);
    return words_truth(lowering, set.word[0]);
}

Expr *words_many(Lowering *lowering, Words set)
{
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
