/* A pattern is a line while it is being learned. Think of each path through an example's proof tree
 * as a row of a table, with a column for each slot of each step. A pattern constrains those
 * columns. It covers an example if some choice of the winner's moves and of the notes' answers
 * gives only rows that satisfy it. Adding a constraint never makes it cover more. */
#ifndef WYL_LEARN_LINE_PATTERN_H
#define WYL_LEARN_LINE_PATTERN_H

#include "compiler/learn/proof_tree.h"

enum {
    UNCONSTRAINED = -1, /* no constant, no other column, any action, no `unless` */
    LINE_PATTERN_STEP_MAX = NOTE_MAX + LESSON_DEPTH_MAX,
    LINE_PATTERN_COLUMN_MAX = LINE_PATTERN_STEP_MAX * SLOT_MAX
};

typedef struct {
    StepKind kind; /* STEP_NOTE, or that of a move */
    int index, unless;
    const Signature *signature; /* NULL for a move of any action */
    int first_column, column_count;
} PatternStep;

typedef struct {
    int step, slot;
    Sort sort;
    int constant; /* its value in every row */
    int same;     /* an earlier column that it equals; for a set, a column that it contains */
    bool global;  /* it has one value within each example; set only on a leader */
} PatternColumn;

/* It may be shorter than the trees, and then does not constrain the later plies. */
typedef struct {
    int step_count, column_count;
    PatternStep steps[LINE_PATTERN_STEP_MAX];
    PatternColumn columns[LINE_PATTERN_COLUMN_MAX];
} LinePattern;

/* The most tree branches that one search for a shape or a pattern may visit. */
enum { BRANCH_BUDGET = 100 * 1000 * 1000 };

/* The examples that one line is to cover. */
typedef struct {
    int count;
    const ProofTree **trees;
    int64_t *branches_left; /* branches that may still be visited; below 0, nothing is covered */
    bool single_row;        /* only a proof of a single row counts */
} ExampleGroup;

/* A group with a budget of its own, which lasts until the end of the enclosing block. */
#define EXAMPLE_GROUP(count, trees) ((ExampleGroup){count, trees, &(int64_t){BRANCH_BUDGET}, false})

/* The columns of a new step are unconstrained. */
void line_pattern_add_step(LinePattern *pattern, const Game *game, StepKind kind, int index,
                           int unless);
void line_pattern_drop_step(LinePattern *pattern);

/* The column of a slot of the move that makes this ply. The first move is ply 1. */
int line_pattern_column(const LinePattern *pattern, int ply, int slot);

/* The first of the columns that share this one's variable. It may be the column itself. */
int line_pattern_leader(const LinePattern *pattern, int column);

bool line_pattern_covers(const LinePattern *pattern, ExampleGroup group);

/* A superset of the values that the column could have as a constant. */
Bits line_pattern_possible_constants(const LinePattern *pattern, ExampleGroup group, int column);

/* generalize.c: generalization: finds all the constraints that the examples' proofs have in common.
 */

/* Given a shape that covers the group, adds as many constraints as leave the group covered. Returns
 * false if the group's budget runs out first. */
bool generalize_pattern(const Lesson *lesson, LinePattern *pattern, ExampleGroup group);

/* shape.c: the shape of a line is its steps, with no constraints on their slots. */

/* Finds a shape that covers the whole group. It has the notes that all the examples have, an action
 * for each ply, and no needless `unless`. If `loose`, a ply at which no single action works may
 * take any action. Returns false if there is no such shape. */
bool shape_find(LinePattern *pattern, const Game *game, Endpoint endpoint, ExampleGroup group,
                bool loose);

/* Adds to a shape, after each move, every note that the whole group has there. */
void shape_add_later_notes(LinePattern *pattern, const Game *game, ExampleGroup group);

#endif
