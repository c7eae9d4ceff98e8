/* The work is done in a new private folder, on files with fixed names. So no name that a user chose
 * reaches a compiler, and no shell is involved. Signals wait for as long as the folder exists. */
#include "compiler/jit/link.h"

#include "compiler/jit/system_compiler.h"
#include "compiler/jit/tcc.h"
#include "compiler/support/embedded.h"
#include "compiler/support/subprocess.h"
#include "runtime/memory.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const LinkRequest *request;
    const Host *host;
    Arena arena;
    const char *folder;
    char *source, *runtime, *start, *product; /* paths in the folder */
    sigset_t signals;                         /* those that were blocked before */
} Job;

static bool refuse_file(const Job *job, const char *path)
{
    report_error(job->host, "cannot use the temporary file %s: %s", path, strerror(errno));
    return false;
}

static bool store(const Job *job, const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return (file && fclose(file) == 0 && written) || refuse_file(job, path);
}

static bool store_embedded(const Job *job, const char *path, const char *name)
{
    const Source *object = embedded_find(name);
    return store(job, path, object->text, object->length);
}

/* The compiler's own temporary files go into the folder too. */
static char **environment(Job *job)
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

/* Is a signal waiting that asks the process to end? An ignored one waits too while it is blocked.
 */
static bool is_interrupted(const Job *job)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction action;
        if (sigismember(&pending, endings[i]) && !sigismember(&job->signals, endings[i]) &&
            sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

/* What the compiler prints goes to standard error. */
static bool run_program(Job *job, char *const *words)
{
    Subprocess compiler = subprocess_start(&(SubprocessRequest){
        .arguments = words, .environment = environment(job), .output = STDERR_FILENO});
    while (!subprocess_wait(&compiler, NATIVE_STEP_MS))
        if (is_interrupted(job))
            subprocess_stop(&compiler);
    return compiler.succeeded;
}

static bool link_native(Job *job, char *compiler)
{
    const LinkRequest *request = job->request;
    char *words[] = {compiler,
                     NATIVE_OPTIONS,
                     "-fvisibility=hidden",
                     "-pthread",
                     "-s",
                     request->shared ? "-shared" : "-pie",
                     "-o",
                     job->product,
                     job->source,
                     job->runtime,
                     request->portable ? NULL : NATIVE_PROCESSOR,
                     NULL};
    return store(job, job->source, request->text, strlen(request->text)) &&
           run_program(job, words) && access(job->product, R_OK) == 0;
}

static bool link_instant(const Job *job)
{
    if (job->request->shared) {
        report_error(job->host, "--shared needs a system compiler, such as gcc or clang");
        return false;
    }
    return store_embedded(job, job->start, "prebuilt/start.o") &&
           tcc_link_program(job->request->text, (const char *[]){job->start, job->runtime, NULL},
                            job->product, job->host);
}

static bool link_best(Job *job)
{
    char compiler[PATH_MAX];
    if (!native_find_usual(compiler))
        return link_instant(job);
    if (link_native(job, compiler))
        return true;
    if (is_interrupted(job))
        return false;
    bool shared = job->request->shared;
    host_report(job->host, (Diagnostic){.severity = shared ? SEVERITY_ERROR : SEVERITY_WARNING},
                "%s failed%s", compiler,
                shared ? "" : ", so libtcc builds the program, which will be slower");
    return !shared && link_instant(job);
}

static bool link_as_asked(Job *job)
{
    const char *name = job->request->compiler;
    if (!name || !*name)
        return link_best(job);
    if (strcmp(name, "tcc") == 0)
        return link_instant(job);
    char compiler[PATH_MAX];
    bool found = native_find(name, compiler);
    if (found && link_native(job, compiler))
        return true;
    if (!is_interrupted(job))
        report_error(job->host, "WYL_CC is '%s', but %s", name,
                     found ? "it failed" : "there is no such program");
    return false;
}

static bool copy_product(const Job *job, FILE *out)
{
    FILE *file = fopen(job->product, "re");
    if (!file)
        return refuse_file(job, job->product);
    char bytes[BUFSIZ];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;)
        fwrite(bytes, 1, size, out);
    bool whole = !ferror(file) || refuse_file(job, job->product);
    fclose(file);
    return whole;
}

/* Its path starts with a slash or a dot, so that no file in it looks like an option. */
static bool make_folder(Job *job)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = P_tmpdir;
    char *folder =
        arena_format(&job->arena, "%s%s/wyl-XXXXXX", parent[0] == '/' ? "" : "./", parent);
    if (!mkdtemp(folder)) {
        report_error(job->host, "cannot make a folder in %s: %s", parent, strerror(errno));
        return false;
    }
    job->folder = folder;
    job->source = arena_format(&job->arena, "%s/rules.c", folder);
    job->runtime = arena_format(&job->arena, "%s/runtime.o", folder);
    job->start = arena_format(&job->arena, "%s/start.o", folder);
    job->product = arena_format(&job->arena, "%s/product", folder);
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool link_print(const LinkRequest *request, FILE *out, const Host *host)
{
    Job job = {.request = request, .host = host};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &job.signals);
    const char *runtime = request->shared ? "prebuilt/library.o" : "prebuilt/program.o";
    bool done = make_folder(&job) && store_embedded(&job, job.runtime, runtime) &&
                link_as_asked(&job) && copy_product(&job, out);
    if (job.folder)
        nftw(job.folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    pthread_sigmask(SIG_SETMASK, &job.signals, NULL);
    arena_free(&job.arena);
    return done;
}
