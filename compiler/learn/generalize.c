/* There are four kinds of constraint: a column of pieces is a constant, two columns of one sort
 * share a variable, a set contains a column of squares, or a variable is global. If each example
 * has one proof, the line gets all the constraints that its rows satisfy.
 *
 * If an example has several proofs, choosing among them amounts to choosing constraints. So we add
 * constraints greedily, each if every example still has some proof, and never commit to a proof. An
 * early constraint can rule out better ones, so we restart from each that was ruled out, and keep
 * the most specific line. */
#include "compiler/learn/line_pattern.h"

/* A column, and its definition with one more constraint. */
typedef struct {
    int column;
    PatternColumn cell;
} ColumnConstraint;

/* Is called with each possible constraint on a column, until it returns true. */
typedef bool ConstraintVisitor(void *context, ColumnConstraint constraint);

static void each_constant(const LinePattern *pattern, ExampleGroup group, int column,
                          ConstraintVisitor *visit, void *context)
{
    ColumnConstraint constraint = {column, pattern->columns[column]};
    if (constraint.cell.sort != SORT_PIECE || constraint.cell.constant != UNCONSTRAINED)
        return;
    Bits values = line_pattern_possible_constants(pattern, group, column);
    BITS_EACH (value, &values) {
        constraint.cell.constant = value;
        if (visit(context, constraint))
            return;
    }
}

static void each_sharing(const LinePattern *pattern, int column, ConstraintVisitor *visit,
                         void *context)
{
    ColumnConstraint constraint = {column, pattern->columns[column]};
    if (constraint.cell.same != UNCONSTRAINED)
        return;
    bool set = constraint.cell.sort == SORT_SQUARES;
    for (int other = 0; other < (set ? pattern->column_count : column); other++) {
        constraint.cell.same = other;
        if (pattern->columns[other].sort == (set ? SORT_SQUARE : constraint.cell.sort) &&
            visit(context, constraint))
            return;
    }
}

static void each_global(const LinePattern *pattern, int column, ConstraintVisitor *visit,
                        void *context)
{
    ColumnConstraint constraint = {column, pattern->columns[column]};
    if (constraint.cell.sort == SORT_SQUARES || constraint.cell.constant != UNCONSTRAINED ||
        constraint.cell.same != UNCONSTRAINED || constraint.cell.global)
        return;
    constraint.cell.global = true;
    visit(context, constraint);
}

/* The kinds of constraint come in order of preference. */
static void each_constraint(const LinePattern *pattern, ExampleGroup group,
                            ConstraintVisitor *visit, void *context)
{
    for (int column = 0; column < pattern->column_count; column++)
        each_constant(pattern, group, column, visit, context);
    for (int column = 0; column < pattern->column_count; column++)
        each_sharing(pattern, column, visit, context);
    for (int column = 0; column < pattern->column_count; column++)
        each_global(pattern, column, visit, context);
}

typedef struct {
    LinePattern *pattern;
    ExampleGroup group;
} Specialization;

static bool add_if_covered(void *context, ColumnConstraint constraint)
{
    const Specialization *specialization = context;
    PatternColumn *cell = &specialization->pattern->columns[constraint.column];
    PatternColumn before = *cell;
    *cell = constraint.cell;
    if (line_pattern_covers(specialization->pattern, specialization->group))
        return true;
    *cell = before;
    return false;
}

/* A constraint that fails would also fail after others are added, so one pass is enough. */
static void add_all(LinePattern *pattern, ExampleGroup group)
{
    each_constraint(pattern, group, add_if_covered, &(Specialization){pattern, group});
    /* With one row for each example, there is no evidence that a value is the same in all
     * branches. */
    group.single_row = true;
    if (line_pattern_covers(pattern, group))
        for (int i = 0; i < pattern->column_count; i++)
            pattern->columns[i].global = false;
}

static int score(const LinePattern *pattern)
{
    int points = 0;
    for (int i = 0; i < pattern->column_count; i++) {
        const PatternColumn *cell = &pattern->columns[i];
        bool constant = cell->constant != UNCONSTRAINED;
        bool lasting = constant || pattern->columns[line_pattern_leader(pattern, i)].global;
        points += constant + (cell->same != UNCONSTRAINED) + lasting;
    }
    return points;
}

static bool has_constraint(const LinePattern *pattern, ColumnConstraint constraint)
{
    const PatternColumn *cell = &pattern->columns[constraint.column];
    int leader = line_pattern_leader(pattern, constraint.column);
    if (constraint.cell.constant != UNCONSTRAINED)
        return cell->constant == constraint.cell.constant;
    if (constraint.cell.same != UNCONSTRAINED)
        return leader == line_pattern_leader(pattern, constraint.cell.same);
    return cell->constant != UNCONSTRAINED || pattern->columns[leader].global;
}

typedef struct {
    const LinePattern *shape;
    LinePattern *best;
    ExampleGroup group;
} Restarts;

static bool start_from(void *context, ColumnConstraint constraint)
{
    const Restarts *restarts = context;
    if (has_constraint(restarts->best, constraint))
        return false;
    LinePattern candidate = *restarts->shape;
    if (!add_if_covered(&(Specialization){&candidate, restarts->group}, constraint))
        return false;
    add_all(&candidate, restarts->group);
    if (*restarts->group.branches_left >= 0 && score(&candidate) > score(restarts->best))
        *restarts->best = candidate;
    return false;
}

bool generalize_pattern(LinePattern *pattern, ExampleGroup group)
{
    const LinePattern shape = *pattern;
    add_all(pattern, group);
    if (*group.branches_left < 0)
        return false;
    int64_t branches_left =
        *group.branches_left; /* restarts are optional, so they spend a copy of the budget */
    group.branches_left = &branches_left;
    each_constraint(&shape, group, start_from, &(Restarts){&shape, pattern, group});
    return true;
}
