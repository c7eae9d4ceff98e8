/* In a header, a step, ray or flood is a call of a helper that is named after its directions, such
 * as `leaps_steps`. If the two sides see those differently, it also takes the side to move.
 *
 * A ray from one square is its beam, which is the ray on an empty board, cut off at the nearest
 * blocker. One table of beams serves all such rays. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

enum { BEAM_WORDS_MAX = 1600 }; /* a larger table would be most of a header */
static const double FEW_SOURCES = 6;

/* One kind of helper. Its body is given the directions of one side, and the packed operands. */
typedef struct {
    const char *suffix, *comment;
    const char *parameters[2];
    Words (*body)(Lowering *lowering, const Bits *directions, Expr *const *operands);
} ReachKind;

static bool depends_on_side(Graph *graph, const Bits *directions)
{
    Bits both = directions_of_both_sides(graph, directions);
    return !bits_within(&both, directions);
}

static Expr *body_for_both_sides(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    const ReachKind *kind = helper->context;
    Words first = kind->body(lowering, helper->directions, parameters.items);
    if (!depends_on_side(lowering->graph, helper->directions))
        return words_pack(lowering, first);
    lowering->side = parameters.items[parameters.count - 1];
    Bits seen = geometry_seen(lowering->graph, SORT_DIRECTION, helper->directions);
    return words_select_one(lowering, words_is_second_side(lowering),
                            words_pack(lowering, kind->body(lowering, &seen, parameters.items)),
                            words_pack(lowering, first));
}

static Expr *call_kind(Lowering *lowering, const ReachKind *kind, HelperBody *body,
                       const Bits *directions, ExprList operands)
{
    Graph *graph = lowering->graph;
    Helper helper = {directions_name(lowering->module, directions, kind->suffix),
                     kind->comment,
                     {kind->parameters[0], kind->parameters[1]},
                     body,
                     .directions = directions,
                     .context = kind};
    ExprList arguments = {0};
    for (int i = 0; i < operands.count; i++)
        list_push(graph, &arguments, operands.items[i]);
    if (depends_on_side(graph, directions)) {
        helper.parameters[arguments.count] = "side";
        list_push(graph, &arguments, lowering->side);
    }
    return helper_call(lowering, helper, arguments);
}

/* Beams */

static void find_sliding(Lowering *lowering, ExprMap *seen, Expr *expr, Bits *sliding)
{
    if (!map_visit(lowering->graph, seen, expr))
        return;
    for (int i = 0; i < expr->count; i++)
        find_sliding(lowering, seen, expr->operands[i], sliding);
    if (expr->op != OP_RAY && expr->op != OP_BEAM)
        return;
    Bits both =
        directions_of_both_sides(lowering->graph, expr->operands[expr->op == OP_RAY ? 1 : 2]->bits);
    if (bits_next(&both, lowering->module->common_directions) < 0)
        *sliding = bits_union(sliding, &both);
}

Bits reach_find_sliding(Lowering *lowering)
{
    const Module *module = lowering->module;
    Bits sliding = {0};
    ExprMap seen = {0};
    for (int i = 0; i < module->function_count; i++)
        if (function_adds_tables(module, module->functions[i]) && !module->functions[i]->is_simd)
            find_sliding(lowering, &seen, module->functions[i]->body, &sliding);
    int words = lowering->graph->game->files * lowering->graph->game->ranks * lowering->width;
    return bits_next(&sliding, BEAM_WORDS_MAX / words) < 0 ? sliding : (Bits){0};
}

static Expr *slide_up(Graph *graph, Expr *beam, Expr *met)
{
    Expr *below = expr_arithmetic(graph, OP_SUBTRACT, met, expr_word(graph, 1));
    return expr_bitwise(graph, OP_BIT_AND, beam, expr_bitwise(graph, OP_BIT_XOR, met, below));
}

static Expr *slide_down(Graph *graph, Expr *beam, Expr *met)
{
    Expr *nearest = expr_bitwise(graph, OP_HIGHEST,
                                 expr_bitwise(graph, OP_BIT_OR, met, expr_word(graph, 1)), NULL);
    return expr_bitwise(graph, OP_BIT_AND, beam,
                        expr_bitwise(graph, OP_SHIFT_LEFT, expr_word(graph, ~(Word)0), nearest));
}

