#include "compiler/learn/concept_file.h"

#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/load.h"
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
        else {
            concept.rule.end = step->span.end;
        }
    concept.examples = examples;
    concept.near_misses = near_misses;
    return arena_copy(arena, &concept, sizeof concept);
}

/* The syntax tree of the file's rule of this name. NULL if there is none, or on a syntax error. */
static const Node *find_rule(Arena *arena, const Source *source, const char *name)
{
    const Node *rules = source ? ast_parse(arena, source, &(Host){0}) : NULL;
    for (int i = 0; rules && i < rules->count; i++)
        if (rules->items[i]->name && strcmp(rules->items[i]->name->text, name) == 0)
            return rules->items[i];
    return NULL;
}

bool concept_file_defines(Arena *arena, const ConceptFile *file, const char *name)
{
    return find_rule(arena, file->source, name) != NULL;
}

static void read_concept(Arena *arena, ConceptFile *file, const char *name)
{
    const Program *program = load_program(arena, &file->path, 1, &(Host){0});
    file->program = program;
    file->concept = concept_file_find(program, name);
    for (int i = 0; program && i < program->source_count; i++)
        if (strcmp(program->sources[i]->path, file->path) == 0)
            file->source = program->sources[i];
    if (!program) {
        file->source = contents_read(arena, file->path);
        const Node *rule = find_rule(arena, file->source, name);
        file->concept = rule && rule->kind == NODE_CONCEPT ? unchecked_concept(arena, rule) : NULL;
    }
    if (file->concept && file->source)
        file->provenance = provenance_find(arena, file->source, name);
}

bool concept_file_open(Arena *arena, ConceptFile *file, const char *path, const char *name,
                       bool force, const Host *host)
{
    *file = (ConceptFile){.path = path && strcmp(path, "-") != 0 ? path : NULL, .uses = ""};
    if (!has_text(file->path))
        return true;
    if (files_is_built_in(arena, path))
        file->path = arena_format(arena, "./%s", path);
    read_concept(arena, file, name);
    if (file->concept && file->concept->rule.source != file->source) {
        diagnostic_error(host, file->concept->span, "choose another name, or another file",
                         "the output file already uses a concept named '%s'", name);
        return false;
    }
    if (file->program || (file->concept && (force || authorship_of(arena, file) == RULE_LEARNED)))
        return true;
    file->source = NULL;
    if (force)
        return true;
    load_program(arena, &file->path, 1, host); /* to report why it does not load */
    return report_note(host, "%s was left as it is, since a lesson can only extend it", file->path);
}

/* The path from a folder to a file. Both are absolute and have no links; the folder ends in `/`. */
static const char *relative_path(Arena *arena, const char *folder, const char *target)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == target[i]; i++)
        if (folder[i] == '/')
            shared = i + 1;
    Text way = {.arena = arena};
    for (const char *rest = folder + shared; *rest; rest++)
        if (*rest == '/')
            text_add(&way, "../");
    text_add(&way, target + shared);
    return text_string(&way);
}

static const char *path_from_file(Arena *arena, const ConceptFile *file, const char *path)
{
    char target[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, target))
        return path;
    if (!realpath(file->path ? dirname(arena_format(arena, "%s", file->path)) : ".", folder))
        return arena_format(arena, "%s", target);
    return relative_path(arena, arena_format(arena, "%s%s", folder, folder[1] ? "/" : ""), target);
}

void concept_file_use(Arena *arena, ConceptFile *file, const char *name)
{
    const Node *used = files_is_built_in(arena, name)
                           ? ast_name(arena, name)
                           : ast_string(arena, path_from_file(arena, file, name));
    const char *line =
        arena_format(arena, "%s\n", ast_format(arena, ast_binary(arena, NODE_USE, used, NULL)));
    const Source *source = file->source;
    const char *text = source ? contents_normalize(arena, source->text, source->length) : "";
    if (!strstr(arena_format(arena, "\n%s%s", text, file->uses), arena_format(arena, "\n%s", line)))
        file->uses = arena_format(arena, "%s%s", file->uses, line);
}

const char *concept_file_use_line(Arena *arena, const char *path, const char *name)
{
    ConceptFile file = {path, .uses = ""};
    concept_file_use(arena, &file, name);
    return file.uses;
}

const char *concept_file_use_lines(Arena *arena, const char *const *names, int count)
{
    ConceptFile file = {.uses = ""};
    for (int i = 0; i < count; i++)
        concept_file_use(arena, &file, names[i]);
    return file.uses;
}

void concept_file_define(Arena *arena, ConceptFile *file, const Node *definitions)
{
    if (definitions->count > 0)
        file->uses = arena_format(arena, "%s%s%s\n", file->uses, *file->uses ? "\n" : "",
                                  ast_format(arena, definitions));
}

/* The path to record for a background, or `-` if it cannot be read again, as with a pipe. If the
 * relative path would pass through the root, only the file's name is kept, so that the concept does
 * not reveal the user's folders. */
