/* Turns the text of a condition into a formula whose implicit variables are not yet bound. An
 * atomic condition that names something dropped by `without` is false. */
#include "compiler/front/variables.h"

#include <string.h>

Term condition_member(VariableScope *scope, const Node *node, Sort sort, Junction *conditions)
{
    if (!variables_is_set(scope, node) && node->kind != NODE_IN)
        return variables_term(scope, node, sort);
    bool named = node->kind == NODE_IN;
    Term member = named ? variables_term(scope, node->left, sort)
                        : variables_term_of(variables_fresh(scope, node->span, sort));
    Bits values = variables_values(scope, named ? node->right : node, sort);
    formula_add(conditions, formula_in(scope, node->span, member, values));
    return member;
}

static const Formula *piece_at(VariableScope *scope, Span span, Owner owner, Term piece,
                               Term square)
{
    return formula_new(scope,
                       (Formula){FORMULA_AT, span, .owner = owner, .piece = piece, .a = square});
}

static const Formula *pieces_at(VariableScope *scope, const Node *pieces, Owner owner, Term square)
{
    Bits members = values_of_sort(scope->checker, pieces, SORT_PIECE);
    Junction some = {scope, FORMULA_OR, .span = pieces->span};
    BITS_EACH (piece, &members) {
        if (piece == PIECE_NONE && owner != OWNER_ANY)
            checker_error(scope->checker, pieces->span, "write 'empty SQUARE'",
                          "'none' has no owner");
        Term term = {TERM_CONSTANT, SORT_PIECE, .value = piece};
        formula_add(&some, piece_at(scope, pieces->span, owner, term, square));
    }
    return formula_join(&some);
}

const Formula *condition_at(VariableScope *scope, const Node *occupant, Term square)
{
    Span span = occupant->span;
    if (occupant->kind == NODE_EMPTY)
        return piece_at(scope, span, OWNER_ANY,
                        (Term){TERM_CONSTANT, SORT_PIECE, .value = PIECE_NONE}, square);
    Owner owner = condition_owner(occupant);
    const Node *piece =
        owner != OWNER_ANY || occupant->kind == NODE_ANY ? occupant->body : occupant;
    const Formula *some =
        piece_at(scope, span, owner, (Term){TERM_ANY, .sort = SORT_PIECE}, square);
    if (!piece)
        return some;
    const Formula *kind =
        variables_is_set(scope, piece) || values_is_constant(scope->checker, piece)
            ? pieces_at(scope, piece, owner, square)
            : piece_at(scope, span, owner, variables_term(scope, piece, SORT_PIECE), square);
    return occupant->kind == NODE_ANY ? formula_both(scope, some, kind) : kind;
}

Owner condition_owner(const Node *node)
{
    return node->kind == NODE_OWN ? OWNER_OWN : node->kind == NODE_ENEMY ? OWNER_ENEMY : OWNER_ANY;
}

static const Formula *check_in(VariableScope *scope, const Node *node)
{
    if (hand_is_meant(scope, node->left, node->right))
        return hand_condition(scope, node);
    const Local *slot =
        node->right->kind == NODE_NAME ? variables_find(scope, node->right->text) : NULL;
    if (slot && slot->access == ACCESS_MEMBERS)
        return formula_equal(scope, node->span, variables_term(scope, node->left, SORT_SQUARE),
                             variables_term_of(slot));
    if (slot) {
        variables_variable(scope, node->right);
        checker_error(scope->checker, node->right->span, "compare two values with '='",
                      "expected a set, but '%s' is a variable", node->right->text);
    }
    Values values = values_of(scope->checker, node->right);
    if (!values.has_sort)
        return formula_truth(scope, node->span, false);
    return formula_in(scope, node->span, variables_term(scope, node->left, values.sort),
                      variables_values(scope, node->right, values.sort));
}

static const Formula *equal_terms(VariableScope *scope, const Node *node)
{
    Checker *checker = scope->checker;
    bool swap = values_is_constant(checker, node->left);
    const Node *left = swap ? node->right : node->left, *right = swap ? node->left : node->right;
    if (values_is_constant(checker, right)) {
        Values constant = values_of(checker, right);
        if (!constant.has_sort)
            return formula_truth(scope, node->span, false);
        Term a = variables_term(scope, left, constant.sort);
        return formula_equal(scope, node->span, a, variables_term(scope, right, constant.sort));
    }
    Local *a = variables_variable(scope, left), *b = variables_variable(scope, right);
    if (!a || !b) {
        const Node *culprit = a ? right : left;
        checker_error(checker, culprit->span,
                      variables_is_set(scope, culprit) ? "write 'in' to ask for a member" : NULL,
                      "expected a constant, a variable or a number");
        return formula_truth(scope, node->span, true);
    }
    Formula *equality =
        formula_new(scope, (Formula){FORMULA_EQUAL, node->span, .a = variables_term_of(a),
                                     .b = variables_term_of(b)});
    variables_equate_sorts(scope, (SortEquation){a, b, node->left->span, equality});
    return equality;
}

