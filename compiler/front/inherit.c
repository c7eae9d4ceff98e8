/* Merges a game's rules with those that it inherits. A rule that is declared again takes the place
 * of the inherited one, and `extend` appends to an action's or note's parts. A rule that `without`
 * drops stays in the list, and each pass calls inherit_drops to skip it. */
#include "compiler/front/checker.h"

#include <string.h>

typedef struct Drop {
    const Node *name;
    int generation;
    bool used;
} Drop;

typedef struct Replacement {
    const Node *inherited, *rule;
} Replacement;

/* NULL for text that is in no file. */
static const File *file_of(const Checker *checker, Span span)
{
    for (int i = 0; checker->files && i < checker->files->count; i++)
        if (checker->files->files[i]->source == span.source)
            return checker->files->files[i];
    return NULL;
}

/* 0 for the game's own file and its concepts, 1 for the game that it extends and that game's
 * concepts, and so on. */
static int generation_of(const Checker *checker, Span span)
{
    const File *file = checker->game_file->parent ? file_of(checker, span) : NULL;
    return file ? files_generations(checker->game_file, file) : 0;
}

bool inherit_is_borrowed(const Checker *checker, Span span)
{
    return generation_of(checker, span) > 0 && !file_of(checker, span)->header;
}

bool inherit_is_sole_action(const Checker *checker, const Node *name)
{
    if (checker->game->action_count < 2 || generation_of(checker, name->span) == 0)
        return false;
    for (const File *file = file_of(checker, name->span)->game; file; file = file->parent)
        NODE_EACH (rule, file->rules)
            if (rule->kind == NODE_ACTION && strcmp(rule->name->text, name->text) != 0)
                return false;
    return true;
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
           kind == NODE_FACTS || kind == NODE_HAND || kind == NODE_WIN;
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

/* The place in the list of the rule that declares the same thing, or NULL. */
static const Node **find_same(Checker *checker, const Node *rule)
{
    for (int i = 0; i < checker->rule_count; i++)
        if (declare_same_thing(checker->rules[i], rule))
            return &checker->rules[i];
    return NULL;
}

static int count_parts(const Node *action, NodeKind kind)
{
    int count = 0;
    NODE_EACH (part, action)
        count += part->kind == kind;
    return count;
}

static bool has_effects(const Node *action)
{
    return count_parts(action, NODE_THEN) + count_parts(action, NODE_ALWAYS) > 0;
}

static bool loses_part(const Node *inherited, const Node *rule, NodeKind kind)
{
    return count_parts(inherited, kind) > 0 && count_parts(rule, kind) == 0;
}

/* Does the condition require `slot = NAME`? */
static bool fixes_slot(const Node *condition, const char *slot)
{
    for (int i = 0; condition->kind == NODE_AND && i < condition->count; i++)
        if (fixes_slot(condition->items[i], slot))
            return true;
    return condition->kind == NODE_COMPARE && !strcmp(condition->text, "=") &&
           condition->left->kind == NODE_NAME && !strcmp(condition->left->text, slot);
}

static bool first_clause_fixes(const Node *action, const char *slot)
{
    NODE_EACH (part, action)
        if (part->kind == NODE_WHEN)
            return fixes_slot(part->body, slot);
    return false;
}

/* Is the action a single case, such as `piece = king`, of a slot that the inherited one left open?
 */
static bool is_special_case(const Node *inherited, const Node *rule)
{
    if (count_parts(rule, NODE_WHEN) != 1 || !rule->left)
        return false;
    NODE_EACH (slot, rule->left)
        if (first_clause_fixes(rule, slot->name->text) &&
            !first_clause_fixes(inherited, slot->name->text))
            return true;
    return false;
}

/* An author who means to add to an action writes less than it has. */
static bool looks_like_addition(const Node *inherited, const Node *rule)
{
    return rule->kind == NODE_ACTION &&
           (count_parts(rule, NODE_WHEN) < count_parts(inherited, NODE_WHEN) ||
            (has_effects(inherited) && !has_effects(rule)) ||
            loses_part(inherited, rule, NODE_LEAVING) || is_special_case(inherited, rule));
}

static void replace_rule(Checker *checker, const Node **place, const Node *rule)
{
    const Node *existing = *place;
    if (existing->span.source == rule->span.source)
        checker_error(checker, rule->name ? rule->name->span : rule->span, NULL,
                      "this is already declared on line %d", diagnostic_place(existing->span).line);
    else if (existing->name && !inherit_drops(checker, existing->name) &&
             looks_like_addition(existing, rule))
        ARENA_PUSH(checker->arena, checker->replacements, checker->replacement_count,
                   ((Replacement){existing, rule}));
    *place = rule;
}

void inherit_warn_of_replacements(const Checker *checker)
{
    for (int i = 0; i < checker->replacement_count; i++) {
        const Node *name = checker->replacements[i].rule->name;
        int clauses = count_parts(checker->replacements[i].inherited, NODE_WHEN);
        const char *hint = arena_format(
            checker->arena, "write 'extend action %s' to add to it, or 'without %s' to replace it",
            name->text, name->text);
        diagnostic_warning(checker->host, name->span, hint,
                           "this replaces the inherited action '%s' and its %d clause%s",
                           name->text, clauses, clauses == 1 ? "" : "s");
    }
}

static void append_all(Arena *arena, Node *list, const Node *items)
{
    NODE_EACH (item, items)
        ast_append(arena, list, item);
}

static bool belongs_to_clause(const Node *part)
{
    return part->kind == NODE_THEN || part->kind == NODE_CHAIN || part->kind == NODE_GATHERING;
}

/* Reports what would change an inherited clause, where only the whole action can be added to. */
static void check_extension(Checker *checker, const Node *inherited, const Node *more)
{
    for (int i = 0; i < more->count && more->items[i]->kind != NODE_WHEN; i++)
        if (belongs_to_clause(more->items[i]))
            checker_error(checker, more->items[i]->span,
                          "start a clause with 'when', or give every clause effects with 'always'",
                          "this belongs to no clause");
    NODE_EACH (slot, more->left)
        NODE_EACH (old, inherited->left)
            if (strcmp(slot->name->text, old->name->text) == 0) {
                checker_error(checker, slot->name->span, "list only the slots that are new",
                              "'%s' already has the slot '%s'", more->name->text, old->name->text);
                return;
            }
}

/* The result keeps the inherited name, which decides who can drop it. An action with no `when` has
 * one clause, which gets an empty `when` so that it stays apart from the new ones. */
static const Node *join_actions(Arena *arena, const Node *inherited, const Node *more)
{
    Node *slots = ast_new(arena, (Node){NODE_LIST, .span = more->left->span});
    append_all(arena, slots, inherited->left);
    append_all(arena, slots, more->left);
    Node *joined =
        ast_new(arena, (Node){more->kind, more->span, .name = inherited->name, .left = slots});
    if (count_parts(inherited, NODE_WHEN) == 0)
        ast_append(arena, joined, ast_new(arena, (Node){NODE_WHEN, .span = inherited->name->span}));
    append_all(arena, joined, inherited);
    append_all(arena, joined, more);
    return joined;
}

static bool is_dropped_by_own_file(const Checker *checker, const Node *name)
{
    for (int i = 0; i < checker->drop_count; i++)
        if (checker->drops[i].name->span.source == name->span.source &&
            strcmp(checker->drops[i].name->text, name->text) == 0)
            return true;
    return false;
}

static void extend_rule(Checker *checker, const Node *more)
{
    const Node **place = find_same(checker, more);
    if (!place || is_dropped_by_own_file(checker, more->name)) {
        Suggestion suggestion = {.typed = more->name->text};
        for (int i = 0; !place && i < checker->rule_count; i++)
            if (checker->rules[i]->kind == more->kind)
                suggestion_offer(&suggestion, checker->rules[i]->name->text);
        checker_error(checker, more->name->span, suggestion_hint(checker->arena, &suggestion),
                      "the game inherits no %s '%s'", more->kind == NODE_NOTE ? "note" : "action",
                      more->name->text);
    } else if ((*place)->span.source == more->span.source) {
        replace_rule(checker, place, more);
    } else {
        check_extension(checker, *place, more);
        *place = join_actions(checker->arena, *place, more);
    }
}

static void add_rule(Checker *checker, const Node *rule)
{
    const Node **place = find_same(checker, rule);
    if (rule->kind == NODE_EXTEND)
        extend_rule(checker, rule->body);
    else if (place)
        replace_rule(checker, place, rule);
    else if (checker_within_limit(checker, rule->span, checker->rule_count, RULE_MAX, "a game",
                                  "rules"))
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
