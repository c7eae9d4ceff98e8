#include "compiler/fit/describe.h"

#include "compiler/fit/decision_list.h"
#include "compiler/front/ast_format.h"

static const Node *count_equals(Arena *arena, NodeKind owner, int count)
{
    const Node *pieces = ast_count(arena, "sq", ast_at(arena, owner, NULL, ast_name(arena, "sq")));
    return ast_compare(arena, pieces, "=", ast_number(arena, count));
}

const Node *describe_counts(Glossary *glossary, const Dataset *dataset,
                            const MaterialRows *material_rows)
{
    Arena *arena = glossary->arena;
    int own = 0, enemy = 0;
    for (int i = 0; i < material_rows->count; i++)
        ++*(material_rows->columns[i].plane == PLANE_OWN ? &own : &enemy);
    Meaning meaning =
        glossary_meaning(glossary->game, MEANING_COUNTS, &(Bits){{(Word)own, (Word)enemy}});
    const char *name = glossary_find(glossary, meaning);
    if (!name) {
        name = glossary_new_name(glossary, meaning,
                                 arena_format(arena, "has_%d_against_%d", own, enemy));
        const Node *body = ast_and(arena, count_equals(arena, NODE_OWN, own),
                                   count_equals(arena, NODE_ENEMY, enemy));
        ast_append(arena, glossary->parts,
                   ast_define(arena, NODE_QUERY, ast_name(arena, name), body));
    }
    if (!dataset->program->asks_side)
        return ast_name(arena, name);
    return ast_and(arena, ast_name(arena, name),
                   ast_named(arena, NODE_PLAYING, glossary->game->sides[material_rows->sides[1]]));
}

void describe_add_line(Arena *arena, Node *concept)
{
    if (concept->count > 0)
        ast_append(arena, concept, ast_node(arena, NODE_NEXT_LINE));
}

static const char *lines_of(Arena *arena, const Node *rules)
{
    return rules && rules->count > 0
               ? arena_format(arena, "%s\n", ast_format_unaligned(arena, rules))
               : "";
}

Description describe_fit(const Fit *fit, Glossary *glossary, bool draws)
{
    Arena *arena = glossary->arena;
    glossary->definitions = ast_node(arena, NODE_LIST);
    glossary->parts = ast_node(arena, NODE_LIST);
    glossary->drawings = draws ? ast_node(arena, NODE_LIST) : NULL;
    const char *name = arena_format(arena, "%s_compact", fit->dataset->concept->name);
    Node *concept = ast_named(arena, NODE_CONCEPT, glossary_new_name(glossary, 0, name));
    fit->method->describe(fit->model, glossary, concept);
    const Node *never = ast_compare(arena, ast_number(arena, 0), "=", ast_number(arena, 1));
    if (concept->count == 0)
        ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, never));
    const char *rules =
        arena_format(arena, "%s%s%s", lines_of(arena, concept),
                     glossary->parts->count > 0 ? "\n" : "", lines_of(arena, glossary->parts));
    return (Description){lines_of(arena, glossary->definitions),
                         lines_of(arena, glossary->drawings), rules, fit->method == &list_method};
}
