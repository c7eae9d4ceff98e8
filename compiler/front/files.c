/* Files with the same text and the same dependencies count as one, so a copy of a built-in file is
 * that file. Every File that is returned belongs to one game, which is or extends the game of each
 * file that it uses, and dependencies have no cycle. */
#include "compiler/front/files.h"

#include "compiler/front/bounds.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/embedded.h"
#include "compiler/support/suggestion.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>

/* Where a file is looked for: on disk, or among the built-in files. */
typedef struct {
    const char *path;
    bool built_in;
} FileLocation;

typedef struct FileVisit {
    const char *identity;
    const File *file; /* NULL while it is open, or if it has errors */
    bool open;
} FileVisit;

static const File *visit_location(Files *files, FileLocation location, Span reference_span);

static FileLocation built_in_location(Arena *arena, const char *name)
{
    const char *path = strchr(name, '/') ? name : arena_format(arena, "%s/%s", name, name);
    return (FileLocation){arena_format(arena, "%s%s%s", BUILT_IN_ROOT, path, EXTENSION), true};
}

static const char *suggest_built_in(Arena *arena, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (const Source *file = embedded_files; file->path; file++) {
        const char *known = embedded_name(arena, file->path);
        const char *slash = known ? strchr(known, '/') : NULL;
        if (slash && !strcmp(slash + 1, name))
            return suggestion_hint(arena, &(Suggestion){.best = known});
        if (known)
            suggestion_offer(&suggestion, known);
    }
    return suggestion_hint(arena, &suggestion);
}

static const File *report_unknown_name(Files *files, const char *name, Span reference_span)
{
    diagnostic_error(files->host, reference_span, suggest_built_in(files->arena, name),
                     "there is no game, concept or file named '%s'", name);
    return NULL;
}

static bool exists(Files *files, FileLocation location)
{
    return location.built_in ? embedded_find(location.path) != NULL
                             : disk_find(files->arena, &files->disk, location.path) != NULL;
}

static const char *identity_of(Files *files, FileLocation location)
{
    if (location.built_in)
        return arena_format(files->arena, "built-in %s", location.path);
    const DiskFile *file = disk_find(files->arena, &files->disk, location.path);
    return arena_format(files->arena, "file %s", file ? file->real_path : location.path);
}

static FileLocation beside(Arena *arena, FileLocation from, const char *name, const char *extension)
{
    const char *slash = strrchr(from.path, '/');
    int folder = slash && *name != '/' ? (int)(slash + 1 - from.path) : 0;
    return (FileLocation){arena_format(arena, "%.*s%s%s", folder, from.path, name, extension),
                          from.built_in};
}

/* `NAME` is NAME.wyl beside the file, and `GAME/NAME` is that too if GAME.wyl lies there as well.
 * Failing that, or if that is the file itself, it is built in. */
static FileLocation location_of_name(Files *files, FileLocation from, const char *name)
{
    Arena *arena = files->arena;
    const char *slash = strchr(name, '/');
    const char *game = slash ? arena_format(arena, "%.*s", (int)(slash - name), name) : name;
    FileLocation sibling = beside(arena, from, slash ? slash + 1 : name, EXTENSION);
    if (exists(files, sibling) && exists(files, beside(arena, from, game, EXTENSION)) &&
        strcmp(identity_of(files, sibling), identity_of(files, from)) != 0)
        return sibling;
    return built_in_location(arena, name);
}

static const File *follow(Files *files, FileLocation from, const Node *reference)
{
    if (reference->kind == NODE_STRING)
        return visit_location(files, beside(files->arena, from, reference->text, ""),
                              reference->span);
    FileLocation location = location_of_name(files, from, reference->text);
    return exists(files, location) ? visit_location(files, location, reference->span)
                                   : report_unknown_name(files, reference->text, reference->span);
}

static bool fail(Files *files, Span span, const char *message, const char *hint)
{
    diagnostic_error(files->host, span, hint, "%s", message);
    return false;
}

static bool add_header(Files *files, FileLocation location, File *file, const Node *header)
{
    if (header != file->rules->items[0])
        return fail(files, header->span,
                    header->kind == NODE_GAME ? "'game' must be the first rule of its file"
                                              : "'terms' must be the first rule of its file",
                    NULL);
    file->header = header;
    file->game = file;
    if (!header->left)
        return true;
    file->parent = follow(files, location, header->left);
    if (file->parent && (!file->parent->header || files_is_of_terms(file->parent)))
        return fail(files, header->left->span, "only a game can be extended", NULL);
    ARENA_PUSH(files->arena, file->uses, file->use_count, file->parent);
    return file->parent != NULL;
}

static bool add_use(Files *files, FileLocation location, File *file, const Node *use)
{
    if (file->header)
        return fail(files, use->span, "a game cannot use another file",
                    "write 'game NAME extends OTHER' to build on another game");
    const File *used = follow(files, location, use->left);
    if (used && file->game && files_generations(file, used) < 0) {
        diagnostic_error(files->host, use->left->span,
                         files_generations(used, file) > 0 ? "make this the file's first 'use'"
                                                           : NULL,
                         "this is of the game in '%s', but the file is of that in '%s'",
                         used->game->source->path, file->game->source->path);
        return false;
    }
    if (used && !file->game)
        file->game = used->game;
    ARENA_PUSH(files->arena, file->uses, file->use_count, used);
    return used != NULL;
}

