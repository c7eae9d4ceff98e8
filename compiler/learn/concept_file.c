#include "compiler/learn/concept_file.h"

#include "compiler/front/files.h"
#include "compiler/front/load.h"
#include "compiler/learn/authorship.h"
#include "compiler/learn/comments.h"
#include "compiler/support/buffer.h"
#include "compiler/support/contents.h"
#include "compiler/support/diagnostic.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const Concept *concept_file_find(const Program *program, const char *name)
{
    for (int i = 0; program && i < program->concept_count; i++)
        if (strcmp(program->concepts[i]->name, name) == 0)
            return program->concepts[i];
    return NULL;
}

const char *concept_file_rule(Arena *arena, const Concept *concept)
{
    Span rule = concept->rule;
    return arena_format(arena, "%.*s", (int)(rule.end - rule.begin),
                        rule.source->text + rule.begin);
}

static bool has_text(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

/* A concept that has only its text and its positions. */
static const Concept *unchecked_concept(Arena *arena, const Node *rule)
{
    Concept concept = {rule->name->text, rule->name->span, .rule = rule->span};
    Example *examples = NULL, *near_misses = NULL;
    NODE_EACH (step, rule)
        if (step->kind == NODE_EXAMPLE)
            ARENA_PUSH(arena, examples, concept.example_count,
                       ((Example){step->left->text, step->left->span}));
        else if (step->kind == NODE_NEAR_MISS)
            ARENA_PUSH(arena, near_misses, concept.near_miss_count,
                       ((Example){step->left->text, step->left->span}));
        else
    concept.rule.end = step->span.end;
    concept.examples = examples;
    concept.near_misses = near_misses;
    return arena_copy(arena, &concept, sizeof concept);
}

/* The syntax of the file's own rule of this name. NULL if there is none, or if it does not parse.
 */
static const Node *find_rule(Arena *arena, const Source *source, const char *name)
{
    const Node *rules = source ? ast_parse(arena, source, &(Host){0}) : NULL;
    for (int i = 0; rules && i < rules->count; i++)
        if (rules->items[i]->name && strcmp(rules->items[i]->name->text, name) == 0)
            return rules->items[i];
    return NULL;
}

bool concept_file_defines(Arena *arena, const ConceptFile *book, const char *name)
{
    return find_rule(arena, book->source, name) != NULL;
}

static void read_book(Arena *arena, ConceptFile *book, const char *name)
{
    const Program *program = load_program(arena, &book->path, 1, &(Host){0});
    book->program = program;
    book->concept = concept_file_find(program, name);
    for (int i = 0; program && i < program->source_count; i++)
        if (strcmp(program->sources[i]->path, book->path) == 0)
            book->source = program->sources[i];
    if (!program) {
        book->source = contents_read(arena, book->path);
        const Node *rule = find_rule(arena, book->source, name);
        book->concept = rule && rule->kind == NODE_CONCEPT ? unchecked_concept(arena, rule) : NULL;
    }
    if (book->concept && book->source)
        book->provenance = provenance_find(arena, book->source, name);
}

bool concept_file_open(Arena *arena, ConceptFile *book, const char *path, const char *name,
                       bool force, const Host *host)
{
    *book = (ConceptFile){.path = path && strcmp(path, "-") != 0 ? path : NULL, .uses = ""};
    if (!has_text(book->path))
        return true;
    if (files_is_built_in(arena, path))
        book->path = arena_format(arena, "./%s", path);
    read_book(arena, book, name);
    if (book->concept && book->concept->rule.source != book->source) {
        diagnostic_error(host, book->concept->span, "choose another name, or another file",
                         "the output file already uses a concept named '%s'", name);
        return false;
    }
    if (book->program || (book->concept && (force || authorship_of(arena, book) == RULE_LEARNED)))
        return true;
    book->source = NULL;
    if (force)
        return true;
    load_program(arena, &book->path, 1, host); /* to report why it does not load */
    return report_note(host, "%s was left as it is, since a lesson can only extend it", book->path);
}

/* The way from a folder to a file. Both are absolute and have no links; the folder ends in `/`. */
static const char *relative_path(Arena *arena, const char *folder, const char *file)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == file[i]; i++)
        if (folder[i] == '/')
            shared = i + 1;
    const char *way = arena_format(arena, "%s", file + shared);
    for (const char *rest = folder + shared; *rest; rest++)
        if (*rest == '/')
            way = arena_format(arena, "../%s", way);
    return way;
}

static const char *path_from_book(Arena *arena, const ConceptFile *book, const char *path)
{
    char file[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, file))
        return path;
    if (!realpath(book->path ? dirname(arena_format(arena, "%s", book->path)) : ".", folder))
        return arena_format(arena, "%s", file);
    return relative_path(arena, arena_format(arena, "%s%s", folder, folder[1] ? "/" : ""), file);
}

void concept_file_use(Arena *arena, ConceptFile *book, const char *name)
{
    if (!files_is_built_in(arena, name))
        name = provenance_quote(arena, path_from_book(arena, book, name));
    const char *line = arena_format(arena, "use %s\n", name);
    const Source *source = book->source;
    const char *text = source ? contents_normalize(arena, source->text, source->length) : "";
    if (!strstr(arena_format(arena, "\n%s%s", text, book->uses), arena_format(arena, "\n%s", line)))
        book->uses = arena_format(arena, "%s%s", book->uses, line);
}

/* The path that is recorded for a background. What cannot be read again, such as a pipe, is `-`. A
 * file that is reached only through the root keeps just its name, so that no local path is shown.
 */
