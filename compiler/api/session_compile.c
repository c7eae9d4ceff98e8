/* The calls of a WylSession that compact and compile its concept. */
#include "compiler/api/session.h"

#include "runtime/terminal.h"

/* Loads the concept afresh, and points an output that has no path to a file beside the concept's.
 * The user did not name that file, so whatever they wrote in it is protected. */
static WylProgram *prepare(WylSession *session, WylOutput *output, const char *ending,
                           OutputKind kind)
{
    ApiCall *call = session->call;
    output->force |= session->file.force;
    output->stream = session->out;
    Destination destination = api_destination(call, *output, kind, NULL);
    destination.unnamed = !output->path;
    if (destination.unnamed)
        output->path = destination.path = session_path(session, session->name, ending);
    const char *target = arena_format(call->arena, "%s:%s", session->file.path, session->name);
    return session_has_concept(session) && output_check(call->arena, &destination, call->host)
               ? api_load(call, &target, 1)
               : NULL;
}

static WylStatus compact(WylSession *session, const void *given)
{
    WylCompactOptions options = *(const WylCompactOptions *)given;
    if (!options.terms)
        options.terms =
            session_path(session, session->program->checked->domain->game.name, "_terms.wyl");
    options.draw = true;
    WylProgram *program = prepare(session, &options.output, "_compact.wyl", OUTPUT_DESCRIPTION);
    WylStatus status = program ? wyl_compact(program, &options) : WYL_ERROR;
    wyl_program_free(program);
    if (status == WYL_OK)
        terminal_print_line(session->out, "The description is in %s, and its terms are in %s.",
                            options.output.path, options.terms);
    return status;
}

WylStatus wyl_session_compact(WylSession *session, const WylCompactOptions *options)
{
    WylCompactOptions copy = API_OPTIONS(options);
    return session_run(session, compact, &copy);
}

static WylStatus compile(WylSession *session, const void *given)
{
    WylCompileOptions options = *(const WylCompileOptions *)given;
    WylProgram *program = prepare(session, &options.output, ".h", OUTPUT_HEADER);
    WylStatus status = program ? wyl_compile(program, &options) : WYL_ERROR;
    wyl_program_free(program);
    if (status == WYL_OK)
        terminal_print_line(session->out, "The recognizer is in %s.", options.output.path);
    return status;
}

WylStatus wyl_session_compile(WylSession *session, const WylCompileOptions *options)
{
    WylCompileOptions copy = API_OPTIONS(options);
    return session_run(session, compile, &copy);
}
