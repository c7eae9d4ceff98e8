/* Fills a space's verdicts by placing its pieces one by one, in the order of their digits.
 *
 * Two things cut the work short. Of the images of a position under the symmetries, only the one
 * with the least index is visited, and its verdict is given to all. And once the guard says that no
 * way to place the other pieces gives an instance, the recognizer is not asked. What is left goes
 * to the recognizer in blocks. A unit of work is one way to place the first few pieces. */
#include "compiler/enumerate/verdicts.h"

#include "compiler/enumerate/symmetry.h"
#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { UNIT_PIECES_MAX = 2 };

typedef struct {
    const Enumeration *enumeration;
    Verdicts *verdicts;
    Symmetries group;
    int piece_count, unit_pieces;
    int digit_of[SQUARE_MAX + 1]; /* by piece; -1 past the last */
} Plan;

typedef struct {
    const Plan *plan;
    const Space *space;
    const Rules *rules;
    const Recognizer *recognizer;
    int unit_places[UNIT_PIECES_MAX];
    State state;
    uint16_t unplaced[2 * PIECE_MAX]; /* as Recognizer.may_complete takes it */
    int waiting_count;
    Word *waiting, *block;
} Placer;

/* What is known of a board that is partly filled. */
typedef struct {
    int piece;     /* the next to be placed */
    int from;      /* its first place: like pieces go in rising order */
    unsigned ties; /* a bit for each symmetry that keeps every digit so far */
    bool hopeless; /* it cannot become an instance */
} Progress;

static void mark_images(const Placer *placer, Word *set, const Word *state)
{
    const Symmetries *group = &placer->plan->group;
    for (int i = 0; i < group->count; i++) {
        uint64_t index = space_index(placer->space, state, &group->maps[i]);
        __atomic_fetch_or(&set[index / WORD_BITS], (Word)1 << index % WORD_BITS, __ATOMIC_RELAXED);
    }
}

static Word *waiting_state(const Placer *placer, int i)
{
    return placer->waiting + (ptrdiff_t)i * placer->space->game->state_words;
}

static void test_waiting(Placer *placer)
{
    if (placer->waiting_count == 0)
        return;
    block_fill(placer->space->game, placer->block, placer->waiting, placer->waiting_count);
    for (Word hits = placer->recognizer->test_block(placer->block); hits; hits &= hits - 1)
        mark_images(placer, placer->plan->verdicts->instances,
                    waiting_state(placer, __builtin_ctzll(hits)));
    placer->waiting_count = 0;
}

static void visit(Placer *placer, bool hopeless)
{
    if (placer->rules->invalid(placer->state))
        return;
    if (placer->plan->verdicts->valid)
        mark_images(placer, placer->plan->verdicts->valid, placer->state);
    if (hopeless)
        return;
    state_copy(placer->space->game, waiting_state(placer, placer->waiting_count++), placer->state);
    if (placer->waiting_count == BLOCK_SIZE)
        test_waiting(placer);
}

/* With a digit complete: false if some symmetry gives a lesser index. */
static bool is_least(const Placer *placer, int digit, unsigned *ties)
{
    uint64_t value = *ties > 1 ? space_digit(placer->space, digit, placer->state, NULL) : 0;
    for (int i = 1; *ties >> i; i++) {
        if (!(*ties >> i & 1))
            continue;
        const SquareMap *map = &placer->plan->group.maps[i];
        uint64_t image = space_digit(placer->space, digit, placer->state, map);
        if (image < value)
            return false;
        *ties &= ~((unsigned)(image > value) << i);
    }
    return true;
}

static uint16_t *unplaced_of(Placer *placer, const Digit *digit)
{
    int kinds = placer->space->game->piece_count - 1;
    return &placer->unplaced[digit->piece + (digit->plane == PLANE_ENEMY ? kinds : 0)];
}

static void place(Placer *placer, Progress progress);

