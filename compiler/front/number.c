/* Checks numbers: constants, counters, counts, sums, worths, measures and arithmetic. */
#include "compiler/front/variables.h"

#include "compiler/front/measure.h"
#include "runtime/memory.h"

#include <string.h>

static bool is_function(const Node *node, NodeKind kind, const char *name)
{
    return node->kind == kind && !strcmp(node->name->text, name);
}

bool number_is_named(const Symbol *symbol)
{
    return symbol && symbol->kind == SYMBOL_QUERY && symbol->rule->kind == NODE_MEASURE;
}

/* The `number` rule that a name or a call means, or NULL. */
static Symbol *find_named(VariableScope *scope, const Node *node)
{
    if (node->kind != NODE_CALL && (node->kind != NODE_NAME || variables_find(scope, node->text)))
        return NULL;
    Symbol *symbol = checker_find(scope->checker, SYMBOL_QUERY, node->name ? node->name : node);
    return number_is_named(symbol) ? symbol : NULL;
}

/* A bare numeral does not count, since it may name a square. */
bool number_is_number(VariableScope *scope, const Node *node)
{
    if (node->kind == NODE_NAME)
        return find_named(scope, node) || (!variables_find(scope, node->text) &&
                                           checker_find(scope->checker, SYMBOL_COUNTER, node));
    return node->kind == NODE_COUNT || node->kind == NODE_CALL || node->kind == NODE_ADD ||
           node->kind == NODE_SUBTRACT || condition_owner(node) != OWNER_ANY;
}

