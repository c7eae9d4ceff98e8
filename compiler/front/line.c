/* A line's variables are its globals, those in its slots, and those that two of its `holds` share.
 * Each `holds` is checked in a scope of its own, and becomes a query once the whole line is
 * known. */
#include "compiler/front/line.h"

#include "compiler/front/variables.h"

#include <string.h>

typedef struct {
    VariableScope *scope;
    const Formula *body;
    Step *step;
    int parameter_count;
    const Variable **parameters;
} HoldsStep;

typedef struct {
    Checker *checker;
    ConceptCheck *outer;
    VariableScope *scope;
    int global_count; /* these are the first variables */
    int step_count, plies;
    Step *steps;
    int condition_count;
    HoldsStep conditions[STEP_MAX];
    bool constrained[VARIABLE_MAX];
} LineCheck;

static bool is_bad_for_mover(const Concept *concept)
{
    for (int i = 0; i < concept->line_count; i++) {
        const Line *line = &concept->lines[i];
        if (line->plies % 2 || line->steps[line->step_count - 1].kind != STEP_GOAL)
            return false;
    }
    return true;
}

int line_goal(Checker *checker, ConceptCheck *outer, const Node *name)
{
    Symbol *symbol = checker_expect(checker, SYMBOL_GOAL | SYMBOL_CONCEPT, name, "goal");
    if (symbol && symbol->kind == SYMBOL_GOAL)
        return symbol->index;
    if (!symbol || !checker_require(checker, symbol, name->span))
        return -1;
    for (int i = 0; i < outer->goal_count; i++)
        if (outer->goals[i].concept == symbol->concept)
            return i;
    if (!is_bad_for_mover(symbol->concept))
        checker_error(checker, name->span,
                      "each of its lines must end in a goal after an even number of moves",
                      "'%s' is not bad for the side to move, so it cannot be a goal", name->text);
    if (!checker_within_limit(checker, name->span, outer->goal_count, CONCEPT_GOAL_MAX, "a concept",
                              "goals"))
        return -1;
    outer->goals[outer->goal_count] = (Goal){symbol->name, symbol->concept};
    return outer->goal_count++;
}

static void declare_globals(LineCheck *check, const Node *node)
{
    if (check->step_count > (check->outer->material_step != NULL))
        checker_error(check->checker, node->span, NULL, "'global' comes first in its line");
    NODE_EACH (name, node) {
        if (variables_find(check->scope, name->text))
            checker_error(check->checker, name->span, NULL, "'%s' is named twice", name->text);
        variables_declare(check->scope, name);
        const Symbol *symbol = checker_find(check->checker, SYMBOL_VALUES, name);
        if (symbol)
            checker_error(check->checker, name->span, NULL,
                          "'%s' is %s, and cannot name a variable", name->text,
                          checker_noun(symbol));
    }
    check->global_count = check->scope->count;
}

static SlotPattern check_slot(LineCheck *check, const Node *node, Sort sort)
{
    SlotPattern slot = {0};
    const Node *name = node->kind == NODE_IN ? node->left : node;
    bool blank = name->kind == NODE_NAME && !strcmp(name->text, "_");
    Local *local = blank ? NULL : variables_variable(check->scope, name);
    if (local && local->variable.index < VARIABLE_MAX) {
        variables_give_sort(check->scope, local, sort, name->span);
        check->constrained[local->variable.index] = true;
        slot.variable = &local->variable;
    }
    if (node->kind == NODE_IN && !local && !blank)
        checker_error(check->checker, name->span, NULL, "expected a variable before 'in'");
    slot.restricted = node->kind == NODE_IN || (!local && !blank);
    if (slot.restricted)
        slot.values =
            values_of_sort(check->checker, node->kind == NODE_IN ? node->right : node, sort);
    return slot;
}

