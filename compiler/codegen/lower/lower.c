/* Lowers each node once for each function, by its operation and type. */
#include "compiler/codegen/lower/lower.h"

#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

#include <assert.h>

enum { MIN_COST_FOR_BRANCH = 16, FEW_KINDS = 2 };

/* The set that starts at this word of a state, or of a move's set. */
static Words read_words(Lowering *lowering, Op op, Expr *source, int first_word)
{
    Graph *graph = lowering->graph;
    if (lowering->packs)
        return words_unpack(lowering, EXPR_NODE(graph, op, TYPE_TUPLE, first_word, source));
    Words set = {0};
    for (int i = 0; i < lowering->width; i++)
        set.word[i] = EXPR_NODE(graph, op, TYPE_WORD, first_word + i, source);
    return set;
}

static Words plane(Lowering *lowering, int first_word)
{
    return lowering->state
               ? lower_set(lowering->outer, lowering->state->operands[first_word / lowering->width])
               : read_words(lowering, OP_FIELD, lowering->graph->state, first_word);
}

static bool is_unread(const Lowering *lowering, int field)
{
    return lowering->unread && lowering->unread[field];
}

static Words whole_board(Lowering *lowering)
{
    return words_suggest_name(lowering, words_constant(lowering, &lowering->graph->game->squares),
                              "board");
}

static Words any_of_kinds(Lowering *lowering, Contents kinds)
{
    Words set = words_constant(lowering, &(Bits){0});
    for (; kinds; kinds &= kinds - 1)
        set = words_combine(
            lowering, OP_BIT_OR, set,
            plane(lowering, game_piece_plane(__builtin_ctzll(kinds)) * lowering->width));
    return set;
}

/* Those of `pieces` that are of these kinds. It removes the other kinds if they are fewer. */
static Words of_kinds(Lowering *lowering, Words pieces, Contents kinds, bool are_all_pieces)
{
    Contents others = contents_of_side(lowering->graph->game, false) & ~kinds;
    if (__builtin_popcountll(others) < __builtin_popcountll(kinds))
        return words_minus(lowering, pieces, any_of_kinds(lowering, others));
    Words set = any_of_kinds(lowering, kinds);
    return are_all_pieces ? set : words_combine(lowering, OP_BIT_AND, pieces, set);
}

static Words lower_cells(Lowering *lowering, Contents contents)
{
    const Game *game = lowering->graph->game;
    if (contents & 1)
        return words_minus(lowering, whole_board(lowering),
                           lower_cells(lowering, lowering->graph->contents & ~contents));
    Contents own_kinds = contents & contents_of_side(game, false);
    Contents enemy_kinds = (contents & contents_of_side(game, true)) >> (game->piece_count - 1);
    Words own = plane(lowering, PLANE_OWN * lowering->width);
    Words enemy = plane(lowering, PLANE_ENEMY * lowering->width);
    if (own_kinds == enemy_kinds)
        return of_kinds(lowering, words_combine(lowering, OP_BIT_OR, own, enemy), own_kinds, true);
    return words_combine(lowering, OP_BIT_OR, of_kinds(lowering, own, own_kinds, false),
                         of_kinds(lowering, enemy, enemy_kinds, false));
}

static Words lower_constant_set(Lowering *lowering, const Expr *set)
{
    Sort sort = set->type == TYPE_SET      ? SORT_SQUARE
                : set->type == TYPE_PIECES ? SORT_PIECE
                                           : SORT_DIRECTION;
    Bits seen = geometry_seen(lowering->graph, sort, set->bits);
    return words_select(lowering, words_is_second_side(lowering), words_constant(lowering, &seen),
                        words_constant(lowering, set->bits));
}

static Words lower_set_variable(Lowering *lowering, Expr *variable)
{
    Graph *graph = lowering->graph;
    Words *words = map_get(lowering->set_variables, variable);
    if (!words) {
        words = ARENA_NEW(graph->arena, Words);
        if (lowering->packs)
            *words = words_unpack(lowering, expr_variable(graph, TYPE_TUPLE, variable->name));
        for (int i = 0; !lowering->packs && i < lowering->width; i++)
            words->word[i] = expr_variable(graph, TYPE_WORD, variable->name);
        map_put(graph, lowering->set_variables, variable, words);
    }
    return *words;
}

