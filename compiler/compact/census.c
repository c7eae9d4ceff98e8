#include "compiler/compact/census.h"

#include "compiler/compact/index.h"
#include "compiler/scope/symmetry.h"
#include "runtime/state.h"

#include <assert.h>
#include <string.h>

enum { ANCHOR_SAMPLE = 1 << 18 };

Census *census_open(Arena *arena, const Program *program, const Concept *concept, bool complete)
{
    for (int i = 0; i < program->domain->game.counter_count; i++)
        complete &= !program->domain->counter_matters[i];
    Census *census = ARENA_NEW(arena, Census);
    *census = (Census){arena, program, concept, .complete = complete};
    return census;
}

static void list_roles(Lineup *lineup, const Space *space)
{
    for (int plane = PLANE_OWN; plane <= PLANE_ENEMY; plane++)
        for (const Digit *digit = space->digits; digit < space->digits + space->digit_count;
             digit++)
            for (int twin = 0; digit->plane == plane && twin < digit->count; twin++) {
                assert(lineup->count < LINEUP_MAX);
                lineup->roles[lineup->count++] = (Role){plane, digit->piece, twin};
            }
}

static void sort_twins(const Lineup *lineup, Square *squares)
{
    for (int i = 1; i < lineup->count; i++)
        for (int j = i; j > 0 && lineup->roles[j].twin && squares[j] < squares[j - 1]; j--) {
            Square lower = squares[j];
            squares[j] = squares[j - 1];
            squares[j - 1] = lower;
        }
}

static int next_square(const Game *game, const Word *state, Role role, int from)
{
    const Word *side = state_plane(game, state, role.plane);
    const Word *kind =
        game_piece_planes(game) ? state_plane(game, state, game_piece_plane(role.piece)) : side;
    for (int i = from / WORD_BITS;; i++, from = 0) {
        Word rest = side[i] & kind[i] & ~(Word)0 << (from % WORD_BITS);
        if (rest)
            return i * WORD_BITS + __builtin_ctzll(rest);
    }
}

static void locate(const Lineup *lineup, const Word *state, const SquareMap *view, Square *squares)
{
    for (int i = 0, square = 0; i < lineup->count; i++) {
        square = next_square(lineup->game, state, lineup->roles[i],
                             lineup->roles[i].twin ? square + 1 : 0);
        squares[i] = view->of[square];
    }
    sort_twins(lineup, squares);
}

static SquareMap view_of(const Game *game, int side)
{
    return space_map(game, side ? game->view : TRANSFORM_SAME);
}

bool lineup_anchors(const Lineup *lineup, int square)
{
    const Game *game = lineup->game;
    int file = square % game->files, rank = square / game->files;
    return (!lineup->folds_files || 2 * file < game->files) &&
           (!lineup->folds_ranks || 2 * rank < game->ranks) &&
           (!lineup->folds_diagonal || file <= rank);
}

const char *lineup_role_name(Arena *arena, const Lineup *lineup, int role)
{
    Role named = lineup->roles[role];
    const char *name = arena_format(arena, "%s_%s", named.plane == PLANE_OWN ? "own" : "enemy",
                                    lineup->game->pieces[named.piece]);
    bool has_twin = named.twin || (role + 1 < lineup->count && lineup->roles[role + 1].twin);
    return has_twin ? arena_format(arena, "%s_%d", name, named.twin + 1) : name;
}