static void check_pattern(LineCheck *check, const Node *pattern, Step *step)
{
    Checker *checker = check->checker;
    bool is_note = step->kind == STEP_NOTE;
    step->index = -1;
    if (!pattern->name) {
        if (is_note)
            checker_error(checker, pattern->span, NULL, "'note' needs the name of a note");
        return;
    }
    Symbol *symbol = checker_expect(checker, is_note ? SYMBOL_NOTE : SYMBOL_ACTION, pattern->name,
                                    is_note ? "note" : "action");
    if (!symbol || !checker_require(checker, symbol, pattern->span))
        return;
    step->index = symbol->index;
    const Signature *signature =
        (is_note ? checker->game->notes : checker->game->actions) + step->index;
    NODE_EACH (pair, pattern) {
        int slot = condition_slot(checker, signature, pattern, pair);
        if (slot >= 0)
            step->slots[slot] =
                check_slot(check, pair->body, condition_slot_sort(&signature->slots[slot]));
    }
}

static void check_holds(LineCheck *check, const Node *node, Step *step)
{
    Checker *checker = check->checker;
    const Node *inner = node->kind == NODE_NOT ? node->body : node;
    Symbol *concept =
        inner->kind == NODE_NAME ? checker_find(checker, SYMBOL_CONCEPT, inner) : NULL;
    if (concept) {
        checker_require(checker, concept, inner->span);
        step->kind = STEP_CONCEPT;
        step->concept = concept->concept;
        step->negated = inner != node;
        return;
    }
    VariableScope *scope = variables_begin(checker, SYMBOL_CONCEPT);
    scope->flipped = step->ply % 2 == 1;
    step->kind = STEP_HOLDS;
    check->conditions[check->condition_count++] =
        (HoldsStep){scope, condition_check(scope, node), .step = step};
}

static void check_move(LineCheck *check, const Node *node, Step *step)
{
    if (check->plies++ == PLY_MAX)
        checker_within_limit(check->checker, node->span, PLY_MAX, PLY_MAX, "a line", "moves");
    step->kind = node->kind == NODE_EXISTS ? STEP_EXISTS
                 : node->kind == NODE_BEST ? STEP_BEST
                                           : STEP_FORALL;
    check_pattern(check, node->body, step);
    if (node->name)
        step->unless = line_goal(check->checker, check->outer, node->name);
}

static void check_step(LineCheck *check, const Node *node)
{
    Step *step = &check->steps[check->step_count];
    if (check->step_count++ && step[-1].kind == STEP_GOAL)
        checker_error(check->checker, node->span, "write 'or' to start another line",
                      "a line ends at its goal");
    *step = (Step){STEP_NOTE, node->span, .unless = -1, .ply = check->plies};
    if (node->kind == NODE_NOTED) {
        check_pattern(check, node->body, step);
    } else if (node->kind == NODE_HOLDS) {
        check_holds(check, node->body, step);
    } else if (node->kind == NODE_GOAL) {
        step->kind = STEP_GOAL;
        step->index = line_goal(check->checker, check->outer, node->name);
    } else if (node->kind == NODE_FORCES || node->kind == NODE_SUFFERS) {
        step->kind = STEP_CONCEPT;
        step->concept =
            endgame_reachability(check->checker, check->outer->concept, node, check->plies);
    } else {
        check_move(check, node, step);
    }
}

static void check_losers(LineCheck *check)
{
    for (int i = 0; i < check->step_count; i++) {
        const Step *step = &check->steps[i], *last = &check->steps[check->step_count - 1];
        bool best = step->kind == STEP_BEST;
        if ((best || step->unless >= 0) && (last->kind != STEP_GOAL || (last->ply - step->ply) % 2))
            checker_error(check->checker, step->span,
                          "end the line with a goal, an even number of moves from this step on",
                          "'%s' needs a line that ends in a goal of the side that moves here",
                          best ? "best" : "unless");
    }
}

/* The line's variable that a variable of a condition stands for, or NULL if it is its own. */
static Local *shared_variable(LineCheck *check, const HoldsStep *condition, const Local *local)
{
    const Variable *variable = &local->variable;
    if (!local->implicit)
        return NULL;
    bool shared = variables_find(check->scope, variable->name);
    for (int i = 0; i < check->condition_count; i++)
        shared |= &check->conditions[i] != condition &&
                  variables_find(check->conditions[i].scope, variable->name);
    Node name = {NODE_NAME, variable->span, .text = variable->name};
    return shared ? variables_variable(check->scope, &name) : NULL;
}