static const char *recorded_path(Arena *arena, const ConceptFile *book, const char *path)
{
    char file[PATH_MAX];
    if (strcmp(path, "-") == 0 || !has_text(path) || !realpath(path, file))
        return "-";
    const char *way = path_from_book(arena, book, path), *down = way;
    while (strncmp(down, "../", 3) == 0)
        down += 3;
    if (*way == '/' || (down > way && strcmp(down, file + 1) == 0))
        way = strrchr(way, '/') + 1;
    return strpbrk(way, "\r\n") ? "-" : way;
}

/* Each goes on a new line, and the first after `gap`. */
static void print_new_samples(FILE *out, const char *keyword, const Samples *samples,
                              const char **gap)
{
    for (int i = 0; i < samples->count; i++)
        if (!samples->items[i].recorded) {
            fprintf(out, "%s\n    %s \"%s\"", *gap, keyword, samples->items[i].text);
            *gap = "";
        }
}

static const char *new_samples(Arena *arena, const Lesson *lesson, const char *gap)
{
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    print_new_samples(out, "example", &lesson->examples, &gap);
    print_new_samples(out, "near_miss", &lesson->near_misses, &gap);
    return buffer_close(&buffer, arena);
}

static size_t last_end(size_t end, const Example *record, int count)
{
    for (int i = 0; i < count; i++)
        if (record[i].span.end > end)
            end = record[i].span.end;
    return end;
}

/* Where the concept ends, with its examples and any comment on its last line. */
static size_t concept_end(const Concept *concept)
{
    size_t end = last_end(concept->rule.end, concept->examples, concept->example_count);
    end = last_end(end, concept->near_misses, concept->near_miss_count);
    const char *rest = concept->rule.source->text + end;
    return rest[strspn(rest, " \t")] == '#' ? end + strcspn(rest, "\r\n") : end;
}

/* Prints the old text with changes, which get the old text's kind of line end. */
typedef struct {
    Arena *arena;
    const ConceptFile *book;
    FILE *out;
    const char *line_end;
} Editor;

static const char *line_end_of(const Source *source)
{
    const char *end = source ? source->text + strcspn(source->text, "\r\n") : "";
    return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

static void insert(const Editor *editor, const char *text)
{
    for (; *text; text++)
        if (*text == '\n')
            fputs(editor->line_end, editor->out);
        else
            fputc(*text, editor->out);
}

/* Copies a part of the old text, without the old provenance. */
static void copy(const Editor *editor, size_t begin, size_t end)
{
    Span omitted = editor->book->provenance.line;
    for (size_t i = begin; i < end; i++)
        if (i < omitted.begin || i >= omitted.end)
            fputc(editor->book->source->text[i], editor->out);
}

/* Where the provenance goes: where it was, or else just above the rule. */
static size_t heading_place(const ConceptFile *book)
{
    size_t rule = book->concept->rule.begin;
    Span old = book->provenance.line;
    return old.source && old.begin < rule ? old.begin : rule;
}

static void print_extended(const Editor *editor, const Lesson *lesson, const char *heading,
                           const char *rule)
{
    Arena *arena = editor->arena;
    const ConceptFile *book = editor->book;
    Span span = book->concept->rule;
    size_t top = heading_place(book), end = concept_end(book->concept);
    const char *old = concept_file_rule(arena, book->concept);
    copy(editor, 0, top);
    if (top > 0 && !strchr("\r\n", book->source->text[top - 1]))
        insert(editor, "\n");
    insert(editor, heading);
    copy(editor, top, span.begin);
    if (strcmp(comments_strip(arena, old), comments_strip(arena, rule)) == 0)
        copy(editor, span.begin, span.end);
    else
        insert(editor, comments_transfer(arena, old, rule));
    copy(editor, span.end, end);
    insert(editor, new_samples(arena, lesson, end == span.end ? "\n" : ""));
    copy(editor, end, book->source->length);
}

static void print_appended(const Editor *editor, const Lesson *lesson, const char *heading,
                           const char *rule)
{
    const Source *source = editor->book->source;
    if (source) {
        copy(editor, 0, source->length);
        insert(editor, strchr("\r\n", source->text[source->length - 1]) ? "\n" : "\n\n");
    }
    insert(editor, arena_format(editor->arena, "%s%s%s\n", heading, rule,
                                new_samples(editor->arena, lesson, "\n")));
}

/* The `use` lines that the file lacks, and the provenance. */
static const char *heading_of(Arena *arena, const ConceptFile *book, const char *name,
                              const char *rule, LessonOptions options)
{
    const char **paths = ARENA_ARRAY(arena, const char *, options.background_count);
    for (int i = 0; i < options.background_count; i++)
        paths[i] = recorded_path(arena, book, options.backgrounds[i]);
    options.backgrounds = paths;
    return arena_format(arena, "%s%s%s", book->uses, *book->uses ? "\n" : "",
                        book->path ? provenance_line(arena, name, rule, &options) : "");
}

const Source *concept_file_compose(Arena *arena, const ConceptFile *book, const Lesson *lesson,
                                   const Learned *learned, LessonOptions options)
{
    Buffer buffer;
    learn_print_rule(buffer_open(&buffer), lesson, learned);
    const char *rule = buffer_close(&buffer, arena);
    const char *heading = heading_of(arena, book, lesson->name, rule, options);
    Editor editor = {arena, book, buffer_open(&buffer), line_end_of(book->source)};
    (book->concept ? print_extended : print_appended)(&editor, lesson, heading, rule);
    Source *source = ARENA_NEW(arena, Source);
    source->path = book->path ? book->path : "(standard output)";
    source->text = buffer_close(&buffer, arena);
    source->length = buffer.size;
    return source;
}
