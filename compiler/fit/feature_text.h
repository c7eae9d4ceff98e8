/* Writes the features of a material's rows in the rule language, for graphs and decision lists. */
#ifndef WYL_FIT_FEATURE_TEXT_H
#define WYL_FIT_FEATURE_TEXT_H

#include "compiler/fit/describe.h"
#include "compiler/fit/numeric_terms.h"

typedef struct {
    Arena *arena;
    Glossary *glossary;
    const Terms *terms;
    const char **term_names; /* by index; NULL until a term is used */

    /* Of the current material. The caller may name one more column after the pieces. */
    int column_count;
    const Node *columns[ROW_PIECES_MAX + 1]; /* the variable for each piece's square */
    const char *pieces_query;                /* the query that binds those variables */
} FeatureSyntax;

FeatureSyntax feature_text_open(Glossary *glossary, const Terms *terms);

/* Makes a material the current one, and returns the definition of its `pieces_query`. */
const Node *feature_text_define_pieces(FeatureSyntax *syntax, const Dataset *dataset,
                                       const MaterialRows *rows, const char *suggestion);

/* A call with the variables of some columns, which have a bit each. `others` stands for each of the
 * rest, unless it is NULL. */
const Node *feature_text_with_columns(const FeatureSyntax *syntax, const char *name,
                                      uint32_t columns, const Node *others);

/* The name of a term. Defines it, after those that it calls, unless the glossary has it already. */
const char *feature_text_name(FeatureSyntax *syntax, const Measure *measure);

const Node *feature_text_call(FeatureSyntax *syntax, Feature feature);

/* `left > right + margin`, or unless `above` its negation. `right` may be NULL for 0. */
const Node *feature_text_compare(Arena *arena, const Node *left, const Node *right, int margin,
                                 bool above);

#endif
