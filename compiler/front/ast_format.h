/* The printer of the `.wyl` language: it turns any syntax tree into text that parses back to an
 * equal tree. Whatever writes rules builds a tree (ast_build.h) and calls this, so nothing else
 * needs to know about keywords, precedence, quoting or line breaks.
 *
 * The layout is part of wyl's file formats: a generated file counts as unedited only if generating
 * it again gives the same text. */
#ifndef WYL_FRONT_AST_FORMAT_H
#define WYL_FRONT_AST_FORMAT_H

#include "compiler/front/ast.h"
#include "runtime/text.h"

/* Formats a rule, any part of one, or a NODE_LIST of rules. The operands of a concept's steps are
 * aligned in a column. The text has no final newline. */
const char *ast_format(Arena *arena, const Node *node);

/* The same, except that steps are not aligned, and long ones are broken as other rules are. */
const char *ast_format_unaligned(Arena *arena, const Node *node);

/* Appends an item to a comma-separated list that starts at column `indent`. If the line would grow
 * too long, the item starts a new one. */
void ast_format_list_item(Text *text, size_t indent, const char *item);

#endif