/* A word of the beam is reached only if no nearer word has a blocker. */
static Expr *slide_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    Graph *graph = lowering->graph;
    bool rises = *(const bool *)helper->context;
    Words beam = words_unpack(lowering, parameters.items[0]);
    Words met =
        words_combine(lowering, OP_BIT_AND, beam, words_unpack(lowering, parameters.items[1]));
    words_suggest_name(lowering, met, "met");
    Expr *zero = expr_word(graph, 0), *nearer = zero;
    for (int step = 0; step < lowering->width; step++) {
        int i = rises ? step : lowering->width - 1 - step;
        Expr *reached = (rises ? slide_up : slide_down)(graph, beam.word[i], met.word[i]);
        beam.word[i] = expr_if(graph, words_truth(lowering, nearer), zero, reached);
        nearer = expr_bitwise(graph, OP_BIT_OR, nearer, met.word[i]);
    }
    return words_pack(lowering, beam);
}

static Words slide(Lowering *lowering, int direction, Expr *square, Expr *blockers)
{
    Graph *graph = lowering->graph;
    bool rises = reach_shift(graph, direction) > 0;
    Helper helper = {rises ? "slide_up" : "slide_down",
                     rises ? "A beam toward higher squares, as far as its first blocker."
                           : "A beam toward lower squares, as far as its first blocker.",
                     {"beam", "blockers"},
                     slide_body,
                     .suits_any_board = true,
                     .context = &rises};
    Words beam =
        reach_look_up_beam(lowering, &lowering->sliding, expr_number(graph, direction), square);
    return helper_call_set(lowering, helper, EXPR_LIST(words_pack(lowering, beam), blockers));
}

/* The kinds of helper */

static Words rays_by_beams(Lowering *lowering, const Bits *directions, Expr *const *operands)
{
    Lowering packed = *lowering;
    packed.packs = lowering->width > 1;
    Words reached = words_constant(lowering, &(Bits){0});
    BITS_EACH (direction, directions)
        reached = words_combine(&packed, OP_BIT_OR, reached,
                                slide(&packed, direction, operands[0], operands[1]));
    words_suggest_name(&packed, reached, "reached");
    return reached;
}

static Words rays_by_lines(Lowering *lowering, const Bits *directions, Expr *const *operands)
{
    return reach_by_lines(lowering, operands[0], directions, words_unpack(lowering, operands[1]));
}

static Words steps(Lowering *lowering, const Bits *directions, Expr *const *operands)
{
    return reach_by_shifts(lowering, OP_STEP, words_unpack(lowering, operands[0]), directions,
                           (Words){0});
}

static const ReachKind FILL;

static Words fill(Lowering *lowering, const Bits *directions, Expr *const *operands)
{
    Bits part = directions_named_part(lowering->module, directions),
         rest = bits_minus(directions, &part);
    if (lowering->width == 1 && bits_count(&part) > 0 && !depends_on_side(lowering->graph, &part) &&
        !depends_on_side(lowering->graph, &rest)) {
        ExprList given = {(Expr **)operands, 2};
        Expr *first = call_kind(lowering, &FILL, body_for_both_sides, &part, given);
        return (Words){
            {expr_bitwise(lowering->graph, OP_BIT_OR, first,
                          call_kind(lowering, &FILL, body_for_both_sides, &rest, given))}};
    }
    return reach_by_shifts(lowering, OP_RAY, words_unpack(lowering, operands[0]), directions,
                           words_unpack(lowering, operands[1]));
}

static Words flood(Lowering *lowering, const Bits *directions, Expr *const *operands)
{
    return reach_by_shifts(lowering, OP_FLOOD, words_unpack(lowering, operands[0]), directions,
                           words_unpack(lowering, operands[1]));
}

