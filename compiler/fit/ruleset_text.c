/* Tax's descriptions as the lines of a concept, and its sets as named terms. */
#include "compiler/fit/ruleset.h"

#include "compiler/fit/describe.h"
#include "compiler/fit/relation.h"
#include "runtime/draw.h"
#include "runtime/notation/notation.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Glossary *glossary;
    const Taxonomy *taxonomy;
    const char **names; /* of its sets */
} Namer;

static const char *name_value(Glossary *glossary, int sort, int value)
{
    if (sort != SORT_SQUARE)
        return sort == SORT_PIECE ? glossary->game->pieces[value] : relation_name(glossary, value);
    Name name;
    notation_square_name(glossary->game, value, name);
    return arena_format(glossary->arena, "%s", name);
}

static Bits bits_of(const TaxSet *set)
{
    Bits bits = {0};
    for (int i = 0; i < set->count; i++)
        bits_add(&bits, set->values[i]);
    return bits;
}

/* An offset's lesser part is dropped if it is under half of the greater. */
static const char *heading_of(Offset sum)
{
    int files = abs(sum.files), ranks = abs(sum.ranks);
    return relation_compass(
        (Offset){2 * files < ranks ? 0 : sum.files, 2 * ranks < files ? 0 : sum.ranks});
}

/* By where its middle lies: `west_side` along the edge, `north_east_area` elsewhere, or `centre`.
 */
static const char *suggest_region(Arena *arena, const Game *game, const TaxSet *set)
{
    Offset sum = {0, 0};
    bool on_edge = true;
    for (int i = 0; i < set->count; i++) {
        Offset twice = {2 * (set->values[i] % game->files) - (game->files - 1),
                        2 * (set->values[i] / game->files) - (game->ranks - 1)};
        sum = (Offset){sum.files + twice.files, sum.ranks + twice.ranks};
        on_edge &= abs(twice.files) == game->files - 1 || abs(twice.ranks) == game->ranks - 1;
    }
    if (4 * abs(sum.files) < set->count * game->files &&
        4 * abs(sum.ranks) < set->count * game->ranks)
        return on_edge ? "edges" : "centre";
    return arena_format(arena, "%s_%s", heading_of(sum), on_edge ? "side" : "area");
}

/* Two offsets by both their headings, as `north_or_north_east`; more by the mean one. */
static const char *suggest_relation(Arena *arena, const Game *game, const TaxSet *set)
{
    Offset sum = {0, 0};
    const char *headings[2] = {"", ""};
    for (int i = 0; i < set->count; i++) {
        Offset offset = relation_offset(game, set->values[i]);
        sum = (Offset){sum.files + offset.files, sum.ranks + offset.ranks};
        headings[i > 0] = heading_of(offset);
    }
    if (set->count == 2 && strcmp(headings[0], headings[1]) != 0)
        return arena_format(arena, "%s_or_%s", headings[0], headings[1]);
    return *heading_of(sum) ? arena_format(arena, "to_the_%s", heading_of(sum)) : "all_round";
}

static const char *suggest_pieces(Arena *arena, const Game *game, const TaxSet *set)
{
    const char *name = game->pieces[set->values[0]];
    for (int i = 1; i < set->count; i++)
        name = arena_format(arena, "%s_or_%s", name, game->pieces[set->values[i]]);
    return set->count == game->piece_count - 1 ? "any_piece" : name;
}

static void draw(const Glossary *glossary, const char *name, const TaxSet *set)
{
    Marks marks = {0};
    Bits squares = bits_of(set);
    draw_mark(&marks, &squares, '*');
    fprintf(glossary->drawings, "\n%s\n", name);
    draw_board(glossary->game, NULL, &marks, glossary->drawings);
}

