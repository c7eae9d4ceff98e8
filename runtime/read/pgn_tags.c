#include "runtime/read/pgn_tags.h"

#include "runtime/memory.h"
#include "runtime/read/bytes.h"

static const char *skip_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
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
        unsigned stops = bytes_mask((ByteFlags)((bytes <= '"') | (bytes == '[') | (bytes == ']')));
        if (stops)
            return at + __builtin_ctz(stops);
    }
}

/* The length of the word processor's quote at `at`, in UTF-8 or Windows-1252; or 0. */
static int curly_quote_length(const char *at)
{
    if (*at == '\x93' || *at == '\x94' || *at == '\x84')
        return 1;
    return memcmp(at, "\xe2\x80", 2) == 0 && at[2] >= '\x9c' && at[2] <= '\x9f' ? 3 : 0;
}

static bool is_quote(const char *at)
{
    return *at == '"' || curly_quote_length(at);
}

bool pgn_tag_starts_at(const char *at, bool strictly)
{
    if (*at != '[')
        return false;
    at = skip_spaces(at + 1);
    return is_letter(*at) && (!strictly || is_quote(skip_spaces(name_end(at))));
}

/* `\"]` closes a value only at the end of its line, where the backslash must be its own. */
static bool closes_value(const char *value, const char *quote, const char *bracket)
{
    if (quote < value || *quote != '"')
        return false;
    char after = *skip_spaces(bracket + 1);
    return quote[-1] != '\\' || quote[-2] == '\\' || after == '\r' || after == '\n';
}

/* A value with a word processor's quote at one end, or both. Returns the tag's end, or NULL. */
static const char *parse_curly_value(const char *quote, const char *end, Tag *tag)
{
    const char *value = quote + (*quote == '"' ? 1 : curly_quote_length(quote));
    for (const char *at = value; *(at = bytes_find(at, end, ']', '\n')) == ']'; at++) {
        const char *last = bytes_trim(value, at);
        last -= last - value >= 3 && curly_quote_length(last - 3) == 3 ? 3 : 1;
        if (last >= value && is_quote(last)) {
            tag->value = slice_between(value, last);
            return at + 1;
        }
    }
    return NULL;
}

const char *pgn_tag_parse(const char *at, const char *end, Tag *tag)
{
    const char *name = skip_spaces(at + 1), *value = name_end(name);
    tag->name = slice_between(name, value);
    value = skip_spaces(value);
    bool quoted = *value == '"';
    if (!quoted && curly_quote_length(value))
        return parse_curly_value(value, end, tag);
    value += quoted;
    for (at = value; *(at = bytes_find(at, end, ']', '\n')) == ']'; at++) {
        const char *last = bytes_trim(value, at) - quoted;
        if (!quoted || closes_value(value, last, at)) {
            tag->value = slice_between(value, last);
            return at + 1;
        }
    }
    return quoted ? parse_curly_value(value - 1, end, tag) : NULL;
}

static const char *skip_to_tag(const char *at, const char *end)
{
    for (;; at++) {
        at = bytes_skip_blanks(at, end);
        if (at == end || !(*at == '{' || bytes_opens_line_comment(*at)))
            return at;
        at = *at == '{' ? bytes_find(at, end, '}', '}') : bytes_line_end(at, end);
    }
}

bool pgn_tag_next(Slice *text, Tag *tag)
{
    const char *end = slice_end(*text), *at = skip_to_tag(text->start, end);
    if (at == end || !pgn_tag_starts_at(at, false) || !(at = pgn_tag_parse(at, end, tag)) ||
        at > end)
        return false;
    *text = slice_between(at, end);
    return true;
}

Slice pgn_tag_find(Slice text, const char *name)
{
    for (Tag tag; pgn_tag_next(&text, &tag);)
        if (slice_is_any_case(tag.name, name))
            return tag.value;
    return (Slice){0};
}

char *pgn_tag_unescape(Slice value)
{
    char *text = memory_new(value.length + 1, 1), *end = text;
    for (size_t i = 0; i < value.length; i++) {
        const char *at = &value.start[i];
        i += at[0] == '\\' && i + 1 < value.length && (at[1] == '\\' || at[1] == '"');
        *end++ = value.start[i];
    }
    return text;
}
