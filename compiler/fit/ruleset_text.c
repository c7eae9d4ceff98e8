/* Writes a rule set as a concept: each of Tax's descriptions becomes a line, and each of its sets a
 * named term. */
#include "compiler/fit/ruleset.h"

#include "compiler/fit/describe.h"
#include "runtime/notation/draw.h"
#include "runtime/notation/notation.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Glossary *glossary;
    const Taxonomy *taxonomy;
    const char **names; /* by the index of each of the taxonomy's sets */
} SetNames;

static const char *value_name(Glossary *glossary, int sort, int value)
{
    Name name;
    return sort == SORT_OFFSET
               ? relation_name(glossary, value)
               : arena_format(glossary->arena, "%s",
                              notation_name_in_rules(glossary->game, sort, value, name));
}

static Bits bits_of(const TaxSet *set)
{
    Bits bits = {0};
    for (int i = 0; i < set->count; i++)
        bits_add(&bits, set->values[i]);
    return bits;
}

/* The compass direction of an offset. A component under half of the other is ignored. */
static const char *heading_of(Offset sum)
{
    int files = abs(sum.files), ranks = abs(sum.ranks);
    return relation_compass(
        (Offset){2 * files < ranks ? 0 : sum.files, 2 * ranks < files ? 0 : sum.ranks});
}

/* Names a region after its centroid: `west_side` on the edge, `north_east_area` or `centre`. */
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

/* Names two offsets after both headings, as in `north_or_north_east`, and more after their mean. */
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
    Text name = {.arena = arena};
    for (int i = 0; i < set->count; i++) {
        text_separate(&name, "_or_");
        text_add(&name, game->pieces[set->values[i]]);
    }
    return set->count == game->piece_count - 1 ? "any_piece" : text_string(&name);
}

static void draw_region(const Glossary *glossary, const char *name, const TaxSet *set)
{
    Arena *arena = glossary->arena;
    Marks marks = {0};
    Bits squares = bits_of(set);
    draw_mark(&marks, &squares, '*');
    Text drawing = {.arena = arena};
    FILE *out = text_stream(&drawing);
    fprintf(out, "%s\n", name);
    draw_board(glossary->game, NULL, &marks, out);
    fclose(out);
    ast_append(arena, glossary->drawings, ast_node(arena, NODE_BLANK_LINE));
    for (char *rest = drawing.bytes, *line; (line = strtok_r(rest, "\n", &rest));)
        ast_append(arena, glossary->drawings,
                   ast_comment(arena, arena_format(arena, "  %s", line)));
}

static const Node *reference(Arena *arena, const TaxSet *like, const char *name)
{
    return like->sort == SORT_OFFSET ? relation_head(arena, name) : ast_name(arena, name);
}

/* A set is the union of smaller sets and single values. For a relation that is a disjunction. */
static void define_set(const SetNames *sets, const char *name, const TaxSet *set)
{
    Glossary *glossary = sets->glossary;
    Arena *arena = glossary->arena;
    TaxParts parts = tax_parts(arena, sets->taxonomy, set);
    bool is_relation = set->sort == SORT_OFFSET;
    Node *body = ast_node(arena, is_relation ? NODE_OR : NODE_UNION);
    for (int i = 0; i < parts.subset_count; i++)
        ast_append(arena, body, reference(arena, set, sets->names[parts.subsets[i]->index]));
    for (int i = 0; i < parts.value_count; i++)
        ast_append(arena, body,
                   reference(arena, set, value_name(glossary, set->sort, parts.values[i])));
    NodeKind kind = is_relation ? NODE_QUERY : set->sort == SORT_PIECE ? NODE_SET : NODE_REGION;
    ast_append(arena, glossary->definitions,
               ast_define(arena, kind, reference(arena, set, name), body));
}

