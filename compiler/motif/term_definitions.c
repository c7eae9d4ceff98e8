#include "compiler/motif/term_definitions.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"

#include <string.h>

typedef struct {
    int count;
    struct Renaming {
        const char *old, *new; /* `new` is NULL for a rule that is false */
    } * items;
} Renamings;

struct TermDefinitions {
    Arena *arena;
    const Game *game;
    const char *reserved;
    Node *existing; /* every rule of the program's files */
    Node *added;
    Renamings names;        /* from suggestions */
    Renamings replacements; /* from added rules to the program's */
};

TermDefinitions *term_definitions_open(Arena *arena, const Program *program, const char *reserved)
{
    TermDefinitions *d = ARENA_NEW(arena, TermDefinitions);
    *d = (TermDefinitions){arena, &program->domain->game, reserved, ast_node(arena, NODE_LIST),
                           .added = ast_node(arena, NODE_LIST)};
    for (int i = 0; i < program->source_count; i++) {
        const Node *rules = ast_parse(arena, program->sources[i], &(Host){0});
        NODE_EACH (rule, rules)
            ast_append(arena, d->existing, rule);
    }
    return d;
}

static struct Renaming *find_renaming(Renamings renamings, const char *old)
{
    for (int i = 0; i < renamings.count; i++)
        if (strcmp(renamings.items[i].old, old) == 0)
            return &renamings.items[i];
    return NULL;
}

static const Node *find_rule(const Node *rules, const char *name)
{
    NODE_EACH (rule, rules)
        if (rule->name && strcmp(rule->name->text, name) == 0)
            return rule;
    return NULL;
}

static bool is_taken(const TermDefinitions *d, const char *name)
{
    bool taken = strcmp(name, d->reserved) == 0 || find_rule(d->existing, name);
    for (int i = 0; i < d->game->piece_count; i++)
        taken |= strcmp(name, d->game->pieces[i]) == 0;
    for (int i = 0; i < d->game->direction_count; i++)
        taken |= strcmp(name, d->game->directions[i].name) == 0;
    return taken || find_rule(d->added, name);
}

/* The names to try for a suggestion, from number 0 on. */
static const char *variant(Arena *arena, const char *suggestion, int number)
{
    return number == 0   ? suggestion
           : number == 1 ? arena_format(arena, "%s_square", suggestion)
                         : arena_format(arena, "%s_square_%d", suggestion, number);
}

void term_definitions_set_name(TermDefinitions *d, const char *suggestion, const char *name)
{
    ARENA_PUSH(d->arena, d->names.items, d->names.count, ((struct Renaming){suggestion, name}));
}

const char *term_definitions_name(const TermDefinitions *d, const char *suggestion)
{
    const struct Renaming *renaming = find_renaming(d->names, suggestion);
    return renaming ? renaming->new : NULL;
}

bool term_definitions_has(const TermDefinitions *d, const char *name)
{
    for (int i = 0; i < d->names.count; i++)
        if (d->names.items[i].new &&strcmp(d->names.items[i].new, name) == 0)
            return true;
    return false;
}

const char *term_definitions_variable(TermDefinitions *d, const char *suggestion)
{
    const char *name = suggestion;
    for (int number = 1; is_taken(d, name); number++)
        name = variant(d->arena, suggestion, number);
    return name;
}

/* A rule of the program's that differs from this one in name at most, or NULL. */
static const Node *find_equal_rule(const TermDefinitions *d, const Node *rule)
{
    Node *renamed = arena_copy(d->arena, rule, sizeof *rule);
    NODE_EACH (old, d->existing) {
        renamed->name = old->name;
        if (old->kind == rule->kind &&
            strcmp(ast_format(d->arena, old), ast_format(d->arena, renamed)) == 0)
            return old;
    }
    return NULL;
}

void term_definitions_add(TermDefinitions *d, const Node *rule)
{
    const Node *serving = rule->body ? find_equal_rule(d, rule) : NULL;
    if (rule->body && !serving) {
        Node *named = arena_copy(d->arena, rule, sizeof *rule);
        named->name = ast_name(d->arena, term_definitions_variable(d, rule->name->text));
        ast_append(d->arena, d->added, named);
        serving = named;
    }
    term_definitions_set_name(d, rule->name->text, serving ? serving->name->text : NULL);
}