static const ReachKind STEPS = {"steps", NULL, {"from"}, steps};
static const ReachKind FILL = {"fill", NULL, {"from", "open"}, fill};
static const ReachKind FLOOD = {
    "flood", "The open squares that are connected to a set.", {"from", "open"}, flood};
static const ReachKind RAYS_FROM = {"rays_from",
                                    "The rays from a square, each as far as its first blocker.",
                                    {"square", "blockers"},
                                    rays_by_beams};
static const ReachKind LINES_FROM = {"lines_from",
                                     "The rays from a square, each as far as its first blocker.",
                                     {"square", "blockers"},
                                     rays_by_lines};
static const ReachKind RAYS = {
    "rays", "The rays from each square of a set.", {"from", "blockers"}, NULL};

static Expr *rays_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    Graph *graph = lowering->graph;
    lowering->side = parameters.items[parameters.count - 1];
    Expr *square = expr_variable(graph, TYPE_SQUARE, "square");
    return expr_fold(graph, FOLD_UNION, square, parameters.items[0],
                     call_kind(lowering, &RAYS_FROM, body_for_both_sides, helper->directions,
                               EXPR_LIST(square, parameters.items[1])));
}

/* Choosing among them */

static bool has_beams(const Lowering *lowering, const Bits *directions)
{
    Bits both = directions_of_both_sides(lowering->graph, directions);
    return bits_within(&both, &lowering->sliding);
}

bool reach_helper_takes_square(const Lowering *lowering, const Expr *reach)
{
    const Bits *directions = reach->operands[1]->bits;
    if (reach->op == OP_RAY)
        return has_beams(lowering, directions);
    return reach->op == OP_STEP && lowering->adds_tables && lowering->width == 1 &&
           bits_count(directions) > 1;
}

static Expr *call_from_square(Lowering *lowering, const Bits *directions, ExprList operands)
{
    Bits opposites = geometry_opposites(lowering->graph, directions);
    bool by_lines = lowering->module->style == STYLE_TABLES && lowering->width == 1 &&
                    bits_within(&opposites, directions);
    return call_kind(lowering, by_lines ? &LINES_FROM : &RAYS_FROM, body_for_both_sides, directions,
                     operands);
}

static Expr *lower_packed(Lowering *lowering, Expr *set)
{
    return words_pack(lowering, lower_set(lowering, set));
}

/* A fill of several words is long, so it is kept for sets that have many members. */
static bool is_too_sparse_to_fill(const Lowering *lowering, const Expr *reach)
{
    return lowering->width > 1 && reach->op == OP_RAY &&
           analysis_expected_size(lowering->graph, reach->operands[0]) <= FEW_SOURCES;
}

static Expr *call_helper(Lowering *lowering, Expr *reach, Expr *square)
{
    Graph *graph = lowering->graph;
    const Bits *directions = reach->operands[1]->bits;
    Expr *open = reach->op == OP_STEP ? graph->nowhere : reach->operands[2];
    if (square)
        return call_from_square(lowering, directions,
                                EXPR_LIST(square, lower_packed(lowering, expr_not(graph, open))));
    Expr *from = lower_packed(lowering, reach->operands[0]);
    bool is_sparse = is_too_sparse_to_fill(lowering, reach);
    if (is_sparse && has_beams(lowering, directions))
        return call_kind(lowering, &RAYS, rays_body, directions,
                         EXPR_LIST(from, lower_packed(lowering, expr_not(graph, open))));
    if ((is_sparse || lowering->module->style == STYLE_LOOPS) && reach->op != OP_FLOOD &&
        reach_loop_covers(lowering, directions))
        return reach_loop(lowering, from, reach->operands[1], lower_packed(lowering, open));
    if (reach->op == OP_STEP)
        return call_kind(lowering, &STEPS, body_for_both_sides, directions, EXPR_LIST(from));
    return call_kind(lowering, reach->op == OP_RAY ? &FILL : &FLOOD, body_for_both_sides,
                     directions, EXPR_LIST(from, lower_packed(lowering, open)));
}

Words reach_by_helper(Lowering *lowering, Expr *reach, Expr *square)
{
    return words_unpack(lowering, call_helper(lowering, reach, square));
}
