#include "compiler/codegen/writer.h"

#include <stdarg.h>
#include <string.h>

static void print(Writer *writer, const char *format, va_list arguments, const char *end)
{
    graph_spend(writer->graph, 16);
    fprintf(writer->out, "%*s", 4 * writer->depth, "");
    vfprintf(writer->out, format, arguments);
    fputs(end, writer->out);
}

void writer_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(writer, format, arguments, "\n");
    va_end(arguments);
}

static void enter_block(Writer *writer)
{
    ARENA_PUSH(writer->graph->arena, writer->block_starts, writer->depth, writer->newest);
}

static void leave_block(Writer *writer)
{
    Binding *start = writer->block_starts[--writer->depth];
    for (; writer->newest != start; writer->newest = writer->newest->older) {
        writer->newest->visible = false;
        map_put(writer->graph, &writer->bindings, writer->newest->expr, writer->newest->hidden);
    }
}

void writer_open(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(writer, format, arguments, writer->depth ? " {\n" : "\n{\n");
    va_end(arguments);
    enter_block(writer);
}

void writer_else(Writer *writer)
{
    leave_block(writer);
    writer_open(writer, "} else");
}

void writer_close(Writer *writer, int blocks)
{
    for (; blocks > 0; blocks--) {
        leave_block(writer);
        writer_line(writer, "}");
    }
}

void writer_spend(Writer *writer, int cost)
{
    if (writer->function->budget < BUDGET_PASSED)
        return;
    writer_line(writer, "if ((*budget -= %d) < 0)", cost);
    writer_line(writer, "    wyl_exhausted();");
}

/* Every local ends in a number, so none is a keyword, and none begins as a function does. */
const char *writer_fresh_name(Writer *writer, const char *stem)
{
    Arena *arena = writer->graph->arena;
    int number = ++writer->name_count;
    if (!stem)
        return arena_format(arena, "t%d", number);
    const char *name = arena_format(arena, "%s_%d", stem, number);
    bool plain = *name >= 'a' && *name <= 'z' && strstr(name, writer->names->inner) != name;
    return plain ? name : arena_format(arena, "value_%d", number);
}

const char *writer_bind(Writer *writer, Expr *expr, const char *name)
{
    Binding *binding = ARENA_NEW(writer->graph->arena, Binding);
    *binding = (Binding){expr, name, true, writer->newest, map_get(&writer->bindings, expr)};
    map_put(writer->graph, &writer->bindings, expr, binding);
    writer->newest = binding;
    return name;
}

const char *writer_bound(const Writer *writer, const Expr *expr)
{
    const Binding *binding = map_get(&writer->bindings, expr);
    return binding && binding->visible ? binding->name : NULL;
}

const char *writer_declarator(const Writer *writer, Type type, const char *name)
{
    Arena *arena = writer->graph->arena;
    const Names *names = writer->names;
    switch (type) {
    case TYPE_BOOL:
        return arena_format(arena, "bool %s", name);
    case TYPE_WORD:
        return writer->in_lanes ? arena_format(arena, "%slanes %s", names->prefix, name)
                                : arena_format(arena, "uint64_t %s", name);
    case TYPE_TUPLE:
        return arena_format(arena, "uint64_t %s[%d]", name, writer->graph->game->set_words);
    case TYPE_STATE:
        return arena_format(arena, "const %s%s *%s", names->game,
                            writer->in_lanes ? "block" : "position", name);
    case TYPE_RESULT:
        return arena_format(arena, "%s%s *restrict %s", names->game,
                            writer->in_lanes ? "block" : "position", name);
    case TYPE_BATCH:
        return arena_format(arena, "%sblock *%s", names->game, name);
    case TYPE_MOVE:
        return arena_format(arena, "const %smove *%s", names->prefix, name);
    case TYPE_LIST:
        return arena_format(arena, "%slist *%s", names->prefix, name);
    case TYPE_ENTRY:
        return arena_format(arena, "const uint64_t *%s", name);
    case TYPE_ARRAY:
        return arena_format(arena, "const uint16_t *%s", name);
    default:
        return arena_format(arena, "int64_t %s", name);
    }
}
