#include "compiler/learn/comments.h"

#include "compiler/support/buffer.h"
#include "compiler/support/contents.h"

#include <string.h>

typedef struct {
    const char *above; /* whole lines of comment */
    const char *code;
    const char *after; /* a comment on the same line, with the blanks before it */
} RuleLine;

typedef struct {
    int count;
    RuleLine *items;
} RuleLines;

/* A rule ends in code, so every comment belongs to some line. */
static RuleLines split(Arena *arena, const char *rule)
{
    RuleLines lines = {0};
    const char *above = "";
    char *rest = contents_normalize(arena, rule, strlen(rule));
    for (const char *line; (line = strtok_r(rest, "\n", &rest));) {
        int length = (int)strcspn(line, "#");
        while (length > 0 && strchr(" \t", line[length - 1]))
            length--;
        if (length == 0) {
            above = arena_format(arena, "%s%s\n", above, line);
            continue;
        }
        RuleLine item = {above, arena_format(arena, "%.*s", length, line), line + length};
        ARENA_PUSH(arena, lines.items, lines.count, item);
        above = "";
    }
    return lines;
}

const char *comments_strip(Arena *arena, const char *rule)
{
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    RuleLines lines = split(arena, rule);
    for (int i = 0; i < lines.count; i++)
        fprintf(out, "%s\n", lines.items[i].code);
    return buffer_close(&buffer, arena);
}

static const char *add_above(Arena *arena, const char *above, const char *after)
{
    return *after ? arena_format(arena, "%s    %s\n", above, strchr(after, '#')) : above;
}

const char *comments_extract(Arena *arena, const char *rule)
{
    const char *text = "";
    RuleLines lines = split(arena, rule);
    for (int i = 0; i < lines.count; i++)
        text = add_above(arena, arena_format(arena, "%s%s", text, lines.items[i].above),
                         lines.items[i].after);
    return text;
}

/* The first line from `start` on with the same code, or else with the same first word, or -1. */
static int find_counterpart(RuleLines lines, int start, const char *code)
{
    size_t indent = strspn(code, " \t");
    size_t lengths[] = {strlen(code) + 1, indent + strcspn(code + indent, " \t") + 1};
    for (int pass = 0; pass < 2; pass++)
        for (int i = start; i < lines.count; i++)
            if (strncmp(lines.items[i].code, code, lengths[pass]) == 0)
                return i;
    return -1;
}

const char *comments_transfer(Arena *arena, const char *old, const char *rule)
{
    RuleLines from = split(arena, old), to = split(arena, rule);
    int next = 0, last = to.count - 1;
    for (int i = 0; i < from.count; i++) {
        RuleLine line = from.items[i];
        int found = find_counterpart(to, next, line.code);
        RuleLine *target = &to.items[found >= 0 ? found : next < last ? next : last];
        target->above = arena_format(arena, "%s%s", target->above, line.above);
        if (found >= 0 && found < last)
            target->after = line.after;
        else
            target->above = add_above(arena, target->above, line.after);
        next = found >= 0 ? found + 1 : next;
    }
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (int i = 0; i < to.count; i++)
        fprintf(out, "%s%s%s%s", to.items[i].above, to.items[i].code, to.items[i].after,
                i < last ? "\n" : "");
    return buffer_close(&buffer, arena);
}
