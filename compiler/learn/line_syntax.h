/* The syntax trees of a learned line's parts, which both the concept's text (line_syntax.c) and the
 * summary of the lesson (summary.c) show. */
#ifndef WYL_LEARN_LINE_SYNTAX_H
#define WYL_LEARN_LINE_SYNTAX_H

#include "compiler/front/ast.h"
#include "compiler/learn/learn.h"

/* A learned line, with a name for each of its variables. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    const Game *game;
    const LearnedLine *line;
    const LinePattern *pattern;
    const char *names[LINE_PATTERN_COLUMN_MAX]; /* by leader column; NULL if it needs no variable */
} NamedLine;

const NamedLine *line_name_variables(Arena *arena, const Lesson *lesson, const LearnedLine *line);

/* A fact as a condition, or as a note's pattern. FACT_AMONG and FACT_SAME are never steps of their
 * own, so they name their slots in prose, as in "ply 1's to". */
const Node *line_fact_syntax(const NamedLine *named, const Fact *fact);

const char *line_slot_name(const LinePattern *pattern, int column);

/* Whether the column has a constant that the action's own condition does not already imply. */
bool line_shows_constant(const Domain *domain, const LinePattern *pattern, int column);

#endif
