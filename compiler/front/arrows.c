/* Expands chains of arrows into formulas: steps, fixed numbers of steps, rays and paths. */
#include "compiler/front/variables.h"

#include <string.h>

/* The square is the last argument, after any that are written. */
static const Formula *passes_query(VariableScope *scope, const Node *call, Term square)
{
    const Node *name = call->name ? call->name : call;
    Symbol *callee = condition_callee(scope, name, call->count + 1);
    if (!callee)
        return formula_truth(scope, call->span, false);
    if (condition_parameter_sort(callee, call->count) != SORT_SQUARE)
        checker_error(scope->checker, call->span, NULL, "'%s' is not about a square", name->text);
    Term *arguments = ARENA_ARRAY(scope->checker->arena, Term, call->count + 1);
    const Term *written = condition_arguments(scope, callee, call);
    for (int i = 0; i <= call->count; i++)
        arguments[i] = i < call->count ? written[i] : square;
    return condition_call(scope, callee, call->span, arguments);
}

/* What `through` asks of one square. */
static const Formula *passable(VariableScope *scope, const Node *through, Term square)
{
    Checker *checker = scope->checker;
    if (through->kind == NODE_ANY)
        return formula_truth(scope, through->span, true);
    if (through->kind == NODE_CALL)
        return passes_query(scope, through, square);
    if (variables_is_set(scope, through) && values_of(checker, through).sort == SORT_SQUARE)
        return formula_in(scope, through->span, square,
                          variables_values(scope, through, SORT_SQUARE));
    if (through->kind != NODE_NAME || variables_find(scope, through->text) ||
        checker_find(checker, SYMBOL_VALUES, through))
        return condition_at(scope, through, square);
    return passes_query(scope, through, square);
}

static Selection selection_of(VariableScope *scope, const Node *arrow)
{
    Local *square = variables_fresh(scope, arrow->span, SORT_SQUARE);
    square->implicit = false;
    const Node *through = arrow->body ? arrow->body : &(Node){NODE_EMPTY, .span = arrow->span};
    return (Selection){&square->variable, passable(scope, through, variables_term_of(square))};
}

static void add_steps(Junction *all, const Node *arrow, Formula step)
{
    VariableScope *scope = all->scope;
    int count = arrow->name ? arrow->name->value : 1;
    if (count < 1 || count >= BOARD_SIDE_MAX) {
        checker_error(scope->checker, arrow->name->span, NULL, "an arrow takes from 1 to %d steps",
                      BOARD_SIDE_MAX - 1);
        return;
    }
    if (arrow->body && !arrow->name)
        checker_error(scope->checker, arrow->body->span, "'->>' takes any number of steps",
                      "a single step passes through no square");
    variables_add_summary(scope, arrow->span, (InlineSummary){.size = count - 1});
    Term end = step.b;
    for (int i = 1; i <= count; i++, step.a = step.b) {
        step.b =
            i < count ? variables_term_of(variables_fresh(scope, arrow->span, SORT_SQUARE)) : end;
        formula_add(all, formula_new(scope, step));
        if (i < count && arrow->body)
            formula_add(all, passable(scope, arrow->body, step.b));
    }
}

/* Returns the square at which the arrow ends. */
static Term add_arrow(Junction *all, const Node *arrow, Term from)
{
    VariableScope *scope = all->scope;
    Formula formula = {FORMULA_PATH, arrow->span, .a = from};
    if (arrow->kind == NODE_PATH)
        formula.values = variables_values(scope, arrow->left, SORT_DIRECTION);
    else
        formula.direction = condition_member(scope, arrow->left, SORT_DIRECTION, all);
    formula.b = variables_term(scope, arrow->right, SORT_SQUARE);
    if (arrow->kind == NODE_STEP) {
        formula.kind = FORMULA_STEP;
        add_steps(all, arrow, formula);
    } else {
        formula.kind = arrow->kind == NODE_RAY ? FORMULA_RAY : FORMULA_PATH;
        formula.through = selection_of(scope, arrow);
        formula_add(all, formula_new(scope, formula));
    }
    return formula.b;
}

const Formula *arrows_check(VariableScope *scope, const Node *node)
{
    Junction all = {scope, FORMULA_AND, .span = node->span};
    Term square = variables_term(scope, node->left, SORT_SQUARE);
    variables_add_summary(scope, node->span, (InlineSummary){.size = node->count - 1});
    for (int i = 0; i < node->count && scope->summary.size <= FORMULA_SIZE_MAX; i++) {
        square = add_arrow(&all, node->items[i], square);
        const Node *stop = node->items[i]->right;
        if (i + 1 < node->count && !(stop->kind == NODE_NAME && strcmp(stop->text, "_") == 0))
            variables_variable(scope, stop); /* the next arrow uses it again */
    }
    return formula_join(&all);
}
