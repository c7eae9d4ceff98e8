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
} Demand;

/* Is shown each demand that could be made of a column, until it answers true. */
typedef bool Chooser(void *context, Demand demand);

static bool each_constant(const Draft *draft, Group group, int column, Chooser *choose,
                          void *context)
{
    Demand demand = {column, draft->columns[column]};
    if (demand.cell.sort != SORT_PIECE || demand.cell.constant != DRAFT_NONE)
        return false;
    Bits values = draft_possible_constants(draft, group, column);
    BITS_EACH (value, &values) {
        demand.cell.constant = value;
        if (choose(context, demand))
            return true;
    }
    return false;
}

static bool each_sharing(const Draft *draft, Group group, int column, Chooser *choose,
                         void *context)
{
    (void)group;
    Demand demand = {column, draft->columns[column]};
    if (demand.cell.same != DRAFT_NONE)
        return false;
    bool set = demand.cell.sort == SORT_SQUARES;
    for (int other = 0; other < (set ? draft->column_count : column); other++) {
        demand.cell.same = other;
        if (draft->columns[other].sort == (set ? SORT_SQUARE : demand.cell.sort) &&
            choose(context, demand))
            return true;
    }
    return false;
}

static bool each_global(const Draft *draft, Group group, int column, Chooser *choose, void *context)
{
    (void)group;
    Demand demand = {column, draft->columns[column]};
    if (demand.cell.sort == SORT_SQUARES || demand.cell.constant != DRAFT_NONE ||
        demand.cell.same != DRAFT_NONE || demand.cell.global)
        return false;
    demand.cell.global = true;
    return choose(context, demand);
}

/* The kinds of demand, in order of preference. */
static bool (*const kinds[])(const Draft *, Group, int, Chooser *,
                             void *) = {each_constant, each_sharing, each_global};

static void each_demand(const Draft *draft, Group group, Chooser *choose, void *context)
{
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (int column = 0; column < draft->column_count; column++)
            kinds[kind](draft, group, column, choose, context);
}

typedef struct {
    Draft *draft;
    Group group;
} Growth;

static bool add_if_covered(void *context, Demand demand)
{
    const Growth *growth = context;
    Column *cell = &growth->draft->columns[demand.column];
    Column before = *cell;
    *cell = demand.cell;
    if (draft_covers(growth->draft, growth->group))
        return true;
    *cell = before;
    return false;
}

/* A demand that fails once fails ever after, so one pass leaves none to add. */
static void add_all(Draft *draft, Group group)
{
    each_demand(draft, group, add_if_covered, &(Growth){draft, group});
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

static bool has_demand(const Draft *draft, Demand demand)
{
    const Column *cell = &draft->columns[demand.column];
    int leader = draft_leader(draft, demand.column);
    if (demand.cell.constant != DRAFT_NONE)
        return cell->constant == demand.cell.constant;
    if (demand.cell.same != DRAFT_NONE)
        return leader == draft_leader(draft, demand.cell.same);
    return cell->constant != DRAFT_NONE || draft->columns[leader].global;
}

typedef struct {
    const Draft *shape;
    Draft *best;
    Group group;
} Rivalry;

static bool start_from(void *context, Demand demand)
{
    const Rivalry *rivalry = context;
    if (has_demand(rivalry->best, demand))
        return false;
    Draft rival = *rivalry->shape;
    if (!add_if_covered(&(Growth){&rival, rivalry->group}, demand))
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
    each_demand(&shape, group, start_from, &(Rivalry){&shape, draft, group});
    return true;
}
