/* Fills a space's verdicts by placing its pieces one by one, in the order of their digits.
 *
 * Two things prune the work. Of the images of a position under the symmetries, only the one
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
    bool test;
    Symmetries group;
    int piece_count, unit_pieces;
    int digit_of[SQUARE_MAX + 1]; /* by piece; -1 past the last */
} GenerationPlan;

typedef struct {
    const GenerationPlan *plan;
    const Space *space;
    const Rules *rules;
    const Recognizer *recognizer;
    int unit_places[UNIT_PIECES_MAX];
    State state;
    uint16_t unplaced[2 * PIECE_MAX]; /* as Recognizer.may_complete takes it */
    int pending_count;
    Word *pending, *block;
} PlacementSearch;

/* What is known of a board that is partly filled. */
typedef struct {
    int piece;     /* the next to be placed */
    int from;      /* its first place: identical pieces are placed in increasing order */
    unsigned ties; /* a bit for each symmetry that leaves the digits so far unchanged */
    bool pruned;   /* it cannot become an instance */
} PartialBoard;

static void mark_images(const PlacementSearch *search, Word *set, const Word *state)
{
    const Symmetries *group = &search->plan->group;
    for (int i = 0; i < group->count; i++) {
        uint64_t index = space_index(search->space, state, &group->maps[i]);
        __atomic_fetch_or(&set[index / WORD_BITS], (Word)1 << index % WORD_BITS, __ATOMIC_RELAXED);
    }
}

static void test_pending(PlacementSearch *search)
{
    if (search->pending_count == 0)
        return;
    block_fill(search->space->game, search->block, search->pending, search->pending_count);
    for (Word hits = search->recognizer->test_block(search->block); hits; hits &= hits - 1)
        mark_images(search, search->plan->verdicts->instances,
                    state_nth(search->space->game, search->pending, __builtin_ctzll(hits)));
    search->pending_count = 0;
}

static void visit(PlacementSearch *search, bool pruned)
{
    if (search->rules->invalid(search->state))
        return;
    if (search->plan->verdicts->valid)
        mark_images(search, search->plan->verdicts->valid, search->state);
    if (pruned)
        return;
    state_copy(search->space->game,
               state_nth(search->space->game, search->pending, search->pending_count++),
               search->state);
    if (search->pending_count == BLOCK_SIZE)
        test_pending(search);
}

/* With a digit complete: false if some symmetry gives a lesser index. */
static bool is_least(const PlacementSearch *search, int digit, unsigned *ties)
{
    uint64_t value = *ties > 1 ? space_digit(search->space, digit, search->state, NULL) : 0;
    for (int i = 1; *ties >> i; i++) {
        if (!(*ties >> i & 1))
            continue;
        const SquareMap *map = &search->plan->group.maps[i];
        uint64_t image = space_digit(search->space, digit, search->state, map);
        if (image < value)
            return false;
        *ties &= ~((unsigned)(image > value) << i);
    }
    return true;
}

static uint16_t *unplaced_of(PlacementSearch *search, const Digit *digit)
{
    int kinds = search->space->game->piece_count - 1;
    return &search->unplaced[digit->piece + (digit->plane == PLANE_ENEMY ? kinds : 0)];
}

static void place(PlacementSearch *search, PartialBoard partial);

static void place_at(PlacementSearch *search, PartialBoard partial, int at)
{
    const Space *space = search->space;
    int digit = search->plan->digit_of[partial.piece++], square = space->squares[at];
    if (space_is_taken(space, square, search->state))
        return;
    bool completes = search->plan->digit_of[partial.piece] != digit;
    partial.from = completes ? 0 : at + 1;
    space_toggle(space, &space->digits[digit], square, search->state);
    if (!completes || is_least(search, digit, &partial.ties))
        place(search, partial);
    space_toggle(space, &space->digits[digit], square, search->state);
}

static void place(PlacementSearch *search, PartialBoard partial)
{
    const GenerationPlan *plan = search->plan;
    if (partial.piece == plan->piece_count) {
        visit(search, partial.pruned);
        return;
    }
    if (!partial.pruned)
        partial.pruned = !search->recognizer->may_complete(search->state, search->unplaced);
    if (partial.pruned && !plan->verdicts->valid)
        return;
    uint16_t *unplaced = unplaced_of(search, &search->space->digits[plan->digit_of[partial.piece]]);
    --*unplaced;
    if (partial.piece >= plan->unit_pieces)
        for (int at = partial.from; at < search->space->place_count; at++)
            place_at(search, partial, at);
    else if (search->unit_places[partial.piece] >= partial.from)
        place_at(search, partial, search->unit_places[partial.piece]);
    ++*unplaced;
}

/* Symmetry empties units in a regular pattern, so they are assigned to shards by a hash. */
static bool is_in_shard(const Enumeration *enumeration, uint64_t unit)
{
    uint64_t scrambled = unit * 0x9e3779b97f4a7c15U >> 32;
    return (int)(scrambled * (uint64_t)enumeration->shard_count >> 32) == enumeration->shard;
}

static bool place_unit(void *context, uint64_t unit)
{
    const GenerationPlan *plan = context;
    if (!is_in_shard(plan->enumeration, unit))
        return true;
    const Space *space = &plan->verdicts->space;
    const Rules *rules = rules_current(plan->enumeration->rules);
    PlacementSearch search = {plan,
                              space,
                              rules,
                              &rules->recognizers[plan->enumeration->target],
                              .pending = memory_new(BLOCK_SIZE, state_size(space->game)),
                              .block = block_new(space->game)};
    for (int i = 0; i < plan->unit_pieces; i++, unit /= (uint64_t)space->place_count)
        search.unit_places[i] = (int)(unit % (uint64_t)space->place_count);
    for (int i = 0; i < space->digit_count; i++)
        *unplaced_of(&search, &space->digits[i]) = (uint16_t)space->digits[i].count;
    state_clear(space->game, search.state, space->side);
    place(&search, (PartialBoard){.ties = (1U << plan->group.count) - 1, .pruned = !plan->test});
    test_pending(&search);
    free(search.pending);
    free(search.block);
    return true;
}

void verdicts_generate(Verdicts *verdicts, const Enumeration *enumeration, bool test)
{
    const Program *program = enumeration->program;
    const Space *space = &verdicts->space;
    GenerationPlan plan = {enumeration, verdicts, test, .group = symmetry_none(space->game)};
    if (!enumeration->no_symmetry)
        symmetry_find(&plan.group, program, program->targets[enumeration->target],
                      &space->material);
    for (int i = 0; i < space->digit_count; i++)
        for (int j = 0; j < space->digits[i].count; j++)
            plan.digit_of[plan.piece_count++] = i;
    plan.digit_of[plan.piece_count] = -1;
    uint64_t units = 1;
    for (; plan.unit_pieces < UNIT_PIECES_MAX && plan.unit_pieces + 1 < plan.piece_count;
         plan.unit_pieces++)
        units *= (uint64_t)space->place_count;
    const char *task = enumeration->no_symmetry ? "proving" : "generating";
    space_parallel_for(space, (ParallelLoop){enumeration->host, task, enumeration->threads, units,
                                             place_unit, &plan});
}
