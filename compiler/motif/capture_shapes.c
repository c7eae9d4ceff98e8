/* A condition is expanded into disjunctive normal form, with its queries inlined, by a depth-first
 * search that copies the shape at each `or`. */
#include "compiler/motif/capture_shapes.h"

#include <string.h>

enum { BRANCHES_MAX = 4096, SHAPES_MAX = 64, NO_VARIABLE = -1 };

/* A list of formulas that are still to be expanded. */
typedef struct Pending {
    const Formula *formula;
    int *variables; /* the shape's variable for each of the formula's */
    const struct Pending *next;
} Pending;

typedef struct {
    Arena *arena;
    const Game *game;
    CaptureShapes found;
    int branches;
    const Action *action; /* whose slots are the first variables; NULL for a goal */
    int gathered;         /* the variable of a `gathering ... where`, or NO_VARIABLE */
} Expansion;

typedef struct {
    CaptureShape shape;
    int same_as[SHAPE_SIZE_MAX]; /* a union-find forest of variables that are equal */
    bool failed;                 /* it is contradictory, too large, or needs a flag or a path */
} Branch;

static int root_of(const Branch *branch, int variable)
{
    while (branch->same_as[variable] != variable)
        variable = branch->same_as[variable];
    return variable;
}

static int add_variable(const Expansion *expansion, Branch *branch, Sort sort)
{
    CaptureShape *shape = &branch->shape;
    if (shape->variable_count == SHAPE_SIZE_MAX) {
        branch->failed = true;
        return 0;
    }
    int added = shape->variable_count++;
    shape->sorts[added] = sort;
    shape->values[added] = game_values(expansion->game, sort);
    return branch->same_as[added] = added;
}

static void restrict_values(Branch *branch, int variable, const Bits *values, bool excluded)
{
    Bits *kept = &branch->shape.values[root_of(branch, variable)];
    for (int i = 0; i < BITS_WORDS; i++)
        kept->word[i] &= excluded ? ~values->word[i] : values->word[i];
    branch->failed |= bits_next(kept, 0) < 0;
}

static void restrict_value(Branch *branch, int variable, int value, bool excluded)
{
    Bits values = {0};
    bits_add(&values, value);
    restrict_values(branch, variable, &values, excluded);
}

/* TERM_ANY stands for any real piece. */
static int variable_of(const Expansion *expansion, Branch *branch, const int *variables, Term term)
{
    if (term.kind == TERM_VARIABLE)
        return variables[term.variable->index];
    bool any = term.kind == TERM_ANY;
    int added = add_variable(expansion, branch, any ? SORT_PIECE : term.sort);
    restrict_value(branch, added, any ? PIECE_NONE : term.value, any);
    return added;
}

static void add_atom(Branch *branch, Atom atom)
{
    branch->failed |= branch->shape.atom_count == SHAPE_SIZE_MAX;
    if (!branch->failed)
        branch->shape.atoms[branch->shape.atom_count++] = atom;
}

static void add_equality(const Expansion *expansion, Branch *branch, const Pending *at)
{
    int a = root_of(branch, variable_of(expansion, branch, at->variables, at->formula->a));
    int b = root_of(branch, variable_of(expansion, branch, at->variables, at->formula->b));
    restrict_values(branch, a, &branch->shape.values[b], false);
    branch->same_as[b] = a;
}

static void add_arrow(const Expansion *expansion, Branch *branch, const Pending *at)
{
    const Formula *arrow = at->formula, *through = arrow->through.condition;
    Atom atom = {.kind = arrow->kind == FORMULA_RAY ? ATOM_RAY : ATOM_STEP};
    atom.square = variable_of(expansion, branch, at->variables, arrow->a);
    atom.other = variable_of(expansion, branch, at->variables, arrow->b);
    atom.direction = variable_of(expansion, branch, at->variables, arrow->direction);
    if (atom.kind == ATOM_RAY && through->kind != FORMULA_AT) {
        atom.through = THROUGH_ALL;
    } else if (atom.kind == ATOM_RAY && through->owner != OWNER_ANY) {
        atom.through = THROUGH_PIECES;
        atom.owner = through->owner;
    }
    add_atom(branch, atom);
}

static void add_occupancy(const Expansion *expansion, Branch *branch, const Pending *at)
{
    Atom atom = {ATOM_AT, .owner = at->formula->owner};
    atom.square = variable_of(expansion, branch, at->variables, at->formula->a);
    atom.other = variable_of(expansion, branch, at->variables, at->formula->piece);
    if (atom.owner != OWNER_ANY)
        restrict_value(branch, atom.other, PIECE_NONE, true);
    add_atom(branch, atom);
}

