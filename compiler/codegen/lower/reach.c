/* Lowers steps, rays and floods. From one square they are table look-ups. From a set of squares
 * they are shifts, and a ray is a Kogge-Stone fill. All tables are constants in the generated code.
 */
#include "compiler/codegen/lower/reach_tables.h"

static bool calls_helpers(const Lowering *lowering)
{
    return lowering->module->style != STYLE_INLINE && (lowering->packs || lowering->width == 1);
}

Expr *reach_look_up(Lowering *lowering, Table table, Expr *index)
{
    Type type = table.of_bytes ? TYPE_NUMBER : TYPE_WORD;
    if (index->op == OP_CONSTANT)
        return expr_constant(lowering->graph, type, (int64_t)table.entries[index->number]);
    return expr_table_entry(lowering->graph, type, module_table(lowering->module, table), index);
}

/* For each set of directions in `rows` and each square, the squares reached on an empty board. */
static Table reach_table(Lowering *lowering, Table like, const Bits *rows, int row_count, bool far)
{
    Graph *graph = lowering->graph;
    Expr *key = NULL;
    for (int i = 0; i < row_count; i++) {
        Expr *row = expr_constant_set(graph, TYPE_DIRECTIONS, &rows[i]);
        key = EXPR_NODE(graph, OP_TUPLE, TYPE_TUPLE, far, row, key ? key : row);
    }
    Table *table = map_get(lowering->tables, key);
    if (table)
        return *table;

    int count = row_count * square_count(graph) * lowering->width;
    Word *entries = ARENA_ARRAY(graph->arena, Word, count);
    for (int row = 0; row < row_count; row++)
        BITS_EACH (square, &graph->game->squares) {
            Bits reached = geometry_reach(graph, square, &rows[row], far);
            for (int i = 0; i < lowering->width; i++)
                entries[(row * square_count(graph) + square) * lowering->width + i] =
                    reached.word[i];
        }
    like.count = count;
    like.entries = entries;
    table = arena_copy(graph->arena, &like, sizeof like);
    map_put(graph, lowering->tables, key, table);
    return *table;
}

Words reach_look_up_set(Lowering *lowering, Table table, Expr *index)
{
    Graph *graph = lowering->graph;
    Expr *first = times(graph, index, lowering->width);
    if (lowering->packs && first->op != OP_CONSTANT)
        return words_unpack(
            lowering,
            expr_table_entry(graph, TYPE_TUPLE, module_table(lowering->module, table), first));
    Words set = {0};
    for (int i = 0; i < lowering->width; i++)
        set.word[i] = reach_look_up(lowering, table, add(graph, first, expr_number(graph, i)));
    return set;
}

static Words look_up_row(Lowering *lowering, Table table, Expr *row, Expr *square)
{
    Graph *graph = lowering->graph;
    return reach_look_up_set(lowering, table,
                             add(graph, times(graph, row, square_count(graph)), square));
}

int reach_shift(const Graph *graph, int direction)
{
    return bits_of(graph, graph->vectors[direction]);
}

/* The mask that stops a step from wrapping around the board's edge. It also excludes holes in the
 * board, unless `holes_too`. */
static Words arrivals(Lowering *lowering, Vector step, bool holes_too)
{
    const Game *game = lowering->graph->game;
    Bits squares = {0};
    for (int square = 0; square < square_count(lowering->graph); square++) {
        int file = square % game->files - step.files;
        if (file >= 0 && file < game->files && (holes_too || bits_has(&game->squares, square)))
            bits_add(&squares, square);
    }
    return words_constant(lowering, &squares);
}

Words reach_arrivals(Lowering *lowering, int direction)
{
    return arrivals(lowering, lowering->graph->vectors[direction], false);
}

static Words step_once(Lowering *lowering, Words set, Vector step, bool holes_too)
{
    Words shifted = words_shift(lowering, set, bits_of(lowering->graph, step));
    return words_combine(lowering, OP_BIT_AND, shifted, arrivals(lowering, step, holes_too));
}

/* The file offsets of the directions that move by `ranks`, as bits biased by BOARD_SIDE_MAX. */
static Word sideways(const Graph *graph, const Bits *directions, int ranks)
{
    Word files = 0;
    BITS_EACH (direction, directions) {
        Vector step = graph->vectors[direction];
        if (step.ranks == ranks && abs(step.files) < graph->game->files)
            files |= (Word)1 << (step.files + BOARD_SIDE_MAX);
    }
    return files;
}

