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
} Invention;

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

/* Does `other`, on any two squares, equal `measure` on their images? `swapped` exchanges the two.
 */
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

/* Adds a measure, or returns an earlier one that has the same values. */
static Measure *invent(Invention *invention, const char *name, int squares, const Number *number)
{
    Terms *terms = invention->terms;
    const uint8_t *values = terms_tabulate(invention->arena, invention->game, number);
    Measure *measure = find(terms, values, TRANSFORM_SAME);
    if (measure)
        return measure;
    measure = ARENA_NEW(invention->arena, Measure);
    measure->query = (Query){name, .parameter_count = squares, .parameters = invention->parameters,
                             .number = number};
    measure->index = terms->count;
    measure->values = values;
    ARENA_PUSH(invention->arena, terms->measures, terms->count, measure);
    return measure;
}

static const Number *call(const Invention *invention, const Measure *measure)
{
    Term arguments[] = {invention->a, invention->b};
    Number number = {NUMBER_CALL, .count = measure->query.parameter_count, .query = &measure->query,
                     .arguments = arena_copy(invention->arena, arguments, sizeof arguments)};
    return arena_copy(invention->arena, &number, sizeof number);
}

#define JOIN(kind, left, right) measure_join(invention->arena, NUMBER_##kind, left, right)
#define CONSTANT(value) measure_constant(invention->arena, value)

static const Number *coordinate(const Invention *invention, int axis)
{
    return measure_coordinate(invention->arena, axes[axis], invention->a);
}

static int axis_length(const Game *game, int axis)
{
    return axis ? game->ranks : game->files;
}

static void invent_plain(Invention *invention)
{
    const Measure *to_edge[2];
    for (int axis = 0; axis < 2; axis++) {
        const Number *line = coordinate(invention, axis);
        invent(invention, axis ? "rank" : "file", 1, line)->built_in = true;
        to_edge[axis] =
            invent(invention, axis ? "to_end" : "to_side", 1,
                   JOIN(MIN, JOIN(SUBTRACT, line, CONSTANT(1)),
                        JOIN(SUBTRACT, CONSTANT(axis_length(invention->game, axis)), line)));
        const Number *apart =
            measure_apart(invention->arena, axes[axis], invention->a, invention->b);
        invention->apart[axis] =
            call(invention, invent(invention, axis ? "ranks_apart" : "files_apart", 2, apart));
    }
    invention->terms->to_side = to_edge[0];
    invention->terms->to_end = to_edge[1];
    const Number *files = invention->apart[0], *ranks = invention->apart[1];
    Measure *distance = invent(invention, "distance", 2, JOIN(MAX, files, ranks));
    distance->built_in |= strcmp(distance->query.name, "distance") == 0;
    invent(invention, "taxicab", 2, JOIN(ADD, files, ranks));
    invent(invention, "off_line", 2, JOIN(MIN, files, ranks));
    invent(invention, "off_diagonal", 2, JOIN(ABS, JOIN(SUBTRACT, files, ranks), NULL));
    invent(invention, "to_edge", 1,
           JOIN(MIN, call(invention, to_edge[0]), call(invention, to_edge[1])));
    invent(invention, "to_corner", 1,
           JOIN(MAX, call(invention, to_edge[0]), call(invention, to_edge[1])));
}

static void invent_steps(Invention *invention, const NamedSet *set)
{
    const Number *steps = measure_distance(invention->arena, invention->game, invention->a,
                                           invention->b, &set->members);
    Measure *measure =
        invent(invention, arena_format(invention->arena, "steps_%s", set->name), 2, steps);
    if (measure->query.number == steps)
        measure->directions = set->name;
}

/* How far a square lies outside the files or ranks that a region covers; NULL if that is all of
 * them. */
static const Number *outside(Invention *invention, const Bits *region, int axis)
{
    int files = invention->game->files, last = axis_length(invention->game, axis), low = last,
        high = 1;
    BITS_EACH (square, region) {
        int line = 1 + (axis ? square / files : square % files);
        low = line < low ? line : low;
        high = line > high ? line : high;
    }
    const Number *below = JOIN(SUBTRACT, CONSTANT(low), coordinate(invention, axis));
    const Number *above = JOIN(SUBTRACT, coordinate(invention, axis), CONSTANT(high));
    if (low >= high)
        return low == 1 ? above : low == last ? below : JOIN(ABS, above, NULL);
    return low == 1 && high == last ? NULL : JOIN(MAX, JOIN(MAX, below, above), CONSTANT(0));
}

