/* A column of pieces may be a constant, two columns of one sort may share a variable, a set may
 * hold a column of squares, and a variable may be global. Where each example has one proof, the
 * line asks all of these that are true of its rows.
 *
 * Where an example has several, choosing among them is choosing which demands to keep. So we add
 * demands one at a time, each if every example still has some proof, which never commits to a
 * proof. An early demand can shut out better ones, so we start again from each that was shut out,
 * and keep the line that asks most. */
#include "compiler/learn/generalize.h"

#include "runtime/memory.h"

/* What a column is asked to be, in place of what it was. */
typedef struct {
    int column;
    Column cell;
} ValidityRule;

/* Is shown each demand that could be made of a column, until it answers true. */
typedef bool Chooser(void *context, ValidityRule validity_rule);

static bool each_constant(const Draft *draft, Group group, int column, Chooser *choose,
                          void *context)
{
    ValidityRule validity_rule = {column, draft->columns[column]};
    if (validity_rule.cell.sort != SORT_PIECE || validity_rule.cell.constant != DRAFT_NONE)
        return false;
    Bits values = draft_possible_constants(draft, group, column);
    BITS_EACH (value, &values) {
        validity_rule.cell.constant = value;
        if (choose(context, validity_rule))
            return true;
    }
    return false;
}

static bool each_sharing(const Draft *draft, Group group, int column, Chooser *choose,
                         void *context)
{
    (void)group;
    ValidityRule validity_rule = {column, draft->columns[column]};
    if (validity_rule.cell.same != DRAFT_NONE)
        return false;
    bool set = validity_rule.cell.sort == SORT_SQUARES;
    for (int other = 0; other < (set ? draft->column_count : column); other++) {
        validity_rule.cell.same = other;
        if (draft->columns[other].sort == (set ? SORT_SQUARE : validity_rule.cell.sort) &&
            choose(context, validity_rule))
            return true;
    }
    return false;
}

static bool each_global(const Draft *draft, Group group, int column, Chooser *choose, void *context)
{
    (void)group;
    ValidityRule validity_rule = {column, draft->columns[column]};
    if (validity_rule.cell.sort == SORT_SQUARES || validity_rule.cell.constant != DRAFT_NONE ||
        validity_rule.cell.same != DRAFT_NONE || validity_rule.cell.global)
        return false;
    validity_rule.cell.global = true;
    return choose(context, validity_rule);
}

/* The kinds of demand, in order of preference. */
static bool (*const kinds[])(const Draft *, Group, int, Chooser *,
                             void *) = {each_constant, each_sharing, each_global};

static void each_validity_rule(const Draft *draft, Group group, Chooser *choose, void *context)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (int column = 0; column < draft->column_count; column++)
            kinds[kind](draft, group, column, choose, context);
}

typedef struct {
    Draft *draft;
    Group group;
} Growth;

static bool add_if_covered(void *context, ValidityRule validity_rule)
{
    const Growth *growth = context;
    Column *cell = &growth->draft->columns[validity_rule.column];
    Column before = *cell;
    *cell = validity_rule.cell;
    if (draft_covers(growth->draft, growth->group))
        return true;
    *cell = before;
    return false;
}

/* A demand that fails once fails ever after, so one pass leaves none to add. */
static void add_all(Draft *draft, Group group)
{
    each_validity_rule(draft, group, add_if_covered, &(Growth){draft, group});
    /* With one row to each example, nothing shows that a value lasts from branch to branch. */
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

static bool has_validity_rule(const Draft *draft, ValidityRule validity_rule)
{
    const Column *cell = &draft->columns[validity_rule.column];
    int leader = draft_leader(draft, validity_rule.column);
    if (validity_rule.cell.constant != DRAFT_NONE)
        return cell->constant == validity_rule.cell.constant;
    if (validity_rule.cell.same != DRAFT_NONE)
        return leader == draft_leader(draft, validity_rule.cell.same);
    return cell->constant != DRAFT_NONE || draft->columns[leader].global;
}

typedef struct {
    const Draft *shape;
    Draft *best;
    Group group;
} Rivalry;

static bool start_from(void *context, ValidityRule validity_rule)
{
    const Rivalry *rivalry = context;
    if (has_validity_rule(rivalry->best, validity_rule))
        return false;
    Draft rival = *rivalry->shape;
    if (!add_if_covered(&(Growth){&rival, rivalry->group}, validity_rule))
        return false;
    add_all(&rival, rivalry->group);
    if (*rivalry->group.effort >= 0 && score(&rival) > score(rivalry->best))
        *rivalry->best = rival;
    return false;
}

bool generalize_draft(Draft *draft, Group group)
{
    const Draft shape = *draft;
    add_all(draft, group);
    if (*group.effort < 0)
        return false;
    int64_t effort = *group.effort; /* the rivals are a luxury, and leave the next line its share */
    group.effort = &effort;
    each_validity_rule(&shape, group, start_from, &(Rivalry){&shape, draft, group});
    return true;
}
