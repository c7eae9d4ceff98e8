/* Terms are read by the same parser that generated headers contain. */
#include "compiler/rewrite/algebra.h"

#include <string.h>

Work algebra_work(Arena *arena, const Algebra *algebra)
{
    return (Work){arena, algebra, .left = WORK_BUDGET};
}

int algebra_constructor(const Algebra *algebra, const char *name, int arity)
{
    return tree_constructor(algebra->constructors, algebra->constructor_count, name,
                            (int)strlen(name), arity);
}

static const Form *aterm_of(Work *job, const char *text, const TreeNode *node)
{
    if (node->kind == TREE_NUMBER)
        return form_number(job, node->value);
    if (node->kind == TREE_SYMBOL) {
        const char *name = text + node->value;
        name = arena_format(job->arena, "%.*s", tree_word_length(name), name);
        return form_new(job, (Form){FORM_SYMBOL, .value = node->value, .name = name});
    }
    int index = node->kind - TREE_CONSTRUCTORS;
    const TreeConstructor *constructor = &job->algebra->constructors[index];
    Form aterm = {FORM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = aterm_of(job, text, tree_part(node, aterm.count - 1 - i));
    return form_new(job, aterm);
}

const Form *algebra_read(Work *job, const char *text, TreeTerm *tree, int *column)
{
    const Algebra *algebra = job->algebra;
    TreeReader reader = {algebra->constructors, algebra->constructor_count, tree, text, text, 0, 0};
    if (tree_read(&reader))
        return aterm_of(job, text, tree_root(tree));
    *column = (int)(reader.at - text) + 1;
    work_fail(job, "%s", reader.fault);
    return NULL;
}
