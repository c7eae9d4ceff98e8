#include "compiler/enumerate/verdicts.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

struct ProvedSpaces {
    Arena *arena;
    int count;
    Verdicts *items; /* their instances are in the arena */
};

static uint64_t words_of(const Space *space)
{
    return space->size / WORD_BITS + 1;
}

static void release(void *verdicts)
{
    verdicts_free(verdicts);
}

void verdicts_open(Verdicts *verdicts, const Game *game, const Material *material, int side,
                   bool with_valid)
{
    *verdicts = (Verdicts){0};
    cleanup_push(&verdicts->cleanup, release, verdicts);
    space_open(&verdicts->space, game, material, side);
    verdicts->instances = memory_new(words_of(&verdicts->space), sizeof(Word));
    verdicts->valid = with_valid ? memory_new(words_of(&verdicts->space), sizeof(Word)) : NULL;
}

void verdicts_free(Verdicts *verdicts)
{
    cleanup_remove(&verdicts->cleanup);
    free(verdicts->valid);
    free(verdicts->instances);
    free(verdicts->exceptions.states);
}

static uint64_t count_of(const Space *space, const Word *set)
{
    uint64_t count = 0;
    for (uint64_t i = 0; set && i < words_of(space); i++)
        count += set[i] ? (uint64_t)__builtin_popcountll(set[i]) : 0;
    return count;
}

void verdicts_count(Verdicts *verdicts)
{
    verdicts->valid_count = count_of(&verdicts->space, verdicts->valid);
    verdicts->instance_count = count_of(&verdicts->space, verdicts->instances);
}

uint64_t verdicts_next(const Space *space, const Word *set, uint64_t from)
{
    for (; from < space->size; from = (from / WORD_BITS + 1) * WORD_BITS) {
        Word rest = set[from / WORD_BITS] >> from % WORD_BITS;
        if (rest)
            return from + (uint64_t)__builtin_ctzll(rest);
    }
    return space->size;
}

typedef struct {
    const Verdicts *verdicts;
    int target;
} TargetVerdicts;

static bool differs(const void *context, const Rules *rules, const Word *state)
{
    const TargetVerdicts *comparison = context;
    const Verdicts *verdicts = comparison->verdicts;
    return rules->recognizers[comparison->target].test(state) !=
           verdicts_has(verdicts->instances, space_index(&verdicts->space, state, NULL));
}

bool verdicts_find_exceptions(Verdicts *verdicts, const Enumeration *enumeration)
{
    return flagged_find(&verdicts->exceptions,
                        (FlagSearch){&verdicts->space, enumeration->rules, enumeration->threads,
                                     differs, &(TargetVerdicts){verdicts, enumeration->target},
                                     enumeration->host});
}

static void mirror_set(const Space *space, const Word *set, const SquareMap *view, Word *image)
{
    SpaceCursor cursor = {.space = space};
    State state;
    if (!set)
        return;
    VERDICTS_EACH (index, space, set) {
        space_cursor_state(&cursor, index, state);
        verdicts_add(image, space_index(space, state, view));
    }
}

/* The verdicts with the colours swapped, without the exceptions. Both spaces have the same digits.
 */
static void mirror(const Verdicts *verdicts, Verdicts *mirrored)
{
    const Space *space = &verdicts->space;
    Material swapped = material_swapped(&space->material);
    SquareMap view = space_map(space->game, space->game->view);
    verdicts_open(mirrored, space->game, &swapped, !space->side, verdicts->valid);
    mirror_set(space, verdicts->valid, &view, mirrored->valid);
    mirror_set(space, verdicts->instances, &view, mirrored->instances);
    verdicts_count(mirrored);
}

ProvedSpaces *proved_spaces_new(Arena *arena)
{
    return arena_copy(arena, &(ProvedSpaces){.arena = arena}, sizeof(ProvedSpaces));
}

static const Verdicts *find_proved(const ProvedSpaces *proved, const Material *material, int side)
{
    for (const Verdicts *known = proved->items; known && known < proved->items + proved->count;
         known++)
        if (known->space.side == side && material_equal(&known->space.material, material))
            return known;
    return NULL;
}

static const Verdicts *prove_space(const Enumeration *enumeration, const Space *space)
{
    ProvedSpaces *proved = enumeration->proved;
    Verdicts verdicts = {*space, .instances = ARENA_ARRAY(proved->arena, Word, words_of(space))};
    Enumeration plain = *enumeration;
    plain.no_symmetry = true;
    verdicts_generate(&verdicts, &plain, true);
    ARENA_PUSH(proved->arena, proved->items, proved->count, verdicts);
    return &proved->items[proved->count - 1];
}

/* They may also be known with the colours swapped. */
static void take_proved_instances(Verdicts *verdicts, const Enumeration *enumeration)
{
    const Space *space = &verdicts->space;
    Material swapped = material_swapped(&space->material);
    const Verdicts *known = find_proved(enumeration->proved, &space->material, space->side);
    const Verdicts *twin = find_proved(enumeration->proved, &swapped, !space->side);
    if (!known && twin && !enumeration->program->asks_side) {
        SquareMap view = space_map(space->game, space->game->view);
        mirror_set(&twin->space, twin->instances, &view, verdicts->instances);
        return;
    }
    known = known ? known : prove_space(enumeration, space);
    memcpy(verdicts->instances, known->instances, words_of(space) * sizeof(Word));
}

void verdicts_find(Verdicts *verdicts, const Enumeration *enumeration, const Material *material,
                   int side)
{
    verdicts_open(verdicts, &enumeration->program->domain->game, material, side,
                  !enumeration->only_instances);
    if (enumeration->proved)
        take_proved_instances(verdicts, enumeration);
    if (!enumeration->proved || verdicts->valid)
        verdicts_generate(verdicts, enumeration, !enumeration->proved);
    verdicts_count(verdicts);
}

void verdicts_each(const Enumeration *enumeration, const Scope *scope,
                   bool (*visit)(void *context, const Verdicts *verdicts), void *context)
{
    bool going = true;
    for (int i = 0; i < scope->count && going; i++) {
        Material swapped = material_swapped(&scope->materials[i]);
        bool has_twin = !enumeration->program->asks_side && scope_find(scope, &swapped) >= 0;
        Verdicts first, second;
        verdicts_find(&first, enumeration, &scope->materials[i], 0);
        if (has_twin && !enumeration->proved)
            mirror(&first, &second);
        else
            verdicts_find(&second, enumeration, &scope->materials[i], 1);
        going = visit(context, &first) && visit(context, &second);
        verdicts_free(&first);
        verdicts_free(&second);
    }
}
