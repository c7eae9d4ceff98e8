/* The sample is a few strata, each an array of cells that hold one position. In a stratum of
 * features, a cell stands for the features that hash to it, and is a reservoir of size one. Each
 * other stratum is a single reservoir (Vitter's algorithm R). Draws take the strata in turn. */
#include "compiler/verify/sample.h"

#include "compiler/support/hash_table.h"
#include "runtime/memory.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <xxhash.h>

typedef enum {
    URGENT,
    INSTANCES,
    UNIFORM,
    PLACEMENTS, /* the side to move, and a piece or a flag on a square */
    CONTACTS,   /* the same, with an enemy piece that lies in line at some length of step */
    RAYS,       /* the same, with the exact direction, and whether the square beyond is empty */
    STRATUM_COUNT
} StratumKind;

static const struct {
    uint32_t size;
    uint32_t wanted; /* a cell is skipped once so many drawn positions have had its feature */
} strata[STRATUM_COUNT] = {
    [URGENT] = {256, 1},         [INSTANCES] = {256, 1},    [UNIFORM] = {4096, 1},
    [PLACEMENTS] = {1 << 15, 4}, [CONTACTS] = {1 << 16, 1}, [RAYS] = {1 << 16, 2},
};

enum {
    CONTACT_POSITIONS = 30000, /* in a longer stream, a falling share are searched for contacts */
    RARE_PLACEMENT = 64        /* but one with a placement seen less often than this always is */
};

typedef struct {
    uint64_t offered;
    uint32_t covered;
} SampleCell;

typedef struct {
    SampleCell *cells;
    Word *states;     /* by cell */
    uint64_t offered; /* to a single reservoir */
    uint32_t *order;  /* the cells that hold a position, in the order of drawing */
    uint32_t count, next;
} Stratum;

struct PositionSample {
    const Reference *reference;
    const Game *game;
    Random random;
    Stratum strata[STRATUM_COUNT];
    Arena arena;
    HashTable drawn; /* by the hash of a position */
    int turn;        /* the stratum of the last draw */
};

PositionSample *sample_open(const Reference *reference)
{
    PositionSample *sample = memory_new(1, sizeof *sample);
    *sample = (PositionSample){reference, .game = &reference->domain->game};
    for (int i = 0; i < STRATUM_COUNT; i++)
        sample->strata[i] =
            (Stratum){.cells = memory_new(strata[i].size, sizeof(SampleCell)),
                      .states = memory_new(strata[i].size, state_size(sample->game))};
    return sample;
}

void sample_close(PositionSample *sample)
{
    for (int i = 0; i < STRATUM_COUNT; i++) {
        free(sample->strata[i].cells);
        free(sample->strata[i].states);
    }
    arena_free(&sample->arena);
    free(sample);
}

static uint64_t below(PositionSample *sample, uint64_t limit)
{
    return (uint64_t)((unsigned __int128)random_next(&sample->random) * limit >> WORD_BITS);
}

/* Features */

/* A position whose features are being visited. */
typedef struct {
    PositionSample *sample;
    const Word *state;
    bool drawn; /* or else it is being offered */
    bool rare;  /* one of its placements has seldom been offered */
    Bits occupied;
    uint8_t content[SQUARE_MAX]; /* 0 if empty; or twice the piece, plus 1 if it is the enemy's */
} FeatureVisit;

static void visit_feature(FeatureVisit *visit, StratumKind kind, uint64_t feature)
{
    PositionSample *sample = visit->sample;
    Stratum *stratum = &sample->strata[kind];
    uint64_t index = (kind == PLACEMENTS ? feature : random_at(feature)) % strata[kind].size;
    SampleCell *cell = &stratum->cells[index];
    if (visit->drawn)
        cell->covered++;
    else if (below(sample, ++cell->offered) == 0)
        state_copy(sample->game, state_nth(sample->game, stratum->states, index), visit->state);
    visit->rare |= kind == PLACEMENTS && cell->offered < RARE_PLACEMENT;
}

static uint64_t placement(const FeatureVisit *visit, int content, int square)
{
    return 2 * ((uint64_t)content * SQUARE_MAX + (uint64_t)square) +
           (uint64_t)state_side(visit->sample->game, visit->state);
}

static void visit_placements(FeatureVisit *visit)
{
    const Game *game = visit->sample->game;
    for (int enemy = 0; enemy < 2; enemy++)
        WORDS_EACH (square, state_plane(game, visit->state, PLANE_OWN + enemy), game->set_words) {
            bits_add(&visit->occupied, square);
            visit->content[square] = (uint8_t)(2 * state_piece(game, visit->state, square) + enemy);
            visit_feature(visit, PLACEMENTS, placement(visit, visit->content[square], square));
        }
    for (int flag = 0; flag < game->flag_count; flag++)
        WORDS_EACH (square, state_plane(game, visit->state, game_flag_plane(game, flag)),
                    game->set_words)
            visit_feature(visit, PLACEMENTS,
                          placement(visit, 2 * game->piece_count + flag, square));
}

