/* Names of variables, and their sorts. A variable takes its sort from the first place that needs
 * one, or from a variable that it is compared with. */
#include "compiler/front/variables.h"

#include <string.h>

VariableScope *variables_begin(Checker *checker, SymbolKind owner)
{
    VariableScope *scope = ARENA_NEW(checker->arena, VariableScope);
    *scope = (VariableScope){.checker = checker, .owner = owner, .faults = checker->faults};
    return scope;
}

bool variables_is_sound(const VariableScope *scope)
{
    return scope->checker->faults == scope->faults;
}

static Local *add_local(VariableScope *scope, const char *name, Span span)
{
    Local *local = ARENA_NEW(scope->checker->arena, Local);
    local->variable = (Variable){.name = name, .index = scope->count, .span = span};
    if (scope->count < VARIABLE_MAX)
        scope->locals[scope->count++] = local;
    else if (variables_is_sound(scope))
        checker_has_room(scope->checker, span, scope->count, VARIABLE_MAX,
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
    if (local->sorted && local->variable.sort != sort) {
        checker_error(scope->checker, span, NULL, "'%s' is a %s here, but a %s elsewhere",
                      local->variable.name, values_noun(sort), values_noun(local->variable.sort));
        return;
    }
    local->variable.sort = sort;
    local->sorted = true;
}

void variables_link(VariableScope *scope, Link link)
{
    ARENA_PUSH(scope->checker->arena, scope->links, scope->link_count, link);
}

Term variables_term_of(const Local *local)
{
    return (Term){TERM_VARIABLE, local->variable.sort, .variable = &local->variable};
}

Bits variables_values(const VariableScope *scope, const Node *node, Sort sort)
{
    Bits values = values_of_sort(scope->checker, node, sort);
    bool turns = scope->turned && !scope->checker->error_count; /* a faulty view maps nothing */
    Bits seen = game_set_seen_by(scope->checker->game, turns, sort, &values);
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
    scope->vanished |= !bits_count(&value);
    return (Term){TERM_CONSTANT, sort, .value = bits_next(&value, 0)};
}

void variables_spend(VariableScope *scope, Span span, Traits traits)
{
    Checker *checker = scope->checker;
    if (traits.reads_last && !(scope->owner & (SYMBOL_GOAL | SYMBOL_QUERY)))
        checker_error(checker, span, NULL, "only a goal can depend on the last move");
    if ((traits.reads_flags || traits.reads_moves) && scope->owner == SYMBOL_FLAG)
        checker_error(checker, span, NULL, "where a flag stands cannot depend on %s",
                      traits.reads_flags ? "a flag" : "what moves there are");
    if (scope->traits.size <= FORMULA_SIZE_MAX) {
        scope->traits.size += traits.size;
        if (scope->traits.size > FORMULA_SIZE_MAX)
            checker_error(checker, span, NULL,
                          "with its queries written out, this has more than %d conditions",
                          FORMULA_SIZE_MAX);
    }
    scope->traits.reads_last |= traits.reads_last;
    scope->traits.reads_flags |= traits.reads_flags;
    scope->traits.reads_moves |= traits.reads_moves;
}

/* Tells whether that gave a variable its sort. */
static bool follow_link(VariableScope *scope, const Link *link)
{
    bool fresh = link->a->sorted != link->b->sorted;
    if (link->b->sorted)
        variables_give_sort(scope, link->a, link->b->variable.sort, link->span);
    else if (link->a->sorted)
        variables_give_sort(scope, link->b, link->a->variable.sort, link->span);
    if (link->equality)
        link->equality->a.sort = link->equality->b.sort = link->a->variable.sort;
    return fresh;
}

void variables_end(VariableScope *scope)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < scope->link_count; i++)
            changed |= follow_link(scope, &scope->links[i]);
    }
    for (int i = 0; i < scope->count && variables_is_sound(scope) && !scope->shed; i++) {
        const Local *local = scope->locals[i];
        if (!local->sorted)
            checker_error(scope->checker, local->variable.span, NULL,
                          local->uses ? "cannot tell if '%s' is a square, a piece or a direction"
                                      : "'%s' is never used",
                          local->variable.name);
    }
}
