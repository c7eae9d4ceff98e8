/* Making and printing syntax trees. */
#include "compiler/front/ast.h"

#include "runtime/memory.h"

static void stand_above(Node *node, const Node *child)
{
    if (child && child->height >= node->height)
        node->height = child->height + 1;
}

Node *ast_new(Arena *arena, Node node)
{
    stand_above(&node, node.name);
    stand_above(&node, node.left);
    stand_above(&node, node.right);
    stand_above(&node, node.body);
    return arena_copy(arena, &node, sizeof node);
}

void ast_append(Arena *arena, Node *list, const Node *item)
{
    ARENA_PUSH(arena, list->items, list->count, item);
    stand_above(list, item);
    list->span.end = item->span.end;
}

#define NODE_LABEL(kind) #kind,

static void print_node(const Node *node, int depth, FILE *out)
{
    static const char *const labels[] = {NODE_KINDS(NODE_LABEL)};
    fprintf(out, "%*s%s", 2 * depth, "", labels[node->kind]);
    if (node->text || node->name)
        fprintf(out, " %s", node->text ? node->text : node->name->text);
    if (node->value && !node->text)
        fprintf(out, " %d", node->value);
    fputc('\n', out);

    const Node *children[] = {node->left, node->right, node->body};
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if (children[i])
            print_node(children[i], depth + 1, out);
    NODE_EACH (item, node)
        print_node(item, depth + 1, out);
}

void ast_print(const Node *node, FILE *out)
{
    NODE_EACH (rule, node)
        print_node(rule, 0, out);
}