static void visit_contact(FeatureVisit *visit, int from, int direction)
{
    const Reference *reference = visit->sample->reference;
    int to = reference->neighbours[from][direction], adjacent = 1;
    for (; to >= 0 && !visit->content[to]; adjacent = 0)
        to = reference->neighbours[to][direction];
    if (to < 0 || (visit->content[to] ^ visit->content[from]) % 2 == 0)
        return;
    const Direction *step = &visit->sample->game->directions[direction];
    int length = step->files * step->files + step->ranks * step->ranks;
    int beyond = reference->neighbours[to][direction];
    uint64_t pair = placement(visit, visit->content[from], from) << 8 | visit->content[to];
    pair = (2 * pair + (uint64_t)adjacent) << 16;
    visit_feature(visit, CONTACTS, pair + (uint64_t)length);
    visit_feature(visit, RAYS,
                  pair + 2 * (uint64_t)direction + (beyond >= 0 && !visit->content[beyond]));
}

static void visit_contacts(FeatureVisit *visit)
{
    BITS_EACH (square, &visit->occupied)
        for (int direction = 0; direction < visit->sample->game->direction_count; direction++)
            visit_contact(visit, square, direction);
}

/* Offering */

static void add_to_reservoir(PositionSample *sample, StratumKind kind, const Word *state)
{
    Stratum *stratum = &sample->strata[kind];
    uint64_t cell = stratum->offered++;
    if (cell >= strata[kind].size)
        cell = below(sample, stratum->offered);
    if (cell < strata[kind].size) {
        stratum->cells[cell].offered = 1;
        state_copy(sample->game, state_nth(sample->game, stratum->states, cell), state);
    }
}

void sample_offer(PositionSample *sample, const Word *state, SampleKind kind)
{
    if (kind != SAMPLE_ORDINARY)
        add_to_reservoir(sample, kind == SAMPLE_URGENT ? URGENT : INSTANCES, state);
    add_to_reservoir(sample, UNIFORM, state);
    FeatureVisit visit = {sample, .state = state};
    visit_placements(&visit);
    if (visit.rare || below(sample, sample->strata[UNIFORM].offered) < CONTACT_POSITIONS)
        visit_contacts(&visit);
}

/* Drawing */

static int rarest_first(const void *a, const void *b, void *context)
{
    const SampleCell *cells = context;
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    if (cells[left].offered != cells[right].offered)
        return cells[left].offered < cells[right].offered ? -1 : 1;
    return left < right ? -1 : 1;
}

/* Rare placements go first, since their positions cover the common ones too. Contacts are usually
 * too many to cover, so they go in random order. */
static void order_cells(PositionSample *sample, StratumKind kind)
{
    Stratum *stratum = &sample->strata[kind];
    uint32_t *order = stratum->order = ARENA_ARRAY(&sample->arena, uint32_t, strata[kind].size);
    for (uint32_t cell = 0; cell < strata[kind].size; cell++)
        if (stratum->cells[cell].offered) {
            uint64_t place = below(sample, stratum->count + 1);
            order[stratum->count++] = order[place];
            order[place] = cell;
        }
    if (kind == PLACEMENTS)
        qsort_r(order, stratum->count, sizeof *order, rarest_first, stratum->cells);
}

/* Marks a position as drawn, and tells whether it was new. */
static bool mark_drawn(PositionSample *sample, const Word *state)
{
    uint64_t hash = XXH3_64bits(state, state_size(sample->game));
    bool is_new = !hash_table_get(&sample->drawn, hash);
    hash_table_set(&sample->arena, &sample->drawn, hash, sample);
    return is_new;
}

static const Word *draw_from(PositionSample *sample, StratumKind kind)
{
    Stratum *stratum = &sample->strata[kind];
    while (stratum->next < stratum->count) {
        uint32_t cell = stratum->order[stratum->next++];
        const Word *state = state_nth(sample->game, stratum->states, cell);
        if (stratum->cells[cell].covered < strata[kind].wanted && mark_drawn(sample, state))
            return state;
    }
    return NULL;
}

const Word *sample_draw(PositionSample *sample)
{
    for (StratumKind kind = 0; kind < STRATUM_COUNT; kind++)
        if (!sample->strata[kind].order)
            order_cells(sample, kind);
    const Word *state = draw_from(sample, URGENT);
    for (int i = 0; i < STRATUM_COUNT && !state; i++) {
        sample->turn = (sample->turn + 1) % STRATUM_COUNT;
        state = draw_from(sample, sample->turn);
    }
    if (state) {
        FeatureVisit visit = {sample, state, .drawn = true};
        visit_placements(&visit);
        visit_contacts(&visit);
    }
    return state;
}

bool sample_is_complete(const PositionSample *sample)
{
    const Stratum *uniform = &sample->strata[UNIFORM];
    return uniform->next == uniform->offered;
}