/* Complemented factors are subtracted from the others, which saves masking them to the board. */
static Words lower_intersection(Lowering *lowering, ExprList factors)
{
    Graph *graph = lowering->graph;
    Words kept = whole_board(lowering);
    bool first = true;
    for (int negative = 0; negative < 2; negative++)
        for (int i = 0; i < factors.count; i++) {
            Expr *factor = factors.items[i];
            if (negative != (factor->op == OP_NOT || (factor->op == OP_CELLS && (factor->may & 1))))
                continue;
            Words words = lower_set(lowering, negative ? expr_not(graph, factor) : factor);
            kept = negative ? words_minus(lowering, kept, words)
                   : first  ? words
                            : words_combine(lowering, OP_BIT_AND, kept, words);
            first = false;
        }
    return kept;
}

/* On a wide board a ray is costly, and few pieces stand in line with its source. So an intersection
 * of the two is computed only if one does. */
static Words lower_and(Lowering *lowering, Expr *set)
{
    Graph *graph = lowering->graph;
    ExprList factors = expr_parts(graph, OP_AND, set);
    Words words = lower_intersection(lowering, factors);
    if (lowering->is_simd || lowering->width == 1 || lowering->packs ||
        __builtin_popcountll(set->may) > FEW_KINDS)
        return words;
    for (int i = 0; i < factors.count; i++) {
        Expr *line = (set->may & 1) ? NULL : reach_unblocked(graph, factors.items[i]);
        if (!line)
            continue;
        Words aligned = words_combine(lowering, OP_BIT_AND, lower_set(lowering, line),
                                      lower_set(lowering, expr_cells(graph, set->may)));
        Words none = words_constant(lowering, &(Bits){0});
        return words_unpack(lowering,
                            expr_if(graph, words_some(lowering, aligned),
                                    words_pack(lowering, words), words_pack(lowering, none)));
    }
    return words;
}

static Words lower_set_if(Lowering *lowering, const Expr *set)
{
    Expr *condition = lower_value(lowering, set->operands[0]);
    Words then = lower_set(lowering, set->operands[1]);
    Words otherwise = lower_set(lowering, set->operands[2]);
    if (lowering->is_simd || set->operands[1]->cost + set->operands[2]->cost < MIN_COST_FOR_BRANCH)
        return words_select(lowering, condition, then, otherwise);
    return words_unpack(lowering, expr_if(lowering->graph, condition, words_pack(lowering, then),
                                          words_pack(lowering, otherwise)));
}

Expr *lower_operand(Lowering *lowering, Expr *operand)
{
    if (type_is_choice(operand->type))
        return lower_constant_set(lowering, operand).word[0];
    return operand->type == TYPE_SET ? words_pack(lowering, lower_set(lowering, operand))
                                     : lower_value(lowering, operand);
}

static Expr *lower_fold(Lowering *lowering, const Expr *fold)
{
    Expr *set = lower_operand(lowering, fold->operands[1]);
    Expr *body = lower_operand(lowering, fold->operands[2]);
    return expr_fold(lowering->graph, (Fold)fold->number, fold->operands[0], set, body);
}

static void push_words(Lowering *lowering, ExprList *list, Expr *value)
{
    if (value->type != TYPE_SET) {
        list_push(lowering->graph, list, lower_value(lowering, value));
        return;
    }
    ExprList words = words_values(lowering, lower_set(lowering, value));
    for (int i = 0; i < words.count; i++)
        list_push(lowering->graph, list, words.items[i]);
}

static ExprList lower_list(Lowering *lowering, Expr *const *values, int count)
{
    ExprList list = {0};
    for (int i = 0; i < count; i++)
        push_words(lowering, &list, values[i]);
    return list;
}

static Expr *lower_let(Lowering *lowering, const Expr *let)
{
    ExprList values = lower_list(lowering, let->operands + 1, let->count - 1);
    return expr_let(lowering->graph, values, lower_operand(lowering, let->operands[0]));
}

static Words lower_named_set(Lowering *lowering, const Expr *named)
{
    Graph *graph = lowering->graph;
    Words words = lower_set(lowering, named->operands[0]);
    if (lowering->packs)
        return words_unpack(lowering, expr_named(graph, named->name, words_pack(lowering, words)));
    for (int i = 0; i < lowering->width; i++)
        words.word[i] = expr_named(graph, named->name, words.word[i]);
    return words;
}

