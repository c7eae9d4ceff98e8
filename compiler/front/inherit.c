/* Merges a game's rules with those that it inherits. A rule that is declared again takes the place
 * of the inherited one. A rule that `without` drops stays in the list, and each pass calls
 * inherit_drops to skip it. */
#include "compiler/front/checker.h"

#include <string.h>

typedef struct Drop {
    const Node *name;
    int generation;
    bool used;
} Drop;

/* 0 for the game's own file and its concepts, 1 for the game that it extends, and so on. */
static int generation_of(const Checker *checker, Span span)
{
    int generation = 0;
    for (const File *file = checker->game_file; file; file = file->parent, generation++)
        if (file->source == span.source)
            return generation;
    return 0;
}

bool inherit_is_inherited(const Checker *checker, Span span)
{
    return generation_of(checker, span) > 0;
}

bool inherit_drops(Checker *checker, const Node *name)
{
    bool dropped = false;
    int generation = generation_of(checker, name->span);
    for (int i = 0; i < checker->drop_count; i++) {
        Drop *drop = &checker->drops[i];
        if (drop->generation < generation && !strcmp(drop->name->text, name->text))
            dropped = drop->used = true;
    }
    return dropped;
}

/* Reports unused names after `without`, but only the game's own: a derived game may have replaced
 * the rule that a parent's `without` referred to. */
void inherit_check_drops(Checker *checker)
{
    for (int i = 0; i < checker->drop_count; i++) {
        const Drop *drop = &checker->drops[i];
        Suggestion suggestion = {.typed = drop->name->text};
        if (drop->used || drop->generation > 0)
            continue;
        checker_suggest(checker, ~0U, &suggestion);
        checker_error(checker, drop->name->span, suggestion_hint(checker->arena, &suggestion),
                      "the game inherits nothing named '%s'", drop->name->text);
    }
}

static bool is_single(NodeKind kind)
{
    return kind == NODE_BOARD || kind == NODE_SIDES || kind == NODE_VIEW || kind == NODE_PIECES ||
           kind == NODE_TURN || kind == NODE_START || kind == NODE_END || kind == NODE_DRAW ||
           kind == NODE_FACTS;
}

/* Rules of one family replace one another. */
static NodeKind family_of(NodeKind kind)
{
    if (kind == NODE_REGION || kind == NODE_DIRECTIONS)
        return NODE_SET;
    return kind == NODE_FLAG || kind == NODE_GOAL || kind == NODE_MEASURE ? NODE_QUERY : kind;
}

static bool declare_same_thing(const Node *a, const Node *b)
{
    if (family_of(a->kind) != family_of(b->kind) || a->kind == NODE_NOTATION)
        return false;
    return is_single(a->kind) || (a->name && b->name && !strcmp(a->name->text, b->name->text));
}

static void add_rule(Checker *checker, const Node *rule)
{
    for (int i = 0; i < checker->rule_count; i++) {
        const Node *existing = checker->rules[i];
        if (!declare_same_thing(existing, rule))
            continue;
        if (existing->span.source == rule->span.source)
            checker_error(checker, rule->name ? rule->name->span : rule->span, NULL,
                          "this is already declared on line %d",
                          diagnostic_place(existing->span).line);
        else if (existing->name)
            inherit_drops(checker, existing->name);
        checker->rules[i] = rule;
        return;
    }
    if (checker_within_limit(checker, rule->span, checker->rule_count, RULE_MAX, "a game", "rules"))
        ARENA_PUSH(checker->arena, checker->rules, checker->rule_count, rule);
}

static void add_drops(Checker *checker, const Node *without)
{
    NODE_EACH (name, without) {
        if (!checker_within_limit(checker, name->span, checker->drop_count, RULE_MAX, "a game",
                                  "names after 'without'"))
            return;
        Drop drop = {name, generation_of(checker, name->span), false};
        ARENA_PUSH(checker->arena, checker->drops, checker->drop_count, drop);
    }
}

static void add_file(Checker *checker, const File *file)
{
    NODE_EACH (rule, file->rules)
        if (rule->kind == NODE_WITHOUT)
            add_drops(checker, rule);
    if (file->parent)
        add_file(checker, file->parent);
    NODE_EACH (rule, file->rules)
        if (rule->kind != NODE_WITHOUT && rule->kind != NODE_GAME && rule->kind != NODE_CONCEPT &&
            !checker->failures)
            add_rule(checker, rule);
}

void inherit_rules(Checker *checker)
{
    add_file(checker, checker->game_file);
}

const Node *inherit_rule(const Checker *checker, NodeKind kind)
{
    for (int i = 0; i < checker->rule_count; i++)
        if (checker->rules[i]->kind == kind)
            return checker->rules[i];
    return NULL;
}
