#include "runtime/read/fields.h"

#include "runtime/read/bytes.h"

enum {
    /* An object with no key of a record in this many bytes is a wrapper: in the first number if
     * something inside it has such a key, and in the second in any case. */
    WRAPPER_LOOKAHEAD = 1 << 17,
    OBJECT_LOOKAHEAD = 1 << 22,
    WRAPPER_DEPTH_MAX = 32 /* each level reads its text again */
};

typedef enum {
    OBJECT_RECORD, /* or a broken object, which the parser is to report */
    OBJECT_WRAPPER,
    OBJECT_OTHER, /* whole, with no record in it */
    OBJECT_UNFINISHED
} ObjectKind;

typedef struct {
    size_t depth;
    uint64_t arrays;         /* bit i is set if the bracket that is i levels out opened an array */
    bool has_key, holds_key; /* a record's key: of its own, and further in */
} ObjectScan;

/* The closing quote; or the line end, or `end`, if the string is not closed before it. */
static const char *string_end(const char *open, const char *end)
{
    for (const char *at = open + 1; (at = bytes_find(at, end, '"', '\n')) < end; at++) {
        const char *escapes = at;
        while (escapes[-1] == '\\')
            escapes--;
        if (*at == '\n' || (at - escapes) % 2 == 0)
            return at;
    }
    return end;
}

bool json_split_starts_at(const char *at, const char *end, bool *unsure)
{
    const char *next = bytes_skip_blanks(at + 1, end);
    bool has_key = *at == '{' && *next == '"' && *(next = string_end(next, end)) == '"';
    if (has_key)
        next = bytes_skip_blanks(next + 1, end);
    *unsure = next == end && (*at == '{' || *at == '[');
    return has_key ? *next == ':' : *at == '[' && *next && strchr("{[]\"", *next);
}

/* Is this the key of a record, with text or a list of strings as its value? */
static bool is_record_key(const char *open, const char *close, const char *end)
{
    const char *at = bytes_skip_blanks(close + 1, end);
    if (*at != ':' || !strchr("pmfi", open[1] | 0x20))
        return false;
    at = bytes_skip_blanks(at + 1, end);
    at = *at == '[' ? bytes_skip_blanks(at + 1, end) : at;
    return *at == '"' && fields_lookup(slice_between(open + 1, close)) < FIELD_FIRST_TAG;
}

/* A brace that opens a line where no value can stand starts the next object of JSON Lines. */
static bool starts_next_line(const ObjectScan *scan, const char *start, const char *at)
{
    if (at == start || at[-1] != '\n')
        return false;
    char before = bytes_trim(start, at)[-1];
    return before != ':' && before != '[' && !(before == ',' && scan->arrays & 1);
}

static bool is_wrapper(const ObjectScan *scan, ptrdiff_t length)
{
    return !scan->has_key && length > (scan->holds_key ? WRAPPER_LOOKAHEAD : OBJECT_LOOKAHEAD);
}

/* A wrapper that breaks off still gives the records that are whole. */
static ObjectKind broken_kind(const ObjectScan *scan)
{
    return scan->holds_key && !scan->has_key ? OBJECT_WRAPPER : OBJECT_RECORD;
}

/* Steps `*at` from an opening brace to the end of its object. Without `may_wrap`, it takes every
 * object for a record. */
static ObjectKind scan_object(const char **at, const char *end, bool may_wrap, bool final)
{
    ObjectScan scan = {.has_key = !may_wrap};
    for (const char *start = *at; *at < end; ++*at) {
        if (is_wrapper(&scan, *at - start))
            return OBJECT_WRAPPER;
        if (**at == '"') {
            const char *open = *at;
            if ((*at = string_end(open, end)) == end)
                break;
            if (**at == '\n')
                return broken_kind(&scan);
            if (!scan.has_key && is_record_key(open, *at, end))
                *(scan.depth == 1 ? &scan.has_key : &scan.holds_key) = true;
        } else if (**at == '{' && starts_next_line(&scan, start, *at)) {
            return OBJECT_RECORD;
        } else if (**at == '{' || **at == '[') {
            scan.depth++;
            scan.arrays = scan.arrays << 1 | (**at == '[');
        } else if (**at == '}' || **at == ']') {
            scan.arrays >>= 1;
            if (--scan.depth == 0) {
                ++*at;
                return scan.has_key     ? OBJECT_RECORD
                       : scan.holds_key ? OBJECT_WRAPPER
                                        : OBJECT_OTHER;
            }
        }
    }
    return final ? broken_kind(&scan) : OBJECT_UNFINISHED;
}

const char *json_split_item_end(const char *at, const char *end)
{
    if (*at != '{')
        return bytes_find(at, end, '{', '\n');
    scan_object(&at, end, false, true);
    return at;
}

/* The end of a wrapper's punctuation, string or other plain value; NULL for anything else. */
static const char *wrapper_token_end(const JsonSplitter *splitter, const char *at, const char *end)
{
    if (*at == '[' || *at == ',')
        return at + 1;
    if (splitter->depth == 0)
        return NULL;
    if (*at == '"') {
        at = string_end(at, end);
        return at == end ? end : *at == '"' ? at + 1 : NULL;
    }
    size_t length =
        *at == ']' || *at == '}' || *at == ':' ? 1 : strspn(at, "+-.0123456789Eaeflnrstu");
    return length ? at + length : NULL;
}

static void blank_out(char *at, const char *end)
{
    for (; at < end; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

/* Takes the item at `at`, and returns its end; or NULL if it may go on after the text. */
static const char *unwrap_item(JsonSplitter *splitter, char *at, const char *end, bool final)
{
    const char *after = at;
    bool is_record;
    if (*at == '{') {
        ObjectKind kind = scan_object(&after, end, splitter->depth < WRAPPER_DEPTH_MAX, final);
        if (kind == OBJECT_UNFINISHED)
            return NULL;
        after = kind == OBJECT_WRAPPER ? at + 1 : after;
        is_record = kind == OBJECT_OTHER ? !splitter->after_colon : kind != OBJECT_WRAPPER;
        splitter->depth += kind == OBJECT_WRAPPER;
    } else {
        after = wrapper_token_end(splitter, at, end);
        is_record = !after;
        after = after ? after : json_split_item_end(at, end);
        if (after == end && !final)
            return NULL;
        if (!is_record)
            splitter->depth += (size_t)((*at == '[') - (*at == ']' || *at == '}'));
    }
    splitter->after_colon = *at == ':';
    if (!is_record)
        blank_out(at, after);
    return after;
}

size_t json_split_unwrap(JsonSplitter *splitter, char *text, size_t length, bool final)
{
    const char *at = text, *end = text + length;
    for (const char *after; (at = bytes_skip_blanks(at, end)) < end; at = after)
        if (!(after = unwrap_item(splitter, text + (at - text), end, final)))
            break;
    return (size_t)(at - text);
}