const Symbol *number_counter(VariableScope *scope, const Node *node, Owner *owner)
{
    Checker *checker = scope->checker;
    Owner named = condition_owner(node);
    const Node *name = named == OWNER_ANY ? node : node->body;
    *owner = named == OWNER_ANY ? OWNER_OWN : named;
    const Node *word = name->kind == NODE_CALL ? name->name : name;
    if (word->kind == NODE_NAME && !variables_find(scope, word->text) &&
        played_report_misplaced(checker, word, true))
        return NULL;
    if (name->kind != NODE_NAME || variables_find(scope, name->text)) {
        checker_error(checker, node->span,
                      "numbers are numerals, counters, count(x: ...) and worth(p)",
                      "expected a number");
        return NULL;
    }
    if (checker_find(checker, SYMBOL_HAND, name))
        checker_error(checker, name->span, "write 'put PIECE in hand' or 'remove PIECE in hand'",
                      "a hand cannot be set");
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

static Selection check_count(VariableScope *scope, const Node *node)
{
    Local *counted = variables_declare(scope, node->left);
    const Formula *condition = condition_check(scope, node->body);
    counted->hidden = true;
    return (Selection){&counted->variable, condition};
}

/* The parser reads the `CONDITION, NUMBER` of a sum as one condition. This takes the number off its
 * end, and returns the rest; NULL if there is no comma. */
static const Node *split_sum(Arena *arena, const Node *node, const Node **addend)
{
    if (node->kind != NODE_AND && node->kind != NODE_OR)
        return NULL;
    Node *rest = ast_new(arena, (Node){node->kind, .span = node->span});
    for (int i = 0; i < node->count - 1; i++)
        ast_append(arena, rest, node->items[i]);
    *addend = node->items[node->count - 1];
    if (node->kind == NODE_AND)
        return rest;
    const Node *last = split_sum(arena, *addend, addend);
    if (last)
        ast_append(arena, rest, last);
    return last ? rest : NULL;
}

static bool is_in_slot(const VariableScope *scope, const char *name)
{
    for (int i = 0; scope->line && i < scope->line->count; i++) {
        const Node *step = scope->line->items[i];
        if (step->kind != NODE_HOLDS && step->kind != NODE_LATER && ast_mentions(step, name))
            return true;
    }
    return false;
}

/* A sum also ranges over each variable that its condition introduces and its number uses, as p in
 * `sum(s: own p at s, worth(p))`. Each such variable becomes a sum around this one. */
static const Number *sum_over_introduced(VariableScope *scope, const Number *sum,
                                         const Node *addend, int first, int end)
{
    for (int i = first; i < end; i++) {
        Local *local = scope->locals[i];
        const char *name = local->variable.name;
        if (variables_find(scope, name) != local || !ast_mentions(addend, name) ||
            is_in_slot(scope, name))
            continue;
        local->implicit = false;
        local->hidden = true;
        Number outer = {NUMBER_SUM, .left = sum,
                        .selection = {&local->variable, formula_truth(scope, addend->span, true)}};
        sum = arena_copy(scope->checker->arena, &outer, sizeof outer);
    }
    return sum;
}

static const Number *check_sum(VariableScope *scope, const Node *node)
{
    Arena *arena = scope->checker->arena;
    const Node *addend = NULL, *condition = split_sum(arena, node->body, &addend);
    if (!condition) {
        checker_error(scope->checker, node->span, NULL,
                      "expected sum(VARIABLE: CONDITION, NUMBER)");
        return measure_constant(arena, 0);
    }
    Local *summed = variables_declare(scope, node->left);
    int first = scope->count;
    Number *sum = ARENA_NEW(arena, Number);
    *sum =
        (Number){NUMBER_SUM, .selection = {&summed->variable, condition_check(scope, condition)}};
    int end = scope->count;
    sum->left = number_check(scope, addend);
    summed->hidden = true;
    return sum_over_introduced(scope, sum, addend, first, end);
}

static const Number *check_named(VariableScope *scope, Symbol *symbol, const Node *node)
{
    Number *number = ARENA_NEW(scope->checker->arena, Number);
    const Node *name = node->name ? node->name : node;
    if (symbol->dropped || !condition_accept(scope->checker, symbol, name, node->count)) {
        scope->names_dropped = true;
        return number;
    }
    InlineSummary summary = symbol->summary;
    summary.size++;
    variables_add_summary(scope, node->span, summary);
    *number = (Number){NUMBER_CALL, .count = node->count, .query = symbol->query,
                       .arguments = condition_arguments(scope, symbol, node)};
    return number;
}

static const Number *check_distance(VariableScope *scope, const Node *node)
{
    Checker *checker = scope->checker;
    Term a = variables_term(scope, node->items[0], SORT_SQUARE);
    Term b = variables_term(scope, node->items[1], SORT_SQUARE);
    if (node->count == 2)
        return measure_distance(checker->arena, checker->game, a, b, NULL);
    Bits directions = variables_values(scope, node->items[2], SORT_DIRECTION);
    return measure_distance(checker->arena, checker->game, a, b, &directions);
}

/* Where the viewpoint is flipped, the view may swap the axes, and count them from the other end. */
static const Number *check_coordinate(VariableScope *scope, NumberKind axis, const Node *call)
{
    Arena *arena = scope->checker->arena;
    const Game *game = scope->checker->game;
    int files = axis == NUMBER_FILE, ranks = axis == NUMBER_RANK;
    game_transform_step(scope->flipped ? game->view : TRANSFORM_SAME, &files, &ranks);
    if ((axis == NUMBER_FILE ? files : ranks) != 1)
        warnings_check_view(scope, call, call->name->text, "compare it");
    const Number *seen = measure_coordinate(arena, files ? NUMBER_FILE : NUMBER_RANK,
                                            variables_term(scope, call->items[0], SORT_SQUARE));
    const Number *past_end = measure_constant(arena, (files ? game->files : game->ranks) + 1);
    return files + ranks > 0 ? seen : measure_join(arena, NUMBER_SUBTRACT, past_end, seen);
}

static const struct {
    const char *name, *usage;
    NumberKind kind;
    int least, most; /* of its arguments */
} functions[] = {
    {"file", "file(SQUARE)", NUMBER_FILE, 1, 1},
    {"rank", "rank(SQUARE)", NUMBER_RANK, 1, 1},
    {"abs", "abs(NUMBER)", NUMBER_ABS, 1, 1},
    {"min", "min(NUMBER, NUMBER)", NUMBER_MIN, 2, 2},
    {"max", "max(NUMBER, NUMBER)", NUMBER_MAX, 2, 2},
    {"distance", "distance(SQUARE, SQUARE) or distance(SQUARE, SQUARE, DIRECTIONS)", NUMBER_STEPS,
     2, 3},
};

static const Number *check_function(VariableScope *scope, const Node *node, size_t index)
{
    Arena *arena = scope->checker->arena;
    NumberKind kind = functions[index].kind;
    if (node->count < functions[index].least || node->count > functions[index].most) {
        checker_error(scope->checker, node->span, NULL, "expected %s", functions[index].usage);
        return measure_constant(arena, 0);
    }
    if (kind == NUMBER_STEPS)
        return check_distance(scope, node);
    if (kind == NUMBER_FILE || kind == NUMBER_RANK)
        return check_coordinate(scope, kind, node);
    const Number *left = number_check(scope, node->items[0]);
    return measure_join(arena, kind, left,
                        node->count > 1 ? number_check(scope, node->items[1]) : NULL);
}

const Number *number_check(VariableScope *scope, const Node *node)
{
    Symbol *named = find_named(scope, node);
    if (named)
        return check_named(scope, named, node);
    const Node *bare = condition_owner(node) == OWNER_ANY ? node : node->body;
    if (hand_is_meant(scope, node, bare->kind == NODE_CALL ? bare->name : bare) &&
        (bare->kind == NODE_CALL || game_has_hands(scope->checker->game)))
        return hand_count(scope, node, bare);
    if (is_function(node, NODE_COUNT, "sum"))
        return check_sum(scope, node);
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_function(node, NODE_CALL, functions[i].name))
            return check_function(scope, node, i);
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
        number->piece = variables_term(scope, node->items[0], SORT_PIECE);
    } else {
        const Symbol *counter = number_counter(scope, node, &number->owner);
        number->kind = NUMBER_COUNTER;
        number->value = counter ? counter->index : 0;
        scope->names_dropped |= !counter;
        if (counter && counter != scope->assigned)
            scope->checker->domain->counter_matters[counter->index] = true;
    }
    return number;
}

const Number *number_plus(VariableScope *scope, const Number *number, int constant)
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
