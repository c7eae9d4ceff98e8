/* Binds each implicit variable at the innermost conjunction that contains all its uses, and
 * separately in each branch of an `or`. Formulas are changed in place, which is safe while they are
 * still trees that only their scope has seen. */
#include "compiler/front/variables.h"

#include <ctype.h>

static int formula_uses(const Formula *formula, const Variable *variable);

static int number_uses(const Number *number, const Variable *variable)
{
    if (!number)
        return 0;
    int uses = number->piece.variable == variable;
    for (int i = 0; i < number->count; i++)
        uses += number->arguments[i].variable == variable;
    return uses + formula_uses(number->selection.condition, variable) +
           number_uses(number->left, variable) + number_uses(number->right, variable);
}

static int formula_uses(const Formula *formula, const Variable *variable)
{
    if (!formula)
        return 0;
    int uses = (formula->a.variable == variable) + (formula->b.variable == variable) +
               (formula->piece.variable == variable) + (formula->direction.variable == variable);
    for (int i = 0; formula->parts && i < formula->count; i++)
        uses += formula_uses(formula->parts[i], variable);
    for (int i = 0; formula->arguments && i < formula->count; i++)
        uses += formula->arguments[i].variable == variable;
    return uses + formula_uses(formula->body, variable) +
           formula_uses(formula->through.condition, variable) +
           number_uses(formula->left, variable) + number_uses(formula->right, variable);
}

static bool mentions_positively(const Formula *formula, const Variable *variable, bool every_branch)
{
    if (formula->body)
        return formula->kind != FORMULA_NOT &&
               mentions_positively(formula->body, variable, every_branch);
    if (!formula->parts)
        return formula_uses(formula, variable) > 0;
    int found = 0;
    for (int i = 0; i < formula->count; i++)
        found += mentions_positively(formula->parts[i], variable, every_branch);
    return every_branch && formula->kind == FORMULA_OR ? found == formula->count : found > 0;
}

bool binding_constrains(const Formula *formula, const Variable *variable)
{
    return mentions_positively(formula, variable, true);
}

void binding_connect_squares(const VariableScope *scope, const Formula *formula, Bits *connected)
{
    for (int i = 0; formula->parts && i < formula->count; i++)
        binding_connect_squares(scope, formula->parts[i], connected);
    if (formula->body && formula->kind != FORMULA_NOT)
        binding_connect_squares(scope, formula->body, connected);
    if (formula->parts || formula->body)
        return;
    Bits grown = *connected;
    bool touches = false;
    for (int i = 0; i < scope->count; i++) {
        const Variable *variable = &scope->locals[i]->variable;
        if (variable->sort == SORT_SQUARE && formula_uses(formula, variable)) {
            touches |= bits_has(connected, i);
            bits_add(&grown, i);
        }
    }
    if (touches)
        *connected = grown;
}

static bool is_emptiness(const Formula *formula, const Variable *square)
{
    return formula->kind == FORMULA_AT && formula->a.variable == square &&
           formula->piece.kind == TERM_CONSTANT && formula->piece.value == PIECE_NONE;
}

bool binding_occupies(const Formula *formula, const Variable *square)
{
    int count = 0;
    switch (formula->kind) {
    case FORMULA_AT:
        return formula->a.variable == square && !is_emptiness(formula, square) &&
               (formula->owner != OWNER_ANY || formula->piece.kind != TERM_VARIABLE);
    case FORMULA_NOT:
        return is_emptiness(formula->body, square);
    case FORMULA_EXISTS:
    case FORMULA_OPPONENT:
        return binding_occupies(formula->body, square);
    case FORMULA_CALL:
        for (int i = 0; i < formula->count; i++)
            count += formula->arguments[i].variable == square &&
                     binding_occupies(formula->query->body, formula->query->parameters[i]);
        return count > 0;
    case FORMULA_AND:
    case FORMULA_OR:
        for (int i = 0; i < formula->count; i++)
            count += binding_occupies(formula->parts[i], square);
        return formula->kind == FORMULA_AND ? count > 0 : count == formula->count;
    default:
        return false;
    }
}

void binding_report_unbound(VariableScope *scope, const Local *local, Span span)
{
    const char *name = local->variable.name;
    const char *hint =
        "a condition that is not under 'not' must mention it, in each branch of an 'or'";
    if (local->uses && local->has_sort && local->variable.sort == SORT_SQUARE)
        hint =
            arena_format(scope->checker->arena, "%s; '%s in board' allows any square", hint, name);
    checker_error(scope->checker, span, hint, "nothing here gives '%s' a value", name);
}

