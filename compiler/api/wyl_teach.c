/* Opens and closes a WylSession, and keeps its concept loaded. */
#include "compiler/api/session.h"

#include "compiler/api/lessons.h"
#include "compiler/support/contents.h"
#include "runtime/memory.h"
#include "runtime/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    WylSession *session;
    SessionFunction *function;
    const void *argument;
} SessionCall;

static WylStatus enter(ApiCall *call, void *pointer)
{
    const SessionCall *wanted = pointer;
    wanted->session->call = call;
    wanted->session->out = api_stream(call, wanted->session->stream);
    return wanted->function(wanted->session, wanted->argument);
}

WylStatus session_run(WylSession *session, SessionFunction *function, const void *argument)
{
    return api_run(session->context, enter, &(SessionCall){session, function, argument});
}

bool session_reload(WylSession *session)
{
    ApiCall *call = session->call;
    ConceptFile file;
    WylProgram *program = NULL;
    arena_free(&session->loading);
    if (concept_file_open(&session->loading, &file, session->file.path, session->name,
                          session->file.force, call->host))
        program =
            api_load(call, (const char *[]){session->domain, file.path}, file.program ? 2 : 1);
    Engine *engine = program && api_require_game(call, program)
                         ? api_engine(call, program, INTERPRETER_PARTS | READ_PARTS)
                         : NULL;
    wyl_program_free(engine ? session->program : program);
    if (!engine)
        return false;
    arena_free(&session->loaded);
    session->loaded = session->loading;
    session->loading = (Arena){0};
    session->concept_file = file;
    session->program = program;
    session->concept = file.concept ? concept_file_find(program->checked, session->name) : NULL;
    session->engine = engine;
    session->shown_index = -1;
    return true;
}

const char *session_path(const WylSession *session, const char *name, const char *ending)
{
    return arena_format(session->call->arena, "%s%s%s", session->folder, name, ending);
}

bool session_has_concept(const WylSession *session)
{
    return session->concept ||
           report_error(session->call->host, "there is no concept yet; show an example first");
}

bool session_is_showing(const WylSession *session)
{
    return session->shown ||
           report_error(session->call->host, "no position is shown; type one first");
}

Labels session_labels(const WylSession *session)
{
    return (Labels){session->call->arena,
                    session->call->host,
                    engine_rules(session->engine),
                    session_path(session, session->name, ""),
                    &session->concept_file,
                    session->file.force,
                    session->name,
                    session->played};
}

Authorship session_authorship(const WylSession *session)
{
    return authorship_of(session->call->arena, &session->concept_file);
}

const char *session_label_file(const WylSession *session, Label label)
{
    Labels labels = session_labels(session);
    const char *path = labels_path(&labels, label), *text = labels_read(labels.arena, path);
    return text && *text ? path : NULL;
}

const char *session_rule_text(const WylSession *session)
{
    return session->concept ? concept_file_rule(session->call->arena, session->concept) : "";
}

/* A rule's comments are the user's text, so they may have control codes. */
void session_print_rule(const WylSession *session)
{
    char *rest = contents_normalize(session->call->arena, session_rule_text(session),
                                    strlen(session_rule_text(session)));
    for (const char *line; (line = strsep(&rest, "\n")) && (*line || rest);)
        terminal_print_line(session->out, "%s", line);
}

static void greet(const WylSession *session)
{
    if (session->concept)
        session_print_rule(session);
    for (Label label = LABEL_EXAMPLE; label <= LABEL_NEAR_MISS; label++)
        if (session_label_file(session, label))
            terminal_print_line(session->out, "The %s in %s count as %s.",
                                session->played ? "lines" : "positions",
                                session_label_file(session, label),
                                label == LABEL_EXAMPLE ? "examples" : "near misses");
    terminal_print_line(session->out,
                        "Type a position of %s%s, or `help`. The concept is saved in %s.",
                        session->program->checked->domain->game.name,
                        session->played ? " with its moves" : "", session->file.path);
}

static bool check_options(const WylSession *session, const WylTeachOptions *options)
{
    ApiCall *call = session->call;
    if (!wyl_is_name(session->name))
        return report_error(call->host, "the concept needs a name of letters, digits and '_'");
    if (options->path && strcmp(options->path, "-") == 0)
        return api_misuse(call, "a lesson has to be saved in a file");
    if (options->theme && options->played)
        return api_misuse(call, "give --theme or --played, not both");
    if (options->theme && options->file_count == 0)
        return api_misuse(call, "--theme needs a file of puzzles");
    return options->file_count == 0 || options->theme || options->played ||
           api_misuse(call, "a FILE needs --theme or --played; positions to offer go after --from");
}