typedef const char *NameMap(TermDefinitions *d, const char *name);

static const Node *map_names(TermDefinitions *d, const Node *node, NameMap *map);

/* A negation of what is false is left out of its conjunction. */
static bool map_items(TermDefinitions *d, const Node *node, Node *copy, NameMap *map)
{
    copy->count = 0;
    copy->items = NULL;
    NODE_EACH (item, node) {
        const Node *mapped = map_names(d, item, map);
        if (mapped)
            ast_append(d->arena, copy, mapped);
        else if (node->kind != NODE_OR && item->kind != NODE_NOT)
            return false;
    }
    return copy->count > 0 || node->count == 0;
}

/* A copy with other names. It is NULL if it needs a name that maps to NULL, and so is false. */
static const Node *map_names(TermDefinitions *d, const Node *node, NameMap *map)
{
    if (node->kind == NODE_NAME) {
        const char *name = map(d, node->text);
        return name ? ast_name(d->arena, name) : NULL;
    }
    if (node->kind == NODE_FILES || node->kind == NODE_RANKS)
        return node;
    Node *copy = arena_copy(d->arena, node, sizeof *node);
    const Node **parts[] = {&copy->name, &copy->left, &copy->right, &copy->body};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (*parts[i] && !(*parts[i] = map_names(d, *parts[i], map)))
            return NULL;
    if (!map_items(d, node, copy, map))
        return NULL;
    bool lone = (node->kind == NODE_AND || node->kind == NODE_OR) && copy->count == 1;
    return lone ? copy->items[0] : copy;
}

static const char *from_suggestion(TermDefinitions *d, const char *name)
{
    const struct Renaming *renaming = find_renaming(d->names, name);
    if (renaming)
        return renaming->new;
    bool built_in = !strcmp(name, "count") || !strcmp(name, "worth");
    return built_in ? name : term_definitions_variable(d, name);
}

void term_definitions_add_template(TermDefinitions *d, const Node *rule)
{
    if (find_renaming(d->names, rule->name->text))
        return;
    Node *translated = arena_copy(d->arena, rule, sizeof *rule);
    translated->left = rule->left ? map_names(d, rule->left, from_suggestion) : NULL;
    translated->body = map_names(d, rule->body, from_suggestion);
    term_definitions_add(d, translated);
}

void term_definitions_replace(TermDefinitions *d, const char *added, const char *by)
{
    ARENA_PUSH(d->arena, d->replacements.items, d->replacements.count,
               ((struct Renaming){added, by}));
}

static const char *replaced(TermDefinitions *d, const char *name)
{
    const struct Renaming *renaming = find_renaming(d->replacements, name);
    return renaming ? renaming->new : name;
}

TermDefinitions *term_definitions_copy(const TermDefinitions *d)
{
    TermDefinitions *copy = arena_copy(d->arena, d, sizeof *d);
    copy->replacements = (Renamings){0};
    return copy;
}

const Node *term_definitions_translate(TermDefinitions *d, const Node *node)
{
    return map_names(d, node, replaced);
}

static bool mentions(const Node *node, const char *name)
{
    if (!node || node->kind == NODE_NAME)
        return node && strcmp(node->text, name) == 0;
    NODE_EACH (item, node)
        if (mentions(item, name))
            return true;
    return mentions(node->name, name) || mentions(node->left, name) ||
           mentions(node->right, name) || mentions(node->body, name);
}

/* A rule uses only earlier ones, so one pass from the last finds all that are needed. */
Node *term_definitions_list(const TermDefinitions *definitions, const Node *user)
{
    TermDefinitions d = *definitions;
    Node *needed = ast_node(d.arena, NODE_LIST), *list = ast_node(d.arena, NODE_LIST);
    for (int i = d.added->count - 1; i >= 0; i--) {
        const Node *rule = d.added->items[i];
        if (!user || mentions(user, rule->name->text) || mentions(needed, rule->name->text))
            ast_append(d.arena, needed, map_names(&d, rule, replaced));
    }
    for (int i = needed->count - 1; i >= 0; i--)
        ast_append(d.arena, list, needed->items[i]);
    return list;
}