/* The condition of the one count or sum that contains all `uses`, or NULL. */
static const Formula *inner_count(const Number *number, const Variable *variable, int uses)
{
    if (!number || number_uses(number, variable) != uses)
        return NULL;
    if (formula_uses(number->selection.condition, variable) == uses)
        return number->selection.condition;
    const Formula *left = inner_count(number->left, variable, uses);
    return left ? left : inner_count(number->right, variable, uses);
}

/* The formula just within this one that contains all its uses of the variable, or NULL. A simple
 * part of a conjunction does not count, so that one FORMULA_EXISTS serves the whole conjunction. */
static const Formula *inner_formula(const Formula *formula, const Variable *variable)
{
    int uses = formula_uses(formula, variable);
    if (formula->kind == FORMULA_AND)
        for (int i = 0; i < formula->count; i++) {
            const Formula *part = formula->parts[i];
            if (formula_uses(part, variable) == uses)
                return part->kind == FORMULA_OR || inner_formula(part, variable) ? part : NULL;
        }
    if (formula->body)
        return formula->body;
    const Formula *count = inner_count(formula->left, variable, uses);
    return count ? count : inner_count(formula->right, variable, uses);
}

/* `exists` is the FORMULA_EXISTS whose body this is, or NULL. */
static void bind_here(VariableScope *scope, Formula *formula, Formula *exists, const Local *local)
{
    if (!mentions_positively(formula, &local->variable, false))
        binding_report_unbound(scope, local, local->variable.span);
    if (!exists) {
        *formula = (Formula){FORMULA_EXISTS, formula->span, .body = formula_new(scope, *formula)};
        exists = formula;
    }
    const Variable **variables = (const Variable **)exists->variables;
    ARENA_PUSH(scope->checker->arena, variables, exists->count, &local->variable);
    exists->variables = variables;
}

static void bind_within(VariableScope *scope, const Formula *formula, const Formula *outer,
                        const Local *local)
{
    if (!formula_uses(formula, &local->variable))
        return;
    const Formula *inner = inner_formula(formula, &local->variable);
    if (inner)
        bind_within(scope, inner, formula, local);
    else if (formula->kind == FORMULA_OR)
        for (int i = 0; i < formula->count; i++)
            bind_within(scope, formula->parts[i], formula, local);
    else
        bind_here(scope, (Formula *)formula,
                  outer && outer->kind == FORMULA_EXISTS ? (Formula *)outer : NULL, local);
}

bool binding_report_misspelt(VariableScope *scope, const Local *local, bool or_variable)
{
    const Variable *variable = &local->variable;
    Suggestion suggestion = {.typed = variable->name};
    if (local->has_sort)
        values_suggest(scope->checker, variable->sort, &suggestion);
    for (int i = 0; or_variable && i < scope->count; i++)
        suggestion_offer(&suggestion, scope->locals[i]->variable.name);
    if (suggestion.best)
        checker_error(scope->checker, variable->span,
                      suggestion_hint(scope->checker->arena, &suggestion), "unknown %s '%s'",
                      local->has_sort ? values_noun(variable->sort) : "name", variable->name);
    return suggestion.best != NULL;
}

static void report_single_use(VariableScope *scope, const Local *local)
{
    const char *name = local->variable.name;
    const char *hint = scope->in_effect ? "effects see the slots, but no other variable of 'when'"
                                        : "write '_' if any value will do";
    if (islower((unsigned char)name[0]) && isdigit((unsigned char)name[1]))
        hint = "the board has no such square";
    else if (binding_report_misspelt(scope, local, true))
        return;
    checker_error(scope->checker, local->variable.span, hint,
                  "'%s' is not a constant, and as a variable it is used only once", name);
}

static bool is_pending(const Local *local)
{
    return local->implicit && !local->hidden;
}

const Formula *binding_bind(VariableScope *scope, const Formula *formula)
{
    bool ok = variables_ok(scope) && !scope->pruned;
    for (int i = 0; ok && i < scope->count; i++) {
        const Local *local = scope->locals[i];
        if (is_pending(local) && local->uses == 1 && local->variable.name[0] != '_')
            report_single_use(scope, local);
    }
    for (int i = 0; i < scope->count; i++) {
        Local *local = scope->locals[i];
        if (is_pending(local) && variables_ok(scope))
            bind_within(scope, formula, NULL, local);
        local->hidden |= local->implicit;
    }
    return formula;
}

void binding_bind_number(VariableScope *scope, const Number *number, Span span)
{
    const Formula *holder = formula_new(scope, (Formula){FORMULA_SAME, span, .left = number});
    if (binding_bind(scope, holder)->kind == FORMULA_EXISTS)
        checker_error(scope->checker, holder->variables[0]->span, NULL,
                      "'%s' is not a %s, so it can occur only within one count",
                      holder->variables[0]->name,
                      scope->owner == SYMBOL_QUERY ? "parameter" : "slot");
}
