#include "compiler/learn/draft.h"

#include "compiler/interp/step.h"

void draft_add_step(Draft *draft, const Game *game, StepKind kind, int index, int unless)
{
    const Signature *signature = step_signature(game, &(Step){.kind = kind, .index = index});
    int slots = signature ? signature->slot_count : 0;
    draft->steps[draft->step_count] =
        (DraftStep){kind, index, unless, signature, draft->column_count, slots};
    for (int slot = 0; slot < slots; slot++)
        draft->columns[draft->column_count++] = (Column){.step = draft->step_count,
                                                         .slot = slot,
                                                         .sort = signature->slots[slot].sort,
                                                         .constant = DRAFT_NONE,
                                                         .same = DRAFT_NONE};
    draft->step_count++;
}

void draft_drop_step(Draft *draft)
{
    draft->column_count = draft->steps[--draft->step_count].first_column;
}

int draft_column(const Draft *draft, int ply, int slot)
{
    const DraftStep *step = draft->steps;
    while (step->kind == STEP_NOTE || --ply > 0)
        step++;
    return step->first_column + slot;
}

int draft_leader(const Draft *draft, int column)
{
    while (draft->columns[column].same != DRAFT_NONE)
        column = draft->columns[column].same;
    return column;
}

/* The state of matching a pattern against one example's tree. */
typedef struct {
    const Draft *draft;
    const Tree *root;
    int64_t *branches_left;
    bool single_row;
    const Move *row[DRAFT_STEP_MAX]; /* the path so far */
    int pinned[DRAFT_COLUMN_MAX];    /* a column's one value in this example, or DRAFT_NONE */
} PatternWalk;

static void walk_begin(PatternWalk *walk, const Draft *draft, ExampleGroup group, int example)
{
    walk->draft = draft;
    walk->root = group.trees[example];
    walk->branches_left = group.branches_left;
    walk->single_row = false;
    for (int i = 0; i < draft->column_count; i++)
        walk->pinned[i] = draft->columns[i].constant;
}

static int value_of(const PatternWalk *walk, int column)
{
    const Column *cell = &walk->draft->columns[column];
    return walk->row[cell->step]->slot[cell->slot];
}

/* Does the row, as far as step `at`, satisfy the constraints on this column? */
static bool column_fits(const PatternWalk *walk, int column, int at)
{
    const Column *cell = &walk->draft->columns[column];
    if (cell->sort == SORT_SQUARES)
        return cell->same == DRAFT_NONE || walk->draft->columns[cell->same].step > at ||
               bits_has(&walk->row[cell->step]->set, value_of(walk, cell->same));
    if (cell->step < at)
        return true;
    int value = value_of(walk, column);
    return (walk->pinned[column] == DRAFT_NONE || walk->pinned[column] == value) &&
           (cell->same == DRAFT_NONE || value_of(walk, cell->same) == value);
}

/* Appends a branch to the row, if it fits step `at` and is part of a proof. */
static bool take(PatternWalk *walk, int at, const Branch *branch)
{
    const DraftStep *step = &walk->draft->steps[at];
    if (--*walk->branches_left < 0 || !branch->next)
        return false;
    if (step->index != DRAFT_NONE && branch->move.action != step->index)
        return false;
    walk->row[at] = &branch->move;
    for (int i = step->first_column + step->column_count - 1; i >= 0; i--)
        if (!column_fits(walk, i, at))
            return false;
    return true;
}

static const Branches *branches_of(const DraftStep *step, const Tree *node)
{
    return step->kind == STEP_NOTE ? &node->answers : &node->moves;
}

static bool is_passed_over(const DraftStep *step, const Branch *branch)
{
    return step->kind == STEP_BEST ? !branch->best : branch->excuse <= step->unless;
}

static bool has_proof(PatternWalk *walk, int at, const Tree *node)
{
    if (at == walk->draft->step_count)
        return true;
    const DraftStep *step = &walk->draft->steps[at];
    const Branches *branches = branches_of(step, node);
    bool every = step->kind == STEP_FORALL;
    int rows = 0;
    for (int i = 0; i < branches->count; i++) {
        const Branch *branch = &branches->items[i];
        if (is_passed_over(step, branch))
            continue;
        bool proved = take(walk, at, branch) && has_proof(walk, at + 1, branch->next);
        if (proved != every)
            return proved;
        rows += proved;
    }
    return walk->single_row ? rows == 1 : rows > 0;
}

/* Collects a column's values in the first row of every proof. These include any value that is in
 * all the rows of some proof. */
static void collect_values(PatternWalk *walk, int at, const Tree *node, int column, Bits *values)
{
    if (at > walk->draft->columns[column].step) {
        bits_add(values, value_of(walk, column));
        return;
    }
    const DraftStep *step = &walk->draft->steps[at];
    const Branches *branches = branches_of(step, node);
    for (int i = 0; i < branches->count; i++) {
        if (is_passed_over(step, &branches->items[i]))
            continue;
        if (take(walk, at, &branches->items[i]))
            collect_values(walk, at + 1, branches->items[i].next, column, values);
        if (step->kind == STEP_FORALL)
            return;
    }
}

/* Is there a proof for some values of the globals from this column on? */
static bool pin_globals(PatternWalk *walk, int column)
{
    if (!has_proof(walk, 0, walk->root))
        return false;
    while (column < walk->draft->column_count && !walk->draft->columns[column].global)
        column++;
    if (column == walk->draft->column_count)
        return true;
    Bits values = {0};
    collect_values(walk, 0, walk->root, column, &values);
    BITS_EACH (value, &values) {
        walk->pinned[column] = value;
        if (pin_globals(walk, column + 1))
            return true;
    }
    walk->pinned[column] = walk->draft->columns[column].constant;
    return false;
}

static bool covers(const Draft *draft, ExampleGroup group, bool single_row)
{
    PatternWalk walk;
    for (int i = 0; i < group.count; i++) {
        walk_begin(&walk, draft, group, i);
        walk.single_row = single_row;
        if (!pin_globals(&walk, 0))
            return false;
    }
    return true;
}

bool draft_covers(const Draft *draft, ExampleGroup group)
{
    return covers(draft, group, false);
}

bool draft_covers_without_branching(const Draft *draft, ExampleGroup group)
{
    return covers(draft, group, true);
}

Bits draft_possible_constants(const Draft *draft, ExampleGroup group, int column)
{
    PatternWalk walk;
    walk_begin(&walk, draft, group, 0);
    Bits values = {0};
    collect_values(&walk, 0, walk.root, column, &values);
    return values;
}
