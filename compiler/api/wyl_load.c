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
    arena_free(&program->arena);
    free(program);
}

static void free_program(void *program)
{
    wyl_program_free(program);
}

/* What to load: the source if there is one, or else the names. */
typedef struct {
    const Source *source;
    const char *const *names;
    int count;
    const char *game;    /* may be NULL */
    WylProgram *program; /* the result */
} LoadCall;

/* The program refers to its names and text, so it keeps copies. */
static const Program *load_copy(Arena *arena, const LoadCall *request, const Host *host)
{
    if (request->source) {
        Source source = *request->source;
        source.path = arena_format(arena, "%s", source.path);
        source.text = memcpy(arena_alloc(arena, source.length + 1), source.text, source.length);
        return load_text(arena, &source, algebra_define, host);
    }
    const char **names = ARENA_ARRAY(arena, const char *, request->count);
    for (int i = 0; i < request->count; i++)
        names[i] = arena_format(arena, "%s", request->names[i]);
    const char *game = request->game ? arena_format(arena, "%s", request->game) : NULL;
    return load_in_game(arena, game, names, request->count, algebra_define, host);
}

static WylStatus load(ApiCall *call, void *arguments)
{
    LoadCall *request = arguments;
    if (!request->source && request->count < 1)
        return api_status(api_misuse(call, "there is nothing to load; name a domain or a concept"));
    WylProgram *program = memory_new(1, sizeof *program), **list = api_programs(call->context);
    *program = (WylProgram){call->context, .next = *list};
    *list = program;
    Cleanup cleanup;
    cleanup_push(&cleanup, free_program, program);
    program->name = arena_format(&program->arena, "%s",
                                 request->source ? request->source->path : request->names[0]);
    program->checked = load_copy(&program->arena, request, call->host);
    cleanup_remove(&cleanup);
    if (program->checked)
        request->program = program;
    else
        wyl_program_free(program);
    return api_status(request->program);
}

WylProgram *api_load(ApiCall *call, const char *const *names, int count)
{
    LoadCall request = {.names = names, .count = count};
    load(call, &request);
    return request.program;
}

WylProgram *api_load_source(ApiCall *call, const Source *source)
{
    LoadCall request = {.source = source};
    load(call, &request);
    return request.program;
}

WylProgram *wyl_load(WylContext *context, const char *const *names, int count)
{
    return wyl_load_in_game(context, NULL, names, count);
}

WylProgram *wyl_load_in_game(WylContext *context, const char *game, const char *const *names,
                             int count)
{
    LoadCall request = {.names = names, .count = count, .game = game};
    api_run(context, load, &request);
    return request.program;
}

WylProgram *wyl_load_text(WylContext *context, const char *text, const char *path)
{
    LoadCall request = {.source = &(Source){path ? path : "<text>", text, strlen(text)}};
    api_run(context, load, &request);
    return request.program;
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