/* For `!=`, the formula of `=`. `a <= b` is `a < b + 1`, so that it negates nothing. */
static const Formula *check_comparison(VariableScope *scope, const Node *node)
{
    bool equality = node->text[0] == '=' || node->text[0] == '!';
    bool literals = node->left->kind == NODE_NUMBER && node->right->kind == NODE_NUMBER;
    if (equality && !literals && !number_is_number(scope, node->left) &&
        !number_is_number(scope, node->right))
        return equal_terms(scope, node);
    const Number *left = number_check(scope, node->left), *right = number_check(scope, node->right);
    const Number *lower = node->text[0] == '>' ? right : left;
    const Number *higher = node->text[0] == '>' ? left : right;
    if (!equality && node->text[1] == '=' && lower->kind == NUMBER_CONSTANT)
        lower = number_plus(scope, lower, -1);
    else if (!equality && node->text[1] == '=')
        higher = number_plus(scope, higher, 1);
    return formula_new(scope, (Formula){equality ? FORMULA_SAME : FORMULA_LESS, node->span,
                                        .left = lower, .right = higher});
}

const Formula *condition_call(VariableScope *scope, Symbol *symbol, Span span,
                              const Term *arguments)
{
    if (symbol->kind == SYMBOL_FLAG) {
        variables_add_summary(scope, span, (InlineSummary){.reads_flags = true});
        return formula_new(scope,
                           (Formula){FORMULA_FLAG, span, .index = symbol->index, .a = *arguments});
    }
    variables_add_summary(scope, span, symbol->summary);
    return formula_new(scope, (Formula){FORMULA_CALL, span, symbol->query->parameter_count,
                                        .query = symbol->query, .arguments = arguments});
}

Symbol *condition_callee(VariableScope *scope, const Node *name, int argument_count)
{
    Checker *checker = scope->checker;
    if (played_report_misplaced(checker, name, false))
        return NULL;
    Symbol *symbol = checker_expect(checker, SYMBOL_CONDITIONS, name, "query");
    if (!symbol || symbol->dropped)
        return NULL;
    if (symbol->kind == SYMBOL_CONCEPT) {
        checker_error(checker, name->span, "in a concept, give it a 'holds' step of its own",
                      "the concept '%s' cannot be part of a condition", name->text);
        return NULL;
    }
    if (symbol->kind == SYMBOL_GOAL && checker->game->gains[symbol->index]) {
        checker_error(checker, name->span,
                      "use it after 'goal', 'unless', 'forces' or 'suffers' in a concept",
                      "the gain goal '%s' cannot be part of a condition", name->text);
        return NULL;
    }
    if (number_is_named(symbol)) {
        checker_error(checker, name->span, "compare it with another",
                      "'%s' is a number, not a condition", name->text);
        return NULL;
    }
    return condition_accept(checker, symbol, name, argument_count);
}

Symbol *condition_accept(Checker *checker, Symbol *symbol, const Node *name, int argument_count)
{
    if (symbol->kind != SYMBOL_FLAG && !checker_require(checker, symbol, name->span))
        return NULL;
    int count = symbol->kind == SYMBOL_FLAG ? 1 : symbol->query->parameter_count;
    if (count == argument_count)
        return symbol->kind == SYMBOL_FLAG || !formula_is_false(symbol->query->body) ? symbol
                                                                                     : NULL;
    checker_error(checker, name->span, NULL, "'%s' takes %d argument%s, but is given %d",
                  name->text, count, count == 1 ? "" : "s", argument_count);
    return NULL;
}

Sort condition_parameter_sort(const Symbol *callee, int index)
{
    return callee->kind == SYMBOL_FLAG ? SORT_SQUARE : callee->query->parameters[index]->sort;
}

const Term *condition_arguments(VariableScope *scope, const Symbol *callee, const Node *call)
{
    Term *arguments = ARENA_ARRAY(scope->checker->arena, Term, call->count);
    for (int i = 0; i < call->count; i++)
        arguments[i] = variables_term(scope, call->items[i], condition_parameter_sort(callee, i));
    return arguments;
}

