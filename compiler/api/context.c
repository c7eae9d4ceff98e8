/* Contexts, and the wrapper through which every call runs. */
#include "compiler/api/api.h"

#include "compiler/support/clock.h"
#include "runtime/protected_call.h"
#include "runtime/text.h"
#include "runtime/version.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)WYL_SEVERITY_ERROR == SEVERITY_ERROR && (int)WYL_SEVERITY_HINT == SEVERITY_HINT,
               "a Severity converts to a WylSeverity");

typedef struct Deferred {
    void (*release)(void *object);
    void *object;
    struct Deferred *next;
} Deferred;

struct WylContext {
    WylOptions options;
    Host host;
    WylProgram *programs;

    pthread_mutex_t reporting; /* held while a diagnostic is delivered */

    /* Of the call in progress. */
    int depth; /* of nested calls */
    pthread_t caller;
    atomic_bool cancelled;
    bool cancellation_reported;
    int64_t next_poll_ms;

    /* Of the last call. The error has a fixed size, so that keeping it needs no allocation. */
    Arena output_arena;
    Text output;
    char error[2 * PATH_MAX];

    char compiler[];
};

static void keep_error(WylContext *context, const Diagnostic *error)
{
    char line[sizeof ":18446744073709551615"] = "", column[sizeof line] = "";
    if (error->line)
        snprintf(line, sizeof line, ":%" PRIu64, error->line);
    if (error->column)
        snprintf(column, sizeof column, ":%d", error->column);
    snprintf(context->error, sizeof context->error, "%s%s%s%s%s", error->path ? error->path : "",
             line, column, error->path ? ": " : "", error->message);
}

static void deliver_diagnostic(WylContext *context, const Diagnostic *d)
{
    pthread_mutex_lock(&context->reporting);
    if (d->severity == SEVERITY_ERROR && !*context->error)
        keep_error(context, d);
    if (context->options.diagnostic)
        context->options.diagnostic(context->options.user,
                                    &(WylDiagnostic){(WylSeverity)d->severity, d->path, d->line,
                                                     d->column, d->message, d->excerpt, d->hint});
    pthread_mutex_unlock(&context->reporting);
}

/* A cancellation makes searches fail in all sorts of ways, and none of that is reported. */
static void deliver_unless_cancelled(void *pointer, const Diagnostic *diagnostic)
{
    WylContext *context = pointer;
    if (!context->cancelled)
        deliver_diagnostic(context, diagnostic);
}

static void deliver_progress(void *pointer, const char *task, double done)
{
    const WylContext *context = pointer;
    context->options.progress(context->options.user, task, done);
}

static bool is_poll_due(WylContext *context)
{
    int64_t now = clock_ms(CLOCK_MONOTONIC_COARSE);
    if (now < context->next_poll_ms)
        return false;
    context->next_poll_ms = now + context->options.cancel_interval;
    return true;
}

/* The library's own threads get the last answer that the caller's thread had. */
static bool ask_cancelled(void *pointer)
{
    WylContext *context = pointer;
    if (!context->cancelled && pthread_equal(pthread_self(), context->caller) &&
        is_poll_due(context) && context->options.cancelled(context->options.user))
        context->cancelled = true;
    return context->cancelled;
}

WylContext *wyl_open(const WylOptions *options)
{
    options = API_OR_DEFAULTS(options);
    size_t size = options->compiler ? strlen(options->compiler) + 1 : 0;
    WylContext *context = calloc(1, sizeof *context + size);
    if (!context)
        return NULL;
    context->options = *options;
    pthread_mutex_init(&context->reporting, NULL);
    context->host = (Host){
        .diagnostic = deliver_unless_cancelled,
        .progress = options->progress ? deliver_progress : NULL,
        .context = context,
        .cancelled = options->cancelled ? ask_cancelled : NULL,
        .compiler = size ? memcpy(context->compiler, options->compiler, size) : NULL,
        .finish_in_background = options->finish_in_background,
    };
    return context;
}

void wyl_close(WylContext *context)
{
    if (!context)
        return;
    while (context->programs)
        wyl_program_free(context->programs);
    arena_free(&context->output_arena);
    pthread_mutex_destroy(&context->reporting);
    free(context);
}

const char *wyl_version(void)
{
    return WYL_VERSION;
}

const char *wyl_error(const WylContext *context)
{
    return context->error;
}

const char *wyl_output(const WylContext *context, size_t *length)
{
    if (length)
        *length = context->output.length;
    return text_string(&context->output);
}

WylProgram **api_programs(WylContext *context)
{
    return &context->programs;
}

