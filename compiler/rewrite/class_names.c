/* What is printed here reads back as the same cases. */
#include "compiler/rewrite/class_names.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/rewrite/regress.h"

#include <stdlib.h>

static bool is_nameable(const Proviso *proviso)
{
    return proviso->kind == PROVISO_PROGRESSION && !proviso->negated &&
           proviso->subject->kind == ATERM_VARIABLE;
}

static void add(ClassNames *class_names, const char *name, Progression progression)
{
    ARENA_PUSH(class_names->arena, class_names->entries, class_names->count,
               ((NamedProgression){name, progression}));
}

ClassNames class_names_of(Arena *arena, const Algebra *algebra)
{
    ClassNames class_names = {arena, .algebra = algebra};
    for (int i = 0; i < algebra->class_count; i++) {
        if (algebra->classes[i].arity > 0)
            continue;
        RewriteJob job = rewrite_job(arena, algebra);
        const char *name = algebra->classes[i].name;
        ClauseSet cases =
            regress_class(&job, aterm_new(&job, (ATerm){ATERM_CLASS, 0, i, .name = name}));
        if (cases.count == 1 && cases.clauses->left->kind == ATERM_VARIABLE &&
            cases.clauses->proviso_count == 1 && is_nameable(cases.clauses->provisos))
            add(&class_names, name, cases.clauses->provisos->progression);
    }
    add(&class_names, "number", ALL_INTEGERS);
    return class_names;
}

static const char *name_of(const ClassNames *class_names, Progression progression)
{
    for (int i = 0; i < class_names->count; i++)
        if (progression_equal(class_names->entries[i].progression, progression))
            return class_names->entries[i].name;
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
static void add_comparisons(Arena *arena, Node *clause, const Node *subject,
                            Progression progression, bool negated)
{
    const char *equals = negated ? "!=" : "=";
    bool has_least = progression.least != INT64_MIN, has_most = progression.most != INT64_MAX;
    if (progression.least == progression.most) {
        add_comparison(arena, clause, subject, equals, progression.least);
        return;
    }
    if (has_least)
        add_comparison(arena, clause, subject, ">=", progression.least);
    if (has_most)
        add_comparison(arena, clause, subject, "<=", progression.most);
    if (progression.step > 1 || (!has_least && !has_most))
        add_comparison(arena, clause, subject, equals, progression.remainder)->body =
            ast_number(arena, progression.step);
}

static const Node *class_rule(Arena *arena, const char *name, Progression progression)
{
    Node *clause = ast_binary(arena, NODE_CLAUSE, ast_name(arena, "n"), NULL);
    add_comparisons(arena, clause, clause->left, progression, false);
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
static const char *natural_name(Arena *arena, Progression progression)
{
    const char *name =
        progression.least == INT64_MIN ? "" : with_word(arena, "", "from", progression.least);
    if (progression.most != INT64_MAX)
        name = with_word(arena, name, "to", progression.most);
    if (!*name)
        name = with_word(arena, name, "through", progression.remainder);
    return progression.step > 1 ? with_word(arena, name, "by", progression.step) : name;
}

const char *class_names_invent(ClassNames *class_names, const ClauseSet *cases, const char *name)
{
    for (const RewriteClause *at = cases->clauses; at && at < cases->clauses + cases->count; at++)
        for (int i = 0; i < at->proviso_count; i++) {
            Progression progression = at->provisos[i].progression;
            if (!is_nameable(&at->provisos[i]) || name_of(class_names, progression))
                continue;
            add(class_names, name ? name : natural_name(class_names->arena, progression),
                progression);
            return ast_format(
                class_names->arena,
                class_rule(class_names->arena, name_of(class_names, progression), progression));
        }
    return NULL;
}

/* The class that a proviso puts its subject in, or NULL if it must be written as comparisons. */
static const Node *class_of(const ClassNames *class_names, const Proviso *proviso)
{
    if (proviso->kind == PROVISO_MEMBER)
        return aterm_syntax(class_names->arena, proviso->object);
    const char *name = proviso->kind == PROVISO_SYMBOL ? "symbol"
                       : is_nameable(proviso)          ? name_of(class_names, proviso->progression)
                                                       : NULL;
    return name ? ast_name(class_names->arena, name) : NULL;
}

const Node *preimage_case_syntax(const ClassNames *class_names, const RewriteClause *at)
{
    Arena *arena = class_names->arena;
    Node *clause = ast_binary(arena, NODE_CLAUSE, aterm_syntax(arena, at->left), NULL);
    for (int i = 0; i < at->proviso_count; i++) {
        const Proviso *proviso = &at->provisos[i];
        const Node *subject = aterm_bare_syntax(arena, proviso->subject);
        const Node *class = class_of(class_names, proviso);
        if (class)
            ast_append(arena, clause, ast_binary(arena, NODE_IN, subject, class));
        else
            add_comparisons(arena, clause, subject, proviso->progression, proviso->negated);
    }
    return clause;
}

const char *preimage_case_text(const ClassNames *class_names, const RewriteClause *at)
{
    return ast_format(class_names->arena, preimage_case_syntax(class_names, at));
}

void preimage_print(const ClassNames *class_names, const char *lead, const ClauseSet *cases,
                    FILE *out)
{
    for (int i = 0; i < cases->count; i++)
        fprintf(out, "%s%s\n", lead, preimage_case_text(class_names, &cases->clauses[i]));
}
