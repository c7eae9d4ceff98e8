/* The shortest code for geometry: one function that loops over a mask of directions, and steps
 * along each until it is blocked. A single step is a ray with no open squares. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/geometry.h"

#include <stdlib.h>

static int direction_count(const Lowering *lowering)
{
    int count = lowering->module->common_directions;
    return count < WORD_BITS ? count : WORD_BITS;
}

static bool shifts_within_word(const Graph *graph, int direction)
{
    int shift = abs(reach_shift(graph, direction));
    return shift > 0 && shift < WORD_BITS;
}

bool reach_loop_covers(const Lowering *lowering, const Bits *directions)
{
    Bits both = directions_of_both_sides(lowering->graph, directions);
    BITS_EACH (direction, &both)
        if (direction >= direction_count(lowering) ||
            !shifts_within_word(lowering->graph, direction))
            return false;
    return !lowering->is_simd;
}

static Table shift_table(Lowering *lowering)
{
    Word *entries = ARENA_ARRAY(lowering->graph->arena, Word, direction_count(lowering));
    for (int i = 0; i < direction_count(lowering); i++)
        if (shifts_within_word(lowering->graph, i))
            entries[i] = WORD_BITS + (Word)reach_shift(lowering->graph, i);
    return (Table){"shifts", true, direction_count(lowering), entries,
                   "By direction: 64 plus the shift of a step."};
}

static Table arrival_table(Lowering *lowering)
{
    int count = direction_count(lowering) * lowering->width;
    Word *entries = ARENA_ARRAY(lowering->graph->arena, Word, count);
    for (int i = 0; i < count; i++)
        entries[i] =
            (Word)reach_arrivals(lowering, i / lowering->width).word[i % lowering->width]->number;
    return (Table){"arrivals", false, count, entries,
                   "By direction: where a step lands without wrapping."};
}

/* `bits` is from 1 to 63. */
static Words shift_by(Lowering *lowering, Words set, Expr *bits, bool rises)
{
    Graph *graph = lowering->graph;
    Expr *rest = expr_arithmetic(graph, OP_SUBTRACT, expr_number(graph, WORD_BITS), bits);
    Words shifted = set;
    for (int i = 0; i < lowering->width; i++) {
        int next = rises ? i - 1 : i + 1;
        Expr *carry = next < 0 || next == lowering->width ? expr_word(graph, 0) : set.word[next];
        shifted.word[i] = expr_bitwise(
            graph, OP_BIT_OR,
            expr_bitwise(graph, rises ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT, set.word[i], bits),
            expr_bitwise(graph, rises ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT, carry, rest));
    }
    return shifted;
}

static Expr *step_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    (void)helper;
    Graph *graph = lowering->graph;
    Words from = words_unpack(lowering, parameters.items[0]);
    Expr *direction = parameters.items[1], *zero = expr_number(graph, 0);
    Expr *shift = expr_arithmetic(graph, OP_SUBTRACT,
                                  reach_look_up(lowering, shift_table(lowering), direction),
                                  expr_number(graph, WORD_BITS));
    expr_suggest_name(shift, "shift");
    Words shifted = words_select(
        lowering, expr_less(graph, zero, shift), shift_by(lowering, from, shift, true),
        shift_by(lowering, from, expr_arithmetic(graph, OP_SUBTRACT, zero, shift), false));
    Words arrivals = reach_look_up_set(lowering, arrival_table(lowering), direction);
    return words_pack(lowering, words_combine(lowering, OP_BIT_AND, shifted, arrivals));
}

static Words step(Lowering *lowering, Words from, Expr *direction)
{
    Helper helper = {"step", NULL, {"from", "dir"}, .body = step_body};
    return helper_call_set(lowering, helper, EXPR_LIST(words_pack(lowering, from), direction));
}

static Expr *reach_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    (void)helper;
    Graph *graph = lowering->graph;
    lowering->packs = lowering->width > 1;
    Expr *from = parameters.items[0], *open = parameters.items[2];
    Expr *direction = expr_variable(graph, TYPE_DIRECTION, "dir");
    Expr *ray = expr_variable(graph, from->type, "ray");
    Words passed = words_combine(lowering, OP_BIT_AND, words_unpack(lowering, ray),
                                 words_unpack(lowering, open));
    Words sources = words_combine(lowering, OP_BIT_OR, words_unpack(lowering, from), passed);
    Expr *longer = words_pack(lowering, step(lowering, sources, direction));
    Expr *none = words_pack(lowering, words_constant(lowering, &(Bits){0}));
    return expr_fold(graph, FOLD_UNION, direction, parameters.items[1],
                     EXPR_NODE(graph, OP_FIXPOINT, from->type, 0, ray, none,
                               expr_suggest_name(longer, "longer")));
}

static Expr *reach_mask(Lowering *lowering, Expr *from, Expr *mask, Expr *open)
{
    Helper helper = {"reach",
                     "The rays from a set through open squares. Bit d of `dirs` is direction d.",
                     {"from", "dirs", "open"},
                     .body = reach_body};
    return helper_call(lowering, helper, EXPR_LIST(from, mask, open));
}

Expr *reach_loop(Lowering *lowering, Expr *from, Expr *directions, Expr *open)
{
    return reach_mask(lowering, from, lower_operand(lowering, directions), open);
}

static Expr *reach_from_square(Lowering *lowering, Expr *square, Expr *direction, Expr *open)
{
    Graph *graph = lowering->graph;
    return reach_mask(lowering, words_pack(lowering, words_only(lowering, square)),
                      expr_bitwise(graph, OP_SHIFT_LEFT, expr_word(graph, 1), direction), open);
}

Words reach_loop_beam(Lowering *lowering, Expr *square, Expr *direction)
{
    Expr *open = lower_operand(lowering, lowering->graph->everywhere);
    return words_unpack(lowering, reach_from_square(lowering, square, direction, open));
}

static Expr *heading_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    (void)helper;
    Graph *graph = lowering->graph;
    lowering->packs = lowering->width > 1;
    Expr *direction = expr_variable(graph, TYPE_NUMBER, "dir");
    Words ray = words_unpack(
        lowering, reach_from_square(lowering, parameters.items[0], direction, parameters.items[3]));
    Words met = words_combine(lowering, OP_BIT_AND, ray, words_only(lowering, parameters.items[1]));
    return expr_fold(graph, FOLD_MAX, direction, parameters.items[2],
                     expr_when(graph, words_some(lowering, met), direction));
}

Expr *reach_loop_heading(Lowering *lowering, const Expr *heading)
{
    Graph *graph = lowering->graph;
    Helper helper = {"heading",
                     "The direction that leads from one square to another.",
                     {"from", "to", "dirs", "open"},
                     .body = heading_body};
    ExprList arguments = {0};
    for (int i = 0; i < heading->count; i++)
        list_push(graph, &arguments, lower_operand(lowering, heading->operands[i]));
    list_push(graph, &arguments,
              lower_operand(lowering, heading->number ? graph->everywhere : graph->nowhere));
    return helper_call(lowering, helper, arguments);
}