static void place_at(Placer *placer, Progress progress, int at)
{
    const Space *space = placer->space;
    int digit = placer->plan->digit_of[progress.piece++], square = space->squares[at];
    if (space_is_taken(space, square, placer->state))
        return;
    bool completes = placer->plan->digit_of[progress.piece] != digit;
    progress.from = completes ? 0 : at + 1;
    space_toggle(space, &space->digits[digit], square, placer->state);
    if (!completes || is_least(placer, digit, &progress.ties))
        place(placer, progress);
    space_toggle(space, &space->digits[digit], square, placer->state);
}

static void place(Placer *placer, Progress progress)
{
    const Plan *plan = placer->plan;
    if (progress.piece == plan->piece_count) {
        visit(placer, progress.hopeless);
        return;
    }
    if (!progress.hopeless)
        progress.hopeless = !placer->recognizer->may_complete(placer->state, placer->unplaced);
    if (progress.hopeless && !plan->verdicts->valid)
        return;
    uint16_t *unplaced =
        unplaced_of(placer, &placer->space->digits[plan->digit_of[progress.piece]]);
    --*unplaced;
    if (progress.piece >= plan->unit_pieces)
        for (int at = progress.from; at < placer->space->place_count; at++)
            place_at(placer, progress, at);
    else if (placer->unit_places[progress.piece] >= progress.from)
        place_at(placer, progress, placer->unit_places[progress.piece]);
    ++*unplaced;
}

/* Symmetry leaves units at regular places idle, so shards take them in a scrambled order. */
static bool is_in_shard(const Enumeration *enumeration, uint64_t unit)
{
    uint64_t scrambled = unit * 0x9e3779b97f4a7c15U >> 32;
    return (int)(scrambled * (uint64_t)enumeration->shard_count >> 32) == enumeration->shard;
}

static bool place_unit(void *context, uint64_t unit)
{
    const Plan *plan = context;
    if (!is_in_shard(plan->enumeration, unit))
        return true;
    const Space *space = &plan->verdicts->space;
    const Rules *rules = rules_current(plan->enumeration->rules);
    Placer placer = {plan,
                     space,
                     rules,
                     &rules->recognizers[plan->enumeration->target],
                     .waiting = memory_new(BLOCK_SIZE, state_size(space->game)),
                     .block = block_new(space->game)};
    for (int i = 0; i < plan->unit_pieces; i++, unit /= (uint64_t)space->place_count)
        placer.unit_places[i] = (int)(unit % (uint64_t)space->place_count);
    for (int i = 0; i < space->digit_count; i++)
        *unplaced_of(&placer, &space->digits[i]) = (uint16_t)space->digits[i].count;
    state_clear(space->game, placer.state, space->side);
    place(&placer, (Progress){.ties = (1U << plan->group.count) - 1});
    test_waiting(&placer);
    free(placer.waiting);
    free(placer.block);
    return true;
}

void verdicts_find(Verdicts *verdicts, const Enumeration *enumeration, const Material *material,
                   int side)
{
    const Program *program = enumeration->program;
    const Space *space = &verdicts->space;
    verdicts_open(verdicts, &program->domain->game, material, side, !enumeration->only_instances);
    Plan plan = {enumeration, verdicts, .group = symmetry_none(space->game)};
    if (!enumeration->no_symmetry)
        symmetry_find(&plan.group, program, program->targets[enumeration->target], material);
    for (int i = 0; i < space->digit_count; i++)
        for (int j = 0; j < space->digits[i].count; j++)
            plan.digit_of[plan.piece_count++] = i;
    plan.digit_of[plan.piece_count] = -1;
    uint64_t units = 1;
    for (; plan.unit_pieces < UNIT_PIECES_MAX && plan.unit_pieces + 1 < plan.piece_count;
         plan.unit_pieces++)
        units *= (uint64_t)space->place_count;
    const char *doing = enumeration->no_symmetry ? "proving" : "generating";
    space_parallel_for(space, (ParallelLoop){enumeration->host, doing, enumeration->threads, units,
                                             place_unit, &plan});
    verdicts_count(verdicts);
}
