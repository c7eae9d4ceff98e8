#include "compiler/learn/provenance.h"

#include "compiler/support/contents.h"
#include "runtime/text.h"

#include <string.h>

typedef struct {
    Text above; /* whole lines of comment */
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
    Text above = {.arena = arena};
    char *rest = contents_normalize(arena, rule, strlen(rule));
    for (const char *line; (line = strtok_r(rest, "\n", &rest));) {
        int length = (int)strcspn(line, "#");
        while (length > 0 && strchr(" \t", line[length - 1]))
            length--;
        if (length == 0) {
            text_printf(&above, "%s\n", line);
            continue;
        }
        RuleLine item = {above, arena_format(arena, "%.*s", length, line), line + length};
        ARENA_PUSH(arena, lines.items, lines.count, item);
        above = (Text){.arena = arena};
    }
    return lines;
}

const char *comments_strip(Arena *arena, const char *rule)
{
    Text text = {.arena = arena};
    RuleLines lines = split(arena, rule);
    for (int i = 0; i < lines.count; i++)
        text_printf(&text, "%s\n", lines.items[i].code);
    return text_string(&text);
}

static void add_on_own_line(Text *text, const char *after)
{
    if (*after)
        text_printf(text, "    %s\n", strchr(after, '#'));
}

const char *comments_extract(Arena *arena, const char *rule)
{
    Text text = {.arena = arena};
    RuleLines lines = split(arena, rule);
    for (int i = 0; i < lines.count; i++) {
        text_add(&text, text_string(&lines.items[i].above));
        add_on_own_line(&text, lines.items[i].after);
    }
    return text_string(&text);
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
        text_add(&target->above, text_string(&line.above));
        if (found >= 0 && found < last)
            target->after = line.after;
        else
            add_on_own_line(&target->above, line.after);
        next = found >= 0 ? found + 1 : next;
    }
    Text text = {.arena = arena};
    for (int i = 0; i < to.count; i++)
        text_printf(&text, "%s%s%s%s", text_string(&to.items[i].above), to.items[i].code,
                    to.items[i].after, i < last ? "\n" : "");
    return text_string(&text);
}
