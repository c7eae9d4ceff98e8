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

/* The order in which pieces are tried as constants. PIECE_NONE is first. */
typedef struct {
    int count;
    int pieces[PIECE_MAX];
} PieceOrder;

/* The most valuable come first, so that a pawn that may become anything becomes a queen. */
static PieceOrder piece_order(const Lesson *lesson)
{
    const Game *game = &lesson->program->domain->game;
    PieceOrder order = {game->piece_count, {PIECE_NONE}};
    int by_worth[PIECE_MAX];
    for (int i = material_order(game, by_worth); i > 0; i--)
        order.pieces[i] = lesson->as_released ? i : by_worth[i - 1];
    return order;
}

/* A pattern that is to get more constraints. */
typedef struct {
    LinePattern *pattern;
    ExampleGroup group;
    const PieceOrder *order;
} Specialization;

static void each_constant(Specialization task, int column, ConstraintVisitor *visit, void *context)
{
    ColumnConstraint constraint = {column, task.pattern->columns[column]};
    if (constraint.cell.sort != SORT_PIECE || constraint.cell.constant != UNCONSTRAINED)
        return;
    Bits values = line_pattern_possible_constants(task.pattern, task.group, column);
    for (int i = 0; i < task.order->count; i++) {
        constraint.cell.constant = task.order->pieces[i];
        if (bits_has(&values, constraint.cell.constant) && visit(context, constraint))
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
static void each_constraint(Specialization task, ConstraintVisitor *visit, void *context)
{
    const LinePattern *pattern = task.pattern;
    for (int column = 0; column < pattern->column_count; column++)
        each_constant(task, column, visit, context);
    for (int column = 0; column < pattern->column_count; column++)
        each_sharing(pattern, column, visit, context);
    for (int column = 0; column < pattern->column_count; column++)
        each_global(pattern, column, visit, context);
}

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
static void add_all(Specialization task)
{
    LinePattern *pattern = task.pattern;
    ExampleGroup group = task.group;
    each_constraint(task, add_if_covered, &task);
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
    Specialization shape;
    LinePattern *best;
} Restarts;

static bool start_from(void *context, ColumnConstraint constraint)
{
    const Restarts *restarts = context;
    if (has_constraint(restarts->best, constraint))
        return false;
    LinePattern candidate = *restarts->shape.pattern;
    Specialization task = restarts->shape;
    task.pattern = &candidate;
    if (!add_if_covered(&task, constraint))
        return false;
    add_all(task);
    if (*task.group.branches_left >= 0 && score(&candidate) > score(restarts->best))
        *restarts->best = candidate;
    return false;
}

bool generalize_pattern(const Lesson *lesson, LinePattern *pattern, ExampleGroup group)
{
    PieceOrder order = piece_order(lesson);
    LinePattern shape = *pattern;
    add_all((Specialization){pattern, group, &order});
    if (*group.branches_left < 0)
        return false;
    /* Restarts are optional, so they spend a copy of the budget. */
    int64_t branches_left = *group.branches_left;
    group.branches_left = &branches_left;
    Restarts restarts = {{&shape, group, &order}, pattern};
    each_constraint(restarts.shape, start_from, &restarts);
    return true;
}
