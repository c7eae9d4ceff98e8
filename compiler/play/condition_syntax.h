/* Writes a condition of the planner's IR as a syntax tree, for ast_format. The condition must have
 * no loop, no call and no variable but the state.
 *
 * A set of squares becomes a condition on one square, and a union of patterns becomes a query. If
 * the language has no words for some part, or the text would be too long to read, a function calls
 * graph_give_up. */
#ifndef WYL_PLAY_CONDITION_SYNTAX_H
#define WYL_PLAY_CONDITION_SYNTAX_H

#include "compiler/front/ast.h"
#include "compiler/plan/regression/regression.h"

typedef struct ConditionWriter ConditionWriter;

/* The writer and its trees live in `arena`. Its names differ from those of the planner's program.
 */
ConditionWriter *condition_writer_new(Arena *arena, Planner *planner);

/* A list of `holds` steps, one for each conjunct. The queries that they need, and that no earlier
 * call has defined, are appended to `queries`. */
const Node *condition_syntax(ConditionWriter *writer, Expr *condition, Node *queries);

#endif