static const Formula *check_call(VariableScope *scope, const Node *node)
{
    Symbol *callee = condition_callee(scope, node->name ? node->name : node, node->count);
    if (!callee)
        return formula_truth(scope, node->span, false);
    return condition_call(scope, callee, node->span, condition_arguments(scope, callee, node));
}

static void depend_on(VariableScope *scope, Symbol *symbol, Span span)
{
    if (checker_require(scope->checker, symbol, span))
        variables_add_summary(scope, span, symbol->summary);
}

static const Formula *can_move(VariableScope *scope, Span span, const Query *reached)
{
    const Checker *checker = scope->checker;
    for (int i = 0; i < checker->symbol_count; i++)
        if (checker->symbols[i]->kind & (SYMBOL_ACTION | SYMBOL_ENDING))
            depend_on(scope, checker->symbols[i], span);
    return formula_new(scope, (Formula){FORMULA_CAN, span, .query = reached, .index = -1});
}

/* The query after `reaching`; NULL after an error, or if it can never hold. */
static const Query *check_reached(VariableScope *scope, const Node *name)
{
    const Symbol *symbol = condition_callee(scope, name, 0);
    if (!symbol)
        return NULL;
    if (symbol->summary.reads_last)
        checker_error(scope->checker, name->span, NULL,
                      "a condition after 'reaching' cannot depend on the last move");
    variables_add_summary(scope, name->span, symbol->summary);
    return symbol->query;
}

/* A plain `no move` is always about legal moves. Otherwise `move` means any legal move unless an
 * action has that name. */
static const Formula *check_can(VariableScope *scope, const Node *node)
{
    Checker *checker = scope->checker;
    variables_add_summary(scope, node->span, (InlineSummary){.reads_moves = true});
    const Query *reached = node->body ? check_reached(scope, node->body) : NULL;
    if (node->body && !reached)
        return formula_truth(scope, node->span, false);
    if (!strcmp(node->name->text, "move") &&
        ((node->kind == NODE_NO && !reached) || !checker_find(checker, SYMBOL_ACTION, node->name)))
        return can_move(scope, node->span, reached);
    Symbol *action = checker_expect(checker, SYMBOL_ACTION, node->name, "action");
    if (!action || action->dropped)
        return formula_truth(scope, node->span, false);
    depend_on(scope, action, node->span);
    return formula_new(
        scope, (Formula){FORMULA_CAN, node->span, .query = reached, .index = action->index});
}

int condition_slot(Checker *checker, const Signature *signature, const Node *pattern,
                   const Node *pair)
{
    const char *names[SLOT_MAX];
    for (int i = 0; i < signature->slot_count; i++)
        names[i] = signature->slots[i].name;
    for (int i = 0; i < SLOT_MAX && pattern->items[i] != pair; i++)
        if (!strcmp(pattern->items[i]->name->text, pair->name->text))
            checker_error(checker, pair->name->span, NULL, "'%s' is named twice", pair->name->text);
    return checker_choose(checker, pair->name, "slot", names, signature->slot_count);
}

Sort condition_slot_sort(const Slot *slot)
{
    return slot->sort == SORT_SQUARES ? SORT_SQUARE : slot->sort;
}

/* The actions that the pattern of a `last` allows. */
static Bits last_actions(Checker *checker, const Node *node)
{
    const Node *pattern = node->body;
    if (!pattern->name && pattern->count > 0)
        return pattern_actions(checker, pattern);
    if (!pattern->name)
        checker_error(checker, pattern->span, NULL, "'last' needs the name of an action");
    Symbol *action =
        pattern->name ? checker_expect(checker, SYMBOL_ACTION, pattern->name, "action") : NULL;
    Bits actions = {0};
    if (action && !action->dropped && checker_require(checker, action, node->span))
        bits_add(&actions, action->index);
    return actions;
}

