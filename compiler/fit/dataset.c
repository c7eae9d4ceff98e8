#include "compiler/fit/dataset.h"

#include "compiler/enumerate/symmetry.h"
#include "runtime/state.h"

#include <assert.h>
#include <string.h>

enum { PIVOT_SAMPLE = 1 << 18 };

Dataset *dataset_open(Arena *arena, const Program *program, const Concept *concept, bool complete)
{
    complete &= !domain_reads_counters(program->domain);
    Dataset *dataset = ARENA_NEW(arena, Dataset);
    *dataset = (Dataset){arena, program, concept, .complete = complete};
    return dataset;
}

static void list_columns(MaterialRows *material, const Space *space)
{
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++) {
        assert(digit->first + digit->count <= ROW_PIECES_MAX);
        for (int i = 0; i < digit->count; i++)
            material->columns[digit->first + i] = (RowColumn){digit->plane, digit->piece, i};
        material->count += digit->count;
    }
}

static void sort_identical(const MaterialRows *material, Square *squares)
{
    for (int i = 1; i < material->count; i++)
        for (int j = i; j > 0 && material->columns[j].ordinal && squares[j] < squares[j - 1]; j--) {
            Square lower = squares[j];
            squares[j] = squares[j - 1];
            squares[j - 1] = lower;
        }
}

static int next_square(const Game *game, const Word *state, RowColumn column, int from)
{
    const Word *side = state_plane(game, state, column.plane);
    const Word *kind =
        game_piece_planes(game) ? state_plane(game, state, game_piece_plane(column.piece)) : side;
    for (int i = from / WORD_BITS;; i++, from = 0) {
        Word rest = side[i] & kind[i] & ~(Word)0 << (from % WORD_BITS);
        if (rest)
            return i * WORD_BITS + __builtin_ctzll(rest);
    }
}

static void fill_row(const MaterialRows *material, const Word *state, const SquareMap *view,
                     Square *squares)
{
    for (int i = 0, square = 0; i < material->count; i++) {
        square = next_square(material->game, state, material->columns[i],
                             material->columns[i].ordinal ? square + 1 : 0);
        squares[i] = view->of[square];
    }
    sort_identical(material, squares);
}

static SquareMap view_of(const Game *game, int side)
{
    return space_map(game, side ? game->view : TRANSFORM_SAME);
}

/* The squares on which the pivot may stand. */
static Bits pivot_region(const MaterialRows *material)
{
    const Game *game = material->game;
    Bits region = {0};
    BITS_EACH (square, &game->squares) {
        int file = square % game->files, rank = square / game->files;
        if ((!material->folds_files || 2 * file < game->files) &&
            (!material->folds_ranks || 2 * rank < game->ranks) &&
            (!material->folds_diagonal || file <= rank))
            bits_add(&region, square);
    }
    return region;
}

/* A pivot on an axis is its own image, so the row's image is a row too. */
int material_rows_count_positions(const MaterialRows *material, size_t row)
{
    int files = material->game->files, ranks = material->game->ranks;
    int pivot = material_rows_row(material, row)[material->pivot];
    int file = pivot % files, rank = pivot / files;
    return (material->sides[0] + material->sides[1])
           << ((material->folds_files && 2 * file + 1 != files) +
               (material->folds_ranks && 2 * rank + 1 != ranks) +
               (material->folds_diagonal && file != rank));
}

const char *material_rows_piece_name(Arena *arena, const MaterialRows *material, int column)
{
    RowColumn named = material->columns[column];
    const char *name = arena_format(arena, "%s_%s", named.plane == PLANE_OWN ? "own" : "enemy",
                                    material->game->pieces[named.piece]);
    bool is_repeated =
        named.ordinal || (column + 1 < material->count && material->columns[column + 1].ordinal);
    return is_repeated ? arena_format(arena, "%s_%d", name, named.ordinal + 1) : name;
}