static void add_negation(const Expansion *expansion, Branch *branch, const Pending *at)
{
    const Formula *body = at->formula->body;
    bool unequal = body->kind == FORMULA_EQUAL && body->b.kind == TERM_CONSTANT;
    bool not_own =
        body->kind == FORMULA_AT && body->owner == OWNER_OWN && body->piece.kind == TERM_ANY;
    if (!unequal && !not_own && body->kind != FORMULA_IN)
        return;
    int variable = variable_of(expansion, branch, at->variables, body->a);
    if (not_own)
        add_atom(branch, (Atom){ATOM_NOT_OWN, .square = variable});
    else if (unequal)
        restrict_value(branch, variable, body->b.value, true);
    else
        restrict_values(branch, variable, &body->values, true);
}

/* Renumbers a variable in the order of first use. */
static int copy_variable(const Branch *branch, CaptureShape *copy, int *numbers, int variable)
{
    variable = root_of(branch, variable);
    if (numbers[variable] == NO_VARIABLE) {
        numbers[variable] = copy->variable_count++;
        copy->sorts[numbers[variable]] = branch->shape.sorts[variable];
        copy->values[numbers[variable]] = branch->shape.values[variable];
    }
    return numbers[variable];
}

/* Two shapes that differ in the values of just one variable are one shape. */
static bool merge(CaptureShape *into, const CaptureShape *shape)
{
    if (into->variable_count != shape->variable_count || into->atom_count != shape->atom_count ||
        memcmp(into->atoms, shape->atoms, (size_t)shape->atom_count * sizeof(Atom)) != 0)
        return false;
    int differences = 0, different = 0;
    for (int i = 0; i < shape->variable_count; i++)
        if (memcmp(&into->values[i], &shape->values[i], sizeof(Bits)) != 0) {
            differences++;
            different = i;
        }
    for (int i = 0; differences == 1 && i < BITS_WORDS; i++)
        into->values[different].word[i] |= shape->values[different].word[i];
    return differences <= 1;
}

/* Keeps the branch as an attack from one of its squares on another, whatever stands on that. */
static void add_shape(Expansion *expansion, const Branch *branch, int from, int to)
{
    CaptureShape shape = {0};
    int numbers[SHAPE_SIZE_MAX];
    for (int i = 0; i < SHAPE_SIZE_MAX; i++)
        numbers[i] = NO_VARIABLE;
    copy_variable(branch, &shape, numbers, from);
    if (copy_variable(branch, &shape, numbers, to) != SHAPE_TO)
        return;
    for (int i = 0; i < branch->shape.atom_count; i++) {
        Atom atom = branch->shape.atoms[i];
        atom.square = copy_variable(branch, &shape, numbers, atom.square);
        if (atom.kind == ATOM_NOT_OWN || (atom.kind == ATOM_AT && atom.square == SHAPE_TO))
            continue;
        atom.other = copy_variable(branch, &shape, numbers, atom.other);
        if (atom.kind != ATOM_AT)
            atom.direction = copy_variable(branch, &shape, numbers, atom.direction);
        shape.atoms[shape.atom_count++] = atom;
    }
    for (int i = 0; i < expansion->found.count; i++)
        if (merge(&expansion->found.items[i], &shape))
            return;
    if (expansion->found.count < SHAPES_MAX)
        ARENA_PUSH(expansion->arena, expansion->found.items, expansion->found.count, shape);
}

static bool is_held_by(const Branch *branch, int square, Owner owner)
{
    for (int i = 0; i < branch->shape.atom_count; i++) {
        const Atom *atom = &branch->shape.atoms[i];
        bool fits = atom->kind == ATOM_AT ? atom->owner == owner
                                          : atom->kind == ATOM_NOT_OWN && owner == OWNER_ENEMY;
        if (fits && root_of(branch, atom->square) == root_of(branch, square))
            return true;
    }
    return false;
}

/* The attacker is on the slot that holds an own piece, or else on the first square slot. */
static void finish_capture(Expansion *expansion, const Branch *branch)
{
    int slot_count = expansion->action->signature->slot_count, from = NO_VARIABLE;
    for (int i = slot_count - 1; i >= 0; i--)
        if (branch->shape.sorts[i] == SORT_SQUARE &&
            (from == NO_VARIABLE || !is_held_by(branch, from, OWNER_OWN)))
            from = i;
    for (int i = 0; from != NO_VARIABLE && i < branch->shape.variable_count; i++)
        if ((i < slot_count || i == expansion->gathered) && is_held_by(branch, i, OWNER_ENEMY))
            add_shape(expansion, branch, from, i);
}

/* A goal may speak of the winner's stones as `enemy`, or as `own` under `opponent`. */
static void finish_goal(Expansion *expansion, Branch *branch)
{
    CaptureShape *shape = &branch->shape;
    for (int i = 0; i < shape->atom_count; i++)
        if (shape->atoms[i].owner == OWNER_ENEMY)
            shape->atoms[i].owner = OWNER_OWN;
    for (int from = 0; from < shape->variable_count; from++)
        for (int to = 0; is_held_by(branch, from, OWNER_OWN) && to < shape->variable_count; to++)
            if (is_held_by(branch, to, OWNER_OWN))
                add_shape(expansion, branch, from, to);
}

static void expand(Expansion *expansion, Branch branch, const Pending *at);