/* Directions that mirror each other vertically share their horizontal shifts. */
static Words step_all(Lowering *lowering, Words set, const Bits *directions)
{
    Graph *graph = lowering->graph;
    Words none = words_constant(lowering, &(Bits){0});
    Words reached = none;
    for (int ranks = 1 - graph->game->ranks; ranks < graph->game->ranks; ranks++) {
        Word files = sideways(graph, directions, ranks);
        bool shared =
            ranks != 0 && (files & (files - 1)) && files == sideways(graph, directions, -ranks);
        Words row = none;
        for (; files; files &= files - 1) {
            Vector step = {__builtin_ctzll(files) - BOARD_SIDE_MAX, shared ? 0 : ranks};
            row = words_combine(lowering, OP_BIT_OR, row, step_once(lowering, set, step, shared));
        }
        if (shared)
            row = step_once(lowering, words_suggest_name(lowering, row, "sideways"),
                            (Vector){0, ranks}, false);
        reached = words_suggest_name(lowering, words_combine(lowering, OP_BIT_OR, reached, row),
                                     "reached");
    }
    return reached;
}

/* A ray toward the next higher bit is the carry chain of an addition. */
static Words fill_by_carry(Lowering *lowering, Words set, Vector step, Words through)
{
    Graph *graph = lowering->graph;
    Words first = step_once(lowering, set, step, false);
    Words onward = words_shift(lowering, arrivals(lowering, step, false), -1);
    Words open = words_combine(lowering, OP_BIT_AND, through, onward);
    Words starts = words_combine(lowering, OP_BIT_AND, first, open);
    Words sum = {{expr_arithmetic(graph, OP_ADD, open.word[0], starts.word[0])}};
    return words_combine(lowering, OP_BIT_OR, first,
                         words_combine(lowering, OP_BIT_XOR, sum, open));
}

/* The parameters are the sources, the open squares, the shift of a step, and its arrivals. */
static Expr *fill_body(Lowering *lowering, const Helper *helper, ExprList parameters)
{
    Graph *graph = lowering->graph;
    Op op = *(const Op *)helper->context;
    Expr *set = parameters.items[0], *shift = parameters.items[2], *mask = parameters.items[3];
    Expr *open = expr_bitwise(graph, OP_BIT_AND, parameters.items[1], mask);
    for (int length = 1; length < SHORT_LINE; length *= 2) {
        Expr *bits = expr_arithmetic(graph, OP_MULTIPLY, shift, expr_number(graph, length));
        Expr *further = expr_bitwise(graph, OP_BIT_AND, expr_suggest_name(open, "open"),
                                     expr_bitwise(graph, op, set, bits));
        set = expr_suggest_name(expr_bitwise(graph, OP_BIT_OR, set, further), "filled");
        open = expr_bitwise(graph, OP_BIT_AND, open, expr_bitwise(graph, op, open, bits));
    }
    return expr_bitwise(graph, OP_BIT_AND, expr_bitwise(graph, op, set, shift), mask);
}

/* On a board of one word, a header has one fill for each sign of the shift. */
static Words call_fill(Lowering *lowering, Words set, Words through, int shift, Words mask)
{
    Op op = shift > 0 ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT;
    Helper helper = {shift > 0 ? "fill_up" : "fill_down",
                     "A Kogge-Stone fill in one direction.",
                     {"from", "open", "shift", "arrivals"},
                     fill_body,
                     .suits_any_board = true,
                     .context = &op};
    return helper_call_set(lowering, helper,
                           EXPR_LIST(set.word[0], through.word[0],
                                     expr_number(lowering->graph, abs(shift)), mask.word[0]));
}

