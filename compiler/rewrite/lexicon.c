/* What is printed here reads back as the same cases. */
#include "compiler/rewrite/lexicon.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/rewrite/regress.h"

#include <stdlib.h>

static bool is_nameable(const Proviso *proviso)
{
    return proviso->kind == PROVISO_SERIES && !proviso->negated &&
           proviso->subject->kind == FORM_VARIABLE;
}

static void add(Lexicon *lexicon, const char *name, Series series)
{
    ARENA_PUSH(lexicon->arena, lexicon->entries, lexicon->count, ((NamedSeries){name, series}));
}

Lexicon lexicon_open(Arena *arena, const Algebra *algebra)
{
    Lexicon lexicon = {arena, .algebra = algebra};
    for (int i = 0; i < algebra->class_count; i++) {
        if (algebra->classes[i].arity > 0)
            continue;
        Work job = algebra_work(arena, algebra);
        const char *name = algebra->classes[i].name;
        Family cases = regress_class(&job, form_new(&job, (Form){FORM_CLASS, 0, i, .name = name}));
        if (cases.count == 1 && cases.clauses->left->kind == FORM_VARIABLE &&
            cases.clauses->proviso_count == 1 && is_nameable(cases.clauses->provisos))
            add(&lexicon, name, cases.clauses->provisos->series);
    }
    add(&lexicon, "number", SERIES_ALL);
    return lexicon;
}

static const char *name_of(const Lexicon *lexicon, Series series)
{
    for (int i = 0; i < lexicon->count; i++)
        if (series_equal(lexicon->entries[i].series, series))
            return lexicon->entries[i].name;
    return NULL;
}

static Node *add_comparison(Arena *arena, Node *clause, const Node *left, const char *sign,
                            int64_t right)
{
    Node *comparison = ast_compare(arena, left, sign, ast_number(arena, right));
    ast_append(arena, clause, comparison);
    return comparison;
}

/* Appends the comparisons that put the subject in the progression, or outside it if `negated`. */
static void add_comparisons(Arena *arena, Node *clause, const Node *subject, Series series,
                            bool negated)
{
    const char *equals = negated ? "!=" : "=";
    bool has_least = series.least != INT64_MIN, has_most = series.most != INT64_MAX;
    if (series.least == series.most) {
        add_comparison(arena, clause, subject, equals, series.least);
        return;
    }
    if (has_least)
        add_comparison(arena, clause, subject, ">=", series.least);
    if (has_most)
        add_comparison(arena, clause, subject, "<=", series.most);
    if (series.step > 1 || (!has_least && !has_most))
        add_comparison(arena, clause, subject, equals, series.remainder)->body =
            ast_number(arena, series.step);
}

static const Node *class_rule(Arena *arena, const char *name, Series series)
{
    Node *clause = ast_binary(arena, NODE_CLAUSE, ast_name(arena, "n"), NULL);
    add_comparisons(arena, clause, clause->left, series, false);
    Node *rule = ast_named(arena, NODE_CLASS, name);
    ast_append(arena, rule, clause);
    return rule;
}

static const char *with_word(Arena *arena, const char *name, const char *word, int64_t number)
{
    return arena_format(arena, "%s%s%s_%s%lld", name, *name ? "_" : "", word,
                        number < 0 ? "minus_" : "", llabs(number));
}

/* Such as `from_1_by_2`, `to_9` or `through_0_by_3`. */
static const char *natural_name(Arena *arena, Series series)
{
    const char *name = series.least == INT64_MIN ? "" : with_word(arena, "", "from", series.least);
    if (series.most != INT64_MAX)
        name = with_word(arena, name, "to", series.most);
    if (!*name)
        name = with_word(arena, name, "through", series.remainder);
    return series.step > 1 ? with_word(arena, name, "by", series.step) : name;
}

const char *lexicon_invent(Lexicon *lexicon, const Family *cases, const char *name)
{
    for (const Rewrite *at = cases->clauses; at && at < cases->clauses + cases->count; at++)
        for (int i = 0; i < at->proviso_count; i++) {
            Series series = at->provisos[i].series;
            if (!is_nameable(&at->provisos[i]) || name_of(lexicon, series))
                continue;
            add(lexicon, name ? name : natural_name(lexicon->arena, series), series);
            return ast_format(lexicon->arena,
                              class_rule(lexicon->arena, name_of(lexicon, series), series));
        }
    return NULL;
}

/* The class that a proviso puts its subject in, or NULL if it must be written as comparisons. */
static const Node *class_of(const Lexicon *lexicon, const Proviso *proviso)
{
    if (proviso->kind == PROVISO_MEMBER)
        return form_syntax(lexicon->arena, proviso->object);
    const char *name = proviso->kind == PROVISO_SYMBOL ? "symbol"
                       : is_nameable(proviso)          ? name_of(lexicon, proviso->series)
                                                       : NULL;
    return name ? ast_name(lexicon->arena, name) : NULL;
}

const Node *lexicon_case_syntax(const Lexicon *lexicon, const Rewrite *at)
{
    Arena *arena = lexicon->arena;
    Node *clause = ast_binary(arena, NODE_CLAUSE, form_syntax(arena, at->left), NULL);
    for (int i = 0; i < at->proviso_count; i++) {
        const Proviso *proviso = &at->provisos[i];
        const Node *subject = form_bare_syntax(arena, proviso->subject);
        const Node *class = class_of(lexicon, proviso);
        if (class)
            ast_append(arena, clause, ast_binary(arena, NODE_IN, subject, class));
        else
            add_comparisons(arena, clause, subject, proviso->series, proviso->negated);
    }
    return clause;
}

const char *lexicon_case(const Lexicon *lexicon, const Rewrite *at)
{
    return ast_format(lexicon->arena, lexicon_case_syntax(lexicon, at));
}

void lexicon_print(const Lexicon *lexicon, const char *lead, const Family *cases, FILE *out)
{
    for (int i = 0; i < cases->count; i++)
        fprintf(out, "%s%s\n", lead, lexicon_case(lexicon, &cases->clauses[i]));
}
