/* Loaded programs, and the engines that they keep. */
#include "compiler/api/api.h"

#include "compiler/api/driver.h"
#include "compiler/rewrite/rewrite.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/embedded.h"
#include "compiler/support/suggestion.h"
#include "runtime/memory.h"
#include "runtime/protected_call.h"

#include <stdlib.h>
#include <string.h>

typedef struct KeptEngine {
    Engine *engine;
    unsigned parts;
    struct KeptEngine *next;
} KeptEngine;

void wyl_program_free(WylProgram *program)
{
    if (!program)
        return;
    WylProgram **link = api_programs(program->context);
    while (*link != program)
        link = &(*link)->next;
    *link = program->next;
    for (const KeptEngine *kept = program->engines; kept; kept = kept->next)
        engine_close(kept->engine);
    line_buffer_free(&program->line);
    arena_free(&program->arena);
    free(program);
}

static void free_program(void *program)
{
    wyl_program_free(program);
}

static const char *copy_bytes(Arena *arena, const char *bytes, size_t length)
{
    return bytes ? memcpy(arena_alloc(arena, length + 1), bytes, length) : NULL;
}

static const char *copy_string(Arena *arena, const char *string)
{
    return copy_bytes(arena, string, string ? strlen(string) : 0);
}

/* A program refers to its origin, so it keeps a copy. */
static Origin copy_origin(Arena *arena, const Origin *origin)
{
    Origin copy = *origin;
    const char **names = ARENA_ARRAY(arena, const char *, origin->name_count);
    for (int i = 0; i < origin->name_count; i++)
        names[i] = copy_string(arena, origin->names[i]);
    copy.names = names;
    copy.text = copy_bytes(arena, origin->text, origin->length);
    copy.game = copy_string(arena, origin->game);
    copy.disk.count = 0;
    for (int i = 0; i < origin->disk.count; i++) {
        const DiskFile *from = origin->disk.files[i];
        DiskFile file = {copy_string(arena, from->path), copy_string(arena, from->real_path),
                         copy_bytes(arena, from->text, from->length), from->length};
        ARENA_PUSH(arena, copy.disk.files, copy.disk.count, arena_copy(arena, &file, sizeof file));
    }
    return copy;
}

WylProgram *api_load_origin(ApiCall *call, const Origin *origin)
{
    if (origin->name_count < 1) {
        api_misuse(call, "there is nothing to load; name a domain or a concept");
        return NULL;
    }
    WylProgram *program = memory_new(1, sizeof *program), **list = api_programs(call->context);
    *program = (WylProgram){call->context, .next = *list};
    *list = program;
    Cleanup cleanup;
    cleanup_push(&cleanup, free_program, program);
    program->origin = copy_origin(&program->arena, origin);
    program->name = program->origin.names[0];
    program->checked = load_origin(&program->arena, &program->origin, algebra_define, call->host);
    cleanup_remove(&cleanup);
    if (program->checked)
        return program;
    wyl_program_free(program);
    return NULL;
}

WylProgram *api_load(ApiCall *call, const char *const *names, int count)
{
    return api_load_origin(call, &(Origin){.names = names, .name_count = count});
}

WylProgram *api_load_source(ApiCall *call, const Source *source)
{
    return api_load_origin(
        call, &(Origin){&source->path, 1, source->text, source->length, .is_quiet = true});
}

void api_set_targets(WylProgram *program, const Concept **targets, int count)
{
    Program *narrowed = arena_copy(&program->arena, program->checked, sizeof *narrowed);
    narrowed->targets = targets;
    narrowed->target_count = count;
    program->checked = narrowed;
}

typedef struct {
    Origin origin;
    WylProgram *program; /* the result */
} LoadCall;

static WylStatus load(ApiCall *call, void *arguments)
{
    LoadCall *request = arguments;
    request->program = api_load_origin(call, &request->origin);
    return api_status(request->program);
}

static WylProgram *run_load(WylContext *context, Origin origin)
{
    LoadCall request = {origin, NULL};
    if (api_run(context, load, &request) == WYL_OK)
        return request.program;
    wyl_program_free(request.program);
    return NULL;
}

WylProgram *wyl_load(WylContext *context, const char *const *names, int count)
{
    return wyl_load_in_game(context, NULL, names, count);
}