static const char *name_set(const SetNames *sets, const TaxSet *set)
{
    Glossary *glossary = sets->glossary;
    const Game *game = glossary->game;
    Bits members = set->sort == SORT_OFFSET ? (Bits){0} : bits_of(set);
    Meaning meaning =
        set->sort == SORT_OFFSET
            ? relation_meaning(game, set->values, set->count)
            : glossary_meaning(game, set->sort == SORT_PIECE ? MEANING_PIECES : MEANING_REGION,
                               &members);
    const char *name = glossary_find(glossary, meaning);
    if (!name) {
        name = glossary_new_name(glossary, meaning,
                                 (set->sort == SORT_SQUARE ? suggest_region
                                  : set->sort == SORT_PIECE
                                      ? suggest_pieces
                                      : suggest_relation)(glossary->arena, game, set));
        define_set(sets, name, set);
    }
    if (set->sort == SORT_SQUARE && glossary->drawings)
        draw_region(glossary, name, set);
    return name;
}

static const char *name_of(const SetNames *sets, const TaxSet *set)
{
    return set->count > 1 ? sets->names[set->index]
                          : value_name(sets->glossary, set->sort, set->values[0]);
}

/* A rule has two sets for each piece: where it stands, and what it is. The first piece stands in a
 * region, and each other in a relation to the first. */
static void add_rule_steps(const SetNames *sets, const MaterialRows *rows,
                           const TaxSet *const *rule, Node *concept)
{
    Arena *arena = sets->glossary->arena;
    const Node *first = ast_name(arena, "square1");
    for (int i = 0; i < rows->count; i++, rule += 2) {
        const Node *square = ast_name(arena, arena_format(arena, "square%d", i + 1));
        NodeKind owner = rows->columns[i].plane == PLANE_OWN ? NODE_OWN : NODE_ENEMY;
        const Node *piece = ast_at(arena, owner, name_of(sets, rule[1]), square);
        const char *where = name_of(sets, rule[0]);
        const Node *place = i > 0 ? AST_CALL(arena, where, first, square)
                            : rule[0]->count > 1
                                ? ast_binary(arena, NODE_IN, first, ast_name(arena, where))
                                : ast_compare(arena, first, "=", ast_name(arena, where));
        ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, ast_and(arena, piece, place)));
    }
}

static const Node *order_comment(Arena *arena, const Taxonomy *taxonomy)
{
    Text line = {.arena = arena};
    text_printf(&line, "%zu description%s and %d set%s, with --order ", taxonomy->count,
                taxonomy->count == 1 ? "" : "s", taxonomy->set_count,
                taxonomy->set_count == 1 ? "" : "s");
    for (int i = 0; i < taxonomy->attribute_count; i++)
        text_printf(&line, "%s%s", i ? "," : "", ruleset_attribute(arena, taxonomy->order[i]));
    return ast_comment(arena, text_string(&line));
}

static void add_ruleset(Glossary *glossary, const Dataset *dataset, const Ruleset *ruleset,
                        Node *concept)
{
    Arena *arena = glossary->arena;
    const Taxonomy *taxonomy = &ruleset->taxonomy;
    SetNames sets = {glossary, taxonomy, ARENA_ARRAY(arena, const char *, taxonomy->set_count)};
    for (int i = 0; i < taxonomy->set_count; i++)
        sets.names[i] = name_set(&sets, taxonomy->sets[i]);
    const Node *counts = describe_counts(glossary, dataset, ruleset->model);
    for (size_t rule = 0; rule < taxonomy->count; rule++) {
        describe_add_line(arena, concept);
        if (rule == 0)
            ast_append(arena, concept, order_comment(arena, taxonomy));
        ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, counts));
        add_rule_steps(&sets, ruleset->model,
                       taxonomy->descriptions + rule * (size_t)taxonomy->attribute_count, concept);
    }
}

void ruleset_describe(const void *rulebook, Glossary *glossary, Node *concept)
{
    const RulesModel *all = rulebook;
    for (int i = 0; i < all->count; i++)
        add_ruleset(glossary, all->dataset, &all->rulesets[i], concept);
}