static const char *recorded_path(Arena *arena, const ConceptFile *file, const char *path)
{
    char target[PATH_MAX];
    if (strcmp(path, "-") == 0 || !has_text(path) || !realpath(path, target))
        return "-";
    const char *way = path_from_file(arena, file, path), *down = way;
    while (strncmp(down, "../", 3) == 0)
        down += 3;
    if (*way == '/' || (down > way && strcmp(down, target + 1) == 0))
        way = strrchr(way, '/') + 1;
    return strpbrk(way, "\r\n") ? "-" : way;
}

/* Each goes on a new line, and the first after `gap`. */
static void add_new_samples(Text *text, NodeKind kind, const Samples *samples, const char **gap)
{
    for (int i = 0; i < samples->count; i++)
        if (!samples->items[i].recorded) {
            const Node *position = ast_string(text->arena, samples->items[i].text);
            text_printf(text, "%s\n    %s", *gap,
                        ast_format(text->arena, ast_binary(text->arena, kind, position, NULL)));
            *gap = "";
        }
}

static const char *new_samples(Arena *arena, const Lesson *lesson, const char *gap)
{
    Text text = {.arena = arena};
    add_new_samples(&text, NODE_EXAMPLE, &lesson->examples, &gap);
    add_new_samples(&text, NODE_NEAR_MISS, &lesson->near_misses, &gap);
    return text_string(&text);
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

/* The new text, made of pieces of the old and insertions. Those get the old text's line ends. */
typedef struct {
    Arena *arena;
    const ConceptFile *file;
    Text *text;
    const char *line_end;
} FileEdit;

static const char *line_end_of(const Source *source)
{
    const char *end = source ? source->text + strcspn(source->text, "\r\n") : "";
    return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

static void insert(const FileEdit *edit, const char *text)
{
    for (; *text; text++)
        if (*text == '\n')
            text_add(edit->text, edit->line_end);
        else
            text_add_bytes(edit->text, text, 1);
}

/* Copies a part of the old text, without the old provenance. */
static void copy(const FileEdit *edit, size_t begin, size_t end)
{
    Span omitted = edit->file->provenance.line;
    for (size_t i = begin; i < end; i++)
        if (i < omitted.begin || i >= omitted.end)
            text_add_bytes(edit->text, &edit->file->source->text[i], 1);
}

/* Where the provenance goes: where it was, or else just above the rule. */
static size_t heading_place(const ConceptFile *file)
{
    size_t rule = file->concept->rule.begin;
    Span old = file->provenance.line;
    return old.source && old.begin < rule ? old.begin : rule;
}

static void print_extended(const FileEdit *edit, const Lesson *lesson, const char *heading,
                           const char *rule)
{
    Arena *arena = edit->arena;
    const ConceptFile *file = edit->file;
    Span span = file->concept->rule;
    size_t top = heading_place(file), end = concept_end(file->concept);
    const char *old = concept_file_rule(arena, file->concept);
    copy(edit, 0, top);
    if (top > 0 && !strchr("\r\n", file->source->text[top - 1]))
        insert(edit, "\n");
    insert(edit, heading);
    copy(edit, top, span.begin);
    if (strcmp(comments_strip(arena, old), comments_strip(arena, rule)) == 0)
        copy(edit, span.begin, span.end);
    else
        insert(edit, comments_transfer(arena, old, rule));
    copy(edit, span.end, end);
    insert(edit, new_samples(arena, lesson, end == span.end ? "\n" : ""));
    copy(edit, end, file->source->length);
}

static void print_appended(const FileEdit *edit, const Lesson *lesson, const char *heading,
                           const char *rule)
{
    const Source *source = edit->file->source;
    if (source) {
        copy(edit, 0, source->length);
        insert(edit, strchr("\r\n", source->text[source->length - 1]) ? "\n" : "\n\n");
    }
    insert(edit, arena_format(edit->arena, "%s%s%s\n", heading, rule,
                              new_samples(edit->arena, lesson, "\n")));
}

/* The `use` lines that the file lacks, and the provenance. */
static const char *heading_of(Arena *arena, const ConceptFile *file, const char *name,
                              const char *rule, LessonOptions options)
{
    const char **paths = ARENA_ARRAY(arena, const char *, options.background_count);
    for (int i = 0; i < options.background_count; i++)
        paths[i] = recorded_path(arena, file, options.backgrounds[i]);
    options.backgrounds = paths;
    return arena_format(arena, "%s%s%s", file->uses, *file->uses ? "\n" : "",
                        file->path ? provenance_line(arena, name, rule, &options) : "");
}

const Source *concept_file_compose(Arena *arena, const ConceptFile *file, const Lesson *lesson,
                                   const char *rule, LessonOptions options)
{
    Text text = {.arena = arena};
    const char *heading = heading_of(arena, file, lesson->name, rule, options);
    FileEdit edit = {arena, file, &text, line_end_of(file->source)};
    (file->concept ? print_extended : print_appended)(&edit, lesson, heading, rule);
    Source source = {file->path ? file->path : "(standard output)", text.bytes, text.length};
    return arena_copy(arena, &source, sizeof source);
}
