/* Names of variables, and their sorts. A variable takes its sort from the first place that needs
 * one, or from a variable that it is compared with. */
#include "compiler/front/variables.h"

#include <string.h>

VariableScope *variables_begin(Checker *checker, SymbolKind owner)
{
    VariableScope *scope = ARENA_NEW(checker->arena, VariableScope);
    *scope = (VariableScope){.checker = checker, .owner = owner, .failures = checker->failures};
    return scope;
}

bool variables_ok(const VariableScope *scope)
{
    return scope->checker->failures == scope->failures;
}

static Local *add_local(VariableScope *scope, const char *name, Span span)
{
    Local *local = ARENA_NEW(scope->checker->arena, Local);
    local->variable = (Variable){.name = name, .index = scope->count, .span = span};
    if (scope->count < VARIABLE_MAX)
        scope->locals[scope->count++] = local;
    else if (variables_ok(scope))
        checker_within_limit(scope->checker, span, scope->count, VARIABLE_MAX,
                             "a query, clause or line", "variables");
    return local;
}

Local *variables_find(const VariableScope *scope, const char *name)
{
    for (int i = scope->count - 1; i >= 0 && strcmp(name, "_") != 0; i--)
        if (!scope->locals[i]->hidden && !strcmp(scope->locals[i]->variable.name, name))
            return scope->locals[i];
    return NULL;
}

Local *variables_declare(VariableScope *scope, const Node *name)
{
    if (values_is_constant(scope->checker, name))
        checker_error(scope->checker, name->span, NULL, "'%s' is a %s, and cannot name a variable",
                      name->text, values_noun(values_of(scope->checker, name).sort));
    return add_local(scope, name->text, name->span);
}

const Variable *const *variables_declare_all(VariableScope *scope, const Node *parameters)
{
    const Variable **variables =
        ARENA_ARRAY(scope->checker->arena, const Variable *, parameters->count);
    for (int i = 0; i < parameters->count; i++) {
        const Node *name = parameters->items[i]->name;
        if (variables_find(scope, name->text))
            checker_error(scope->checker, name->span, NULL, "'%s' is named twice", name->text);
        variables[i] = &variables_declare(scope, name)->variable;
    }
    return variables;
}

Local *variables_fresh(VariableScope *scope, Span span, Sort sort)
{
    Local *local = add_local(scope, "_", span);
    variables_give_sort(scope, local, sort, span);
    local->implicit = true;
    return local;
}

bool variables_is_set(const VariableScope *scope, const Node *node)
{
    return values_is_set(scope->checker, node) &&
           !(node->kind == NODE_NAME && variables_find(scope, node->text));
}

Local *variables_variable(VariableScope *scope, const Node *node)
{
    if (node->kind != NODE_NAME)
        return NULL;
    Local *local = variables_find(scope, node->text);
    if (!local) {
        if (values_is_constant(scope->checker, node) ||
            checker_find(scope->checker, SYMBOL_VALUES, node))
            return NULL;
        local = add_local(scope, node->text, node->span);
        local->implicit = true;
    }
    if (local->access != ACCESS_VALUE)
        checker_error(scope->checker, node->span,
                      local->access == ACCESS_NONE
                          ? "it is gathered after 'when' has been met"
                          : arena_format(scope->checker->arena, "write 'sq in %s'", node->text),
                      "'%s' holds a set, and cannot stand here", node->text);
    local->uses++;
    return local;
}

void variables_give_sort(VariableScope *scope, Local *local, Sort sort, Span span)
{
    if (local->has_sort && local->variable.sort != sort) {
        checker_error(scope->checker, span, NULL, "'%s' is a %s here, but a %s elsewhere",
                      local->variable.name, values_noun(sort), values_noun(local->variable.sort));
        return;
    }
    local->variable.sort = sort;
    local->has_sort = true;
}

void variables_equate_sorts(VariableScope *scope, SortEquation equation)
{
    ARENA_PUSH(scope->checker->arena, scope->equations, scope->equation_count, equation);
}

Term variables_term_of(const Local *local)
{
    return (Term){TERM_VARIABLE, local->variable.sort, .variable = &local->variable};
}

Bits variables_values(const VariableScope *scope, const Node *node, Sort sort)
{
    Bits values = values_of_sort(scope->checker, node, sort);
    bool flips = scope->flipped && !scope->checker->error_count; /* the view may be invalid */
    Bits seen = game_set_seen_by(scope->checker->game, flips, sort, &values);
    warnings_check_values(scope, node, sort, &values, &seen);
    return seen;
}

Term variables_term(VariableScope *scope, const Node *node, Sort sort)
{
    Local *local = variables_variable(scope, node);
    if (local) {
        variables_give_sort(scope, local, sort, node->span);
        return variables_term_of(local);
    }
    Bits value = {0};
    if (values_is_constant(scope->checker, node))
        value = variables_values(scope, node, sort);
    else
        checker_error(scope->checker, node->span,
                      variables_is_set(scope, node) ? "name a member of it, as in 'x in SET'"
                                                    : NULL,
                      "expected a %s%s", values_noun(sort),
                      variables_is_set(scope, node) ? ", but this is a set" : "");
    scope->names_dropped |= !bits_count(&value);
    return (Term){TERM_CONSTANT, sort, .value = bits_next(&value, 0)};
}

void variables_add_summary(VariableScope *scope, Span span, InlineSummary summary)
{
    Checker *checker = scope->checker;
    if (summary.reads_last && !(scope->owner & (SYMBOL_GOAL | SYMBOL_QUERY)))
        checker_error(checker, span, NULL, "only a goal can depend on the last move");
    if ((summary.reads_flags || summary.reads_moves) && scope->owner == SYMBOL_FLAG)
        checker_error(checker, span, NULL, "where a flag stands cannot depend on %s",
                      summary.reads_flags ? "a flag" : "what moves there are");
    if (scope->summary.size <= FORMULA_SIZE_MAX) {
        scope->summary.size += summary.size;
        if (scope->summary.size > FORMULA_SIZE_MAX)
            checker_error(checker, span, NULL,
                          "with its queries written out, this has more than %d conditions",
                          FORMULA_SIZE_MAX);
    }
    scope->summary.reads_last |= summary.reads_last;
    scope->summary.reads_flags |= summary.reads_flags;
    scope->summary.reads_moves |= summary.reads_moves;
}

/* Returns whether a variable got its sort. */
static bool propagate_sort(VariableScope *scope, const SortEquation *equation)
{
    bool fresh = equation->a->has_sort != equation->b->has_sort;
    if (equation->b->has_sort)
        variables_give_sort(scope, equation->a, equation->b->variable.sort, equation->span);
    else if (equation->a->has_sort)
        variables_give_sort(scope, equation->b, equation->a->variable.sort, equation->span);
    if (equation->equality)
        equation->equality->a.sort = equation->equality->b.sort = equation->a->variable.sort;
    return fresh;
}

void variables_end(VariableScope *scope)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < scope->equation_count; i++)
            changed |= propagate_sort(scope, &scope->equations[i]);
    }
    for (int i = 0; i < scope->count && variables_ok(scope) && !scope->pruned; i++) {
        const Local *local = scope->locals[i];
        if (!local->has_sort)
            checker_error(scope->checker, local->variable.span, NULL,
                          local->uses ? "cannot tell if '%s' is a square, a piece or a direction"
                                      : "'%s' is never used",
                          local->variable.name);
    }
}
