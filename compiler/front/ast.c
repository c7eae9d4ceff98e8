/* Allocation of syntax trees, and their debugging dump. */
#include "compiler/front/ast.h"

#include "runtime/memory.h"

#include <string.h>

static void update_height(Node *node, const Node *child)
{
    if (child && child->height >= node->height)
        node->height = child->height + 1;
}

Node *ast_new(Arena *arena, Node node)
{
    update_height(&node, node.name);
    update_height(&node, node.left);
    update_height(&node, node.right);
    update_height(&node, node.body);
    return arena_copy(arena, &node, sizeof node);
}

void ast_append(Arena *arena, Node *list, const Node *item)
{
    ARENA_PUSH(arena, list->items, list->count, item);
    update_height(list, item);
    list->span.end = item->span.end;
}

bool ast_mentions(const Node *node, const char *name)
{
    if (!node)
        return false;
    NODE_EACH (item, node)
        if (ast_mentions(item, name))
            return true;
    return (node->kind == NODE_NAME && !strcmp(node->text, name)) ||
           ast_mentions(node->left, name) || ast_mentions(node->right, name) ||
           ast_mentions(node->body, name);
}

#define NODE_LABEL(kind) #kind,

static void dump_node(const Node *node, int depth, FILE *out)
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
            dump_node(children[i], depth + 1, out);
    NODE_EACH (item, node)
        dump_node(item, depth + 1, out);
}

void ast_dump(const Node *node, FILE *out)
{
    NODE_EACH (rule, node)
        dump_node(rule, 0, out);
}
