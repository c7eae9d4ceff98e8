/* The work is done in a new private folder, on files with fixed names. So no name that a user chose
 * reaches a compiler, and no shell is involved. The calling thread blocks signals while the folder
 * exists, so that an interrupt does not leave it behind. No signal handler is changed. */
#include "compiler/jit/jit.h"

#include "compiler/jit/arm64_object.h"
#include "compiler/jit/system_compiler.h"
#include "compiler/jit/tcc.h"
#include "compiler/support/contents.h"
#include "compiler/support/embedded.h"
#include "runtime/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const LinkRequest *request;
    FILE *out;
    const Host *host;
    Arena arena;
    const char *folder;
    char *source, *runtime, *start, *output, *log; /* paths in the folder */
    sigset_t signals;                              /* those that were blocked before */
    bool succeeded;
} LinkJob;

static bool report_file_error(const LinkJob *job, const char *path)
{
    return report_error(job->host, "cannot use the temporary file %s: %s", path, strerror(errno));
}

static bool store(const LinkJob *job, const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return (file && fclose(file) == 0 && written) || report_file_error(job, path);
}

static bool store_for_tcc(LinkJob *job, const char *path, const char *name)
{
    const Source *object = embedded_find(name);
    char *copy = arena_copy(&job->arena, object->text, object->length);
    arm64_object_resolve_loads(copy);
    return store(job, path, copy, object->length);
}

/* The compiler's own temporary files go into the folder too. */
static char **environment(LinkJob *job)
{
    char **entries = NULL;
    int count = 0;
    for (char **entry = environ; *entry; entry++)
        if (strstr(*entry, "TMPDIR=") != *entry)
            ARENA_PUSH(&job->arena, entries, count, *entry);
    ARENA_PUSH(&job->arena, entries, count, arena_format(&job->arena, "TMPDIR=%s", job->folder));
    ARENA_PUSH(&job->arena, entries, count, NULL);
    return entries;
}

/* Is a terminating signal pending? An ignored signal is also pending while it is blocked. */
static bool is_interrupted(const LinkJob *job)
{
    static const int terminating[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(terminating); i++) {
        struct sigaction action;
        if (sigismember(&pending, terminating[i]) && !sigismember(&job->signals, terminating[i]) &&
            sigaction(terminating[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

/* What the compiler prints is reported as notes. */
static bool run_program(LinkJob *job, char *const *arguments)
{
    SubprocessRequest request = {.arguments = arguments, .environment = environment(job)};
    request.output = open(job->log, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (request.output < 0)
        return report_file_error(job, job->log);
    Subprocess compiler = subprocess_start(&request);
    close(request.output);
    while (!subprocess_wait(&compiler, COMPILER_POLL_MS))
        if (is_interrupted(job))
            subprocess_stop(&compiler);
    system_compiler_report_log(job->log, job->host);
    return compiler.succeeded;
}

static bool link_with_system_compiler(LinkJob *job, char *compiler)
{
    const LinkRequest *request = job->request;
    const Source *runtime =
        embedded_find(request->shared ? "prebuilt/library.o" : "prebuilt/program.o");
    char *arguments[] = {compiler,
                         COMPILER_OPTIONS,
                         "-fvisibility=hidden",
                         "-pthread",
                         "-s",
                         request->shared ? "-shared" : "-pie",
                         "-o",
                         job->output,
                         job->source,
                         job->runtime,
                         request->portable ? NULL : COMPILER_TUNE_OPTION,
                         NULL};
    return store(job, job->source, request->text, strlen(request->text)) &&
           store(job, job->runtime, runtime->text, runtime->length) &&
           run_program(job, arguments) && access(job->output, R_OK) == 0;
}

static bool link_with_tcc(LinkJob *job)
{
    if (job->request->shared)
        return report_error(job->host, "--shared needs a system compiler, such as gcc or clang");
    return store_for_tcc(job, job->start, "prebuilt/start.o") &&
           store_for_tcc(job, job->runtime, "prebuilt/program.o") &&
           tcc_link_program(job->request->text, (const char *[]){job->start, job->runtime, NULL},
                            job->output, job->host);
}

static bool link_default(LinkJob *job)
{
    char compiler[PATH_MAX];
    if (!system_compiler_find_default(compiler))
        return link_with_tcc(job);
    if (link_with_system_compiler(job, compiler))
        return true;
    if (is_interrupted(job))
        return false;
    bool shared = job->request->shared;
    host_report(job->host, (Diagnostic){.severity = shared ? SEVERITY_ERROR : SEVERITY_WARNING},
                "%s failed%s", compiler,
                shared ? "" : ", so libtcc builds the program, which will be slower");
    return !shared && link_with_tcc(job);
}

static bool link_requested(LinkJob *job)
{
    const char *name = job->request->compiler;
    if (!name || !*name)
        return link_default(job);
    if (strcmp(name, "tcc") == 0)
        return link_with_tcc(job);
    char compiler[PATH_MAX];
    bool found = subprocess_find(name, compiler);
    if (found && link_with_system_compiler(job, compiler))
        return true;
    if (!is_interrupted(job))
        report_error(job->host, "WYL_CC is '%s', but %s", name,
                     found ? "it failed" : "there is no such program");
    return false;
}

static bool copy_output(LinkJob *job)
{
    const Source *file = contents_read(&job->arena, job->output);
    if (file)
        fwrite(file->text, 1, file->length, job->out);
    return file || report_file_error(job, job->output);
}

/* Its path starts with a slash or a dot, so that no file in it looks like an option. */
static bool make_folder(LinkJob *job)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = P_tmpdir;
    char *folder =
        arena_format(&job->arena, "%s%s/wyl-XXXXXX", parent[0] == '/' ? "" : "./", parent);
    if (!mkdtemp(folder))
        return report_error(job->host, "cannot make a folder in %s: %s", parent, strerror(errno));
    job->folder = folder;
    job->source = arena_format(&job->arena, "%s/rules.c", folder);
    job->runtime = arena_format(&job->arena, "%s/runtime.o", folder);
    job->start = arena_format(&job->arena, "%s/start.o", folder);
    job->output = arena_format(&job->arena, "%s/product", folder);
    job->log = arena_format(&job->arena, "%s/log", folder);
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void link_in_folder(void *context)
{
    LinkJob *job = context;
    job->succeeded = make_folder(job) && link_requested(job) && copy_output(job);
}

bool link_print(const LinkRequest *request, FILE *out, const Host *host)
{
    LinkJob job = {.request = request, .out = out, .host = host};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &job.signals);
    Limit limit = protected_call(link_in_folder, &job);
    if (job.folder)
        nftw(job.folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    pthread_sigmask(SIG_SETMASK, &job.signals, NULL);
    arena_free(&job.arena);
    if (limit)
        limit_raise(limit);
    return job.succeeded;
}
