#include "compiler/codegen/emitter.h"

#include <string.h>

/* What emitting costs of the graph's work limit, which stops code that would grow without bound. */
enum { BLOCK_WORK = 48, BINDING_WORK = 16 };

void emitter_add(Emitter *emitter, Statement statement)
{
    Arena *arena = emitter->c->arena;
    Statement *added = *emitter->block->end = arena_copy(arena, &statement, sizeof statement);
    emitter->block->end = &added->next;
    if (statement.kind < STATEMENT_IF)
        return;
    graph_spend(emitter->graph, BLOCK_WORK);
    emitter->block =
        arena_copy(arena, &(OpenBlock){added, &added->body, emitter->block}, sizeof(OpenBlock));
    emitter->depth++;
}

void emitter_line(Emitter *emitter, const char *format, ...)
{
    Text text = {.arena = emitter->c->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    emitter_add(emitter, (Statement){STATEMENT_OTHER, .text = text_string(&text)});
}

void emitter_assign(Emitter *emitter, const char *name, const char *sign, const char *value)
{
    emitter_add(emitter, (Statement){STATEMENT_ASSIGN, value, name, .sign = sign});
}

void emitter_return(Emitter *emitter, const char *value)
{
    emitter_add(emitter, (Statement){STATEMENT_RETURN, .text = value});
}

void emitter_if(Emitter *emitter, const char *condition)
{
    emitter_add(emitter, (Statement){STATEMENT_IF, .text = condition});
}

void emitter_for(Emitter *emitter, const char *clauses)
{
    emitter_add(emitter, (Statement){STATEMENT_LOOP, clauses, .name = "for"});
}

static void unbind_block(Emitter *emitter)
{
    for (; emitter->newest && emitter->newest->depth == emitter->depth;
         emitter->newest = emitter->newest->older)
        map_put(emitter->graph, &emitter->bindings, emitter->newest->expr,
                emitter->newest->shadowed);
}

void emitter_else(Emitter *emitter)
{
    unbind_block(emitter);
    emitter->block->end = &emitter->block->heading->otherwise;
}

void emitter_close(Emitter *emitter, int blocks)
{
    for (; blocks > 0; blocks--) {
        unbind_block(emitter);
        emitter->block = emitter->block->outer;
        emitter->depth--;
    }
}

void emitter_spend(Emitter *emitter, int cost)
{
    if (emitter->function->budget < BUDGET_PASSED)
        return;
    emitter_if(emitter, C_TEXT(emitter->c, "(*budget -= %d) < 0", cost));
    emitter_line(emitter, "wyl_exhausted(budget)");
    emitter_close(emitter, 1);
}

/* Nobody reads a unit. */
const char *emitter_fresh_name(Emitter *emitter, const char *stem)
{
    int serial = ++emitter->local_count;
    return emitter->file->has_host
               ? C_TEXT(emitter->c, "t%d", serial)
               : statements_local(emitter->c->arena, stem ? stem : "value", serial);
}

bool has_effect(const Expr *expr)
{
    for (int i = 0; i < expr->free_count; i++)
        if (expr->free[i]->type == TYPE_LIST || expr->free[i]->type == TYPE_BATCH ||
            expr->free[i]->type == TYPE_RESULT)
            return true;
    return false;
}

const char *emitter_declare(Emitter *emitter, const Expr *value, const char *stem, const char *text)
{
    const char *name = emitter_fresh_name(emitter, stem),
               *type = emitter_declarator(emitter, value->type, "");
    emitter_add(emitter,
                (Statement){STATEMENT_DECLARE, text, name, type,
                            .is_movable = !has_effect(value) && !strchr(type, '*') && *text != '{',
                            .is_named = stem && stem == emitter->planned_name &&
                                        !emitter->file->header.small});
    return name;
}

const char *emitter_callee(const Emitter *emitter, const Function *function)
{
    CWriter *c = emitter->c;
    return function->is_helper ? C_TEXT(c, "%s%s", c->prefix, function->stem)
                               : C_TEXT(c, "%s%s", c->private_prefix, function->name);
}

const char *emitter_bind(Emitter *emitter, Expr *expr, const char *name)
{
    graph_spend(emitter->graph, BINDING_WORK);
    LocalBinding *binding = ARENA_NEW(emitter->graph->arena, LocalBinding);
    *binding = (LocalBinding){expr, name, emitter->depth, emitter->newest,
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
        return C_TEXT(c, "@wyl_set%d %s", set_bits(emitter->graph->game), name);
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
