/* Checks `turn`, `facts`, and the rules that each become one Query, such as `query`, `goal` and
 * `valid`. */
#include "compiler/front/variables.h"

#include <string.h>

static Query *open_query(VariableScope *scope, const Node *rule)
{
    Query *query = ARENA_NEW(scope->checker->arena, Query);
    *query = (Query){.name = rule->name->text, .span = rule->name->span};
    if (!rule->left)
        return query;
    query->parameter_count = rule->left->count;
    query->parameters = variables_declare_all(scope, rule->left);
    NODE_EACH (parameter, rule->left)
        if (parameter->body)
            checker_error(scope->checker, parameter->body->span, NULL,
                          "only a slot of an action or a note can have a default");
    return query;
}

static const Query *close_query(VariableScope *scope, Query *query, const Node *body)
{
    query->body = condition_check_whole(scope, body, query->span);
    variables_end(scope);
    query->variable_count = scope->count;
    query->reads_last = scope->summary.reads_last;
    return query;
}

/* A flag's query takes one square, whether or not its rule names the parameter. */
static void give_square(VariableScope *scope, Query *query)
{
    if (query->parameter_count > 1) {
        checker_error(scope->checker, query->parameters[1]->span, NULL,
                      "a flag stands on one square");
        return;
    }
    Local *square =
        scope->count ? scope->locals[0] : variables_fresh(scope, query->span, SORT_SQUARE);
    square->implicit = false;
    variables_give_sort(scope, square, SORT_SQUARE, query->span);
    const Variable *variable = &square->variable;
    query->parameter_count = 1;
    query->parameters = arena_copy(scope->checker->arena, &variable, sizeof(const Variable *));
}

static void check_gain(Checker *checker, const Node *worth, int goal)
{
    const Game *game = checker->game;
    if (worth->value < 1)
        checker_error(checker, worth->span, NULL, "a gain goal asks for a loss of at least 1");
    for (int worse = 0; worse < goal; worse++)
        if (game->gains[worse] && game->gains[worse] <= worth->value)
            checker_error(checker, worth->span, "declare the greater loss first",
                          "the worse goal '%s' asks for only %d", game->goals[worse],
                          game->gains[worse]);
}

void rules_check_query(Checker *checker, Symbol *symbol)
{
    const Node *rule = symbol->rule;
    VariableScope *scope = variables_begin(checker, symbol->kind);
    Query *query = open_query(scope, rule);
    if (rule->kind == NODE_FLAG)
        give_square(scope, query);
    if (rule->kind == NODE_GOAL && rule->right)
        check_gain(checker, rule->right, symbol->index);
    if (rule->kind == NODE_MEASURE) {
        query->number = number_check(scope, rule->body);
        binding_bind_number(scope, query->number, query->span);
    }
    symbol->query = close_query(scope, query, query->number ? NULL : rule->body);
    symbol->summary = scope->summary;

    Domain *domain = checker->domain;
    if (rule->kind == NODE_QUERY)
        ARENA_PUSH(checker->arena, domain->queries, domain->query_count, query);
    else if (rule->kind == NODE_MEASURE)
        ARENA_PUSH(checker->arena, domain->numbers, domain->number_count, query);
    else if (rule->kind == NODE_FLAG)
        domain->flags[symbol->index] = (Flag){query, rule->value};
    else if (rule->kind == NODE_GOAL)
        domain->goals[symbol->index] = query;
    else if (rule->kind != NODE_WIN)
        *(rule->kind == NODE_END ? &domain->end : &domain->draw) = query;
}

static const Query *check_anonymous(Checker *checker, const Node *rule, const char *name)
{
    VariableScope *scope = variables_begin(checker, 0);
    Query *query = open_query(scope, rule);
    query->name = name;
    return close_query(scope, query, rule->body);
}

