#include "compiler/fit/numeric_terms.h"

#include "compiler/front/measure.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Game *game;
    Terms *terms;
    const Variable *const *parameters;
    Term a, b;
    const Number *apart[2]; /* files and ranks between a and b */
} Inventor;

static const NumberKind axes[] = {NUMBER_FILE, NUMBER_RANK};

static int area(const Game *game)
{
    return game->files * game->ranks;
}

uint8_t *terms_tabulate(Arena *arena, const Game *game, const Number *measure)
{
    uint8_t *values = ARENA_ARRAY(arena, uint8_t, area(game) * area(game));
    BITS_EACH (a, &game->squares)
        BITS_EACH (b, &game->squares) {
            int value = measure_value(game, measure, (int[]){a, b});
            values[a * area(game) + b] =
                value < 0 || value > UINT8_MAX ? UINT8_MAX : (uint8_t)value;
        }
    return values;
}

/* Is `other` of two squares what `measure` is of their images? `swapped` also exchanges the two. */
static bool matches(const Game *game, const uint8_t *measure, const uint8_t *other,
                    Transform transform, bool swapped)
{
    SquareMap map = space_map(game, transform);
    BITS_EACH (a, &game->squares)
        BITS_EACH (b, &game->squares)
            if (measure[map.of[a] * area(game) + map.of[b]] !=
                other[swapped ? b * area(game) + a : a * area(game) + b])
                return false;
    return true;
}

static Measure *find(const Terms *terms, const uint8_t *values, Transform transform)
{
    for (int i = 0; i < terms->count; i++)
        if (matches(terms->game, values, terms->measures[i]->values, transform, false))
            return terms->measures[i];
    return NULL;
}

/* Gives the earlier measure that has these values, if there is one. */
static Measure *invent(Inventor *inventor, const char *name, int squares, const Number *number)
{
    Terms *terms = inventor->terms;
    const uint8_t *values = terms_tabulate(inventor->arena, inventor->game, number);
    Measure *measure = find(terms, values, TRANSFORM_SAME);
    if (measure)
        return measure;
    measure = ARENA_NEW(inventor->arena, Measure);
    measure->query = (Query){name, .parameter_count = squares, .parameters = inventor->parameters,
                             .number = number};
    measure->index = terms->count;
    measure->values = values;
    ARENA_PUSH(inventor->arena, terms->measures, terms->count, measure);
    return measure;
}

static const Number *call(const Inventor *inventor, const Measure *measure)
{
    Term arguments[] = {inventor->a, inventor->b};
    Number number = {NUMBER_CALL, .count = measure->query.parameter_count, .query = &measure->query,
                     .arguments = arena_copy(inventor->arena, arguments, sizeof arguments)};
    return arena_copy(inventor->arena, &number, sizeof number);
}

#define JOIN(kind, left, right) measure_join(inventor->arena, NUMBER_##kind, left, right)
#define CONSTANT(value) measure_constant(inventor->arena, value)

static const Number *coordinate(const Inventor *inventor, int axis)
{
    return measure_coordinate(inventor->arena, axes[axis], inventor->a);
}

static int scope_of(const Game *game, int axis)
{
    return axis ? game->ranks : game->files;
}

static void invent_plain(Inventor *inventor)
{
    const Measure *to_edge[2];
    for (int axis = 0; axis < 2; axis++) {
        const Number *line = coordinate(inventor, axis);
        invent(inventor, axis ? "rank" : "file", 1, line)->built_in = true;
        to_edge[axis] =
            invent(inventor, axis ? "to_end" : "to_side", 1,
                   JOIN(MIN, JOIN(SUBTRACT, line, CONSTANT(1)),
                        JOIN(SUBTRACT, CONSTANT(scope_of(inventor->game, axis)), line)));
        const Number *apart = measure_apart(inventor->arena, axes[axis], inventor->a, inventor->b);
        inventor->apart[axis] =
            call(inventor, invent(inventor, axis ? "ranks_apart" : "files_apart", 2, apart));
    }
    inventor->terms->to_side = to_edge[0];
    inventor->terms->to_end = to_edge[1];
    const Number *files = inventor->apart[0], *ranks = inventor->apart[1];
    Measure *distance = invent(inventor, "distance", 2, JOIN(MAX, files, ranks));
    distance->built_in |= strcmp(distance->query.name, "distance") == 0;
    invent(inventor, "taxicab", 2, JOIN(ADD, files, ranks));
    invent(inventor, "off_line", 2, JOIN(MIN, files, ranks));
    invent(inventor, "off_diagonal", 2, JOIN(ABS, JOIN(SUBTRACT, files, ranks), NULL));
    invent(inventor, "to_edge", 1,
           JOIN(MIN, call(inventor, to_edge[0]), call(inventor, to_edge[1])));
    invent(inventor, "to_corner", 1,
           JOIN(MAX, call(inventor, to_edge[0]), call(inventor, to_edge[1])));
}

static void invent_steps(Inventor *inventor, const NamedSet *set)
{
    const Number *steps =
        measure_distance(inventor->arena, inventor->game, inventor->a, inventor->b, &set->members);
    Measure *measure =
        invent(inventor, arena_format(inventor->arena, "steps_%s", set->name), 2, steps);
    if (measure->query.number == steps)
        measure->directions = set->name;
}

