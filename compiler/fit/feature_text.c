#include "compiler/fit/feature_text.h"

#include <stdlib.h>

FeatureSyntax feature_text_open(Glossary *glossary, const Terms *terms)
{
    return (FeatureSyntax){glossary->arena, glossary, terms,
                           .term_names = ARENA_ARRAY(glossary->arena, const char *, terms->count)};
}

static const Node *compare_on(Arena *arena, const char *axis, const Node *a, const char *sign,
                              const Node *b)
{
    return ast_compare(arena, AST_CALL(arena, axis, a), sign, AST_CALL(arena, axis, b));
}

/* Tells two like pieces apart: `a` comes before `b`, by rank and then by file. */
static const Node *in_board_order(Arena *arena, const Node *a, const Node *b)
{
    return ast_or(
        arena, compare_on(arena, "rank", a, "<", b),
        ast_and(arena, compare_on(arena, "rank", a, "=", b), compare_on(arena, "file", a, "<", b)));
}

const Node *feature_text_define_pieces(FeatureSyntax *syntax, const Dataset *dataset,
                                       const MaterialRows *rows, const char *suggestion)
{
    Arena *arena = syntax->arena;
    const Node *body = describe_counts(syntax->glossary, dataset, rows);
    syntax->column_count = rows->count;
    for (int i = 0; i < rows->count; i++) {
        RowColumn column = rows->columns[i];
        const Node *square = ast_name(arena, material_rows_piece_name(arena, rows, i));
        syntax->columns[i] = square;
        body = ast_and(arena, body,
                       ast_at(arena, column.plane == PLANE_OWN ? NODE_OWN : NODE_ENEMY,
                              rows->game->pieces[column.piece], square));
        if (column.ordinal)
            body = ast_and(
                arena, body,
                ast_on_new_line(arena, in_board_order(arena, syntax->columns[i - 1], square)));
    }
    syntax->pieces_query = glossary_new_name(syntax->glossary, 0, suggestion);
    const Node *head = feature_text_with_columns(syntax, syntax->pieces_query, UINT32_MAX, NULL);
    return ast_define(arena, NODE_QUERY, head, body);
}

const Node *feature_text_with_columns(const FeatureSyntax *syntax, const char *name,
                                      uint32_t columns, const Node *others)
{
    const Node *arguments[ROW_PIECES_MAX];
    for (int i = 0; i < syntax->column_count; i++)
        arguments[i] = columns >> i & 1 ? syntax->columns[i] : others;
    return ast_call(syntax->arena, name, arguments, (size_t)syntax->column_count);
}

const char *feature_text_name(FeatureSyntax *syntax, const Measure *measure)
{
    Arena *arena = syntax->arena;
    Glossary *glossary = syntax->glossary;
    const char **name = &syntax->term_names[measure->index];
    if (*name)
        return *name;
    bool unary = measure->query.parameter_count == 1;
    Meaning meaning = glossary_meaning(
        glossary->game, unary ? MEANING_NUMBER_OF_ONE : MEANING_NUMBER_OF_TWO, measure->values);
    *name = measure->built_in ? measure->query.name : glossary_find(glossary, meaning);
    if (*name)
        return *name;
    bool *needed = ARENA_ARRAY(arena, bool, syntax->terms->count);
    terms_mark(measure, needed);
    for (int i = 0; i < measure->index; i++)
        if (needed[i])
            feature_text_name(syntax, syntax->terms->measures[i]);
    *name = glossary_new_name(glossary, meaning, measure->query.name);
    const Node *head =
        AST_CALL(arena, *name, ast_name(arena, "a"), unary ? NULL : ast_name(arena, "b"));
    const Node *body = describe_numeric_term(arena, measure, syntax->term_names, "");
    ast_append(arena, glossary->definitions, ast_define(arena, NODE_MEASURE, head, body));
    return *name;
}

const Node *feature_text_call(FeatureSyntax *syntax, Feature feature)
{
    const char *name = feature_text_name(syntax, feature.measure);
    bool unary = feature.measure->query.parameter_count == 1;
    return AST_CALL(syntax->arena, name, syntax->columns[feature.a],
                    unary ? NULL : syntax->columns[feature.b]);
}

const Node *feature_text_compare(Arena *arena, const Node *left, const Node *right, int margin,
                                 bool above)
{
    const char *at_most = right || margin ? "<=" : "=";
    if (!right)
        return ast_compare(arena, left, above ? ">" : at_most, ast_number(arena, margin));
    int added = margin + (margin < 0);
    if (added)
        right = ast_binary(arena, added < 0 ? NODE_SUBTRACT : NODE_ADD, right,
                           ast_number(arena, abs(added)));
    const char *sign = margin < 0 ? (above ? ">=" : "<") : (above ? ">" : at_most);
    return ast_compare(arena, left, sign, right);
}
