#include "compiler/ir/module.h"

#include "compiler/ir/geometry.h"

#include <string.h>

void module_set_style(Module *module, CodeStyle style)
{
    Graph *graph = &module->graph;
    module->style = style;
    if (style == STYLE_INLINE)
        return;
    Bits declared = {0};
    for (int i = 0; i < graph->game->direction_count; i++)
        bits_add(&declared, i);
    Bits seen = geometry_seen(graph, SORT_DIRECTION, &declared);
    geometry_opposites(graph, &declared);
    geometry_opposites(graph, &seen);
    module->common_directions = graph->vector_count;
}

/* Some suffixes are reserved for the three C functions that implement a function's queue. */
static bool name_is_taken(const Module *module, const char *name)
{
    const char *suffix = strrchr(name, '_');
    if (suffix &&
        (!strcmp(suffix, "_block") || !strcmp(suffix, "_queue") || !strcmp(suffix, "_flush")))
        return true;
    for (int i = 0; i < module->function_count; i++)
        if (strcmp(module->functions[i]->name, name) == 0)
            return true;
    return false;
}

static const char *unused_name(const Module *module, const char *stem)
{
    const char *name = stem;
    for (int copy = 2; name_is_taken(module, name); copy++)
        name = arena_format(module->graph.arena, "%s_%d", stem, copy);
    return name;
}

Function *module_add(Module *module, const char *stem, Type result, ExprList parameters)
{
    Graph *graph = &module->graph;
    Function *function = ARENA_NEW(graph->arena, Function);
    function->stem = stem;
    function->name = unused_name(module, stem);
    function->result = result;
    for (int i = 0; i < parameters.count; i++)
        list_push(graph, &function->parameters, parameters.items[i]);
    graph_spend(graph, module->function_count);
    ARENA_PUSH(graph->arena, module->functions, module->function_count, function);
    return function;
}

typedef struct {
    Module *module;
    ExprMap seen;
    int entered_count;
    Function **entered;
} Pruner;

static void keep_function(Pruner *pruner, Function *function);

static void keep_callees(Pruner *pruner, Expr *expr)
{
    if (!map_visit(&pruner->module->graph, &pruner->seen, expr))
        return;
    for (int i = 0; i < expr->count; i++)
        keep_callees(pruner, expr->operands[i]);
    if (expr->function)
        keep_function(pruner, expr->function);
    for (int i = 0;
         expr->function && expr->op == OP_QUEUE && i < 2 && expr->function->prefilters[i]; i++)
        keep_function(pruner, expr->function->prefilters[i]);
}

static void keep_function(Pruner *pruner, Function *function)
{
    Module *module = pruner->module;
    for (int i = 0; i < pruner->entered_count; i++)
        if (pruner->entered[i] == function)
            return;
    ARENA_PUSH(module->graph.arena, pruner->entered, pruner->entered_count, function);
    keep_callees(pruner, function->body);
    ARENA_PUSH(module->graph.arena, module->functions, module->function_count, function);
}

void module_prune(Module *module)
{
    Function **all = module->functions;
    int count = module->function_count;
    module->function_count = 0;
    Pruner pruner = {.module = module};
    for (int i = 0; i < count; i++)
        if (all[i]->entry)
            keep_function(&pruner, all[i]);
}

const Table *module_table(Module *module, Table table)
{
    size_t size = sizeof(Word) * (size_t)table.count;
    for (int i = 0; i < module->table_count; i++) {
        const Table *known = module->tables[i];
        if (known->of_bytes == table.of_bytes && known->count == table.count &&
            memcmp(known->entries, table.entries, size) == 0)
            return known;
    }
    /* The name includes a hash of the entries, so that headers can share equal tables. */
    Word hash = (Word)table.count;
    for (int i = 0; i < table.count; i++)
        hash = hash_mix(hash, table.entries[i]);
    Arena *arena = module->graph.arena;
    table.name = arena_format(arena, "%s_%08x", table.name, (unsigned)(hash >> 32));
    const Table *added = arena_copy(arena, &table, sizeof table);
    ARENA_PUSH(arena, module->tables, module->table_count, added);
    return added;
}
