/* A line's variables are its globals, those in its slots, and those that two of its `holds` share.
 * Each `holds` is checked in a scope of its own, and becomes a query once the whole line is
 * known. */
#include "compiler/front/line.h"

typedef struct {
    VariableScope *scope;
    const Formula *body;
    Step *step;
    int parameter_count;
    const Variable **parameters;
    int *index; /* the member of the step that is to hold its index in the program */
} HoldsStep;

typedef struct {
    Checker *checker;
    ConceptCheck *outer;
    VariableScope *scope;
    int global_count; /* these are the first variables */
    int step_count, plies;
    Step *steps;
    int condition_count;
    HoldsStep conditions[2 * STEP_MAX];
    bool constrained[VARIABLE_MAX];
    const Node *nodes; /* the list of the line's steps */
    bool has_moved;    /* a step so far has left the position at which the concept is asked */
    bool other_side;   /* the concept's side is not to move after those steps, */
    bool either_side;  /* or that is unknown, since one of them is a `later` */
} LineCheck;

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
    if (symbol->concept->needs_line)
        checker_error(checker, name->span, "write 'holds' in place of 'goal'",
                      "'%s' is about played moves, so it cannot be a goal", name->text);
    else if (!outcome_allows_goal(symbol->concept->outcome))
        checker_error(checker, name->span,
                      "one of its lines says that the side to move wins; write 'holds' to test it",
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

static void check_pattern(LineCheck *check, const Node *pattern, Step *step)
{
    pattern_check(check->scope, check->constrained, pattern, step);
}

/* Notes that a step reads the PlayedLine, which it can only while the line has not left that. */
static void need_line(LineCheck *check, const Step *step)
{
    check->outer->needs_line = true;
    if (check->plies > 0)
        checker_error(check->checker, step->span, "put it before any 'exists', 'forall' or 'best'",
                      "a step about played moves cannot follow a move that was not played");
}

static void check_condition_for(LineCheck *check, const Node *node, Step *step, bool other_side)
{
    VariableScope *scope = variables_begin(check->checker, SYMBOL_CONCEPT);
    scope->flipped = other_side;
    scope->line = check->nodes;
    check->conditions[check->condition_count++] =
        (HoldsStep){scope, condition_check(scope, node), step,
                    .index = step->either_side && other_side ? &step->other_index : &step->index};
}

static void check_condition(LineCheck *check, const Node *node, Step *step)
{
    step->either_side = check->either_side;
    check_condition_for(check, node, step, check->other_side && !check->either_side);
    int warning_count = check->checker->warning_count;
    if (check->either_side)
        check_condition_for(check, node, step, true);
    check->checker->warning_count = warning_count;
}

static void check_holds(LineCheck *check, const Node *node, Step *step)
{
    Checker *checker = check->checker;
    const Node *inner = node->kind == NODE_NOT ? node->body : node;
    Symbol *concept =
        inner->kind == NODE_NAME ? checker_find(checker, SYMBOL_CONDITIONS, inner) : NULL;
    if (concept && concept->kind == SYMBOL_CONCEPT) {
        if (checker_require(checker, concept, inner->span) && concept->concept->needs_line)
            need_line(check, step);
        step->kind = STEP_CONCEPT;
        step->concept = concept->concept;
        step->negated = inner != node;
    } else if (played_check_holds(checker, check->nodes, node, step)) {
        need_line(check, step);
    } else {
        step->kind = STEP_HOLDS;
        check_condition(check, node, step);
    }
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
    check->other_side ^= true;
    check->has_moved = true;
}

static void check_back(LineCheck *check, const Node *node, Step *step)
{
    if (check->step_count > 1 + (check->outer->material_step != NULL))
        checker_error(check->checker, node->span, NULL,
                      "'back' must be the first step of its line");
    step->kind = STEP_BACK;
    step->plies = node->left->value;
    check->other_side ^= step->plies % 2;
}

/* `played`, `back` or `later`. */
static void check_played(LineCheck *check, const Node *node, Step *step)
{
    need_line(check, step);
    check->has_moved = true;
    step->index = -1;
    if (node->kind == NODE_BACK) {
        check_back(check, node, step);
    } else if (node->kind == NODE_PLAYED) {
        step->kind = STEP_PLAYED;
        check_pattern(check, node->body, step);
        check->other_side ^= true;
    } else {
        step->kind = STEP_LATER;
        if (node->body)
            check_condition(check, node->body, step);
        check->either_side = true;
    }
}

static void check_step(LineCheck *check, const Node *node)
{
    Step *step = &check->steps[check->step_count];
    if (check->step_count++ && step[-1].kind == STEP_GOAL)
        checker_error(check->checker, node->span, "write 'or' to start another line",
                      "a line ends at its goal");
    *step = (Step){STEP_NOTE, node->span, .unless = -1, .ply = check->plies, .node = node};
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
            endgame_reachability(check->checker, check->outer->concept, node, check->has_moved);
    } else if (node->kind == NODE_PLAYED || node->kind == NODE_BACK || node->kind == NODE_LATER) {
        check_played(check, node, step);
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
        shared |= check->conditions[i].step != condition->step &&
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
    condition->step->argument_count = condition->parameter_count;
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
    *condition->index = line_add_condition(checker, query);
    if (condition->step->kind == STEP_LATER) {
        query.body = formula_new(condition->scope,
                                 (Formula){FORMULA_OPPONENT, query.span, .body = query.body});
        line_add_condition(checker, query);
    }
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

/* A `later` may skip no position, so its condition cannot give a variable its value. */
static void check_while_arguments(LineCheck *check, const Step *later)
{
    for (int i = 0; i < later->argument_count; i++) {
        bool bound = false;
        for (const Step *step = check->steps; step < later; step++)
            bound |= step_names(step, later->arguments[i]);
        if (!bound)
            checker_error(check->checker, later->span,
                          "name it in an earlier step, or rename it if it is this condition's own",
                          "'%s' has no value yet at this 'later while'", later->arguments[i]->name);
    }
}

static void resolve_variables(LineCheck *check)
{
    for (int i = 0; i < check->condition_count; i++)
        find_parameters(check, &check->conditions[i]);
    for (int i = 0; i < check->step_count; i++)
        if (check->steps[i].kind == STEP_LATER)
            check_while_arguments(check, &check->steps[i]);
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
        .steps = ARENA_ARRAY(checker->arena, Step, count < STEP_MAX ? count + 1 : STEP_MAX),
        .nodes = &(Node){NODE_LIST, .count = count, .items = (const Node **)items}};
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
