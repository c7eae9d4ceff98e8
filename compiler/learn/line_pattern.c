#include "compiler/learn/line_pattern.h"

#include "compiler/interp/step.h"

void line_pattern_add_step(LinePattern *pattern, const Game *game, StepKind kind, int index,
                           int unless)
{
    const Signature *signature = step_signature(game, &(Step){.kind = kind, .index = index});
    int slots = signature ? signature->slot_count : 0;
    pattern->steps[pattern->step_count] =
        (PatternStep){kind, index, unless, signature, pattern->column_count, slots};
    for (int slot = 0; slot < slots; slot++)
        pattern->columns[pattern->column_count++] =
            (PatternColumn){.step = pattern->step_count,
                            .slot = slot,
                            .sort = signature->slots[slot].sort,
                            .constant = UNCONSTRAINED,
                            .same = UNCONSTRAINED};
    pattern->step_count++;
}

void line_pattern_drop_step(LinePattern *pattern)
{
    pattern->column_count = pattern->steps[--pattern->step_count].first_column;
}

int line_pattern_column(const LinePattern *pattern, int ply, int slot)
{
    const PatternStep *step = pattern->steps;
    while (step->kind == STEP_NOTE || --ply > 0)
        step++;
    return step->first_column + slot;
}

int line_pattern_leader(const LinePattern *pattern, int column)
{
    while (pattern->columns[column].same != UNCONSTRAINED)
        column = pattern->columns[column].same;
    return column;
}

/* The state of matching a pattern against one example's tree. */
typedef struct {
    const LinePattern *pattern;
    const ProofTree *root;
    int64_t *branches_left;
    bool single_row;
    const Move *row[LINE_PATTERN_STEP_MAX]; /* the path so far */
    int pinned[LINE_PATTERN_COLUMN_MAX]; /* a column's one value in this example, or UNCONSTRAINED
                                          */
} PatternWalk;

static void walk_begin(PatternWalk *walk, const LinePattern *pattern, ExampleGroup group,
                       int example)
{
    walk->pattern = pattern;
    walk->root = group.trees[example];
    walk->branches_left = group.branches_left;
    walk->single_row = group.single_row;
    for (int i = 0; i < pattern->column_count; i++)
        walk->pinned[i] = pattern->columns[i].constant;
}

static int value_of(const PatternWalk *walk, int column)
{
    const PatternColumn *cell = &walk->pattern->columns[column];
    return walk->row[cell->step]->slot[cell->slot];
}

/* Does the row, as far as step `at`, satisfy the constraints on this column? */
static bool column_fits(const PatternWalk *walk, int column, int at)
{
    const PatternColumn *cell = &walk->pattern->columns[column];
    if (cell->sort == SORT_SQUARES)
        return cell->same == UNCONSTRAINED || walk->pattern->columns[cell->same].step > at ||
               bits_has(&walk->row[cell->step]->set, value_of(walk, cell->same));
    if (cell->step < at)
        return true;
    int value = value_of(walk, column);
    return (walk->pinned[column] == UNCONSTRAINED || walk->pinned[column] == value) &&
           (cell->same == UNCONSTRAINED || value_of(walk, cell->same) == value);
}

/* Appends a branch to the row, if it fits step `at` and is part of a proof. */
static bool take(PatternWalk *walk, int at, const ProofBranch *branch)
{
    const PatternStep *step = &walk->pattern->steps[at];
    if (--*walk->branches_left < 0 || !branch->next)
        return false;
    if (step->index != UNCONSTRAINED && branch->move.action != step->index)
        return false;
    walk->row[at] = &branch->move;
    for (int i = step->first_column + step->column_count - 1; i >= 0; i--)
        if (!column_fits(walk, i, at))
            return false;
    return true;
}

static const ProofBranches *branches_of(const PatternStep *step, const ProofTree *node)
{
    return step->kind == STEP_NOTE ? &node->answers : &node->moves;
}

static bool is_passed_over(const PatternStep *step, const ProofBranch *branch)
{
    return step->kind == STEP_BEST ? !branch->best : branch->excuse <= step->unless;
}

static bool has_proof(PatternWalk *walk, int at, const ProofTree *node)
{
    if (at == walk->pattern->step_count)
        return true;
    const PatternStep *step = &walk->pattern->steps[at];
    const ProofBranches *branches = branches_of(step, node);
    bool every = step->kind == STEP_FORALL;
    int rows = 0;
    for (int i = 0; i < branches->count; i++) {
        const ProofBranch *branch = &branches->items[i];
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
static void collect_values(PatternWalk *walk, int at, const ProofTree *node, int column,
                           Bits *values)
{
    if (at > walk->pattern->columns[column].step) {
        bits_add(values, value_of(walk, column));
        return;
    }
    const PatternStep *step = &walk->pattern->steps[at];
    const ProofBranches *branches = branches_of(step, node);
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
    while (column < walk->pattern->column_count && !walk->pattern->columns[column].global)
        column++;
    if (column == walk->pattern->column_count)
        return true;
    Bits values = {0};
    collect_values(walk, 0, walk->root, column, &values);
    BITS_EACH (value, &values) {
        walk->pinned[column] = value;
        if (pin_globals(walk, column + 1))
            return true;
    }
    walk->pinned[column] = walk->pattern->columns[column].constant;
    return false;
}

bool line_pattern_covers(const LinePattern *pattern, ExampleGroup group)
{
    PatternWalk walk;
    for (int i = 0; i < group.count; i++) {
        walk_begin(&walk, pattern, group, i);
        if (!pin_globals(&walk, 0))
            return false;
    }
    return true;
}

Bits line_pattern_possible_constants(const LinePattern *pattern, ExampleGroup group, int column)
{
    PatternWalk walk;
    walk_begin(&walk, pattern, group, 0);
    Bits values = {0};
    collect_values(&walk, 0, walk.root, column, &values);
    return values;
}