/* Is a transform of the side's view of the board one of these symmetries? */
static bool is_symmetry(const Game *game, const Symmetries *group, const SquareMap *view,
                        Transform transform)
{
    for (int i = 0; i < group->count; i++) {
        bool same = true;
        BITS_EACH (square, &game->squares)
            same &= view->of[group->maps[i].of[square]] ==
                    game_transform(game, transform, SORT_SQUARE, view->of[square]);
        if (same)
            return true;
    }
    return false;
}

/* A material with identical pieces is not folded, since a reflection would change their order. */
static void find_folds(MaterialRows *material, const Dataset *dataset, const Space *space,
                       const SquareMap *view)
{
    const Game *game = material->game;
    if (material->count == 0 || material->count > space->digit_count)
        return;
    Symmetries group;
    symmetry_find(&group, dataset->program, dataset->concept, &space->material);
    material->folds_files = is_symmetry(game, &group, view, TRANSFORM_FLIP_FILES);
    material->folds_ranks = is_symmetry(game, &group, view, TRANSFORM_FLIP_RANKS);
    material->folds_diagonal = material->folds_files && material->folds_ranks &&
                               game->files == game->ranks &&
                               is_symmetry(game, &group, view, TRANSFORM_TRANSPOSE);
}

/* The pivot is the piece whose square says most about the verdict: the one that is spread least
 * evenly over the board in a sample of the instances. */
static int choose_pivot(const MaterialRows *material, const Verdicts *verdicts,
                        const SquareMap *view)
{
    uint32_t seen[ROW_PIECES_MAX][SQUARE_MAX] = {{0}};
    const Space *space = &verdicts->space;
    State state;
    Square squares[ROW_PIECES_MAX];
    uint64_t stride = verdicts->instance_count / PIVOT_SAMPLE * 2 + 1, count = 0;
    for (uint64_t i = 0; (i = verdicts_next(space, verdicts->instances, i)) < space->size; i++) {
        if (count++ % stride)
            continue;
        space_state(space, i, state);
        fill_row(material, state, view, squares);
        for (int column = 0; column < material->count; column++)
            seen[column][squares[column]]++;
    }
    uint64_t unevenness[ROW_PIECES_MAX] = {0};
    int pivot = 0;
    for (int column = 0; column < material->count; column++) {
        for (int square = 0; square < SQUARE_MAX; square++)
            unevenness[column] += (uint64_t)seen[column][square] * seen[column][square];
        pivot = unevenness[column] > unevenness[pivot] ? column : pivot;
    }
    return pivot;
}

/* Allocates enough for every valid position, since memory that is never written costs nothing. */
static void gather_rows(Arena *arena, MaterialRows *material, const Verdicts *verdicts,
                        const SquareMap *view)
{
    const Space *space = &verdicts->space;
    material->rows =
        ARENA_ARRAY(arena, Square, (verdicts->valid_count + 1) * (size_t)material->count + 1);
    material->verdicts = ARENA_ARRAY(arena, bool, verdicts->valid_count + 1);
    Bits region = pivot_region(material);
    bool is_folded = material_rows_count_images(material) > 1;
    if (is_folded)
        space_fold(&material->folded, material->pivot, &region);
    SpaceCursor cursor = {.space = space};
    State state;
    for (uint64_t i = 0; (i = verdicts_next(space, verdicts->valid, i)) < space->size; i++) {
        Square *row = material->rows + material->row_count * (size_t)material->count;
        space_cursor_state(&cursor, i, state);
        fill_row(material, state, view, row);
        if (is_folded && !bits_has(&region, row[material->pivot]))
            continue;
        bool holds = material->verdicts[material->row_count++] =
            verdicts_has(verdicts->instances, i);
        material->instance_count += holds;
    }
}

static void gather_flagged(Arena *arena, MaterialRows *material, const Verdicts *verdicts)
{
    const Game *game = material->game;
    SquareMap view = view_of(game, verdicts->space.side);
    for (size_t i = 0; i < verdicts->exceptions.count; i++) {
        const Word *state = state_nth(game, verdicts->exceptions.states, i);
        FlaggedException flagged = {arena_copy(arena, state, state_size(game)),
                                    (uint32_t)space_index(&material->space, state, &view)};
        ARENA_PUSH(arena, material->flagged, material->flagged_count, flagged);
    }
}