/* The distance to a region's bounding box. If the region spans the board, also the distance to the
 * square where b's file or rank meets it. */
static void invent_region(Invention *invention, const NamedSet *set)
{
    const Number *files = outside(invention, &set->members, 0),
                 *ranks = outside(invention, &set->members, 1);
    if (!files && !ranks)
        return;
    const char *name = arena_format(invention->arena, "to_%s", set->name);
    const Measure *to = invent(invention, name, 1,
                               !files   ? ranks
                               : !ranks ? files
                                        : JOIN(MAX, files, ranks));
    if (!files || !ranks)
        invent(invention, arena_format(invention->arena, "%s_in_line_with", name), 2,
               JOIN(MAX, invention->apart[!ranks], call(invention, to)));
}

/* The distance from a to the square that lies `steps` steps from b. */
static void invent_beyond(Invention *invention, const Direction *direction, int steps)
{
    const Number *apart[2];
    for (int axis = 0; axis < 2; axis++) {
        int shift = steps * (axis ? direction->ranks : direction->files);
        const Number *offset =
            measure_offset(invention->arena, axes[axis], invention->a, invention->b);
        if (abs(shift) >= axis_length(invention->game, axis))
            return;
        apart[axis] = shift > 0   ? JOIN(ABS, JOIN(ADD, offset, CONSTANT(shift)), NULL)
                      : shift < 0 ? JOIN(ABS, JOIN(SUBTRACT, offset, CONSTANT(-shift)), NULL)
                                  : invention->apart[axis];
    }
    const char *name = arena_format(invention->arena, "to_%d_%s_of", steps, direction->name);
    invent(invention, name, 2, JOIN(MAX, apart[0], apart[1]));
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
    Term a = parameter(arena, parameters, 0), b = parameter(arena, parameters, 1);
    Invention invention = {arena, game, terms, parameters, a, .b = b};
    invent_plain(&invention);
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++)
        if (set->of_game && set->sort != SORT_PIECE && bits_count(&set->members))
            (set->sort == SORT_SQUARE ? invent_region : invent_steps)(&invention, set);
    for (int steps = 1; steps <= 2; steps++)
        for (int i = 0; i < game->direction_count; i++)
            if (!game->directions[i].files || !game->directions[i].ranks)
                invent_beyond(&invention, &game->directions[i], steps);
    for (int i = 0; i < terms->count && game->files == game->ranks; i++)
        terms->measures[i]->transposed =
            find(terms, terms->measures[i]->values, TRANSFORM_TRANSPOSE);
    return terms;
}

static bool survives_folding(const Measure *measure, const MaterialRows *material)
{
    const uint8_t *values = measure->values;
    return (!material->folds_files ||
            matches(material->game, values, values, TRANSFORM_FLIP_FILES, false)) &&
           (!material->folds_ranks ||
            matches(material->game, values, values, TRANSFORM_FLIP_RANKS, false)) &&
           (!material->folds_diagonal || measure->transposed);
}

int terms_features(const Terms *terms, const MaterialRows *material, Feature features[FEATURES_MAX])
{
    int count = 0;
    features[count++] = (Feature){0};
    for (int i = 0; i < terms->count; i++) {
        const Measure *measure = terms->measures[i];
        if (i >= UINT8_MAX || !survives_folding(measure, material)) /* C numbers them with a byte */
            continue;
        bool single = measure->query.parameter_count == 1;
        bool symmetric =
            matches(terms->game, measure->values, measure->values, TRANSFORM_SAME, true);
        int needed = single ? material->count
                            : material->count * (material->count - 1) / (symmetric ? 2 : 1);
        for (int a = 0, spare = FEATURES_MAX - count; a < material->count && needed <= spare; a++)
            for (int b = 0; b < material->count; b++)
                if (single ? a == b : symmetric ? a < b : a != b)
                    features[count++] = (Feature){measure, a, b};
    }
    return count;
}