static Words fill(Lowering *lowering, Words set, Vector step, Words through)
{
    if (lowering->width == 1 && step.files == 1 && step.ranks == 0)
        return fill_by_carry(lowering, set, step, through);
    int longest = most_steps(lowering->graph, step), shift = bits_of(lowering->graph, step);
    if (lowering->module->style != STYLE_INLINE && lowering->width == 1 &&
        longest > SHORT_LINE / 2 && longest <= SHORT_LINE &&
        abs(shift) * SHORT_LINE / 2 < WORD_BITS)
        return call_fill(lowering, set, through, shift, arrivals(lowering, step, false));
    Words open = words_combine(lowering, OP_BIT_AND, through, arrivals(lowering, step, false));
    for (int length = 1; length < longest; length *= 2) {
        int bits = length * shift;
        Words further = words_combine(lowering, OP_BIT_AND, open, words_shift(lowering, set, bits));
        set = words_suggest_name(lowering, words_combine(lowering, OP_BIT_OR, set, further),
                                 "filled");
        words_suggest_name(lowering, open, "open");
        open = words_combine(lowering, OP_BIT_AND, open, words_shift(lowering, open, bits));
    }
    return step_once(lowering, set, step, false);
}

static Words flood(Lowering *lowering, Words sources, const Bits *directions, Words through)
{
    Graph *graph = lowering->graph;
    Expr *start = words_pack(lowering, words_combine(lowering, OP_BIT_AND, sources, through));
    Expr *variable = expr_variable(graph, start->type, "reached");
    Words reached = words_unpack(lowering, variable);
    Words more =
        words_combine(lowering, OP_BIT_AND, step_all(lowering, reached, directions), through);
    Expr *grown = words_pack(lowering, words_combine(lowering, OP_BIT_OR, reached, more));
    return words_unpack(lowering,
                        EXPR_NODE(graph, OP_FIXPOINT, start->type, 0, variable, start, grown));
}

static bool starts_at_square(const Lowering *lowering, const Expr *reach)
{
    return !lowering->is_simd && (reach->operands[0]->single || reach->operands[0]->scarce) &&
           (!calls_helpers(lowering) || reach_helper_takes_square(lowering, reach));
}

static Expr *start_of(Lowering *lowering, const Expr *reach)
{
    return lower_value(lowering, expr_member(lowering->graph, reach->operands[0]));
}

Words reach_by_shifts(Lowering *lowering, Op op, Words sources, const Bits *directions,
                      Words through)
{
    Graph *graph = lowering->graph;
    if (op == OP_STEP)
        return step_all(lowering, sources, directions);
    if (op == OP_FLOOD)
        return flood(lowering, sources, directions, through);
    Words reached = words_constant(lowering, &(Bits){0});
    BITS_EACH (direction, directions)
        if (most_steps(graph, graph->vectors[direction]) > 0) {
            Words ray = fill(lowering, sources, graph->vectors[direction], through);
            reached = words_combine(lowering, OP_BIT_OR, reached,
                                    words_suggest_name(lowering, ray, "ray"));
            words_suggest_name(lowering, reached, "reached");
        }
    return reached;
}

static Words reach_one_side(Lowering *lowering, Expr *reach, const Bits *directions)
{
    if (reach->op == OP_RAY && starts_at_square(lowering, reach)) {
        Expr *square = start_of(lowering, reach);
        return reach_by_lines(lowering, square, directions,
                              lower_set(lowering, expr_not(lowering->graph, reach->operands[2])));
    }
    Words sources = lower_set(lowering, reach->operands[0]);
    return reach_by_shifts(lowering, reach->op, sources, directions,
                           reach->op == OP_STEP ? sources
                                                : lower_set(lowering, reach->operands[2]));
}

/* Orients the directions for each side. Returns 1 if the two sets are equal, and otherwise 2. */
static int directions_by_side(Lowering *lowering, const Expr *directions, Bits *by_side)
{
    by_side[0] = *directions->bits;
    by_side[1] = geometry_seen(lowering->graph, SORT_DIRECTION, directions->bits);
    if (lowering->side->op == OP_CONSTANT)
        by_side[0] = by_side[1] = by_side[lowering->side->number];
    return bits_within(&by_side[0], &by_side[1]) ? 1 : 2;
}

