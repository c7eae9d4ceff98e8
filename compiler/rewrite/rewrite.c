/* Terms are read by the same parser that generated headers contain. */
#include "compiler/rewrite/rewrite.h"

#include <string.h>

RewriteJob rewrite_job(Arena *arena, const Algebra *algebra)
{
    return (RewriteJob){arena, algebra, .left = REWRITE_BUDGET};
}

int algebra_constructor(const Algebra *algebra, const char *name, int arity)
{
    return tree_constructor(algebra->constructors, algebra->constructor_count, name,
                            (int)strlen(name), arity);
}

const ClauseSet *algebra_rule(const Algebra *algebra, const char *name)
{
    for (int i = 0; i < algebra->rule_count; i++)
        if (strcmp(algebra->rules[i].name, name) == 0)
            return &algebra->rules[i];
    return NULL;
}

static const ATerm *aterm_of(RewriteJob *job, const char *text, const TreeNode *node)
{
    if (node->kind == TREE_NUMBER)
        return aterm_number(job, node->value);
    if (node->kind == TREE_SYMBOL) {
        const char *name = text + node->value;
        name = arena_format(job->arena, "%.*s", tree_word_length(name), name);
        return aterm_new(job, (ATerm){ATERM_SYMBOL, .value = node->value, .name = name});
    }
    int index = node->kind - TREE_CONSTRUCTORS;
    const TreeConstructor *constructor = &job->algebra->constructors[index];
    ATerm aterm = {ATERM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = aterm_of(job, text, tree_part(node, aterm.count - 1 - i));
    return aterm_new(job, aterm);
}

const ATerm *algebra_read(RewriteJob *job, const char *text, TreeTerm *tree, int *column)
{
    const Algebra *algebra = job->algebra;
    TreeReader reader = {algebra->constructors, algebra->constructor_count, tree, text, text, 0, 0};
    if (tree_read(&reader))
        return aterm_of(job, text, tree_root(tree));
    *column = (int)(reader.at - text) + 1;
    rewrite_fail(job, "%s", reader.error);
    return NULL;
}