static Words lower_set_uncached(Lowering *lowering, Expr *set)
{
    Words words = words_constant(lowering, &(Bits){0});
    switch (set->op) {
    case OP_CONSTANT:
        return lower_constant_set(lowering, set);
    case OP_VARIABLE:
        return lower_set_variable(lowering, set);
    case OP_CELLS:
        return lower_cells(lowering, (Contents)set->number);
    case OP_FIELD:
        return is_unread(lowering, field_at_word(lowering->graph->game, (int)set->number))
                   ? lower_set(lowering, lowering->graph->nowhere)
                   : plane(lowering, (int)set->number);
    case OP_SLOT_SET:
        return read_words(lowering, OP_SLOT_SET, set->operands[0], 0);
    case OP_NOT:
    case OP_AND:
        return lower_and(lowering, set);
    case OP_OR:
        for (int i = 0; i < set->count; i++)
            words =
                words_combine(lowering, OP_BIT_OR, words, lower_set(lowering, set->operands[i]));
        return words;
    case OP_IF:
        return lower_set_if(lowering, set);
    case OP_ONLY:
        return words_only(lowering, lower_value(lowering, set->operands[0]));
    case OP_LEAST:
        return words_least(lowering, lower_set(lowering, set->operands[0]));
    case OP_AS:
        return (Words){{set->operands[0]}};
    case OP_BEAM:
        return reach_beam(lowering, set);
    case OP_FOLD:
        return words_unpack(lowering, lower_fold(lowering, set));
    case OP_LET:
        return words_unpack(lowering, lower_let(lowering, set));
    case OP_NAMED:
        return lower_named_set(lowering, set);
    default:
        assert(expr_is_reach(set));
        return reach_lower(lowering, set);
    }
}

Words lower_set(Lowering *lowering, Expr *set)
{
    Words *words = map_get(&lowering->done, set);
    if (!words) {
        words = ARENA_NEW(lowering->graph->arena, Words);
        *words = lower_set_uncached(side_invariant_lowering(lowering, set), set);
        for (int i = 0; i < (lowering->packs ? 1 : lowering->width); i++)
            local_name_suggest(lowering->module,
                               lowering->packs ? words_pack(lowering, *words) : words->word[i],
                               set);
        map_put(lowering->graph, &lowering->done, set, words);
    }
    return *words;
}

static Expr *lower_constant(Lowering *lowering, Expr *constant)
{
    Graph *graph = lowering->graph;
    if (lowering->is_simd && constant->type != TYPE_SQUARE)
        return expr_word(graph, (Word)constant->number);
    if (constant->type == TYPE_BOOL)
        return constant;
    Expr *value = expr_number(graph, constant->number);
    if (constant->type != TYPE_SQUARE && constant->type != TYPE_DIRECTION)
        return value;
    Sort sort = constant->type == TYPE_SQUARE ? SORT_SQUARE : SORT_DIRECTION;
    Expr *seen = expr_number(graph, game_seen_by(graph->game, 1, sort, (int)constant->number));
    return expr_if(graph, words_is_second_side(lowering), seen, value);
}

/* Computes the kind of piece on a square, one bit of its number at a time. */
static Expr *lower_content(Lowering *lowering, const Expr *content)
{
    Graph *graph = lowering->graph;
    Expr *piece = expr_number(graph, 0);
    for (int bit = 1; bit < graph->game->piece_count; bit <<= 1) {
        Expr *set = graph->nowhere;
        for (int kind = 1; kind < graph->game->piece_count; kind++)
            if (kind & bit)
                set = expr_or(graph, set, content->operands[1 + kind]);
        Expr *has = lower_value(lowering, expr_has(graph, set, content->operands[0]));
        piece = expr_arithmetic(graph, OP_ADD, piece,
                                expr_arithmetic(graph, OP_MULTIPLY,
                                                expr_bitwise(graph, OP_TO_NUMBER, has, NULL),
                                                expr_number(graph, bit)));
    }
    return piece;
}

static Expr *lower_settled(Lowering *lowering, Expr *settled)
{
    Expr *state = lower_value(lowering, settled->operands[0]);
    Expr *may_clear = lower_value(lowering, settled->operands[1]);
    return may_clear == lowering->graph->no
               ? state
               : expr_rebuild(lowering->graph, settled, (Expr *[]){state, may_clear});
}

static Expr *lower_state(Lowering *lowering, const Expr *state)
{
    Graph *graph = lowering->graph;
    ExprList fields = {0};
    for (int i = 0; i < state->count; i++) {
        Expr *zero = state->operands[i]->type == TYPE_SET ? graph->nowhere : expr_word(graph, 0);
        list_push(graph, &fields, is_unread(lowering, i) ? zero : state->operands[i]);
    }
    ExprList words = lower_list(lowering, fields.items, fields.count);
    for (int i = 0; i < words.count; i++)
        if (words.items[i]->type != TYPE_WORD && words.items[i]->type != TYPE_TUPLE)
            words.items[i] = expr_bitwise(graph, OP_TO_WORD, words.items[i], NULL);
    return expr_node(graph, OP_STATE, TYPE_STATE, 0, words.count, words.items);
}

