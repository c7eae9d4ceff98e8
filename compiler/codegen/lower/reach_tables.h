/* What reach.c and reach_lines.c share for building and indexing tables. */
#ifndef WYL_CODEGEN_LOWER_REACH_TABLES_H
#define WYL_CODEGEN_LOWER_REACH_TABLES_H

#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/geometry.h"

#include <stdlib.h>

enum { SHORT_LINE = 8 };

static inline Table direction_table(Lowering *lowering, const Bits *directions, const char *suffix,
                                    const char *comment)
{
    return (Table){directions_name(lowering->module, directions, suffix), .comment = comment};
}

static inline int square_count(const Graph *graph)
{
    return graph->game->files * graph->game->ranks;
}

static inline Expr *add(Graph *graph, Expr *a, Expr *b)
{
    return expr_arithmetic(graph, OP_ADD, a, b);
}

static inline Expr *times(Graph *graph, Expr *a, int factor)
{
    if (factor > 1 && (factor & (factor - 1)) == 0)
        return expr_bitwise(graph, OP_SHIFT_LEFT, a,
                            expr_number(graph, __builtin_ctz((unsigned)factor)));
    return expr_arithmetic(graph, OP_MULTIPLY, a, expr_number(graph, factor));
}

static inline int bits_of(const Graph *graph, Vector vector)
{
    return vector.ranks * graph->game->files + vector.files;
}

static inline int most_steps(const Graph *graph, Vector step)
{
    int across = step.files ? (graph->game->files - 1) / abs(step.files) : BOARD_SIDE_MAX;
    int along = step.ranks ? (graph->game->ranks - 1) / abs(step.ranks) : BOARD_SIDE_MAX;
    return across < along ? across : along;
}

#endif
