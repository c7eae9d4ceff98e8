#include "compiler/learn/workbook.h"

#include "compiler/base/diagnostic.h"
#include "compiler/front/files.h"
#include "compiler/front/load.h"
#include "runtime/memory.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const Concept *workbook_find(const Program *program, const char *name)
{
    for (int i = 0; program && i < program->concept_count; i++)
        if (strcmp(program->concepts[i]->name, name) == 0)
            return program->concepts[i];
    return NULL;
}

static bool has_text(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool workbook_open(Arena *arena, Workbook *book, const char *path, const char *name, FILE *errors)
{
    *book = (Workbook){.path = path && strcmp(path, "-") != 0 ? path : NULL, .uses = ""};
    if (!has_text(book->path))
        return true;
    if (files_is_built_in(arena, path))
        book->path = path = arena_format(arena, "./%s", path);
    book->program = load_program(arena, &path, 1, errors);
    if (!book->program) {
        fprintf(errors, "wyl: note: %s was left as it is, since a lesson can only extend it\n",
                path);
        return false;
    }
    for (int i = 0; i < book->program->source_count; i++)
        if (strcmp(book->program->sources[i]->path, path) == 0)
            book->source = book->program->sources[i];

    const Concept *concept = book->concept = workbook_find(book->program, name);
    if (!concept || (concept->rule.source == book->source && concept->example_count > 0))
        return true;
    diagnostic_error(errors, concept->span, "choose another name, or another file",
                     concept->rule.source == book->source
                         ? "'%s' keeps no examples, so a lesson would replace it, not extend it"
                         : "the output file already uses a concept named '%s'",
                     name);
    return false;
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

static const char *path_from_book(Arena *arena, const Workbook *book, const char *path)
{
    char file[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, file))
        return path;
    if (!realpath(book->path ? dirname(arena_format(arena, "%s", book->path)) : ".", folder))
        return arena_format(arena, "%s", file);
    return relative_path(arena, arena_format(arena, "%s%s", folder, folder[1] ? "/" : ""), file);
}

static const char *escaped(Arena *arena, const char *text)
{
    char *copy = ARENA_ARRAY(arena, char, 2 * strlen(text) + 1);
    for (char *end = copy; *text; *end++ = *text++)
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
    return copy;
}

void workbook_use(Arena *arena, Workbook *book, const char *name)
{
    const char *line = files_is_built_in(arena, name)
                           ? arena_format(arena, "use %s\n", name)
                           : arena_format(arena, "use \"%s\"\n",
                                          escaped(arena, path_from_book(arena, book, name)));
    if (!strstr(book->uses, line))
        book->uses = arena_format(arena, "%s%s", book->uses, line);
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

static void print_record(FILE *out, const Lesson *lesson, const char *gap)
{
    print_new_samples(out, "example", &lesson->examples, &gap);
    print_new_samples(out, "near_miss", &lesson->near_misses, &gap);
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

static void print_part(FILE *out, const Source *source, size_t begin, size_t end)
{
    fwrite(source->text + begin, 1, end - begin, out);
}

static void print_extended(FILE *out, const Workbook *book, const Lesson *lesson,
                           const Learned *learned)
{
    Span rule = book->concept->rule;
    size_t end = concept_end(book->concept);
    print_part(out, book->source, 0, rule.begin);
    fprintf(out, "%s%s", book->uses, *book->uses ? "\n" : "");
    learn_print_rule(out, lesson, learned);
    print_part(out, book->source, rule.end, end);
    print_record(out, lesson, "");
    print_part(out, book->source, end, book->source->length);
}

static void print_appended(FILE *out, const Workbook *book, const Lesson *lesson,
                           const Learned *learned)
{
    const Source *source = book->source;
    if (source) {
        print_part(out, source, 0, source->length);
        fputs(source->text[source->length - 1] == '\n' ? "\n" : "\n\n", out);
    }
    fprintf(out, "%s%s", book->uses, *book->uses ? "\n" : "");
    learn_print_rule(out, lesson, learned);
    print_record(out, lesson, "\n");
    fputc('\n', out);
}

const Source *workbook_compose(Arena *arena, const Workbook *book, const Lesson *lesson,
                               const Learned *learned)
{
    char *text;
    size_t length;
    FILE *out = memory_check(open_memstream(&text, &length));
    (book->concept ? print_extended : print_appended)(out, book, lesson, learned);
    fclose(out);
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){book->path ? book->path : "(standard output)",
                       arena_copy(arena, text, length + 1), length};
    free(text);
    return source;
}