/* The rows for a space's positions, which may have been made from the other colour; or NULL. */
static MaterialRows *dataset_find(const Dataset *dataset, const Space *space)
{
    MaterialRows wanted = {0};
    list_columns(&wanted, space);
    for (int i = 0; i < dataset->count; i++) {
        MaterialRows *material = dataset->materials[i];
        if (memcmp(material->columns, wanted.columns, sizeof wanted.columns) == 0 &&
            (material->sides[space->side] || !dataset->program->asks_side))
            return material;
    }
    return NULL;
}

static MaterialRows *add_material_rows(Dataset *dataset, const Verdicts *verdicts)
{
    const Space *space = &verdicts->space;
    MaterialRows *material = ARENA_NEW(dataset->arena, MaterialRows);
    *material = (MaterialRows){.game = space->game, .space = *space, .folded = *space};
    list_columns(material, space);
    SquareMap view = view_of(space->game, space->side);
    find_folds(material, dataset, space, &view);
    material->pivot = choose_pivot(material, verdicts, &view);
    gather_rows(dataset->arena, material, verdicts, &view);
    ARENA_PUSH(dataset->arena, dataset->materials, dataset->count, material);
    return material;
}

void dataset_add(Dataset *dataset, const Verdicts *verdicts)
{
    if (verdicts->valid_count == 0)
        return;
    MaterialRows *material = dataset_find(dataset, &verdicts->space);
    if (!material)
        material = add_material_rows(dataset, verdicts);
    material->sides[verdicts->space.side] = true;
    gather_flagged(dataset->arena, material, verdicts);
}

static void add_other_colour(Arena *arena, MaterialRows *material)
{
    SquareMap view = view_of(material->game, 1);
    material->sides[!material->space.side] = true;
    for (int i = 0, count = material->flagged_count; i < count; i++) {
        Word *image = arena_alloc(arena, state_size(material->game));
        symmetry_swap_colours(material->game, view.of, material->flagged[i].state, image);
        FlaggedException flagged = {image, material->flagged[i].index};
        ARENA_PUSH(arena, material->flagged, material->flagged_count, flagged);
    }
}

bool dataset_admits(const Scope *scope, ErrorText *error)
{
    for (int i = 0; i < scope->count; i++)
        if (material_size(&scope->materials[i]) > ROW_PIECES_MAX)
            return error_text_set(
                error, "the scope has positions of %d pieces, and at most %d can be compacted",
                material_size(&scope->materials[i]), ROW_PIECES_MAX);
    return scope->size <= DATASET_SIZE_MAX ||
           error_text_set(
               error,
               "the scope has %.0f placings of its pieces, and at most %.0f can be compacted",
               scope->size, DATASET_SIZE_MAX);
}

size_t dataset_count_rows(const Dataset *dataset)
{
    size_t count = 0;
    for (int i = 0; i < dataset->count; i++)
        count += dataset->materials[i]->row_count;
    return count;
}

size_t dataset_count_instances(const Dataset *dataset)
{
    size_t count = 0;
    for (int i = 0; i < dataset->count; i++)
        count += dataset->materials[i]->instance_count *
                 (size_t)material_rows_count_images(dataset->materials[i]);
    return count;
}

const Dataset *dataset_take(Arena *arena, const Enumeration *enumeration, const Scope *scope,
                            bool complete)
{
    Dataset *dataset = dataset_open(arena, enumeration->program,
                                    enumeration->program->targets[enumeration->target], complete);
    for (int i = 0; i < 2 * scope->count; i++) {
        Verdicts verdicts;
        space_open(&verdicts.space, &enumeration->program->domain->game, &scope->materials[i / 2],
                   i % 2);
        MaterialRows *known = dataset_find(dataset, &verdicts.space);
        if (known) {
            add_other_colour(arena, known);
            continue;
        }
        verdicts_find(&verdicts, enumeration, &scope->materials[i / 2], i % 2);
        dataset->complete = dataset->complete && verdicts_find_exceptions(&verdicts, enumeration);
        dataset_add(dataset, &verdicts);
        verdicts_free(&verdicts);
    }
    return dataset;
}
