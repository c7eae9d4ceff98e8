#include "compiler/codegen/source_pruning.h"

#include "runtime/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { INDENT = 4 };

static const char *next_line(const char *line)
{
    return strchr(line, '\n') + 1;
}

static size_t indentation(const char *line)
{
    return strspn(line, " ");
}

/* The condition with which this line's `if` begins, or NULL. */
static const KnownCondition *find_condition(const char *line, const KnownCondition *conditions)
{
    line += indentation(line);
    if (strncmp(line, "if (", strlen("if (")) != 0)
        return NULL;
    line += strlen("if (");
    for (const KnownCondition *known = conditions; known->text; known++) {
        size_t length = strlen(known->text);
        if (strncmp(line, known->text, length) == 0 &&
            (line[length] == ')' || (!known->holds && strncmp(line + length, " &&", 3) == 0)))
            return known;
    }
    return NULL;
}

static const char *skip_statement(const char *line)
{
    size_t level = indentation(line);
    do
        line = next_line(line);
    while (indentation(line) > level);
    return indentation(line) == level && line[level] == '}' ? next_line(line) : line;
}

static bool is_outer_return(const char *line)
{
    return strncmp(line, "        return ", strlen("        return ")) == 0;
}

static const char *drop_branches(Arena *arena, const char *line, const KnownCondition *conditions)
{
    Text kept = {.arena = arena};
    while (*line) {
        const KnownCondition *known = find_condition(line, conditions);
        const char *next = next_line(line);
        if (known && !known->holds) {
            next = skip_statement(line);
        } else if (known && is_outer_return(next)) {
            text_add_bytes(&kept, next + INDENT, (size_t)(next_line(next) - next) - INDENT);
            next = strstr(next, "\n}") + 1;
        } else {
            text_add_bytes(&kept, line, (size_t)(next - line));
        }
        line = next;
    }
    return text_string(&kept);
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

bool source_has_name(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

static const char *after_arguments(const char *at)
{
    for (int depth = 0;; at++)
        if ((depth += (*at == '(') - (*at == ')')) == 0)
            return at + 1;
}

const char *source_replace_calls(Arena *arena, const char *source, const char *start,
                                 const char *replacement)
{
    Text replaced = {.arena = arena};
    for (const char *at; (at = strstr(source, start)); source = after_arguments(strchr(at, '(')))
        text_printf(&replaced, "%.*s%s", (int)(at - source), source, replacement);
    text_add(&replaced, source);
    return text_string(&replaced);
}

/* The identifier that ends just before `end`. */
static const char *name_before(Arena *arena, const char *end)
{
    const char *start = end;
    while (is_in_name(start[-1]))
        start--;
    return arena_format(arena, "%.*s", (int)(end - start), start);
}

/* The name of the function or type that a paragraph defines, or NULL. */
static const char *defined_name(Arena *arena, const char *paragraph)
{
    const char *function = strstr(paragraph, "static inline ");
    if (function)
        return name_before(arena, strchr(function, '('));
    return strstr(paragraph, "typedef ") ? name_before(arena, strrchr(paragraph, ';')) : NULL;
}

bool source_reads_member(const char *text, const char *member)
{
    for (const char *at = text; (at = strstr(at, "->")); at++)
        if (strncmp(at + 2, member, strlen(member)) == 0 && !is_in_name(at[2 + strlen(member)]))
            return true;
    return false;
}

/* Is this line of an enum or of a struct needed by the code that follows it? */
static bool is_needed(Arena *arena, const char *line, const char *rest, bool is_enum)
{
    if (is_enum)
        return source_has_name(rest,
                               name_before(arena, line + INDENT + strcspn(line + INDENT, " ,\n")));
    return line[strcspn(line, ",;")] == ',' ||
           source_reads_member(rest, name_before(arena, line + strcspn(line, "[;")));
}

static const char *drop_members(Arena *arena, const char *paragraph, const char *rest, bool is_enum)
{
    Text kept = {.arena = arena};
    for (const char *line = paragraph; *line; line = next_line(line))
        if (indentation(line) < INDENT || is_needed(arena, line, rest, is_enum))
            text_add_bytes(&kept, line, (size_t)(next_line(line) - line));
    return text_string(&kept);
}

static const char *drop_unused(Arena *arena, const char *source, SourceUse use)
{
    const char *end = strstr(source, "\n\n");
    const char *rest = end ? drop_unused(arena, end + 2, use) : "";
    const char *paragraph =
        end ? arena_format(arena, "%.*s", (int)(end + 2 - source), source) : source;
    const char *name = defined_name(arena, paragraph);
    if (name && !source_has_name(rest, name) && !source_has_name(use.names, name))
        return rest;
    bool is_enum = strstr(paragraph, "enum {\n") != NULL;
    if (is_enum || (name && source_has_name(use.structs, name)))
        paragraph = drop_members(arena, paragraph, rest, is_enum);
    return arena_format(arena, "%s%s", paragraph, rest);
}

const char *source_prune(Arena *arena, const char *source, SourceUse use)
{
    return drop_unused(arena, drop_branches(arena, source, use.conditions), use);
}

/* Does a name begin with `module` and an underscore, or with `module` capitalised? */
static bool is_of_module(const char *name, const char *module)
{
    size_t length = strlen(module);
    return strncasecmp(name, module, length) == 0 &&
           (isupper((unsigned char)*name) || name[length] == '_');
}

const char *source_rename(Arena *arena, const char *text, const char *module, const char *prefix,
                          bool shortens)
{
    Text renamed = {.arena = arena};
    size_t length = strlen(module);
    for (const char *at = text; *at; at++) {
        if ((at == text || !is_in_name(at[-1])) && is_of_module(at, module)) {
            text_add(&renamed, prefix);
            at += shortens && is_in_name(at[length]) ? length + (at[length] == '_') : 0;
        }
        text_add_bytes(&renamed, at, 1);
    }
    return text_string(&renamed);
}
