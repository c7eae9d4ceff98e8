#include "compiler/codegen/emitter.h"

#include <string.h>

/* What emitting costs of the graph's work limit, which stops code that would grow without bound. */
enum { BLOCK_WORK = 48, BINDING_WORK = 16 };

void emitter_open(Emitter *emitter, const char *heading)
{
    graph_spend(emitter->graph, BLOCK_WORK);
    c_open(emitter->c, "%s", heading);
}

static void unbind_block(Emitter *emitter)
{
    for (; emitter->newest && emitter->newest->depth == emitter->c->depth;
         emitter->newest = emitter->newest->older)
        map_put(emitter->graph, &emitter->bindings, emitter->newest->expr,
                emitter->newest->shadowed);
}

void emitter_else(Emitter *emitter)
{
    unbind_block(emitter);
    c_else(emitter->c);
}

void emitter_close(Emitter *emitter, int blocks)
{
    for (; blocks > 0; blocks--) {
        unbind_block(emitter);
        c_close(emitter->c);
    }
}

void emitter_spend(Emitter *emitter, int cost)
{
    if (emitter->function->budget < BUDGET_PASSED)
        return;
    c_control(emitter->c, "if ((*budget -= %d) < 0)", cost);
    c_line(emitter->c, "wyl_exhausted(budget);");
}

/* Every local ends in a number, so none is a keyword, and none begins with the prefix of functions.
 */
const char *emitter_fresh_name(Emitter *emitter, const char *stem)
{
    Arena *arena = emitter->graph->arena;
    int number = ++emitter->name_count;
    if (!stem)
        return arena_format(arena, "t%d", number);
    const char *name = arena_format(arena, "%s_%d", stem, number);
    bool plain = *name >= 'a' && *name <= 'z' && strstr(name, emitter->c->private_prefix) != name;
    return plain ? name : arena_format(arena, "value_%d", number);
}

const char *emitter_bind(Emitter *emitter, Expr *expr, const char *name)
{
    graph_spend(emitter->graph, BINDING_WORK);
    LocalBinding *binding = ARENA_NEW(emitter->graph->arena, LocalBinding);
    *binding = (LocalBinding){expr, name, emitter->c->depth, emitter->newest,
                              map_get(&emitter->bindings, expr)};
    map_put(emitter->graph, &emitter->bindings, expr, binding);
    emitter->newest = binding;
    return name;
}

const char *emitter_bound(const Emitter *emitter, const Expr *expr)
{
    const LocalBinding *binding = map_get(&emitter->bindings, expr);
    return binding ? binding->name : NULL;
}

const char *emitter_declarator(const Emitter *emitter, Type type, const char *name)
{
    CWriter *c = emitter->c;
    bool simd = emitter->function->is_simd;
    switch (type) {
    case TYPE_BOOL:
        return C_TEXT(c, "bool %s", name);
    case TYPE_WORD:
        return C_TEXT(c, simd ? "@wyl_lanes %s" : "uint64_t %s", name);
    case TYPE_TUPLE:
        return C_TEXT(c, "uint64_t %s[%d]", name, emitter->graph->game->set_words);
    case TYPE_STATE:
        return C_TEXT(c, "const @game_%s *%s", simd ? "block" : "position", name);
    case TYPE_RESULT:
        return C_TEXT(c, "@game_%s *restrict %s", simd ? "block" : "position", name);
    case TYPE_BATCH:
        return C_TEXT(c, "@game_block *%s", name);
    case TYPE_MOVE:
        return C_TEXT(c, "const @wyl_move *%s", name);
    case TYPE_LIST:
        return C_TEXT(c, "@wyl_list *%s", name);
    case TYPE_ENTRY:
        return C_TEXT(c, "const uint64_t *%s", name);
    case TYPE_ARRAY:
        return C_TEXT(c, "const uint16_t *%s", name);
    default:
        return C_TEXT(c, "int64_t %s", name);
    }
}