/* Is a transform of what the side sees among the symmetries of the board itself? */
static bool keeps(const Game *game, const Symmetries *group, const SquareMap *view,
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

/* Like pieces are told apart by their order, which a reflection would upset. */
static void find_folds(Lineup *lineup, const Census *census, const Space *space,
                       const SquareMap *view)
{
    const Game *game = lineup->game;
    if (lineup->count == 0 || lineup->count > space->digit_count)
        return;
    Symmetries group;
    symmetry_find(&group, census->program, census->concept, &space->material);
    lineup->folds_files = keeps(game, &group, view, TRANSFORM_FLIP_FILES);
    lineup->folds_ranks = keeps(game, &group, view, TRANSFORM_FLIP_RANKS);
    lineup->folds_diagonal = lineup->folds_files && lineup->folds_ranks &&
                             game->files == game->ranks &&
                             keeps(game, &group, view, TRANSFORM_TRANSPOSE);
}

/* The piece whose square tells most about the verdict, judged by an even sample of instances:
 * theirs is the most uneven spread. */
static int find_anchor(const Lineup *lineup, const Verdicts *verdicts, const SquareMap *view)
{
    uint32_t seen[LINEUP_MAX][SQUARE_MAX] = {{0}};
    const Space *space = &verdicts->space;
    State state;
    Square squares[LINEUP_MAX];
    uint64_t stride = verdicts->instance_count / ANCHOR_SAMPLE * 2 + 1, count = 0;
    for (uint64_t i = 0; (i = verdicts_next(space, verdicts->instances, i)) < space->size; i++) {
        if (count++ % stride)
            continue;
        space_state(space, i, state);
        locate(lineup, state, view, squares);
        for (int role = 0; role < lineup->count; role++)
            seen[role][squares[role]]++;
    }
    uint64_t unevenness[LINEUP_MAX] = {0};
    int anchor = 0;
    for (int role = 0; role < lineup->count; role++) {
        for (int square = 0; square < SQUARE_MAX; square++)
            unevenness[role] += (uint64_t)seen[role][square] * seen[role][square];
        anchor = unevenness[role] > unevenness[anchor] ? role : anchor;
    }
    return anchor;
}

/* Room for every valid position is set aside, but memory that is not written costs nothing. */
static void gather_rows(Arena *arena, Lineup *lineup, const Verdicts *verdicts,
                        const SquareMap *view)
{
    const Space *space = &verdicts->space;
    lineup->rows =
        ARENA_ARRAY(arena, Square, (verdicts->valid_count + 1) * (size_t)lineup->count + 1);
    lineup->verdicts = ARENA_ARRAY(arena, bool, verdicts->valid_count + 1);
    bool anchors[SQUARE_MAX];
    for (int square = 0; square < SQUARE_MAX; square++)
        anchors[square] = lineup_anchors(lineup, square);
    State state;
    for (uint64_t i = 0; (i = verdicts_next(space, verdicts->valid, i)) < space->size; i++) {
        Square *row = lineup->rows + lineup->row_count * (size_t)lineup->count;
        space_state(space, i, state);
        locate(lineup, state, view, row);
        if (!anchors[row[lineup->anchor]])
            continue;
        bool holds = lineup->verdicts[lineup->row_count++] = verdicts_has(verdicts->instances, i);
        lineup->instance_count += holds;
    }
}

static void gather_flagged(Arena *arena, Lineup *lineup, const Verdicts *verdicts)
{
    const Game *game = lineup->game;
    const Index *index = index_open(arena, lineup, false);
    SquareMap view = view_of(game, verdicts->space.side);
    for (size_t i = 0; i < verdicts->exception_count; i++) {
        const Word *state = verdicts->exceptions + i * (size_t)game->state_words;
        Square squares[LINEUP_MAX];
        locate(lineup, state, &view, squares);
        Flagged flagged = {arena_copy(arena, state, state_size(game)), index_of(index, squares)};
        ARENA_PUSH(arena, lineup->flagged, lineup->flagged_count, flagged);
    }
}

/* The lineup of a space's positions, which may have been made from the other colour; or NULL. */
static Lineup *census_find(const Census *census, const Space *space)
{
    Lineup wanted = {0};
    list_roles(&wanted, space);
    for (int i = 0; i < census->count; i++) {
        Lineup *lineup = census->lineups[i];
        if (memcmp(lineup->roles, wanted.roles, sizeof wanted.roles) == 0 &&
            (lineup->sides[space->side] || !census->program->asks_side))
            return lineup;
    }
    return NULL;
}

static Lineup *add_lineup(Census *census, const Verdicts *verdicts)
{
    const Space *space = &verdicts->space;
    Lineup *lineup = ARENA_NEW(census->arena, Lineup);
    *lineup = (Lineup){.game = space->game, .space = *space};
    list_roles(lineup, space);
    SquareMap view = view_of(space->game, space->side);
    find_folds(lineup, census, space, &view);
    lineup->anchor = find_anchor(lineup, verdicts, &view);
    gather_rows(census->arena, lineup, verdicts, &view);
    ARENA_PUSH(census->arena, census->lineups, census->count, lineup);
    return lineup;
}

void census_add(Census *census, const Verdicts *verdicts)
{
    if (verdicts->valid_count == 0)
        return;
    Lineup *lineup = census_find(census, &verdicts->space);
    if (!lineup)
        lineup = add_lineup(census, verdicts);
    lineup->sides[verdicts->space.side] = true;
    gather_flagged(census->arena, lineup, verdicts);
}

/* The state with its colours swapped. */
static const Word *mirror(Arena *arena, const Game *game, const Word *state)
{
    Word *image = arena_copy(arena, state, state_size(game));
    size_t size = sizeof(Word) * (size_t)game->set_words;
    for (int plane = 0; plane < game_plane_count(game); plane++) {
        Bits squares = {0};
        memcpy(squares.word, state_plane(game, state, plane), size);
        squares = game_set_seen_by(game, 1, SORT_SQUARE, &squares);
        memcpy(image + (ptrdiff_t)plane * game->set_words, squares.word, size);
    }
    image[game_side_word(game)] ^= 1;
    return image;
}

static void add_other_colour(Arena *arena, Lineup *lineup)
{
    lineup->sides[!lineup->space.side] = true;
    for (int i = 0, count = lineup->flagged_count; i < count; i++) {
        Flagged flagged = {mirror(arena, lineup->game, lineup->flagged[i].state),
                           lineup->flagged[i].index};
        ARENA_PUSH(arena, lineup->flagged, lineup->flagged_count, flagged);
    }
}

bool census_admits(const Extent *extent, Cause *cause)
{
    for (int i = 0; i < extent->count; i++)
        if (material_size(&extent->materials[i]) > LINEUP_MAX)
            return notation_refuse(
                cause, "the scope has positions of %d pieces, and at most %d can be compacted",
                material_size(&extent->materials[i]), LINEUP_MAX);
    return extent->size <= CENSUS_SIZE_MAX ||
           notation_refuse(
               cause,
               "the scope has %.0f placings of its pieces, and at most %.0f can be compacted",
               extent->size, CENSUS_SIZE_MAX);
}

size_t census_count_rows(const Census *census)
{
    size_t count = 0;
    for (int i = 0; i < census->count; i++)
        count += census->lineups[i]->row_count;
    return count;
}

size_t census_count_instances(const Census *census)
{
    size_t count = 0;
    for (int i = 0; i < census->count; i++)
        count +=
            census->lineups[i]->instance_count * (size_t)lineup_count_images(census->lineups[i]);
    return count;
}

const Census *census_take(Arena *arena, const Survey *survey, const Extent *extent, bool complete)
{
    Census *census =
        census_open(arena, survey->program, survey->program->targets[survey->target], complete);
    for (int i = 0; i < 2 * extent->count; i++) {
        Verdicts verdicts;
        space_open(&verdicts.space, &survey->program->domain->game, &extent->materials[i / 2],
                   i % 2);
        Lineup *known = census_find(census, &verdicts.space);
        if (known) {
            add_other_colour(arena, known);
            continue;
        }
        verdicts_find(&verdicts, survey, &extent->materials[i / 2], i % 2);
        census->complete = census->complete && verdicts_find_exceptions(&verdicts, survey);
        census_add(census, &verdicts);
        verdicts_free(&verdicts);
    }
    return census;
}
