#include "compiler/play/step_pattern.h"

#include "compiler/ir/geometry.h"

#include <stdlib.h>

/* The squares from which the offset leads into `targets`. */
static Bits shifted_back(const Game *game, const Bits *targets, Vector offset)
{
    Bits sources = {0};
    BITS_EACH (square, &game->squares) {
        int file = square % game->files + offset.files, rank = square / game->files + offset.ranks;
        if (file >= 0 && file < game->files && rank >= 0 && rank < game->ranks &&
            bits_has(targets, rank * game->files + file))
            bits_add(&sources, square);
    }
    return sources;
}

static void restrict_to(const Game *game, Bits *squares, const Bits *targets, Vector offset)
{
    Bits sources = shifted_back(game, targets, offset);
    *squares = bits_common(squares, &sources);
}

static Vector along(Vector start, Vector direction, int steps)
{
    return (Vector){start.files + steps * direction.files, start.ranks + steps * direction.ranks};
}

static bool same_vector(Vector a, Vector b)
{
    return a.files == b.files && a.ranks == b.ranks;
}

static void add_cell(Graph *graph, StepPattern *pattern, Expr *set, Vector offset)
{
    for (int i = 0; i < pattern->count; i++)
        if (pattern->cells[i].set == set && same_vector(pattern->cells[i].offset, offset))
            return;
    ARENA_PUSH(graph->arena, pattern->cells, pattern->count, ((PatternCell){offset, .set = set}));
}

static void flatten(Graph *graph, StepPattern *pattern, Expr *set, Vector offset)
{
    const Game *game = graph->game;
    const Bits *directions = set->op == OP_STEP ? set->operands[1]->bits : NULL;
    graph_spend(graph, 1);
    restrict_to(game, &pattern->squares, set->op == OP_CONSTANT ? set->bits : &game->squares,
                offset);
    if (set->op == OP_AND || set->op == OP_NAMED)
        for (int i = 0; i < set->count; i++)
            flatten(graph, pattern, set->operands[i], offset);
    else if (directions && bits_count(directions) == 1)
        flatten(graph, pattern, set->operands[0],
                along(offset, graph->vectors[bits_next(directions, 0)], set->number ? 1 : -1));
    else if (set->op != OP_CONSTANT)
        add_cell(graph, pattern, set, offset);
}

/* The squares from which every cell is on the board; with a direction, so are those between. */
static Bits implied_squares(const Graph *graph, const StepPattern *pattern)
{
    const Game *game = graph->game;
    Bits squares = game->squares;
    for (int i = 0; i < pattern->count; i++)
        restrict_to(game, &squares, &game->squares, pattern->cells[i].offset);
    for (int steps = pattern->first; pattern->direction >= 0 && steps <= pattern->last; steps++)
        restrict_to(game, &squares, &game->squares,
                    along((Vector){0}, graph->vectors[pattern->direction], steps));
    return squares;
}

/* Sets the direction and the steps. False if a cell is off that line, or a hole in the board lies
 * between two. */
static bool align(const Graph *graph, StepPattern *pattern, int direction)
{
    Vector unit = graph->vectors[direction];
    pattern->direction = direction;
    pattern->first = pattern->last = 0;
    for (PatternCell *cell = pattern->cells; cell < pattern->cells + pattern->count; cell++) {
        cell->steps =
            unit.files ? cell->offset.files / unit.files : cell->offset.ranks / unit.ranks;
        if (!same_vector(cell->offset, along((Vector){0}, unit, cell->steps)))
            return false;
        pattern->first = cell->steps < pattern->first ? cell->steps : pattern->first;
        pattern->last = cell->steps > pattern->last ? cell->steps : pattern->last;
    }
    Bits implied = implied_squares(graph, pattern);
    return pattern->first < pattern->last && bits_within(&pattern->squares, &implied);
}

static int compare_cells(const void *first, const void *second)
{
    const PatternCell *a = first, *b = second;
    return a->steps != b->steps ? a->steps - b->steps : a->set->id - b->set->id;
}

StepPattern step_pattern_of(Graph *graph, Expr *set)
{
    StepPattern pattern = {.squares = graph->game->squares};
    flatten(graph, &pattern, set, (Vector){0});
    bool aligned = false;
    for (int i = 0; pattern.count > 0 && !aligned && i < graph->game->direction_count; i++)
        aligned = align(graph, &pattern, i);
    if (aligned)
        qsort(pattern.cells, (size_t)pattern.count, sizeof *pattern.cells, compare_cells);
    else
        pattern.direction = -1;
    Bits implied = implied_squares(graph, &pattern);
    pattern.restricted = !bits_within(&implied, &pattern.squares);
    return pattern;
}

bool step_pattern_is_parallel(const StepPattern *a, const StepPattern *b)
{
    bool same = a->direction >= 0 && b->direction >= 0 && !a->restricted && !b->restricted &&
                a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = compare_cells(&a->cells[i], &b->cells[i]) == 0;
    return same;
}
