/* The files are edited as text, so that whatever else their owner wrote in them stays. */
#include "compiler/teach/labels.h"

#include "compiler/output/output.h"
#include "compiler/support/contents.h"
#include "runtime/notation/position.h"

#include <errno.h>
#include <string.h>

const char *labels_read(Arena *arena, const char *path)
{
    const Source *source = contents_read(arena, path);
    if (source && strlen(source->text) == source->length)
        return source->text;
    errno = source ? EILSEQ : errno;
    return NULL;
}

static bool write_file(const Labels *labels, const char *path, const char *text, size_t length)
{
    return output_write(&(Destination){path, OUTPUT_REVISION, .force = true}, text, length,
                        labels->host);
}

const char *labels_path(const Labels *labels, Label label)
{
    return arena_format(labels->arena, "%s%s.%s", labels->stem,
                        label == LABEL_EXAMPLE ? "" : ".not", labels->played ? "moves" : "fen");
}

static bool is_text_of(const Labels *labels, const char *text, const LessonItem *item)
{
    const Rules *rules = labels->rules;
    Arena arena = {0};
    State state = {0};
    ErrorText error;
    LessonItem other = item_of_state(state);
    bool same = (labels->played ? item_read_played(&arena, rules, text, &other, &error)
                                : position_read(rules, text, state, NULL, NULL)) &&
                item_key(rules->game, &other) == item_key(rules->game, item);
    arena_free(&arena);
    return same;
}

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return end + (*end == '\n');
}

static const char *find_line(const Labels *labels, const char *text, const LessonItem *item)
{
    for (text = text ? contents_after_mark(text) : NULL; text && *text; text = next_line(text))
        if (is_text_of(labels, text, item))
            return text;
    return NULL;
}

static const Example *find_record(const Labels *labels, Label label, const LessonItem *item)
{
    const Concept *concept = labels->file->concept;
    int count = !concept                 ? 0
                : label == LABEL_EXAMPLE ? concept->example_count
                                         : concept->near_miss_count;
    for (int i = 0; i < count; i++) {
        const Example *record =
            &(label == LABEL_EXAMPLE ? concept->examples : concept->near_misses)[i];
        if (is_text_of(labels, record->position, item))
            return record;
    }
    return NULL;
}

Label labels_label(const Labels *labels, const LessonItem *item)
{
    for (Label label = LABEL_EXAMPLE; label <= LABEL_NEAR_MISS; label++)
        if (find_line(labels, labels_read(labels->arena, labels_path(labels, label)), item) ||
            find_record(labels, label, item))
            return label;
    return LABEL_NONE;
}

/* Adds the item's line to the file of a label, or takes it out. */
static bool edit_list(const Labels *labels, Label label, const LessonItem *item, bool listed)
{
    const char *path = labels_path(labels, label), *text = labels_read(labels->arena, path);
    if (!text && errno != ENOENT)
        return report_error(labels->host, "cannot read %s: %s", path, strerror(errno));
    if (listed == (find_line(labels, text, item) != NULL))
        return true;
    Text edited = {.arena = labels->arena};
    for (const char *line; (line = find_line(labels, text, item)); text = next_line(line))
        text_add_bytes(&edited, text, (size_t)(line - text));
    text_add(&edited, text ? text : "");
    if (listed) {
        bool ended = edited.length == 0 || edited.bytes[edited.length - 1] == '\n';
        text_printf(&edited, "%s%s\n", ended ? "" : "\n",
                    item_text(labels->arena, labels->rules, item, labels->name));
    }
    return write_file(labels, path, text_string(&edited), edited.length);
}

/* A learned rule is removed with its last example. Its near misses move to their own file. */
static bool widen_to_concept(const Labels *labels, Span *span)
{
    const Concept *concept = labels->file->concept;
    span->begin = concept->rule.begin;
    for (int i = 0; i < concept->near_miss_count; i++) {
        const Example *miss = &concept->near_misses[i];
        State state;
        LessonItem item = item_of_state(state);
        span->end = miss->span.end > span->end ? miss->span.end : span->end;
        if (position_read(labels->rules, miss->position, state, NULL, NULL) &&
            !edit_list(labels, LABEL_NEAR_MISS, &item, true))
            return false;
    }
    return true;
}

/* A record's span is its string, which follows its keyword. */
static size_t keyword_start(Span span, const char *keyword)
{
    const char *text = span.source->text;
    size_t at = span.begin;
    while (at > 0 && strncmp(text + at, keyword, strlen(keyword)) != 0)
        at--;
    while (at > 0 && strchr(" \t\r\n", text[at - 1]))
        at--;
    return at;
}

/* The comments in a part of a concept. No position has a `#` in it. */
static const char *comments_in(Arena *arena, Span span)
{
    const char *comments =
        comments_extract(arena, arena_format(arena, "%.*s", (int)(span.end - span.begin),
                                             span.source->text + span.begin));
    return *comments ? arena_format(arena, "\n%s", comments) : "";
}

static bool remove_record(const Labels *labels, Label label, const LessonItem *item)
{
    const Example *record = find_record(labels, label, item);
    if (!record)
        return true;
    const ConceptFile *file = labels->file;
    Span span = record->span, heading = {0};
    span.begin = keyword_start(span, label == LABEL_EXAMPLE ? "example" : "near_miss");
    if (label == LABEL_EXAMPLE && file->concept->example_count == 1 &&
        (labels->force || authorship_of(labels->arena, file) == RULE_LEARNED)) {
        if (!widen_to_concept(labels, &span))
            return false;
        heading = file->provenance.line.end <= span.begin ? file->provenance.line : heading;
    }
    const char *text = span.source->text;
    Text edited = {.arena = labels->arena};
    text_add_bytes(&edited, text, heading.begin);
    text_add_bytes(&edited, text + heading.end, span.begin - heading.end);
    text_add(&edited, comments_in(labels->arena, span));
    text_add_bytes(&edited, text + span.end, span.source->length - span.end);
    return write_file(labels, file->path, text_string(&edited), edited.length);
}

bool labels_removes_record(const Labels *labels, const LessonItem *item, Label label)
{
    return (label != LABEL_EXAMPLE && find_record(labels, LABEL_EXAMPLE, item)) ||
           (label != LABEL_NEAR_MISS && find_record(labels, LABEL_NEAR_MISS, item));
}

bool labels_set(const Labels *labels, const LessonItem *item, Label label)
{
    if (label != LABEL_NONE && !edit_list(labels, label, item, true))
        return false;
    for (Label other = LABEL_EXAMPLE; other <= LABEL_NEAR_MISS; other++)
        if (other != label &&
            !(edit_list(labels, other, item, false) && remove_record(labels, other, item)))
            return false;
    return true;
}
