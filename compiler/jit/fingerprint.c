#include "compiler/jit/fingerprint.h"

#include "compiler/front/files.h"
#include "compiler/support/hash_table.h"
#include "runtime/text.h"

#include <string.h>

/* A rule that counts only where its name occurs. */
typedef struct Definition {
    const File *file;
    const Node *rule;
    struct Definition *same_hash; /* the next whose name has the same hash */
    struct Definition *next;      /* on the stack */
    int last_part;                /* the last that included it */
} Definition;

typedef struct {
    Arena *arena;
    HashTable definitions; /* by the hash of a name */
    int part;              /* the number of the part that is being described, from 1 */
    Text description;
    Definition *stack; /* those that the part includes and that are not yet described */
} Describer;

static Definition *definitions_named(const Describer *describer, const char *name)
{
    return hash_table_get(&describer->definitions, XXH3_64bits(name, strlen(name)));
}

static void include_name(Describer *describer, const char *name)
{
    for (Definition *named = definitions_named(describer, name); named; named = named->same_hash)
        if (named->last_part != describer->part) {
            named->last_part = describer->part;
            named->next = describer->stack;
            describer->stack = named;
        }
}

static void describe_number(Describer *describer, int number)
{
    text_add_bytes(&describer->description, (const char *)&number, sizeof number);
}

static void describe_string(Describer *describer, const char *string)
{
    text_add_bytes(&describer->description, string, strlen(string) + 1);
}

static void describe_node(Describer *describer, const Node *node)
{
    describe_number(describer, node ? (int)node->kind : -1);
    if (!node)
        return;
    describe_number(describer, node->value);
    describe_number(describer, node->count);
    describe_string(describer, node->text ? node->text : "");
    if (node->text)
        include_name(describer, node->text);
    describe_node(describer, node->name);
    describe_node(describer, node->left);
    describe_node(describer, node->right);
    describe_node(describer, node->body);
    NODE_EACH (item, node)
        describe_node(describer, item);
}

/* What a name means depends on the game that its file was written for. */
static void describe_file(Describer *describer, const File *file)
{
    describe_number(describer, file->header != NULL);
    for (const File *game = file->game; game; game = game->parent)
        describe_number(describer, 1);
    describe_number(describer, 0);
}

static void describe_rule(Describer *describer, const File *file, const Node *rule)
{
    describe_file(describer, file);
    describe_node(describer, rule);
}

static Fingerprint finish_part(Describer *describer)
{
    while (describer->stack) {
        const Definition *definition = describer->stack;
        describer->stack = definition->next;
        describe_rule(describer, definition->file, definition->rule);
    }
    Fingerprint hash = XXH3_128bits(describer->description.bytes, describer->description.length);
    describer->description.length = 0;
    describer->part++;
    return hash;
}

static bool is_definition(const File *file, const Node *rule)
{
    NodeKind kind = rule->kind;
    return kind == NODE_CONCEPT || (!file->header && (kind == NODE_QUERY || kind == NODE_MEASURE ||
                                                      kind == NODE_SET || kind == NODE_REGION));
}

static void add_definition(Describer *describer, const File *file, const Node *rule)
{
    const char *name = rule->name->text;
    Definition *definition = ARENA_NEW(describer->arena, Definition);
    *definition = (Definition){file, rule, .same_hash = definitions_named(describer, name)};
    hash_table_set(describer->arena, &describer->definitions, XXH3_64bits(name, strlen(name)),
                   definition);
}

static void collect_definitions(Describer *describer, const Program *program)
{
    for (int i = 0; i < program->source_count; i++)
        NODE_EACH (rule, program->files[i]->rules)
            if (is_definition(program->files[i], rule))
                add_definition(describer, program->files[i], rule);
}

/* The game's rules cannot use a concept, so one that is named like a goal is left out. */
static void exclude_concepts(Describer *describer, const Program *program)
{
    for (int i = 0; i < program->concept_count; i++)
        for (Definition *named = definitions_named(describer, program->concepts[i]->name); named;
             named = named->same_hash)
            if (named->rule->kind == NODE_CONCEPT)
                named->last_part = describer->part;
}

static Fingerprint take_game(Describer *describer, const Program *program)
{
    exclude_concepts(describer, program);
    for (int i = 0; i < program->source_count; i++) {
        const File *file = program->files[i];
        if (file->source == program->game_source)
            describe_file(describer, file);
        NODE_EACH (rule, file->rules)
            if (rule->kind != NODE_USE && !is_definition(file, rule))
                describe_rule(describer, file, rule);
    }
    for (int i = 0; program->compiled_forms && i < program->concept_count; i++)
        if (program->compiled_forms[i].text)
            describe_string(describer, program->compiled_forms[i].text);
    return finish_part(describer);
}

static Fingerprint take_program(Describer *describer, const Program *program)
{
    for (int i = 0; i < program->source_count; i++)
        NODE_EACH (rule, program->files[i]->rules)
            if (is_definition(program->files[i], rule))
                describe_rule(describer, program->files[i], rule);
    for (int i = 0; i < program->concept_count; i++)
        describe_string(describer, program->concepts[i]->name);
    return finish_part(describer);
}

static const Definition *definition_of(const Describer *describer, const Concept *concept)
{
    const Definition *named = definitions_named(describer, concept->name);
    while (named && (named->rule->name->span.source != concept->span.source ||
                     named->rule->name->span.begin != concept->span.begin))
        named = named->same_hash;
    return named;
}

/* A concept that the checker made has no rule of its own, and is known by its index. */
static Fingerprint take_concept(Describer *describer, const Concept *concept, Fingerprint program)
{
    const Definition *definition = definition_of(describer, concept);
    if (definition) {
        describe_rule(describer, definition->file, definition->rule);
    } else {
        text_add_bytes(&describer->description, (const char *)&program, sizeof program);
        describe_number(describer, concept->index);
    }
    return finish_part(describer);
}

Fingerprints fingerprints_take(Arena *arena, const Program *program)
{
    Describer describer = {arena, .part = 1, .description = {.arena = arena}};
    collect_definitions(&describer, program);
    Fingerprints taken = {.targets = ARENA_ARRAY(arena, Fingerprint, program->target_count)};
    taken.game = take_game(&describer, program);
    taken.program = take_program(&describer, program);
    for (int i = 0; i < program->target_count; i++)
        taken.targets[i] = take_concept(&describer, program->targets[i], taken.program);
    return taken;
}
