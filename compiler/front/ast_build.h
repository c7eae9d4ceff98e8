/* Constructors for code that generates rules. The trees are meant for ast_format, and have no
 * spans. For example, this is `query guarded(sq) when sq -north-> next, own at next`:
 *
 *     const Node *sq = ast_name(arena, "sq"), *next = ast_name(arena, "next");
 *     ast_define(arena, NODE_QUERY, AST_CALL(arena, "guarded", sq),
 *                ast_and(arena, ast_arrow(arena, sq, NODE_STEP, ast_name(arena, "north"), next),
 *                        ast_at(arena, NODE_OWN, NULL, next)));
 *
 * ast.h shows which fields each kind of node has. Strings are not copied. */
#ifndef WYL_FRONT_AST_BUILD_H
#define WYL_FRONT_AST_BUILD_H

#include "compiler/front/ast.h"
#include "compiler/front/domain.h"

#include <stdint.h>

/* Leaves */

Node *ast_name(Arena *arena, const char *text);
Node *ast_string(Arena *arena, const char *text);
Node *ast_number(Arena *arena, int64_t value);
Node *ast_comment(Arena *arena, const char *line);

/* Nodes of any kind, by shape. ast_append adds items to them. */

Node *ast_node(Arena *arena, NodeKind kind);                    /* a list, `or`, `global` ... */
Node *ast_named(Arena *arena, NodeKind kind, const char *name); /* `concept`, `goal`, a call ... */
Node *ast_unary(Arena *arena, NodeKind kind, const Node *body); /* `not`, `holds`, `exists` ... */
/* `+`, `-`, `in` ...; with a null `right`, also `use` and `example`. */
Node *ast_binary(Arena *arena, NodeKind kind, const Node *left, const Node *right);

/* Conditions and numbers */

/* `name(arguments)`, or just the name if there are none. Null arguments are left out. */
Node *ast_call(Arena *arena, const char *name, const Node *const *arguments, size_t count);
#define AST_CALL(arena, name, ...)                                                                 \
    ast_call(arena, name, (const Node *[]){__VA_ARGS__},                                           \
             sizeof((const Node *[]){__VA_ARGS__}) / sizeof(const Node *))

Node *ast_compare(Arena *arena, const Node *left, const char *sign, const Node *right);

/* `count(variable: condition)`. */
Node *ast_count(Arena *arena, const char *variable, const Node *condition);

/* `own piece at square`. The owner is NODE_OWN, NODE_ENEMY, NODE_ANY or NODE_EMPTY, and `piece` may
 * be NULL. */
Node *ast_at(Arena *arena, NodeKind owner, const char *piece, const Node *square);

/* `from -direction-> to`, where `kind` is NODE_STEP, NODE_RAY or NODE_PATH. If `from` is itself a
 * chain of arrows, the result is a longer chain. */
Node *ast_arrow(Arena *arena, const Node *from, NodeKind kind, const Node *direction,
                const Node *to);

/* These flatten nested uses of the same operator. If one operand is NULL, they return the other. */
const Node *ast_and(Arena *arena, const Node *left, const Node *right);
const Node *ast_or(Arena *arena, const Node *left, const Node *right);

/* A copy that is printed on a new line when it follows `and` or `or`. NULL gives NULL. */
const Node *ast_on_new_line(Arena *arena, const Node *operand);

/* A nonempty set of constants, in its shortest form: one constant, one of the game's named sets, a
 * range of ranks and files, or else a list of the members. */
const Node *ast_constants(Arena *arena, const Domain *domain, Sort sort, const Bits *values);

/* Rules and steps */

/* A NODE_QUERY, NODE_MEASURE, NODE_SET or NODE_REGION. `head` is a name, or a call whose arguments
 * are the names of the parameters. */
Node *ast_define(Arena *arena, NodeKind kind, const Node *head, const Node *body);

/* `name: value`, an item of a NODE_PATTERN. */
Node *ast_slot(Arena *arena, const char *name, const Node *value);

#endif