static Words look_up_reach(Lowering *lowering, const Expr *reach, const Bits *by_side, int sides)
{
    Graph *graph = lowering->graph;
    bool far = reach->op == OP_RAY;
    if (far && bits_count(by_side) == 1 && bits_within(by_side, &lowering->sliding))
        return reach_look_up_beam(lowering, &lowering->sliding,
                                  expr_if(graph, words_is_second_side(lowering),
                                          expr_number(graph, bits_next(&by_side[1], 0)),
                                          expr_number(graph, bits_next(by_side, 0))),
                                  start_of(lowering, reach));
    const char *comment =
        arena_format(graph->arena, "By %ssquare: %s.", sides == 2 ? "side and " : "",
                     far ? "the rays on an empty board" : "one step");
    Table like = direction_table(lowering, by_side, far ? "beams_from" : "from", comment);
    Expr *row = sides == 2 ? expr_bitwise(graph, OP_TO_NUMBER, lowering->side, NULL)
                           : expr_number(graph, 0);
    return look_up_row(lowering, reach_table(lowering, like, by_side, sides, far), row,
                       start_of(lowering, reach));
}

static Words reach_both_sides(Lowering *lowering, Expr *reach)
{
    Bits by_side[2];
    int sides = directions_by_side(lowering, reach->operands[1], by_side);
    bool unblocked = reach->op == OP_STEP ||
                     (reach->op == OP_RAY && reach->operands[2] == lowering->graph->everywhere);
    bool from_square = starts_at_square(lowering, reach);
    if (unblocked && from_square && !lowering->packs)
        return look_up_reach(lowering, reach, by_side, sides);
    if (calls_helpers(lowering))
        return reach_by_helper(lowering, reach, from_square ? start_of(lowering, reach) : NULL);
    Words reached = reach_one_side(lowering, reach, &by_side[0]);
    if (sides == 2)
        reached = words_select(lowering, words_is_second_side(lowering),
                               reach_one_side(lowering, reach, &by_side[1]), reached);
    return reached;
}

/* If this ray starts from the piece on which a ray from one square stops, and carries on in the
 * same way, as a cannon's does: that first ray. Otherwise NULL. */
static Expr *ray_before_hop(Graph *graph, const Expr *reach)
{
    Expr *sources = reach->operands[0];
    if (reach->op != OP_RAY || sources->op != OP_AND || bits_count(reach->operands[1]->bits) != 1)
        return NULL;
    Expr *through = reach->operands[2];
    for (int i = 0; i < sources->count; i++) {
        Expr *ray = sources->operands[i];
        if (ray->op == OP_RAY && ray->operands[0]->single &&
            ray->operands[1] == reach->operands[1] && ray->operands[2] == through &&
            expr_minus(graph, sources, through) == sources)
            return ray;
    }
    return NULL;
}

/* A side has few sliders of one kind, so a look-up for each costs less than fills. NULL otherwise.
 */
static Expr *ray_for_each_piece(const Lowering *lowering, const Expr *reach)
{
    Graph *graph = lowering->graph;
    Expr *sources = reach->operands[0];
    if (lowering->is_simd || !lowering->adds_tables || lowering->width > 1 || reach->op != OP_RAY ||
        sources->op != OP_CELLS || sources->single || sources->scarce || sources->may == 1 ||
        __builtin_popcountll(sources->may) > 1 || bits_count(reach->operands[1]->bits) < 4)
        return NULL;
    Expr *slider = expr_variable(graph, TYPE_SQUARE, "slider");
    return expr_fold(graph, FOLD_UNION, slider, sources,
                     expr_reach_from(graph, reach, expr_only(graph, slider)));
}

Words reach_lower(Lowering *lowering, Expr *reach)
{
    Graph *graph = lowering->graph;
    Expr *sources = reach->operands[0];
    Expr *each = ray_for_each_piece(lowering, reach);
    if (each)
        return lower_set(lowering, each);
    Expr *first = lowering->is_simd ? NULL : ray_before_hop(graph, reach);
    if (first && starts_at_square(lowering, first)) {
        Expr *whole = expr_reach(graph, OP_RAY, first->operands[0], first->operands[1],
                                 expr_or(graph, first->operands[2], sources));
        return words_minus(lowering, lower_set(lowering, whole), lower_set(lowering, first));
    }
    Words reached = reach_both_sides(lowering, reach);
    if (sources->single || !starts_at_square(lowering, reach))
        return reached;
    return words_select(lowering, words_some(lowering, lower_set(lowering, sources)), reached,
                        words_constant(lowering, &(Bits){0}));
}