static const Formula *check_last(VariableScope *scope, const Node *node)
{
    Checker *checker = scope->checker;
    const Node *pattern = node->body;
    variables_add_summary(scope, node->span, (InlineSummary){.reads_last = true});
    Bits actions = last_actions(checker, node);
    Term *arguments[ACTION_MAX];
    Junction some = {scope, FORMULA_OR, .span = node->span};
    BITS_EACH (action, &actions) {
        const Signature *signature = &checker->game->actions[action];
        arguments[action] = ARENA_ARRAY(checker->arena, Term, signature->slot_count);
        for (int i = 0; i < signature->slot_count; i++)
            arguments[action][i].sort = condition_slot_sort(&signature->slots[i]);
        formula_add(&some,
                    formula_new(scope, (Formula){FORMULA_LAST, node->span, signature->slot_count,
                                                 .index = action, .arguments = arguments[action]}));
    }
    Junction all = {scope, FORMULA_AND, .span = node->span};
    formula_add(&all, formula_join(&some));
    NODE_EACH (pair, pattern) {
        Term term = {.kind = TERM_ANY};
        bool blank = pair->body->kind == NODE_NAME && !strcmp(pair->body->text, "_");
        BITS_EACH (action, &actions) {
            int slot = condition_slot(checker, &checker->game->actions[action], pattern, pair);
            if (slot < 0 || blank)
                continue;
            if (term.kind == TERM_ANY)
                term = condition_member(scope, pair->body, arguments[action][slot].sort, &all);
            arguments[action][slot] = term;
        }
    }
    return formula_join(&all);
}

static const Formula *check_playing(VariableScope *scope, const Node *node)
{
    const char *sides[] = {scope->checker->game->sides[0], scope->checker->game->sides[1]};
    int side = checker_choose(scope->checker, node->name, "side", sides, 2);
    scope->checker->program->asks_side = true;
    return formula_new(scope, (Formula){FORMULA_PLAYING, node->span, .index = side});
}

static const Formula *check_simple(VariableScope *scope, const Node *node)
{
    switch (node->kind) {
    case NODE_AT:
        return condition_at(scope, node->left, variables_term(scope, node->right, SORT_SQUARE));
    case NODE_IN:
        return check_in(scope, node);
    case NODE_COMPARE:
        return check_comparison(scope, node);
    case NODE_ARROWS:
        return arrows_check(scope, node);
    case NODE_NAME:
    case NODE_CALL:
        return check_call(scope, node);
    case NODE_CAN:
    case NODE_NO:
        return check_can(scope, node);
    case NODE_LAST:
        return check_last(scope, node);
    case NODE_PLAYING:
        return check_playing(scope, node);
    default:
        checker_error(scope->checker, node->span,
                      condition_owner(node) != OWNER_ANY || node->kind == NODE_ANY
                          ? "is 'at' missing, as in 'own at SQUARE'?"
                          : NULL,
                      "expected a condition");
        return formula_truth(scope, node->span, true);
    }
}

static const Formula *check_leaf(VariableScope *scope, const Node *node)
{
    bool outer = scope->names_dropped;
    scope->names_dropped = false;
    variables_add_summary(scope, node->span, (InlineSummary){.size = 1});
    const Formula *formula = check_simple(scope, node);
    if (scope->names_dropped)
        formula = formula_truth(scope, node->span, false);
    scope->names_dropped = outer;
    scope->pruned |= formula_is_false(formula);
    bool negated = node->kind == NODE_NO || (node->kind == NODE_COMPARE && node->text[0] == '!');
    return negated ? formula_not(scope, node->span, formula) : formula;
}

static const Formula *check_junction(VariableScope *scope, const Node *node)
{
    Junction junction = {scope, node->kind == NODE_AND ? FORMULA_AND : FORMULA_OR,
                         .span = node->span};
    NODE_EACH (part, node)
        if (scope->summary.size <= FORMULA_SIZE_MAX)
            formula_add(&junction, condition_check(scope, part));
    return formula_join(&junction);
}

static const Formula *check_condition(VariableScope *scope, const Node *node)
{
    if (node->kind == NODE_AND || node->kind == NODE_OR)
        return check_junction(scope, node);
    if (node->kind != NODE_NOT && node->kind != NODE_OPPONENT)
        return check_leaf(scope, node);
    bool flips = node->kind == NODE_OPPONENT && scope->owner == SYMBOL_CONCEPT;
    scope->flipped ^= flips;
    scope->opponents += flips;
    const Formula *body = condition_check(scope, node->body);
    scope->opponents -= flips;
    scope->flipped ^= flips;
    if (node->kind == NODE_NOT)
        return formula_not(scope, node->span, body);
    if (body->kind == FORMULA_TRUE || formula_is_false(body))
        return body;
    return formula_new(scope, (Formula){FORMULA_OPPONENT, node->span, .body = body});
}

const Formula *condition_check(VariableScope *scope, const Node *node)
{
    int first_warning = scope->checker->warning_count;
    const Formula *formula = check_condition(scope, node);
    warnings_drop_if_symmetric(scope, formula, first_warning);
    return formula;
}

const Formula *condition_check_whole(VariableScope *scope, const Node *node, Span span)
{
    return node ? binding_bind(scope, condition_check(scope, node))
                : formula_truth(scope, span, true);
}