/* How far a square lies outside the lines that a region takes up; NULL if that is all of them. */
static const Number *outside(Inventor *inventor, const Bits *region, int axis)
{
    int files = inventor->game->files, last = scope_of(inventor->game, axis), low = last, high = 1;
    BITS_EACH (square, region) {
        int line = 1 + (axis ? square / files : square % files);
        low = line < low ? line : low;
        high = line > high ? line : high;
    }
    const Number *below = JOIN(SUBTRACT, CONSTANT(low), coordinate(inventor, axis));
    const Number *above = JOIN(SUBTRACT, coordinate(inventor, axis), CONSTANT(high));
    if (low >= high)
        return low == 1 ? above : low == last ? below : JOIN(ABS, above, NULL);
    return low == 1 && high == last ? NULL : JOIN(MAX, JOIN(MAX, below, above), CONSTANT(0));
}

/* To the box around a region; and for one that crosses the board, to where b's line meets it. */
static void invent_region(Inventor *inventor, const NamedSet *set)
{
    const Number *files = outside(inventor, &set->members, 0),
                 *ranks = outside(inventor, &set->members, 1);
    if (!files && !ranks)
        return;
    const char *name = arena_format(inventor->arena, "to_%s", set->name);
    const Measure *to = invent(inventor, name, 1,
                               !files   ? ranks
                               : !ranks ? files
                                        : JOIN(MAX, files, ranks));
    if (!files || !ranks)
        invent(inventor, arena_format(inventor->arena, "%s_in_line_with", name), 2,
               JOIN(MAX, inventor->apart[!ranks], call(inventor, to)));
}

/* From a to the square that lies so many steps from b. */
static void invent_beyond(Inventor *inventor, const Direction *direction, int steps)
{
    const Number *apart[2];
    for (int axis = 0; axis < 2; axis++) {
        int shift = steps * (axis ? direction->ranks : direction->files);
        const Number *offset =
            measure_offset(inventor->arena, axes[axis], inventor->a, inventor->b);
        if (abs(shift) >= scope_of(inventor->game, axis))
            return;
        apart[axis] = shift > 0   ? JOIN(ABS, JOIN(ADD, offset, CONSTANT(shift)), NULL)
                      : shift < 0 ? JOIN(ABS, JOIN(SUBTRACT, offset, CONSTANT(-shift)), NULL)
                                  : inventor->apart[axis];
    }
    const char *name = arena_format(inventor->arena, "to_%d_%s_of", steps, direction->name);
    invent(inventor, name, 2, JOIN(MAX, apart[0], apart[1]));
}

static Term parameter(Arena *arena, const Variable **parameters, int index)
{
    Variable variable = {index ? "b" : "a", SORT_SQUARE, .index = index};
    parameters[index] = arena_copy(arena, &variable, sizeof variable);
    return (Term){TERM_VARIABLE, SORT_SQUARE, .variable = parameters[index]};
}

const Terms *terms_invent(Arena *arena, const Domain *domain)
{
    const Game *game = &domain->game;
    const Variable **parameters = ARENA_ARRAY(arena, const Variable *, 2);
    Terms *terms = ARENA_NEW(arena, Terms);
    terms->game = game;
    Inventor inventor = {arena,
                         game,
                         terms,
                         parameters,
                         parameter(arena, parameters, 0),
                         .b = parameter(arena, parameters, 1)};
    invent_plain(&inventor);
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++)
        if (set->of_game && set->sort != SORT_PIECE && bits_count(&set->members))
            (set->sort == SORT_SQUARE ? invent_region : invent_steps)(&inventor, set);
    for (int steps = 1; steps <= 2; steps++)
        for (int i = 0; i < game->direction_count; i++)
            if (!game->directions[i].files || !game->directions[i].ranks)
                invent_beyond(&inventor, &game->directions[i], steps);
    for (int i = 0; i < terms->count && game->files == game->ranks; i++)
        terms->measures[i]->transposed =
            find(terms, terms->measures[i]->values, TRANSFORM_TRANSPOSE);
    return terms;
}

static bool suits(const Measure *measure, const MaterialRows *material_rows)
{
    const uint8_t *values = measure->values;
    return (!material_rows->folds_files ||
            matches(material_rows->game, values, values, TRANSFORM_FLIP_FILES, false)) &&
           (!material_rows->folds_ranks ||
            matches(material_rows->game, values, values, TRANSFORM_FLIP_RANKS, false)) &&
           (!material_rows->folds_diagonal || measure->transposed);
}

int terms_features(const Terms *terms, const MaterialRows *material_rows,
                   Feature features[FEATURES_MAX])
{
    int count = 0;
    features[count++] = (Feature){0};
    for (int i = 0; i < terms->count; i++) {
        const Measure *measure = terms->measures[i];
        if (i >= UINT8_MAX || !suits(measure, material_rows)) /* C numbers them with a byte */
            continue;
        bool single = measure->query.parameter_count == 1;
        bool mutual = matches(terms->game, measure->values, measure->values, TRANSFORM_SAME, true);
        int needed = single ? material_rows->count
                            : material_rows->count * (material_rows->count - 1) / (mutual ? 2 : 1);
        for (int a = 0, room = FEATURES_MAX - count; a < material_rows->count && needed <= room;
             a++)
            for (int b = 0; b < material_rows->count; b++)
                if (single ? a == b : mutual ? a < b : a != b)
                    features[count++] = (Feature){measure, a, b};
    }
    return count;
}
