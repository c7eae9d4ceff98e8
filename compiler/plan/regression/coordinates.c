#include "compiler/plan/regression/coordinates.h"

#include "compiler/front/measure.h"

static Expr *with_constant(Graph *graph, Op op, Expr *value, int constant)
{
    return expr_arithmetic(graph, op, value, expr_number(graph, constant));
}

/* The file or rank, counted from 1, as the side with this view sees it. */
static Expr *coordinate_in_view(Graph *graph, Transform view, NumberKind axis, Expr *square)
{
    const Game *game = graph->game;
    Expr *rank = with_constant(graph, OP_DIVIDE, square, game->files);
    Expr *file = expr_arithmetic(graph, OP_SUBTRACT, square,
                                 with_constant(graph, OP_MULTIPLY, rank, game->files));
    int files = axis == NUMBER_FILE, ranks = axis == NUMBER_RANK;
    game_transform_step(view, &files, &ranks);
    Expr *line = files ? file : rank;
    if (files + ranks > 0)
        return with_constant(graph, OP_ADD, line, 1);
    return expr_arithmetic(graph, OP_SUBTRACT,
                           expr_number(graph, files ? game->files : game->ranks), line);
}

Expr *coordinates_of(Environment environment, NumberKind axis, Expr *square)
{
    Graph *graph = environment.planner->graph;
    Expr *number = EXPR_NODE(graph, OP_AS, TYPE_NUMBER, 0, square);
    Expr *is_first = expr_equal(graph, board_side(environment.planner, environment.board),
                                expr_number(graph, 0));
    return expr_if(graph, is_first, coordinate_in_view(graph, TRANSFORM_SAME, axis, number),
                   coordinate_in_view(graph, graph->game->view, axis, number));
}

static Expr *look_up_steps(Planner *planner, const uint8_t *steps, Expr *files, Expr *ranks)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    void **table = planner_memo(planner, "steps", steps, 0);
    if (!*table) {
        int count = measure_offset_count(game);
        Word *entries = ARENA_ARRAY(graph->arena, Word, count);
        for (int i = 0; i < count; i++)
            entries[i] = steps[i];
        *table = (void *)module_table(
            planner->module, (Table){"distances", true, count, entries,
                                     .comment = "Steps needed, by the offset in ranks and files."});
    }
    Expr *row = with_constant(graph, OP_MULTIPLY, ranks, 2 * game->files - 1);
    Expr *index = with_constant(graph, OP_ADD, expr_arithmetic(graph, OP_ADD, row, files),
                                measure_offset_index(game, 0, 0));
    return expr_table_entry(graph, TYPE_NUMBER, *table, index);
}

Expr *coordinates_combine(Planner *planner, const Number *number, Expr *left, Expr *right)
{
    Graph *graph = planner->graph;
    switch (number->kind) {
    case NUMBER_ADD:
        return expr_arithmetic(graph, OP_ADD, left, right);
    case NUMBER_SUBTRACT:
        return expr_arithmetic(graph, OP_SUBTRACT, left, right);
    case NUMBER_MIN:
        return expr_if(graph, expr_less(graph, left, right), left, right);
    case NUMBER_MAX:
        return expr_if(graph, expr_less(graph, left, right), right, left);
    case NUMBER_ABS:
        return expr_if(graph, expr_less(graph, left, expr_number(graph, 0)),
                       expr_arithmetic(graph, OP_SUBTRACT, expr_number(graph, 0), left), left);
    default:
        return look_up_steps(planner, number->steps, left, right);
    }
}