WylProgram *wyl_load_in_game(WylContext *context, const char *game, const char *const *names,
                             int count)
{
    return run_load(context, (Origin){names, count, .game = game});
}

WylProgram *wyl_load_text(WylContext *context, const char *text, const char *path)
{
    return wyl_load_text_in_game(context, NULL, text, path);
}

WylProgram *wyl_load_text_in_game(WylContext *context, const char *game, const char *text,
                                  const char *path)
{
    path = path ? path : "<text>";
    return run_load(context, (Origin){&path, 1, text, strlen(text), .game = game});
}

int wyl_concept_count(const WylProgram *program)
{
    return program->checked->target_count;
}

const char *wyl_concept_name(const WylProgram *program, int index)
{
    return index >= 0 && index < wyl_concept_count(program) ? program->checked->targets[index]->name
                                                            : NULL;
}

const char *wyl_program_text(const WylProgram *program)
{
    return wyl_concept_count(program) > 0 ? program->checked->targets[0]->span.source->text : NULL;
}

bool wyl_is_game(const WylProgram *program)
{
    return !program->checked->algebra;
}

const char *wyl_domain_name(const WylProgram *program)
{
    const Program *checked = program->checked;
    return checked->algebra ? checked->algebra->name : checked->domain->game.name;
}

bool wyl_is_variant(const WylProgram *program, const char *name)
{
    return wyl_is_game(program) && variant_names_game(&program->checked->domain->game, name);
}

typedef struct {
    void (*visit)(void *user, const char *name);
    void *user;
} NameVisitor;

static WylStatus list_built_in(ApiCall *call, void *arguments)
{
    const NameVisitor *visitor = arguments;
    for (const Source *file = embedded_files; file->path; file++) {
        const char *name = embedded_name(call->arena, file->path);
        if (name)
            visitor->visit(visitor->user, name);
    }
    return WYL_OK;
}

WylStatus wyl_list_built_in(WylContext *context, void (*visit)(void *user, const char *name),
                            void *user)
{
    return api_run(context, list_built_in, &(NameVisitor){visit, user});
}

const char *wyl_suggest(const char *word, const char *const *candidates, int count)
{
    Suggestion guess = {.typed = word};
    for (int i = 0; i < count; i++)
        suggestion_offer(&guess, candidates[i]);
    return guess.best;
}

bool api_require_game(ApiCall *call, const WylProgram *program)
{
    const Program *checked = program->checked;
    const Source *named = checked->target_count ? checked->targets[0]->span.source
                                                : checked->sources[checked->source_count - 1];
    Diagnostic error = {SEVERITY_ERROR,
                        .hint = "terms work with derive, test, explain, compile, verify and check"};
    return wyl_is_game(program) ||
           host_report(call->host, error, "this needs a game, but '%s' is about terms",
                       named->path);
}

bool api_require_concepts(ApiCall *call, const WylProgram *program)
{
    return wyl_concept_count(program) > 0 ||
           report_error(call->host,
                        "'%s' names no concept; 'wyl --help' lists those that are built in",
                        program->name);
}

bool api_needs_lines(const WylProgram *program)
{
    for (int i = 0; i < program->checked->target_count; i++)
        if (program->checked->targets[i]->needs_line)
            return true;
    return false;
}

const char *const *api_concept_names(ApiCall *call, const Program *program)
{
    const char **names = ARENA_ARRAY(call->arena, const char *, program->target_count);
    for (int i = 0; i < program->target_count; i++)
        names[i] = program->targets[i]->name;
    return names;
}

Engine *api_engine(ApiCall *call, WylProgram *program, unsigned parts)
{
    for (const KeptEngine *kept = program->engines; kept; kept = kept->next)
        if ((kept->parts & parts) == parts)
            return kept->engine;
    KeptEngine *kept = ARENA_NEW(&program->arena, KeptEngine);
    *kept = (KeptEngine){driver_open_engine(program->checked, parts, call->host), parts,
                         program->engines};
    if (kept->engine)
        program->engines = kept;
    return kept->engine;
}

static void close_engine(void *engine)
{
    engine_close(engine);
}

Engine *api_temporary_engine(ApiCall *call, const Program *program, unsigned parts)
{
    Engine *engine = driver_open_engine(program, parts, call->host);
    api_defer(call, close_engine, engine);
    return engine;
}
