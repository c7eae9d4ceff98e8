#include "compiler/fit/glossary.h"

#include "compiler/fit/numeric_terms.h"
#include "compiler/front/measure.h"

#include <string.h>
#include <xxhash.h>

enum { STEM_MAX = NAME_SIZE - 8 }; /* leaves space for a numeric suffix */

Meaning glossary_meaning(const Game *game, MeaningKind kind, const void *set_or_table)
{
    size_t area = (size_t)game->files * (size_t)game->ranks;
    return XXH3_64bits_withSeed(set_or_table, kind < MEANING_RELATION ? sizeof(Bits) : area * area,
                                kind) |
           1;
}

static void add(Glossary *glossary, const char *name, Meaning meaning)
{
    ARENA_PUSH(glossary->arena, glossary->entries, glossary->entry_count,
               ((GlossaryEntry){name, meaning}));
}

static bool takes_squares(const Query *query, int min_count)
{
    for (int i = 0; i < query->parameter_count; i++)
        if (query->parameters[i]->sort != SORT_SQUARE)
            return false;
    return query->parameter_count >= min_count && query->parameter_count <= 2;
}

static Meaning meaning_of_query(const Glossary *glossary, const Query *query)
{
    const Game *game = glossary->game;
    if (query->number && takes_squares(query, 1) && measure_is_measure(query->number))
        return glossary_meaning(
            game, query->parameter_count == 1 ? MEANING_NUMBER_OF_ONE : MEANING_NUMBER_OF_TWO,
            terms_tabulate(glossary->arena, game, query->number));
    const uint8_t *pairs = !query->number && takes_squares(query, 2)
                               ? relation_of_query(glossary->arena, game, query)
                               : NULL;
    return pairs ? glossary_meaning(game, MEANING_RELATION, pairs) : 0;
}

static void reserve_names(Glossary *glossary, const Name *names, int count)
{
    for (int i = 0; i < count; i++)
        add(glossary, names[i], 0);
}

void glossary_add_program(Glossary *glossary, const Program *known)
{
    const Domain *domain = known->domain;
    const Game *game = &domain->game;
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++)
        add(glossary, set->name,
            set->sort == SORT_DIRECTION
                ? 0
                : glossary_meaning(game, set->sort == SORT_SQUARE ? MEANING_REGION : MEANING_PIECES,
                                   &set->members));
    add(glossary, "board", glossary_meaning(game, MEANING_REGION, &game->squares));
    for (int i = 0; i < domain->query_count; i++)
        add(glossary, domain->queries[i]->name, meaning_of_query(glossary, domain->queries[i]));
    for (int i = 0; i < domain->number_count; i++)
        add(glossary, domain->numbers[i]->name, meaning_of_query(glossary, domain->numbers[i]));
    for (int i = 0; i < known->concept_count; i++)
        add(glossary, known->concepts[i]->name, 0);
    for (int i = 0; i < game->direction_count; i++)
        add(glossary, game->directions[i].name, 0);
    for (int i = 0; i < game->counter_count; i++)
        add(glossary, game->counters[i].name, 0);
    reserve_names(glossary, game->pieces, game->piece_count);
    reserve_names(glossary, game->flags, game->flag_count);
    reserve_names(glossary, game->goals, game->goal_count);
}

const char *glossary_find(const Glossary *glossary, Meaning meaning)
{
    for (int i = 0; i < glossary->entry_count; i++)
        if (glossary->entries[i].meaning == meaning)
            return glossary->entries[i].name;
    return NULL;
}

static bool is_taken(const Glossary *glossary, const char *name)
{
    for (int i = 0; i < glossary->entry_count; i++)
        if (strcmp(glossary->entries[i].name, name) == 0)
            return true;
    return false;
}

const char *glossary_new_name(Glossary *glossary, Meaning meaning, const char *suggestion)
{
    const char *name = arena_format(glossary->arena, "%.*s", STEM_MAX, suggestion);
    for (int copy = 2; is_taken(glossary, name); copy++)
        name = arena_format(glossary->arena, "%.*s_%d", STEM_MAX, suggestion, copy);
    for (int i = 0; i < glossary->renaming_count; i++) {
        Renaming *renaming = &glossary->renamings[i];
        if (!renaming->used && strcmp(renaming->from, name) == 0) {
            renaming->used = true;
            add(glossary, name, 0); /* so that the other terms keep their names */
            name = renaming->to;
            break;
        }
    }
    add(glossary, name, meaning);
    return name;
}