/* A lesson of the wrong kind would fail at its first answer, or replace the rule. */
static bool check_concept(const WylSession *session)
{
    const Concept *concept = session->concept;
    const char *problem = NULL;
    if (!concept || session->file.force)
        return true;
    if (session_authorship(session) == RULE_WRITTEN)
        problem = "keeps no examples, so a lesson would replace it; choose another name or file";
    else if (concept->needs_line && !session->played)
        problem = "is about played moves; give its files with --theme or --played";
    else if (concept->example_count > 0 && session->played)
        problem = "was learned from positions; choose another name or file";
    return !problem ||
           report_error(session->call->host, "'%s' in %s %s, or add --force to replace the rule",
                        session->name, session->file.path, problem);
}

bool session_add_rows(WylSession *session, const char *const *paths, int count, RowFile kind)
{
    bool ok = true;
    for (int i = 0; i < count; i++) {
        kind.path = paths[i];
        ok &= row_pool_add(&session->rows, kind, session->call->host);
    }
    return ok;
}

static bool open_rows(WylSession *session, const WylTeachOptions *options)
{
    session->rows.by_theme = options->theme != NULL;
    session->rows.name =
        options->theme ? arena_format(&session->arena, "%s", options->theme) : session->name;
    RowFile examples = {NULL, true, options->theme ? LABEL_BY_THEME : LABEL_BY_MARK};
    bool ok = session_add_rows(session, options->files, options->file_count, examples);
    session->example_file_count = session->rows.file_count;
    return session_add_rows(session, options->from, options->from_count, (RowFile){0}) && ok;
}

static bool open_positions(WylSession *session, const WylTeachOptions *options)
{
    for (int i = 0; i < options->from_count; i++)
        if (!pool_read(&session->pool, engine_rules(session->engine), options->from[i],
                       session->call->host) &&
            session->pool.count == 0)
            return false;
    return true;
}

static WylStatus begin(WylSession *session, const void *argument)
{
    const WylTeachOptions *options = argument;
    ApiCall *call = session->call;
    Arena *arena = &session->arena;
    if (!check_options(session, options))
        return WYL_ERROR;
    session->played = options->theme || options->played;
    session->domain = arena_format(arena, "%s", session->domain);
    session->name = arena_format(arena, "%s", session->name);
    const char *path = options->path ? arena_format(arena, "%s", options->path)
                                     : arena_format(arena, "%s.wyl", session->name);
    session->file = (WylOutput){path, .force = options->force};
    session->folder = arena_format(arena, "%.*s", (int)(basename(path) - path), path);

    Destination file = api_destination(call, session->file, OUTPUT_REVISION, NULL);
    lesson_add_paths(call->arena, &file.inputs, &file.input_count, options->files,
                     options->file_count);
    lesson_add_paths(call->arena, &file.inputs, &file.input_count, options->from,
                     options->from_count);
    if (!output_check(call->arena, &file, call->host) || !session_reload(session) ||
        !check_concept(session) ||
        !(session->played ? open_rows : open_positions)(session, options))
        return WYL_ERROR;
    greet(session);
    return WYL_OK;
}

static WylStatus allocate(ApiCall *call, void *result)
{
    (void)call;
    *(WylSession **)result = memory_new(1, sizeof(WylSession));
    return WYL_OK;
}

WylStatus wyl_teach(WylContext *context, const char *domain, const char *name,
                    const WylTeachOptions *options, WylSession **session)
{
    WylTeachOptions copy = API_OPTIONS(options);
    *session = NULL;
    if (api_run(context, allocate, session) != WYL_OK)
        return WYL_ERROR;
    **session = (WylSession){context, .domain = domain, .name = name, .stream = copy.stream};
    WylStatus status = session_run(*session, begin, &copy);
    if (status != WYL_OK) {
        wyl_session_free(*session);
        *session = NULL;
    }
    return status;
}

void wyl_session_free(WylSession *session)
{
    if (!session)
        return;
    wyl_program_free(session->program);
    arena_free(&session->loaded);
    arena_free(&session->loading);
    arena_free(&session->pool.arena);
    arena_free(&session->rows.arena);
    arena_free(&session->arena);
    free(session);
}

static WylStatus rule(WylSession *session, const void *unused)
{
    (void)unused;
    if (session_has_concept(session))
        session_print_rule(session);
    return api_status(session->concept);
}

WylStatus wyl_session_print_rule(WylSession *session)
{
    return session_run(session, rule, NULL);
}
