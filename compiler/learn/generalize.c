/* There are four kinds of constraint: a column of pieces is a constant, two columns of one sort
 * share a variable, a set contains a column of squares, or a variable is global. If each example
 * has one proof, the line gets all the constraints that its rows satisfy.
 *
 * If an example has several proofs, choosing among them amounts to choosing constraints. So we add
 * constraints greedily, each if every example still has some proof, and never commit to a proof. An
 * early constraint can rule out better ones, so we restart from each that was ruled out, and keep
 * the most specific line. */
#include "compiler/learn/generalize.h"

#include "runtime/memory.h"

/* A column, and its definition with one more constraint. */
typedef struct {
    int column;
    Column cell;
} ColumnConstraint;

/* Is called with each possible constraint on a column, until it returns true. */
typedef bool ConstraintVisitor(void *context, ColumnConstraint constraint);

static bool each_constant(const Draft *draft, ExampleGroup group, int column,
                          ConstraintVisitor *visit, void *context)
{
    ColumnConstraint constraint = {column, draft->columns[column]};
    if (constraint.cell.sort != SORT_PIECE || constraint.cell.constant != DRAFT_NONE)
        return false;
    Bits values = draft_possible_constants(draft, group, column);
    BITS_EACH (value, &values) {
        constraint.cell.constant = value;
        if (visit(context, constraint))
            return true;
    }
    return false;
}

static bool each_sharing(const Draft *draft, ExampleGroup group, int column,
                         ConstraintVisitor *visit, void *context)
{
    (void)group;
    ColumnConstraint constraint = {column, draft->columns[column]};
    if (constraint.cell.same != DRAFT_NONE)
        return false;
    bool set = constraint.cell.sort == SORT_SQUARES;
    for (int other = 0; other < (set ? draft->column_count : column); other++) {
        constraint.cell.same = other;
        if (draft->columns[other].sort == (set ? SORT_SQUARE : constraint.cell.sort) &&
            visit(context, constraint))
            return true;
    }
    return false;
}

static bool each_global(const Draft *draft, ExampleGroup group, int column,
                        ConstraintVisitor *visit, void *context)
{
    (void)group;
    ColumnConstraint constraint = {column, draft->columns[column]};
    if (constraint.cell.sort == SORT_SQUARES || constraint.cell.constant != DRAFT_NONE ||
        constraint.cell.same != DRAFT_NONE || constraint.cell.global)
        return false;
    constraint.cell.global = true;
    return visit(context, constraint);
}

/* The kinds of constraint, in order of preference. */
static bool (*const kinds[])(const Draft *, ExampleGroup, int, ConstraintVisitor *,
                             void *) = {each_constant, each_sharing, each_global};

static void each_constraint(const Draft *draft, ExampleGroup group, ConstraintVisitor *visit,
                            void *context)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (int column = 0; column < draft->column_count; column++)
            kinds[kind](draft, group, column, visit, context);
}

typedef struct {
    Draft *draft;
    ExampleGroup group;
} Specialization;

static bool add_if_covered(void *context, ColumnConstraint constraint)
{
    const Specialization *specialization = context;
    Column *cell = &specialization->draft->columns[constraint.column];
    Column before = *cell;
    *cell = constraint.cell;
    if (draft_covers(specialization->draft, specialization->group))
        return true;
    *cell = before;
    return false;
}

/* A constraint that fails would also fail after others are added, so one pass is enough. */
static void add_all(Draft *draft, ExampleGroup group)
{
    each_constraint(draft, group, add_if_covered, &(Specialization){draft, group});
    /* With one row for each example, there is no evidence that a value is the same in all
     * branches. */
    if (draft_covers_without_branching(draft, group))
        for (int i = 0; i < draft->column_count; i++)
            draft->columns[i].global = false;
}

static int score(const Draft *draft)
{
    int points = 0;
    for (int i = 0; i < draft->column_count; i++) {
        const Column *cell = &draft->columns[i];
        bool constant = cell->constant != DRAFT_NONE;
        bool lasting = constant || draft->columns[draft_leader(draft, i)].global;
        points += constant + (cell->same != DRAFT_NONE) + lasting;
    }
    return points;
}

static bool has_constraint(const Draft *draft, ColumnConstraint constraint)
{
    const Column *cell = &draft->columns[constraint.column];
    int leader = draft_leader(draft, constraint.column);
    if (constraint.cell.constant != DRAFT_NONE)
        return cell->constant == constraint.cell.constant;
    if (constraint.cell.same != DRAFT_NONE)
        return leader == draft_leader(draft, constraint.cell.same);
    return cell->constant != DRAFT_NONE || draft->columns[leader].global;
}

typedef struct {
    const Draft *shape;
    Draft *best;
    ExampleGroup group;
} Restarts;

static bool start_from(void *context, ColumnConstraint constraint)
{
    const Restarts *restarts = context;
    if (has_constraint(restarts->best, constraint))
        return false;
    Draft candidate = *restarts->shape;
    if (!add_if_covered(&(Specialization){&candidate, restarts->group}, constraint))
        return false;
    add_all(&candidate, restarts->group);
    if (*restarts->group.branches_left >= 0 && score(&candidate) > score(restarts->best))
        *restarts->best = candidate;
    return false;
}

bool generalize_draft(Draft *draft, ExampleGroup group)
{
    const Draft shape = *draft;
    add_all(draft, group);
    if (*group.branches_left < 0)
        return false;
    int64_t branches_left =
        *group.branches_left; /* restarts are optional, so they spend a copy of the budget */
    group.branches_left = &branches_left;
    each_constraint(&shape, group, start_from, &(Restarts){&shape, draft, group});
    return true;
}