typedef struct {
    ApiCall call; /* first, so that an ApiCall leads here */
    ApiFunction *function;
    void *arguments;
    WylStatus status;
    bool misused;

    Arena arena, output_arena;
    Deferred *deferred;
    Text output;
    FILE *output_stream; /* appends to `output` */
} Invocation;

static void invoke(void *pointer)
{
    Invocation *invocation = pointer;
    invocation->status = invocation->function(&invocation->call, invocation->arguments);
    if (invocation->output_stream)
        fclose(invocation->output_stream);
}

/* The innermost call reports a cancellation, which lasts until the outermost one ends. */
static void end_cancelled_call(WylContext *context)
{
    if (!context->cancellation_reported)
        deliver_diagnostic(
            context, &(Diagnostic){SEVERITY_ERROR, .message = limit_message(LIMIT_CANCELLED)});
    context->cancelled = context->cancellation_reported = context->depth > 0;
}

/* The last call's output may be an argument of this one, so it is replaced at the end. */
WylStatus api_run(WylContext *context, ApiFunction *function, void *arguments)
{
    Invocation run = {.function = function, .arguments = arguments};
    run.call = (ApiCall){context, &context->host, &run.arena};
    run.output.arena = &run.output_arena;
    context->error[0] = '\0';
    context->caller = pthread_self();

    context->depth++;
    if (!protected_task(invoke, &run, &context->host) || context->cancelled)
        run.status = WYL_ERROR;
    for (const Deferred *deferred = run.deferred; deferred; deferred = deferred->next)
        deferred->release(deferred->object);
    arena_free(&run.arena);
    context->depth--;
    if (context->cancelled)
        end_cancelled_call(context);

    arena_free(&context->output_arena);
    context->output_arena = run.output_arena;
    context->output = run.output;
    return run.status == WYL_ERROR && run.misused ? WYL_MISUSE : run.status;
}

typedef struct {
    WylProgram *program;
    ApiProgramFunction *function;
    const void *arguments;
} ProgramInvocation;

static WylStatus invoke_on_program(ApiCall *call, void *pointer)
{
    const ProgramInvocation *invocation = pointer;
    return invocation->function(call, invocation->program, invocation->arguments);
}

WylStatus api_run_on(WylProgram *program, ApiProgramFunction *function, const void *arguments)
{
    if (!program)
        return WYL_ERROR;
    return api_run(program->context, invoke_on_program,
                   &(ProgramInvocation){program, function, arguments});
}

void api_defer(ApiCall *call, void (*release)(void *object), void *object)
{
    Cleanup cleanup;
    cleanup_push(&cleanup, release, object);
    Deferred deferred = {release, object, ((Invocation *)call)->deferred};
    ((Invocation *)call)->deferred = arena_copy(call->arena, &deferred, sizeof deferred);
    cleanup_remove(&cleanup);
}

bool api_misuse(ApiCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_report_va(call->host, (Diagnostic){.severity = SEVERITY_ERROR}, format, arguments);
    va_end(arguments);
    ((Invocation *)call)->misused = true;
    return false;
}

bool api_check_recall(ApiCall *call, double recall)
{
    return (recall >= 0 && recall <= 1) ||
           api_misuse(call, "--recall must be above 0 and at most 1, as in 0.95, not %g", recall);
}

bool api_check_range(ApiCall *call, const char *what, int value, int min, int max)
{
    return (value >= min && value <= max) ||
           report_error(call->host, "%s must be a whole number from %d to %d, not '%d'", what, min,
                        max, value);
}

FILE *api_stream(ApiCall *call, FILE *stream)
{
    Invocation *run = (Invocation *)call;
    if (!stream && !run->output_stream)
        run->output_stream = text_stream(&run->output);
    return stream ? stream : run->output_stream;
}

const char *const *api_unpack(ApiCall *call, const char *const *packed, int count)
{
    if (count <= 1)
        return packed;
    const char **strings = ARENA_ARRAY(call->arena, const char *, count);
    strings[0] = *packed;
    for (int i = 1; i < count; i++)
        strings[i] = strings[i - 1] + strlen(strings[i - 1]) + 1;
    return strings;
}

static void free_line_buffer(void *buffer)
{
    line_buffer_free(buffer);
}

LineBuffer *api_line_buffer(ApiCall *call)
{
    LineBuffer *buffer = ARENA_NEW(call->arena, LineBuffer);
    api_defer(call, free_line_buffer, buffer);
    return buffer;
}

Destination api_destination(ApiCall *call, WylOutput output, OutputKind kind,
                            const Program *program)
{
    return (Destination){output.path, kind, program, .force = output.force,
                         .stream = api_stream(call, output.stream)};
}