static bool fits_any_file(NodeKind kind)
{
    return kind == NODE_USE || kind == NODE_CONCEPT || kind == NODE_QUERY || kind == NODE_SET ||
           kind == NODE_REGION || kind == NODE_MEASURE || kind == NODE_CLASS;
}

static bool is_for_terms(const Node *node)
{
    for (int i = 0; node->kind == NODE_CONCEPT && i < node->count; i++)
        if (node->items[i]->kind == NODE_APPLY || node->items[i]->kind == NODE_PREIMAGE)
            return true;
    return node->kind == NODE_CONSTRUCTORS || node->kind == NODE_CLASS || node->kind == NODE_RULE ||
           node->kind == NODE_GOAL_IN;
}

static bool link_file(Files *files, FileLocation location, File *file)
{
    NODE_EACH (rule, file->rules) {
        if ((rule->kind == NODE_GAME || rule->kind == NODE_TERMS) &&
            !add_header(files, location, file, rule))
            return false;
        if (rule->kind == NODE_USE && !add_use(files, location, file, rule))
            return false;
        if (is_for_terms(rule) && !(file->game && files_is_of_terms(file)))
            return fail(files, rule->span, "this is for a domain of terms",
                        "such a file opens with 'terms NAME', or uses one that does");
        if (!file->header && !fits_any_file(rule->kind))
            return fail(files, rule->span, "this rule belongs in a game's file",
                        "such a file opens with 'game NAME' or 'game NAME extends OTHER'");
    }
    return file->game || fail(files, (Span){file->source, 0, 0}, "this file names no game",
                              "open it with 'game NAME' for rules, or 'use GAME' for concepts");
}

static bool same_file(const File *a, const File *b)
{
    bool same = a->source->length == b->source->length &&
                !memcmp(a->source->text, b->source->text, a->source->length);
    for (int i = 0; same && i < a->use_count; i++)
        same = a->uses[i] == b->uses[i];
    return same;
}

static const File *add_file(Files *files, FileLocation location, const Source *source)
{
    if (source->length > FILE_SIZE_MAX) {
        diagnostic_error(files->host, (Span){source, 0, 0}, NULL,
                         "a file may have at most %d bytes", FILE_SIZE_MAX);
        return NULL;
    }
    File *file = ARENA_NEW(files->arena, File);
    file->source = source;
    file->rules = ast_parse(files->arena, source, files->host);
    if (!file->rules || !link_file(files, location, file))
        return NULL;
    for (int i = 0; i < files->count; i++)
        if (same_file(files->files[i], file))
            return files->files[i];
    ARENA_PUSH(files->arena, files->files, files->count, file);
    return file;
}

static const Source *source_at(Files *files, FileLocation location, Span reference_span)
{
    Source *source = ARENA_NEW(files->arena, Source);
    const DiskFile *file =
        location.built_in ? NULL
                          : disk_read(files->arena, &files->disk, location.path, FILE_SIZE_MAX + 1);
    if (file) {
        *source = (Source){file->path, file->text, file->length};
    } else if (location.built_in && exists(files, location)) {
        *source = *embedded_find(location.path);
        source->path = embedded_name(files->arena, location.path);
    } else {
        diagnostic_error(files->host, reference_span, NULL, "cannot read '%s': %s", location.path,
                         strerror(location.built_in ? ENOENT : errno));
        return NULL;
    }
    return source;
}

static const File *visit_location(Files *files, FileLocation location, Span reference_span)
{
    const char *identity = identity_of(files, location);
    for (int i = 0; i < files->visit_count; i++) {
        if (strcmp(files->visits[i]->identity, identity) != 0)
            continue;
        if (files->visits[i]->open)
            diagnostic_error(files->host, reference_span, NULL, "'%s' depends on itself",
                             location.path);
        return files->visits[i]->file;
    }
    if (files->visit_count == FILE_COUNT_MAX) {
        diagnostic_error(files->host, reference_span, NULL, "a program may have at most %d files",
                         FILE_COUNT_MAX);
        return NULL;
    }
    FileVisit *visit = ARENA_NEW(files->arena, FileVisit);
    *visit = (FileVisit){.identity = identity, .open = true};
    ARENA_PUSH(files->arena, files->visits, files->visit_count, visit);
    const Source *source = source_at(files, location, reference_span);
    visit->file = source ? add_file(files, location, source) : NULL;
    visit->open = false;
    return visit->file;
}

int files_generations(const File *file, const File *other)
{
    int generations = 0;
    for (const File *game = file->game; game; game = game->parent, generations++)
        if (game == other->game)
            return generations;
    return -1;
}

bool files_is_of_terms(const File *file)
{
    return file->game->header->kind == NODE_TERMS;
}

bool files_is_built_in(Arena *arena, const char *name)
{
    return embedded_find(built_in_location(arena, name).path);
}

const File *files_open(Files *files, const char *name)
{
    FileLocation built_in = built_in_location(files->arena, name), on_disk = {name, false};
    if (exists(files, built_in))
        return visit_location(files, built_in, (Span){0});
    return exists(files, on_disk) || strchr(name, '.')
               ? visit_location(files, on_disk, (Span){0})
               : report_unknown_name(files, name, (Span){0});
}

const File *files_open_source(Files *files, const Source *source)
{
    return add_file(files, (FileLocation){source->path, false}, source);
}