static void expand_call(Expansion *expansion, Branch branch, const Pending *at)
{
    const Formula *call = at->formula;
    int *variables = ARENA_ARRAY(expansion->arena, int, call->query->variable_count + 1);
    for (int i = 0; i < call->count; i++)
        variables[i] = variable_of(expansion, &branch, at->variables, call->arguments[i]);
    expand(expansion, branch, &(Pending){call->query->body, variables, at->next});
}

static const Pending *prepend_parts(Arena *arena, const Pending *at)
{
    const Pending *list = at->next;
    for (int i = at->formula->count - 1; i >= 0; i--)
        list = arena_copy(arena, &(Pending){at->formula->parts[i], at->variables, list},
                          sizeof(Pending));
    return list;
}

/* Adds a formula that has no alternatives, and returns what is still to be expanded. */
static const Pending *add_formula(Expansion *expansion, Branch *branch, const Pending *at)
{
    const Formula *formula = at->formula;
    Pending body = {formula->body, at->variables, at->next};
    switch (formula->kind) {
    case FORMULA_AND:
        return prepend_parts(expansion->arena, at);
    case FORMULA_EXISTS:
        for (int i = 0; i < formula->count; i++)
            at->variables[formula->variables[i]->index] =
                add_variable(expansion, branch, formula->variables[i]->sort);
        return arena_copy(expansion->arena, &body, sizeof body);
    case FORMULA_OPPONENT:
        return expansion->action ? at->next : arena_copy(expansion->arena, &body, sizeof body);
    case FORMULA_NOT:
        add_negation(expansion, branch, at);
        break;
    case FORMULA_AT:
        add_occupancy(expansion, branch, at);
        break;
    case FORMULA_IN:
        restrict_values(branch, variable_of(expansion, branch, at->variables, formula->a),
                        &formula->values, false);
        break;
    case FORMULA_EQUAL:
        add_equality(expansion, branch, at);
        break;
    case FORMULA_STEP:
    case FORMULA_RAY:
        add_arrow(expansion, branch, at);
        break;
    default:
        branch->failed |= formula->kind == FORMULA_FLAG || formula->kind == FORMULA_PATH;
    }
    return at->next;
}

static void expand(Expansion *expansion, Branch branch, const Pending *at)
{
    while (at && !branch.failed && at->formula->kind != FORMULA_OR &&
           at->formula->kind != FORMULA_CALL)
        at = add_formula(expansion, &branch, at);
    if (branch.failed || expansion->branches++ > BRANCHES_MAX)
        return;
    if (!at && expansion->action)
        finish_capture(expansion, &branch);
    else if (!at)
        finish_goal(expansion, &branch);
    else if (at->formula->kind == FORMULA_CALL)
        expand_call(expansion, branch, at);
    else
        for (int i = 0; i < at->formula->count; i++)
            expand(expansion, branch, &(Pending){at->formula->parts[i], at->variables, at->next});
}

static void expand_clause(Expansion *expansion, const Clause *clause)
{
    Branch branch = {0};
    int *variables = ARENA_ARRAY(expansion->arena, int, clause->variable_count + 1);
    for (int i = 0; i < expansion->action->signature->slot_count; i++)
        variables[i] = add_variable(expansion, &branch, clause->slots[i]->sort);
    Pending members = {clause->members.condition, variables, NULL};
    bool gathers = clause->gathering == GATHER_WHERE;
    expansion->gathered = gathers ? add_variable(expansion, &branch, SORT_SQUARE) : NO_VARIABLE;
    if (gathers)
        variables[clause->members.variable->index] = expansion->gathered;
    expand(expansion, branch, &(Pending){clause->when, variables, gathers ? &members : NULL});
}

CaptureShapes capture_shapes_find(Arena *arena, const Domain *domain)
{
    Expansion expansion = {arena, .game = &domain->game};
    for (int i = 0; i < domain->game.action_count; i++) {
        expansion.action = &domain->actions[i];
        for (int j = 0; j < expansion.action->clause_count; j++)
            expand_clause(&expansion, &expansion.action->clauses[j]);
    }
    expansion.action = NULL;
    for (int i = 0; i < domain->game.goal_count && expansion.found.count == 0; i++) {
        int *variables = ARENA_ARRAY(arena, int, domain->goals[i]->variable_count + 1);
        expand(&expansion, (Branch){0}, &(Pending){domain->goals[i]->body, variables, NULL});
    }
    return expansion.found;
}

const Atom *capture_shape_slide(const CaptureShape *shape, Bits *pieces)
{
    if (shape->atom_count != 2)
        return NULL;
    bool piece_first = shape->atoms[0].kind == ATOM_AT;
    const Atom *piece = &shape->atoms[!piece_first], *ray = &shape->atoms[piece_first];
    if (piece->kind != ATOM_AT || piece->square != SHAPE_FROM || ray->kind != ATOM_RAY ||
        ray->through != THROUGH_EMPTY || ray->square != SHAPE_FROM || ray->other != SHAPE_TO)
        return NULL;
    *pieces = shape->values[piece->other];
    return ray;
}
