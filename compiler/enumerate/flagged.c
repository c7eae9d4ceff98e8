/* Whether a flag can stand never depends on another. So settling a state with every flag raised
 * leaves those that can stand, and any choice of them is a settled state. */
#include "compiler/enumerate/flagged.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum { UNIT_SIZE = 1 << 16 };

typedef struct {
    FlagSearch search;
    FlaggedList *parts; /* by unit */
} Gatherer;

static int first_flag_word(const Game *game)
{
    return game_flag_plane(game, 0) * game->set_words;
}

bool flagged_is(const Game *game, const Word *state)
{
    Word raised = 0;
    for (int word = first_flag_word(game); word < game_side_word(game); word++)
        raised |= state[word];
    return raised != 0;
}

void flagged_add(FlaggedList *flagged, const Game *game, const Word *state)
{
    if (flagged->count == flagged->room) {
        flagged->room = 2 * flagged->room + 16;
        flagged->states = memory_resize(flagged->states, flagged->room, state_size(game));
    }
    state_copy(game, flagged_state(flagged, game, flagged->count++), state);
}

/* Lists the flags that can stand, as bits of the state. Returns their number, or one too many. */
static int standing_flags(const Rules *rules, const Word *state, int bits[FLAGGED_AT_ONCE_MAX + 1])
{
    const Game *game = rules->game;
    State raised, settled;
    state_copy(game, raised, state);
    for (int flag = 0; flag < game->flag_count; flag++)
        for (int word = 0; word < game->set_words; word++)
            raised[game_flag_plane(game, flag) * game->set_words + word] = game->squares.word[word];
    rules->settle(raised, settled);
    int count = 0;
    for (int word = first_flag_word(game); word < game_side_word(game); word++)
        for (Word rest = settled[word]; rest && count <= FLAGGED_AT_ONCE_MAX; rest &= rest - 1)
            bits[count++] = word * WORD_BITS + __builtin_ctzll(rest);
    return count;
}

static bool gather_choices(const FlagSearch *search, const Rules *rules, Word *state,
                           FlaggedList *part)
{
    int bits[FLAGGED_AT_ONCE_MAX + 1], count = standing_flags(rules, state, bits);
    if (count > FLAGGED_AT_ONCE_MAX)
        return false;
    for (unsigned choice = 1; choice < 1U << count; choice++) {
        for (int i = 0; i < count; i++)
            (choice >> i & 1 ? words_add : words_remove)(state, bits[i]);
        if (!rules->invalid(state) &&
            (!search->keep || search->keep(search->context, rules, state)))
            flagged_add(part, rules->game, state);
    }
    return true;
}

static bool gather_unit(void *context, uint64_t unit)
{
    const Gatherer *gatherer = context;
    const FlagSearch *search = &gatherer->search;
    const Rules *rules = rules_current(search->rules);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < search->space->size; i++)
        if (space_state(search->space, i, state) &&
            !gather_choices(search, rules, state, &gatherer->parts[unit]))
            return false;
    return true;
}

bool flagged_find(FlaggedList *flagged, FlagSearch search)
{
    const Game *game = search.space->game;
    uint64_t units = game->flag_count ? search.space->size / UNIT_SIZE + 1 : 0;
    Gatherer gatherer = {search, memory_new(units + 1, sizeof(FlaggedList))};
    bool found = space_parallel_for(search.space,
                                    (ParallelLoop){search.host, "trying flags on", search.threads,
                                                   units, gather_unit, &gatherer});
    *flagged = (FlaggedList){0};
    for (const FlaggedList *part = gatherer.parts; part < gatherer.parts + units; part++) {
        for (size_t i = 0; i < part->count; i++)
            flagged_add(flagged, game, flagged_state(part, game, i));
        free(part->states);
    }
    free(gatherer.parts);
    return found;
}

size_t flagged_place(const FlaggedList *flagged, const Space *space, const Word *state)
{
    const Game *game = space->game;
    uint64_t index = space_index(space, state, NULL);
    size_t low = 0, high = flagged->count, size = (size_t)game_side_word(game) * sizeof(Word);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space_index(space, flagged_state(flagged, game, middle), NULL) < index)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < flagged->count && memcmp(flagged_state(flagged, game, low), state, size) != 0)
        low++;
    return low;
}