static void check_validity_rule(Checker *checker, const Node *rule)
{
    Game *game = checker->game;
    const Node *words = rule->name;
    if (!checker_within_limit(checker, words->span, game->validity_rule_count, VALIDITY_RULE_MAX,
                              "a game", "'valid' rules"))
        return;
    if (snprintf(game->validity_rules[game->validity_rule_count], MESSAGE_MAX, "%s", words->text) >=
        MESSAGE_MAX)
        checker_error(checker, words->span, NULL, "this text may have at most %d bytes",
                      MESSAGE_MAX - 1);
    const char *name = arena_format(checker->arena, "valid_%d", game->validity_rule_count + 1);
    checker->domain->validity_rules[game->validity_rule_count++] =
        check_anonymous(checker, rule, name);
}

/* Gives an action its tier. `listed` tells which have one. */
static void check_choice(Checker *checker, const Node *choice, int tier, bool *listed)
{
    const Node *name = choice->kind == NODE_LONGEST ? choice->name : choice;
    const Symbol *symbol = checker_expect(checker, SYMBOL_ACTION, name, "action");
    if (!symbol || symbol->dropped)
        return;
    if (listed[symbol->index])
        checker_error(checker, name->span, NULL, "'%s' is named twice", name->text);
    listed[symbol->index] = true;
    Action *action = &checker->domain->actions[symbol->index];
    action->tier = tier;
    action->longest = choice->kind == NODE_LONGEST;
    if (action->longest && action->set_slot < 0)
        checker_error(checker, choice->span, NULL, "'%s' gathers no set, so no move is the longest",
                      name->text);
}

static void check_turn(Checker *checker, const Node *rule)
{
    int failures = checker->failures;
    bool listed[ACTION_MAX] = {false};
    for (int tier = 0; tier < rule->count; tier++)
        NODE_EACH (choice, rule->items[tier])
            check_choice(checker, choice, tier, listed);
    for (int i = 0; i < checker->game->action_count && checker->failures == failures; i++)
        if (!listed[i])
            checker_error(checker, checker->domain->actions[i].span, "add it to the 'turn' rule",
                          "'%s' is never played", checker->game->actions[i].name);
}

static void check_term(Checker *checker, const Node *name)
{
    Domain *domain = checker->domain;
    Symbol *symbol = checker_expect(checker, SYMBOL_QUERY, name, "query or number");
    if (!symbol || symbol->dropped || !checker_require(checker, symbol, name->span))
        return;
    for (int i = 0; i < domain->term_count; i++)
        if (domain->terms[i] == symbol->query)
            checker_error(checker, name->span, NULL, "'%s' is named twice", name->text);
    if (symbol->query->reads_last)
        checker_error(checker, name->span, NULL, "a fact cannot depend on the last move");
    if (symbol->query->parameter_count > TERM_PARAMETER_MAX)
        checker_error(checker, name->span, NULL, "a fact may have at most %d parameters",
                      TERM_PARAMETER_MAX);
    if (checker_within_limit(checker, name->span, domain->term_count, TERM_MAX, "a game", "facts"))
        domain->terms[domain->term_count++] = symbol->query;
}

void rules_check_anonymous(Checker *checker)
{
    Domain *domain = checker->domain;
    Symmetry *symmetries = NULL;
    for (int i = 0; i < checker->rule_count; i++) {
        const Node *rule = checker->rules[i];
        if (rule->kind == NODE_TURN)
            check_turn(checker, rule);
        if (rule->kind == NODE_WIN)
            win_check(checker, rule);
        if (rule->kind == NODE_FACTS && !inherit_drops(checker, rule->name))
            NODE_EACH (name, rule)
                check_term(checker, name);
        if (rule->kind == NODE_VALID && !inherit_drops(checker, rule->name))
            check_validity_rule(checker, rule);
        if (rule->kind == NODE_SYMMETRY && !inherit_drops(checker, rule->name)) {
            Symmetry symmetry = {vocabulary_transform(checker, rule->name),
                                 check_anonymous(checker, rule, rule->name->text),
                                 rule->name->span};
            ARENA_PUSH(checker->arena, symmetries, domain->symmetry_count, symmetry);
        }
    }
    domain->symmetries = symmetries;
    domain->source = checker->game_file->header->span.source;
    if (!checker->game->action_count)
        checker_error(checker, checker->game_file->header->name->span, NULL,
                      "this game has no action");
}
