/* A pattern is a line while it is being learned. Think of each path through an example's proof tree
 * as a row of a table, with a column for each slot of each step. A pattern constrains those
 * columns. It covers an example if some choice of the winner's moves and of the notes' answers
 * gives only rows that satisfy it. Adding a constraint never makes it cover more. */
#ifndef WYL_LEARN_DRAFT_H
#define WYL_LEARN_DRAFT_H

#include "compiler/learn/envision.h"

enum {
    DRAFT_NONE = -1, /* no constant, no other column, any action, no `unless` */
    DRAFT_STEP_MAX = NOTE_MAX + LESSON_DEPTH_MAX,
    DRAFT_COLUMN_MAX = DRAFT_STEP_MAX * SLOT_MAX
};

typedef struct {
    StepKind kind; /* STEP_NOTE, or that of a move */
    int index, unless;
    const Signature *signature; /* NULL for a move of any action */
    int first_column, column_count;
} DraftStep;

typedef struct {
    int step, slot;
    Sort sort;
    int constant; /* its value in every row */
    int same;     /* an earlier column that it equals; for a set, a column that it contains */
    bool global;  /* it has one value within each example; set only on a leader */
} Column;

/* It may be shorter than the trees, and then does not constrain the later plies. */
typedef struct {
    int step_count, column_count;
    DraftStep steps[DRAFT_STEP_MAX];
    Column columns[DRAFT_COLUMN_MAX];
} Draft;

/* The examples that one line is to cover. */
typedef struct {
    int count;
    const Tree **trees;
    int64_t *branches_left; /* branches that may still be visited; below 0, nothing is covered */
} ExampleGroup;

/* The columns of a new step are unconstrained. */
void draft_add_step(Draft *draft, const Game *game, StepKind kind, int index, int unless);
void draft_drop_step(Draft *draft);

/* The column of a slot of the move that makes this ply. The first move is ply 1. */
int draft_column(const Draft *draft, int ply, int slot);

/* The first of the columns that share this one's variable. It may be the column itself. */
int draft_leader(const Draft *draft, int column);

bool draft_covers(const Draft *draft, ExampleGroup group);

/* Does it cover every example with a proof of a single row? */
bool draft_covers_without_branching(const Draft *draft, ExampleGroup group);

/* A superset of the values that the column could have as a constant. */
Bits draft_possible_constants(const Draft *draft, ExampleGroup group, int column);

#endif