static void find_parameters(LineCheck *check, HoldsStep *condition)
{
    VariableScope *scope = condition->scope;
    const Variable **arguments = ARENA_ARRAY(check->checker->arena, const Variable *, scope->count);
    for (int i = 0; i < scope->count; i++) {
        Local *local = scope->locals[i], *shared = shared_variable(check, condition, local);
        if (!shared || shared->variable.index == VARIABLE_MAX)
            continue;
        local->implicit = false;
        check->constrained[shared->variable.index] |=
            binding_constrains(condition->body, &local->variable);
        variables_equate_sorts(check->scope,
                               (SortEquation){local, shared, .span = local->variable.span});
        arguments[condition->parameter_count] = &shared->variable;
        ARENA_PUSH(check->checker->arena, condition->parameters, condition->parameter_count,
                   &local->variable);
    }
    for (int i = 0; i < scope->equation_count; i++)
        variables_equate_sorts(check->scope, scope->equations[i]);
    condition->step->arguments = arguments;
}

/* Parameters must have the lowest indices. */
static void renumber(const HoldsStep *condition)
{
    int parameter = 0, other = condition->parameter_count;
    for (int i = 0; i < condition->scope->count; i++) {
        Variable *variable = &condition->scope->locals[i]->variable;
        bool is_parameter =
            parameter < condition->parameter_count && condition->parameters[parameter] == variable;
        variable->index = is_parameter ? parameter++ : other++;
    }
}

int line_add_condition(Checker *checker, Query query)
{
    int *count = &checker->program->condition_count;
    query.name = arena_format(checker->arena, "holds_%d", *count);
    ARENA_PUSH(checker->arena, checker->conditions, *count,
               arena_copy(checker->arena, &query, sizeof query));
    return *count - 1;
}

static void add_condition(Checker *checker, const HoldsStep *condition)
{
    variables_end(condition->scope);
    renumber(condition);
    Query query = {NULL,
                   condition->step->span,
                   condition->parameter_count,
                   condition->parameters,
                   condition->scope->count,
                   .body = condition->body};
    condition->step->index = line_add_condition(checker, query);
}

/* A variable may occur just once, in a slot, unless it looks like a misspelt constant or set. */
static void check_variable(LineCheck *check, const Local *local)
{
    const Variable *variable = &local->variable;
    if (variable->index < check->global_count)
        return;
    if (local->uses == 1 && variable->name[0] != '_')
        binding_report_misspelt(check->scope, local, false);
    if (!check->constrained[variable->index])
        binding_report_unbound(check->scope, local, variable->span);
}

static void resolve_variables(LineCheck *check)
{
    for (int i = 0; i < check->condition_count; i++)
        find_parameters(check, &check->conditions[i]);
    for (int i = 0; i < check->condition_count; i++)
        binding_bind(check->conditions[i].scope, check->conditions[i].body);
    variables_end(check->scope);
    for (int i = 0; i < check->scope->count && variables_ok(check->scope); i++)
        check_variable(check, check->scope->locals[i]);
    for (int i = 0; i < check->condition_count; i++)
        add_condition(check->checker, &check->conditions[i]);
}

static Line line_of(const LineCheck *check)
{
    const VariableScope *scope = check->scope;
    const Variable **variables = ARENA_ARRAY(check->checker->arena, const Variable *, scope->count);
    bool *global = ARENA_ARRAY(check->checker->arena, bool, scope->count);
    for (int i = 0; i < scope->count; i++) {
        variables[i] = &scope->locals[i]->variable;
        global[i] = i < check->global_count;
    }
    return (Line){check->step_count, check->steps, check->plies, scope->count, variables, global};
}

Line line_check(Checker *checker, ConceptCheck *outer, const Node *const *items, int count)
{
    LineCheck check = {
        checker, outer, variables_begin(checker, SYMBOL_CONCEPT),
        .steps = ARENA_ARRAY(checker->arena, Step, count < STEP_MAX ? count + 1 : STEP_MAX)};
    if (outer->material_step)
        check.steps[check.step_count++] = *outer->material_step;
    for (int i = 0; i < count; i++)
        if (items[i]->kind == NODE_GLOBAL)
            declare_globals(&check, items[i]);
        else if (checker_within_limit(checker, items[i]->span, check.step_count, STEP_MAX, "a line",
                                      "steps"))
            check_step(&check, items[i]);
        else
            break;
    if (variables_ok(check.scope)) {
        check_losers(&check);
        resolve_variables(&check);
    }
    return line_of(&check);
}