static void define(const Namer *namer, const char *name, const TaxSet *set)
{
    Glossary *glossary = namer->glossary;
    TaxParts parts = tax_parts(glossary->arena, namer->taxonomy, set);
    int count = parts.subset_count + parts.value_count;
    const char **members = ARENA_ARRAY(glossary->arena, const char *, count);
    for (int i = 0; i < count; i++)
        members[i] = i < parts.subset_count
                         ? namer->names[parts.subsets[i]->index]
                         : name_value(glossary, set->sort, parts.values[i - parts.subset_count]);
    bool relates = set->sort == SORT_OFFSET;
    fprintf(glossary->definitions,
            relates                   ? "query %s(a, b)\n    when "
            : set->sort == SORT_PIECE ? "set %s = "
                                      : "region %s = ",
            name);
    for (int i = 0; i < count; i++)
        fprintf(glossary->definitions, relates ? "%s%s(a, b)" : "%s%s",
                !i        ? ""
                : relates ? " or "
                          : ", ",
                members[i]);
    fputc('\n', glossary->definitions);
}

static const char *name_set(const Namer *namer, const TaxSet *set)
{
    Glossary *glossary = namer->glossary;
    const Game *game = glossary->game;
    Bits members = set->sort == SORT_OFFSET ? (Bits){0} : bits_of(set);
    Meaning meaning =
        set->sort == SORT_OFFSET
            ? relation_meaning(game, set->values, set->count)
            : glossary_meaning(game, set->sort == SORT_PIECE ? SENSE_PIECES : SENSE_REGION,
                               &members);
    const char *name = glossary_find(glossary, meaning);
    if (!name) {
        name = glossary_coin(glossary, meaning,
                             (set->sort == SORT_SQUARE ? suggest_region
                              : set->sort == SORT_PIECE
                                  ? suggest_pieces
                                  : suggest_relation)(glossary->arena, game, set));
        define(namer, name, set);
    }
    if (set->sort == SORT_SQUARE && glossary->drawings)
        draw(glossary, name, set);
    return name;
}

static const char *name_of(const Namer *namer, const TaxSet *set)
{
    return set->count > 1 ? namer->names[set->index]
                          : name_value(namer->glossary, set->sort, set->values[0]);
}

static void print_rule(const Namer *namer, const MaterialRows *model, const TaxSet *const *rule,
                       FILE *out)
{
    for (int i = 0; i < model->count; i++, rule += 2) {
        fprintf(out, "    holds %s %s at square%d, ",
                model->roles[i].plane == PLANE_OWN ? "own" : "enemy", name_of(namer, rule[1]),
                i + 1);
        if (i == 0)
            fprintf(out, "square1 %s %s\n", rule[0]->count > 1 ? "in" : "=",
                    name_of(namer, rule[0]));
        else
            fprintf(out, "%s(square1, square%d)\n", name_of(namer, rule[0]), i + 1);
    }
}

static void print_order(Arena *arena, const Taxonomy *taxonomy, FILE *out)
{
    fprintf(out, "    # %zu description%s and %d set%s, with --order ", taxonomy->count,
            taxonomy->count == 1 ? "" : "s", taxonomy->set_count,
            taxonomy->set_count == 1 ? "" : "s");
    for (int i = 0; i < taxonomy->attribute_count; i++)
        fprintf(out, "%s%s", i ? "," : "", ruleset_attribute(arena, taxonomy->order[i]));
    fputc('\n', out);
}

void ruleset_describe(const void *rulebook, Glossary *glossary, FILE *out)
{
    const Rulebook *book = rulebook;
    for (const Ruleset *ruleset = book->rulesets; ruleset < book->rulesets + book->count;
         ruleset++) {
        const Taxonomy *taxonomy = &ruleset->taxonomy;
        Namer namer = {glossary, taxonomy,
                       ARENA_ARRAY(glossary->arena, const char *, taxonomy->set_count)};
        for (int i = 0; i < taxonomy->set_count; i++)
            namer.names[i] = name_set(&namer, taxonomy->sets[i]);
        const char *counts = describe_counts(glossary, book->dataset, ruleset->model);
        for (size_t rule = 0; rule < taxonomy->count; rule++) {
            fputs(rule || ruleset > book->rulesets ? "or\n" : "", out);
            if (rule == 0)
                print_order(glossary->arena, taxonomy, out);
            fprintf(out, "    holds %s\n", counts);
            print_rule(&namer, ruleset->model,
                       taxonomy->descriptions + rule * (size_t)taxonomy->attribute_count, out);
        }
    }
}
