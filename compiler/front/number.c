/* Checks numbers: constants, counters, counts, worths, sums and differences. */
#include "compiler/front/scope.h"

#include <string.h>

static bool is_function(const Node *node, NodeKind kind, const char *name)
{
    return node->kind == kind && !strcmp(node->name->text, name);
}

/* A bare numeral does not tell, since it may name a square. */
bool number_is_number(Scope *scope, const Node *node)
{
    if (node->kind == NODE_NAME)
        return !scope_find(scope, node->text) && checker_find(scope->checker, SYMBOL_COUNTER, node);
    return node->kind == NODE_COUNT || node->kind == NODE_CALL || node->kind == NODE_ADD ||
           node->kind == NODE_SUBTRACT || condition_owner(node) != OWNER_ANY;
}

const Symbol *number_counter(Scope *scope, const Node *node, Owner *owner)
{
    Checker *checker = scope->checker;
    Owner named = condition_owner(node);
    const Node *name = named == OWNER_ANY ? node : node->body;
    *owner = named == OWNER_ANY ? OWNER_OWN : named;
    if (name->kind != NODE_NAME || scope_find(scope, name->text)) {
        checker_error(checker, node->span,
                      "numbers are numerals, counters, count(x: ...) and worth(p)",
                      "expected a number");
        return NULL;
    }
    const Symbol *symbol = checker_expect(checker, SYMBOL_COUNTER, name, "counter");
    if (!symbol || symbol->dropped)
        return NULL;
    bool per_side = checker->game->counters[symbol->index].per_side;
    if (per_side && named == OWNER_ANY)
        checker_error(checker, node->span, "put 'own' or 'enemy' before it",
                      "each side has a '%s' of its own", name->text);
    if (!per_side && named != OWNER_ANY)
        checker_error(checker, node->span, "declare it with 'each' to give each side one",
                      "the two sides share '%s'", name->text);
    return symbol;
}

static Selection check_count(Scope *scope, const Node *node)
{
    Local *counted = scope_declare(scope, node->left);
    const Formula *condition = condition_check(scope, node->body);
    counted->hidden = true;
    return (Selection){&counted->variable, condition};
}

const Number *number_check(Scope *scope, const Node *node)
{
    Number *number = ARENA_NEW(scope->checker->arena, Number);
    if (node->kind == NODE_NUMBER) {
        number->value = node->value;
    } else if (node->kind == NODE_ADD || node->kind == NODE_SUBTRACT) {
        number->kind = node->kind == NODE_ADD ? NUMBER_ADD : NUMBER_SUBTRACT;
        number->left =
            node->left ? number_check(scope, node->left) : ARENA_NEW(scope->checker->arena, Number);
        number->right = number_check(scope, node->right);
    } else if (is_function(node, NODE_COUNT, "count")) {
        number->kind = NUMBER_COUNT;
        number->selection = check_count(scope, node);
    } else if (is_function(node, NODE_CALL, "worth") && node->count == 1) {
        number->kind = NUMBER_WORTH;
        number->piece = scope_term(scope, node->items[0], SORT_PIECE);
    } else {
        const Symbol *counter = number_counter(scope, node, &number->owner);
        number->kind = NUMBER_COUNTER;
        number->value = counter ? counter->index : 0;
        scope->vanished |= !counter;
    }
    return number;
}

const Number *number_plus(Scope *scope, const Number *number, int constant)
{
    Number *sum = ARENA_NEW(scope->checker->arena, Number);
    if (number->kind == NUMBER_CONSTANT) {
        sum->value = number->value + constant;
        return sum;
    }
    const Number *addend = number_plus(scope, &(Number){0}, constant);
    *sum = (Number){NUMBER_ADD, .left = number, .right = addend};
    return sum;
}