Expr *reach_unblocked(Graph *graph, const Expr *set)
{
    if (set->op != OP_RAY || set->operands[2] == graph->everywhere)
        return NULL;
    Expr *sources = set->operands[0], *directions = set->operands[1];
    if (sources->single || sources->scarce)
        return expr_reach(graph, OP_RAY, sources, directions, graph->everywhere);
    ExprList factors = expr_parts(graph, OP_AND, sources);
    for (int i = 0; bits_count(directions->bits) == 1 && i < factors.count; i++)
        if (factors.items[i]->op == OP_RAY && factors.items[i]->operands[1] == directions)
            return reach_unblocked(graph, factors.items[i]);
    return NULL;
}

/* A square's index on a board twice as wide. As in 0x88, a difference then identifies a vector. */
static Expr *wide_index(Lowering *lowering, Expr *square)
{
    Graph *graph = lowering->graph;
    int files = graph->game->files;
    square = lower_value(lowering, square);
    if ((files & (files - 1)) == 0)
        return add(graph, square,
                   expr_bitwise(graph, OP_BIT_AND, square, expr_number(graph, -files)));
    return add(
        graph, square,
        times(graph, expr_arithmetic(graph, OP_DIVIDE, square, expr_number(graph, files)), files));
}

static bool uses_loop(const Lowering *lowering, const Expr *directions)
{
    return lowering->module->style == STYLE_LOOPS && reach_loop_covers(lowering, directions->bits);
}

Expr *reach_heading(Lowering *lowering, Expr *heading)
{
    Graph *graph = lowering->graph;
    if (uses_loop(lowering, heading->operands[2]))
        return reach_loop_heading(lowering, heading);
    int width = 2 * graph->game->files;
    int middle = (graph->game->ranks - 1) * width + graph->game->files - 1;
    Expr *from = expr_arithmetic(graph, OP_SUBTRACT, expr_number(graph, middle),
                                 wide_index(lowering, heading->operands[0]));
    Expr *index = add(graph, from, wide_index(lowering, heading->operands[1]));
    expr_suggest_name(from, "origin");
    expr_suggest_name(index, "offset");

    Bits by_side[2];
    int sides = directions_by_side(lowering, heading->operands[2], by_side);
    Expr *found[2];
    for (int side = 0; side < sides; side++) {
        Word *entries = ARENA_ARRAY(graph->arena, Word, 2 * middle + 1);
        BITS_EACH (direction, &by_side[side]) {
            Vector step = graph->vectors[direction];
            for (int i = 1; i <= most_steps(graph, step) && (i == 1 || heading->number); i++)
                entries[middle + i * (step.ranks * width + step.files)] = (Word)direction;
        }
        Table table = direction_table(
            lowering, &by_side[side], heading->number ? "ray_headings" : "headings",
            "By the offset between two squares, on a board twice as wide: the direction.");
        table.of_bytes = true;
        table.count = 2 * middle + 1;
        table.entries = entries;
        found[side] = reach_look_up(lowering, table, index);
    }
    return expr_if(graph, words_is_second_side(lowering), found[sides - 1], found[0]);
}

Words reach_look_up_beam(Lowering *lowering, const Bits *rows, Expr *direction, Expr *square)
{
    Bits *each = ARENA_ARRAY(lowering->graph->arena, Bits, lowering->graph->vector_count);
    int row_count = 0;
    BITS_EACH (row, rows) {
        each[row] = bits_only(row);
        row_count = row + 1;
    }
    Table like = direction_table(lowering, rows, "beams",
                                 "By direction and square: the ray on an empty board.");
    return look_up_row(lowering, reach_table(lowering, like, each, row_count, true), direction,
                       square);
}

Words reach_beam(Lowering *lowering, Expr *beam)
{
    Bits by_side[2];
    directions_by_side(lowering, beam->operands[2], by_side);
    Bits directions = bits_union(&by_side[0], &by_side[1]);
    Expr *direction = lower_value(lowering, beam->operands[1]);
    Expr *square = lower_value(lowering, beam->operands[0]);
    if (uses_loop(lowering, beam->operands[2]))
        return reach_loop_beam(lowering, square, direction);
    bool is_sliding = bits_within(&directions, &lowering->sliding);
    return reach_look_up_beam(lowering, is_sliding ? &lowering->sliding : &directions, direction,
                              square);
}
