#include "compiler/learn/provenance.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/support/contents.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX_FORMAT "# Learned by wyl: %s, checksum "

enum { CHECKSUM_DIGITS = 8 };

static bool skip(char **text, const char *prefix)
{
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static const char *read_word(Arena *arena, char **text)
{
    const char *word = *text;
    *text += strcspn(word, " \n");
    return arena_format(arena, "%.*s", (int)(*text - word), word);
}

/* Removes the escapes in place. Returns NULL if the closing quote is missing. */
static const char *read_quoted(char **text)
{
    char *start = *text, *in = start, *out = start;
    for (; *in && *in != '"'; *out++ = *in++)
        in += *in == '\\' && in[1];
    if (!*in)
        return NULL;
    *out = '\0';
    *text = in + 1;
    return start;
}

static bool read_options(Arena *arena, char *text, LessonOptions *options)
{
    skip(&text, ", with");
    for (const char *path; *text != '\n';)
        if (skip(&text, " --depth "))
            options->depth = read_word(arena, &text);
        else if (skip(&text, " --goal "))
            options->goal = read_word(arena, &text);
        else if (skip(&text, " --noise "))
            options->noise = read_word(arena, &text);
        else if (skip(&text, " --background \"") && (path = read_quoted(&text)))
            ARENA_PUSH(arena, options->backgrounds, options->background_count, path);
        else
            return false;
    return true;
}

/* A line that has anything else on it is a person's comment. */
static bool read_line(Arena *arena, Span line, const char *prefix, Provenance *provenance)
{
    char *text = contents_normalize(arena, line.source->text + line.begin, line.end - line.begin);
    if (!skip(&text, prefix) || strspn(text, "0123456789abcdef") != CHECKSUM_DIGITS)
        return false;
    *provenance = (Provenance){line, .checksum = (uint32_t)strtoul(text, NULL, 16)};
    return read_options(arena, text + CHECKSUM_DIGITS, &provenance->options);
}

Provenance provenance_find(Arena *arena, const Source *source, const char *name)
{
    const char *prefix = arena_format(arena, PREFIX_FORMAT, name), *text = source->text;
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    for (Span line = {source, start, start}; line.end < source->length; line.begin = line.end) {
        line.end += strcspn(text + line.begin, "\r\n");
        line.end += strncmp(text + line.end, "\r\n", 2) == 0 ? 2 : line.end < source->length;
        Provenance provenance;
        if (read_line(arena, line, prefix, &provenance))
            return provenance;
    }
    return (Provenance){0};
}

static void add_option(Text *text, const char *name, const char *value)
{
    if (value)
        text_printf(text, "%s --%s %s", text->length ? "" : ", with", name, value);
}

const char *provenance_line(Arena *arena, const char *name, const char *rule,
                            const LessonOptions *options)
{
    Text text = {.arena = arena};
    for (int i = 0; i < options->background_count; i++)
        add_option(&text, "background",
                   ast_format(arena, ast_string(arena, options->backgrounds[i])));
    add_option(&text, "noise", options->noise);
    add_option(&text, "depth", options->depth);
    add_option(&text, "goal", options->goal);
    return arena_format(arena, PREFIX_FORMAT "%08" PRIx32 "%s\n", name,
                        contents_checksum(comments_strip(arena, rule)), text_string(&text));
}
