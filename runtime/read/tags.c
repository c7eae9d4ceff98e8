#include "runtime/read/tags.h"

#include "runtime/memory.h"
#include "runtime/read/bytes.h"

#include <strings.h>

static const char *skip_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static const char *skip_spaces_back(const char *start, const char *at)
{
    while (at > start && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static bool is_letter(char c)
{
    return (unsigned)((c | 0x20) - 'a') < 26;
}

static const char *name_end(const char *at)
{
    for (;; at += BYTES_WIDTH) {
        Bytes bytes = bytes_load(at);
        unsigned stops = bytes_mask((Verdicts)((bytes <= '"') | (bytes == '[') | (bytes == ']')));
        if (stops)
            return at + __builtin_ctz(stops);
    }
}

bool tags_start_at(const char *at, bool strictly)
{
    if (*at != '[')
        return false;
    at = skip_spaces(at + 1);
    return is_letter(*at) && (!strictly || *skip_spaces(name_end(at)) == '"');
}

/* `\"]` closes a value only at the end of its line, where the backslash must be its own. */
static bool closes_value(const char *value, const char *quote, const char *bracket)
{
    if (quote < value || *quote != '"')
        return false;
    char after = *skip_spaces(bracket + 1);
    return quote[-1] != '\\' || quote[-2] == '\\' || after == '\r' || after == '\n';
}

const char *tags_parse(const char *at, const char *end, Tag *tag)
{
    const char *name = skip_spaces(at + 1), *value = name_end(name);
    tag->name = (Slice){name, (size_t)(value - name)};
    value = skip_spaces(value);
    bool quoted = *value == '"';
    value += quoted;
    for (at = value; *(at = bytes_find(at, end, ']', '\n')) == ']'; at++) {
        const char *last = skip_spaces_back(value, at) - quoted;
        if (!quoted || closes_value(value, last, at)) {
            tag->value = (Slice){value, (size_t)(last - value)};
            return at + 1;
        }
    }
    return NULL;
}

static const char *skip_to_tag(const char *at, const char *end)
{
    for (;; at++) {
        at = bytes_skip_blanks(at, end);
        if (at == end || !(*at == '{' || bytes_opens_remark(*at)))
            return at;
        at = *at == '{' ? bytes_find(at, end, '}', '}') : bytes_line_end(at, end);
    }
}

bool tags_next(Slice *record, Tag *tag)
{
    const char *end = record->start + record->length, *at = skip_to_tag(record->start, end);
    if (at == end || !tags_start_at(at, false) || !(at = tags_parse(at, end, tag)) || at > end)
        return false;
    *record = (Slice){at, (size_t)(end - at)};
    return true;
}

bool tags_named(const Tag *tag, const char *name)
{
    return tag->name.length == strlen(name) &&
           strncasecmp(tag->name.start, name, tag->name.length) == 0;
}

Slice tags_find(Slice record, const char *name)
{
    for (Tag tag; tags_next(&record, &tag);)
        if (tags_named(&tag, name))
            return tag.value;
    return (Slice){0};
}

char *tags_unescape(Slice value)
{
    char *text = memory_new(value.length + 1, 1), *end = text;
    for (size_t i = 0; i < value.length; i++) {
        const char *at = &value.start[i];
        i += at[0] == '\\' && i + 1 < value.length && (at[1] == '\\' || at[1] == '"');
        *end++ = value.start[i];
    }
    return text;
}
