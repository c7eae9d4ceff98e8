/* The `win` rule. It declares the query `won`, and ends the game as `end` does. An alternative of
 * its condition that requires `no move` has nothing left to end, so the legal moves do not depend
 * on it, and it is no cycle. */
#include "compiler/front/checker.h"

#include <string.h>

static bool requires_no_move(const Node *condition)
{
    bool found = condition->kind == NODE_NO && !condition->body &&
                 strcmp(condition->name->text, "move") == 0;
    if (condition->kind == NODE_AND)
        NODE_EACH (part, condition)
            found |= requires_no_move(part);
    return found;
}

static void add_alternatives_that_end(Arena *arena, Node *ending, const Node *condition)
{
    if (condition->kind == NODE_OR)
        NODE_EACH (part, condition)
            add_alternatives_that_end(arena, ending, part);
    else if (!requires_no_move(condition))
        ast_append(arena, ending, condition);
}

static const Node *won_name(Checker *checker, const Node *rule)
{
    return ast_new(checker->arena, (Node){NODE_NAME, rule->name->span, .text = "won"});
}

void win_declare(Checker *checker, const Node *rule)
{
    Arena *arena = checker->arena;
    Node *ending = ast_new(arena, (Node){NODE_OR, .span = rule->body->span});
    add_alternatives_that_end(arena, ending, rule->body);
    if (!checker_declare(
            checker, SYMBOL_ENDING, rule->name,
            ast_new(arena, (Node){NODE_WIN, rule->span, .name = rule->name, .body = ending})))
        return;
    const Node *name = won_name(checker, rule);
    checker->game->has_win = checker_declare(
        checker, SYMBOL_QUERY, name,
        ast_new(arena, (Node){NODE_QUERY, rule->span, .name = name, .body = rule->body}));
}

static const Formula *call_of(Arena *arena, const Query *query)
{
    Formula call = {FORMULA_CALL, query->span, .query = query};
    return arena_copy(arena, &call, sizeof call);
}

static const Query *either(Arena *arena, const Query *a, const Query *b)
{
    const Formula *parts[] = {call_of(arena, a), call_of(arena, b)};
    Formula body = {FORMULA_OR, a->span, 2, .parts = arena_copy(arena, parts, sizeof parts)};
    Query query = {a->name, a->span, .body = arena_copy(arena, &body, sizeof body)};
    return arena_copy(arena, &query, sizeof query);
}

void win_check(Checker *checker, const Node *rule)
{
    Domain *domain = checker->domain;
    if (!checker->game->has_win)
        return;
    Symbol *ending = checker_find(checker, SYMBOL_ENDING, rule->name);
    Symbol *won = checker_find(checker, SYMBOL_QUERY, won_name(checker, rule));
    if (!checker_require(checker, ending, rule->span) || !checker_require(checker, won, rule->span))
        return;
    if (won->query->reads_last)
        checker_error(checker, rule->name->span, NULL, "only a goal can depend on the last move");
    domain->won = won->query;
    if (ending->rule->body->count > 0)
        domain->end =
            domain->end ? either(checker->arena, domain->end, ending->query) : ending->query;
}
