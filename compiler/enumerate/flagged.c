/* Whether a flag is possible never depends on another flag. So settling a state with every flag set
 * leaves the possible ones, and any subset of those gives a settled state. */
#include "compiler/enumerate/space.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum { UNIT_SIZE = 1 << 16 };

typedef struct {
    FlagSearch search;
    FlaggedList *parts; /* by unit */
    uint64_t units;
} FlagCollection;

bool state_has_flags(const Game *game, const Word *state)
{
    Word raised = 0;
    for (int word = game_flag_word(game, 0); word < game_side_word(game); word++)
        raised |= state[word];
    return raised != 0;
}

void flagged_add(FlaggedList *flagged, const Game *game, const Word *state)
{
    if (flagged->count == flagged->capacity) {
        flagged->capacity = 2 * flagged->capacity + 16;
        flagged->states = memory_resize(flagged->states, flagged->capacity, state_size(game));
    }
    state_copy(game, state_nth(game, flagged->states, flagged->count++), state);
}

/* Lists the possible flags, as bit numbers in the state, and stops at FLAGGED_AT_ONCE_MAX + 1. */
static int possible_flags(const Rules *rules, const Word *state, int bits[FLAGGED_AT_ONCE_MAX + 1])
{
    const Game *game = rules->game;
    State raised, settled;
    state_copy(game, raised, state);
    for (int flag = 0; flag < game->flag_count; flag++)
        memcpy(raised + game_flag_word(game, flag), &game->squares, game->set_words * sizeof(Word));
    rules->settle(raised, settled);
    int count = 0;
    for (int word = game_flag_word(game, 0); word < game_side_word(game); word++)
        for (Word rest = settled[word]; rest && count <= FLAGGED_AT_ONCE_MAX; rest &= rest - 1)
            bits[count++] = word * WORD_BITS + __builtin_ctzll(rest);
    return count;
}

static bool add_subsets(const FlagSearch *search, const Rules *rules, Word *state,
                        FlaggedList *part)
{
    int bits[FLAGGED_AT_ONCE_MAX + 1], count = possible_flags(rules, state, bits);
    if (count > FLAGGED_AT_ONCE_MAX)
        return false;
    for (unsigned subset = 1; subset < 1U << count; subset++) {
        for (int i = 0; i < count; i++)
            (subset >> i & 1 ? words_add : words_remove)(state, bits[i]);
        if (!rules->invalid(state) &&
            (!search->keep || search->keep(search->context, rules, state)))
            flagged_add(part, rules->game, state);
    }
    return true;
}

static bool gather_unit(void *context, uint64_t unit)
{
    const FlagCollection *collection = context;
    const FlagSearch *search = &collection->search;
    const Rules *rules = rules_current(search->rules);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < search->space->size; i++)
        if (space_state(search->space, i, state) &&
            !add_subsets(search, rules, state, &collection->parts[unit]))
            return false;
    return true;
}

static void free_parts(void *pointer)
{
    const FlagCollection *collection = pointer;
    for (uint64_t i = 0; i < collection->units; i++)
        free(collection->parts[i].states);
    free(collection->parts);
}

bool flagged_find(FlaggedList *flagged, FlagSearch search)
{
    const Game *game = search.space->game;
    uint64_t units = game->flag_count ? search.space->size / UNIT_SIZE + 1 : 0;
    FlagCollection collection = {search, memory_new(units + 1, sizeof(FlaggedList)), units};
    Cleanup cleanup;
    cleanup_push(&cleanup, free_parts, &collection);
    bool found = space_parallel_for(search.space,
                                    (ParallelLoop){search.host, "trying flags on", search.threads,
                                                   units, gather_unit, &collection});
    *flagged = (FlaggedList){0};
    for (const FlaggedList *part = collection.parts; part < collection.parts + units; part++)
        for (size_t i = 0; i < part->count; i++)
            flagged_add(flagged, game, state_nth(game, part->states, i));
    cleanup_remove(&cleanup);
    free_parts(&collection);
    return found;
}

size_t flagged_index(const FlaggedList *flagged, const Space *space, const Word *state)
{
    const Game *game = space->game;
    uint64_t index = space_index(space, state, NULL);
    size_t low = 0, high = flagged->count, size = (size_t)game_side_word(game) * sizeof(Word);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space_index(space, state_nth(game, flagged->states, middle), NULL) < index)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < flagged->count && memcmp(state_nth(game, flagged->states, low), state, size) != 0)
        low++;
    return low;
}
