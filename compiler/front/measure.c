#include "compiler/front/measure.h"

#include "compiler/front/bounds.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const Number *keep(Arena *arena, Number number)
{
    return arena_copy(arena, &number, sizeof number);
}

const Number *measure_constant(Arena *arena, int value)
{
    return keep(arena, (Number){NUMBER_CONSTANT, .value = value});
}

const Number *measure_join(Arena *arena, NumberKind kind, const Number *left, const Number *right)
{
    return keep(arena, (Number){kind, .left = left, .right = right});
}

const Number *measure_coordinate(Arena *arena, NumberKind axis, Term square)
{
    return keep(arena,
                (Number){axis, .count = 1, .arguments = arena_copy(arena, &square, sizeof square)});
}

const Number *measure_offset(Arena *arena, NumberKind axis, Term a, Term b)
{
    return measure_join(arena, NUMBER_SUBTRACT, measure_coordinate(arena, axis, b),
                        measure_coordinate(arena, axis, a));
}

const Number *measure_apart(Arena *arena, NumberKind axis, Term a, Term b)
{
    return measure_join(arena, NUMBER_ABS, measure_offset(arena, axis, b, a), NULL);
}

/* A breadth-first search on a grid so wide that no shortest path needs to leave it. */
enum { REACH = 3 * BOARD_SIDE_MAX, SPAN = 2 * REACH + 1 };
typedef uint8_t DistanceGrid[SPAN][SPAN];

static void spread(const Game *game, const Bits *directions, DistanceGrid steps, int x, int y)
{
    BITS_EACH (direction, directions) {
        int file = x + game->directions[direction].files,
            rank = y + game->directions[direction].ranks;
        if (file >= 0 && file < SPAN && rank >= 0 && rank < SPAN && steps[rank][file] > steps[y][x])
            steps[rank][file] = (uint8_t)(steps[y][x] + 1);
    }
}

static const uint8_t *count_steps(Arena *arena, const Game *game, const Bits *directions)
{
    DistanceGrid steps;
    int most = game->files + game->ranks;
    memset(steps, most, sizeof steps);
    steps[REACH][REACH] = 0;
    for (int taken = 0; taken < most; taken++)
        for (int i = 0; i < SPAN * SPAN; i++)
            if (steps[i / SPAN][i % SPAN] == taken)
                spread(game, directions, steps, i % SPAN, i / SPAN);

    uint8_t *table = ARENA_ARRAY(arena, uint8_t, measure_offset_count(game));
    for (int ranks = 1 - game->ranks; ranks < game->ranks; ranks++)
        for (int files = 1 - game->files; files < game->files; files++)
            table[measure_offset_index(game, files, ranks)] = steps[REACH + ranks][REACH + files];
    return table;
}

const Number *measure_distance(Arena *arena, const Game *game, Term a, Term b,
                               const Bits *directions)
{
    if (!directions)
        return measure_join(arena, NUMBER_MAX, measure_apart(arena, NUMBER_FILE, a, b),
                            measure_apart(arena, NUMBER_RANK, a, b));
    return keep(arena, (Number){NUMBER_STEPS, .left = measure_offset(arena, NUMBER_FILE, a, b),
                                .right = measure_offset(arena, NUMBER_RANK, a, b),
                                .steps = count_steps(arena, game, directions)});
}

int64_t measure_combine(const Game *game, const Number *number, int64_t left, int64_t right)
{
    switch (number->kind) {
    case NUMBER_ADD:
        return left + right;
    case NUMBER_SUBTRACT:
        return left - right;
    case NUMBER_ABS:
        return llabs(left);
    case NUMBER_MIN:
        return left < right ? left : right;
    case NUMBER_MAX:
        return left < right ? right : left;
    default:
        assert(number->kind == NUMBER_STEPS);
        return number->steps[measure_offset_index(game, (int)left, (int)right)];
    }
}

bool measure_is_measure(const Number *number)
{
    if (!number)
        return true;
    if (number->kind == NUMBER_COUNTER || number->kind == NUMBER_COUNT ||
        number->kind == NUMBER_SUM || number->kind == NUMBER_WORTH)
        return false;
    if (number->kind == NUMBER_CALL)
        return measure_is_measure(number->query->number);
    return measure_is_measure(number->left) && measure_is_measure(number->right);
}

int measure_value(const Game *game, const Number *measure, const int *squares)
{
    if (!measure || measure->kind == NUMBER_CONSTANT)
        return measure ? measure->value : 0;
    if (measure->left)
        return (int)measure_combine(game, measure, measure_value(game, measure->left, squares),
                                    measure_value(game, measure->right, squares));
    int given[VARIABLE_MAX];
    given[0] = 0;
    for (int i = 0; i < measure->count; i++) {
        Term term = measure->arguments[i];
        given[i] = term.variable ? squares[term.variable->index] : term.value;
    }
    if (measure->kind == NUMBER_CALL)
        return measure_value(game, measure->query->number, given);
    return 1 + (measure->kind == NUMBER_FILE ? given[0] % game->files : given[0] / game->files);
}