static Expr *lower_simd_logic(Lowering *lowering, const Expr *condition)
{
    Graph *graph = lowering->graph;
    Expr *zero = expr_word(graph, 0);
    Expr *truth = lower_value(lowering, condition->operands[0]);
    if (condition->op == OP_NOT)
        return words_select_one(lowering, truth, zero, expr_word(graph, ~(Word)0));
    if (condition->op == OP_IF)
        return words_select_one(lowering, truth, lower_value(lowering, condition->operands[1]),
                                lower_value(lowering, condition->operands[2]));
    for (int i = 1; i < condition->count; i++) {
        Expr *other = lower_value(lowering, condition->operands[i]);
        truth = condition->op == OP_AND ? words_select_one(lowering, truth, other, zero)
                                        : expr_bitwise(graph, OP_BIT_OR, truth, other);
    }
    return truth;
}

/* The sign of the difference, corrected for overflow. */
static Expr *lower_simd_less(Lowering *lowering, const Expr *less)
{
    Graph *graph = lowering->graph;
    Expr *a = lower_value(lowering, less->operands[0]);
    Expr *b = lower_value(lowering, less->operands[1]);
    Expr *difference = expr_arithmetic(graph, OP_SUBTRACT, a, b);
    Expr *overflow = expr_bitwise(graph, OP_BIT_AND, expr_bitwise(graph, OP_BIT_XOR, a, b),
                                  expr_bitwise(graph, OP_BIT_XOR, difference, a));
    return expr_bitwise(graph, OP_SHIFT_RIGHT,
                        expr_bitwise(graph, OP_BIT_XOR, difference, overflow),
                        expr_number(graph, WORD_BITS - 1));
}

/* The side to move, or a counter. */
static Expr *lower_number_field(Lowering *lowering, const Expr *field)
{
    Graph *graph = lowering->graph;
    int past_side = (int)field->number - game_side_word(graph->game);
    if (past_side > 0 && lowering->state)
        return lower_value(lowering->outer,
                           lowering->state->operands[game_plane_count(graph->game) + past_side]);
    Expr *word = past_side == 0
                     ? lowering->side
                     : EXPR_NODE(graph, OP_FIELD, TYPE_WORD, field->number, graph->state);
    return lowering->is_simd ? word : expr_bitwise(graph, OP_TO_NUMBER, word, NULL);
}

/* A guard on the state after a move. Only the bitboards that the guard reads are computed. */
static Expr *lower_after(Lowering *lowering, const Expr *after)
{
    Lowering inner = *lowering;
    inner.outer = lowering;
    inner.state = after->operands[0];
    inner.side =
        expr_bitwise(lowering->graph, OP_BIT_XOR, lowering->side, expr_word(lowering->graph, 1));
    inner.done = (ExprMap){0};
    return lower_value(&inner, after->operands[1]);
}

static Expr *lower_operands(Lowering *lowering, Expr *value)
{
    Graph *graph = lowering->graph;
    ExprList operands = {0};
    for (int i = 0; i < value->count; i++)
        list_push(graph, &operands, lower_operand(lowering, value->operands[i]));
    for (int i = 1; lowering->is_simd && value->op == OP_SERIES && i < operands.count; i++)
        operands.items[0] = expr_arithmetic(graph, OP_ADD, operands.items[0], operands.items[i]);
    if (lowering->is_simd && value->op == OP_SERIES)
        return operands.items[0];
    if (value->op == OP_AND || value->op == OP_OR) /* keep the planner's order */
        return expr_in_order(graph, value->op, operands);
    return expr_rebuild(graph, value, operands.items);
}

