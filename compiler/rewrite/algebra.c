/* Terms come in through the same parser that a header has. */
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

static const Form *form_of(Work *work, const char *text, const TreeNode *node)
{
    if (node->kind == TREE_NUMBER)
        return form_number(work, node->value);
    if (node->kind == TREE_SYMBOL) {
        const char *name = text + node->value;
        name = arena_format(work->arena, "%.*s", tree_word_length(name), name);
        return form_new(work, (Form){FORM_SYMBOL, .value = node->value, .name = name});
    }
    int index = node->kind - TREE_CONSTRUCTORS;
    const TreeConstructor *constructor = &work->algebra->constructors[index];
    Form form = {FORM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < form.count; i++)
        form.parts[i] = form_of(work, text, tree_part(node, form.count - 1 - i));
    return form_new(work, form);
}

const Form *algebra_read(Work *work, const char *text, TreeTerm *tree, int *column)
{
    const Algebra *algebra = work->algebra;
    TreeReader reader = {algebra->constructors, algebra->constructor_count, tree, text, text, 0, 0};
    if (tree_read(&reader))
        return form_of(work, text, tree_root(tree));
    *column = (int)(reader.at - text) + 1;
    work_fail(work, "%s", reader.fault);
    return NULL;
}