static Expr *lower_value_uncached(Lowering *lowering, Expr *value)
{
    Graph *graph = lowering->graph;
    Expr *first = value->count ? value->operands[0] : NULL;
    if (value->type == TYPE_WORD)
        return value;
    switch (value->op) {
    case OP_CONSTANT:
        return lower_constant(lowering, value);
    case OP_FIELD:
        return lower_number_field(lowering, value);
    case OP_VARIABLE:
        return value;
    case OP_STATE:
        return lower_state(lowering, value);
    case OP_SETTLED:
        return lower_settled(lowering, value);
    case OP_AFTER:
        return lower_after(lowering, value);
    case OP_AS:
        return lower_value(lowering, first);
    case OP_SOME:
        return words_some(lowering, lower_set(lowering, first));
    case OP_MANY:
        return words_many(lowering, lower_set(lowering, first));
    case OP_SIZE:
        return words_size(lowering, lower_set(lowering, first));
    case OP_MEMBER:
        return words_member(lowering, lower_set(lowering, first));
    case OP_HEADING:
        return reach_heading(lowering, value);
    case OP_CONTENT:
        return lower_content(lowering, value);
    case OP_EQUAL: {
        Expr *a = lower_value(lowering, first);
        Expr *b = lower_value(lowering, value->operands[1]);
        if (lowering->is_simd)
            return words_select_one(lowering, expr_bitwise(graph, OP_BIT_XOR, a, b),
                                    expr_word(graph, 0), expr_word(graph, ~(Word)0));
        bool known = a == b || (a->op == OP_CONSTANT && b->op == OP_CONSTANT);
        return known ? expr_equal(graph, a, b) : EXPR_NODE(graph, OP_EQUAL, TYPE_BOOL, 0, a, b);
    }
    case OP_LESS:
        return lowering->is_simd ? lower_simd_less(lowering, value)
                                 : lower_operands(lowering, value);
    case OP_FOLD:
        return lower_fold(lowering, value);
    case OP_LET:
        return lower_let(lowering, value);
    case OP_CALL:
        return expr_call(graph, value->function,
                         lower_list(lowering, value->operands, value->count));
    default:
        if (lowering->is_simd && (value->type == TYPE_BOOL || value->op == OP_IF) &&
            value->op != OP_NAMED && value->op != OP_STORE)
            return lower_simd_logic(lowering, value);
        return lower_operands(lowering, value);
    }
}

Expr *lower_value(Lowering *lowering, Expr *value)
{
    Expr *lowered = map_get(&lowering->done, value);
    if (!lowered) {
        lowered = lower_value_uncached(side_invariant_lowering(lowering, value), value);
        local_name_suggest(lowering->module, lowered, value);
        map_put(lowering->graph, &lowering->done, value, lowered);
    }
    return lowered;
}

static Expr *lower_for_side(Lowering lowering, Expr *side, Expr *body)
{
    lowering.side = side;
    return lower_value(&lowering, body);
}

static void lower_function(Lowering lowering, Function *function)
{
    Graph *graph = lowering.graph;
    bool is_inline = lowering.module->style == STYLE_INLINE;
    lowering.adds_tables = function_adds_tables(lowering.module, function);
    graph->state = function->parameters.items[0];
    lowering.is_simd = function->is_simd;
    lowering.packs = !is_inline && !function->is_simd && lowering.width > 1;
    lowering.side =
        EXPR_NODE(graph, OP_FIELD, TYPE_WORD, game_side_word(graph->game), graph->state);
    if (function->only_side)
        lowering.side = expr_word(graph, (Word)function->only_side - 1);
    if (fields_are_all_kept(lowering.module, function))
        lowering.unread = NULL;

    if (is_inline && function->per_side && graph->game->view != TRANSFORM_SAME) {
        Expr *first = lower_for_side(lowering, expr_word(graph, 0), function->body);
        Expr *second = lower_for_side(lowering, expr_word(graph, 1), function->body);
        function->body = expr_if(graph, words_is_second_side(&lowering), second, first);
    } else {
        function->body = lower_value(&lowering, function->body);
    }
    function->parameters =
        lower_list(&lowering, function->parameters.items, function->parameters.count);
}

void lower_module(Module *module)
{
    Graph *graph = &module->graph;
    ExprMap set_variables = {0};
    ExprMap tables = {0};
    Lowering lowering = {.module = module,
                         .graph = graph,
                         .width = graph->game->set_words,
                         .unread = fields_find_unread(module),
                         .set_variables = &set_variables,
                         .tables = &tables,
                         .canonical_forms = ARENA_ARRAY(graph->arena, ExprMap, 2)};
    graph->unique = graph->scarce = 0; /* some functions accept invalid states */
    if (module->style != STYLE_INLINE)
        lowering.sliding = reach_find_sliding(&lowering);
    for (int i = 0, planned = module->function_count; i < planned; i++) /* helpers are appended */
        lower_function(lowering, module->functions[i]);
    module_prune(module);
}
