/* The work is done in a new private folder, on files with fixed names. So no name that a user chose
 * reaches a compiler, and no shell is involved. Signals wait for as long as the folder exists. */
#include "compiler/build/link.h"

#include "compiler/base/embedded.h"
#include "runtime/engine/instant.h"
#include "runtime/engine/native.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const LinkRequest *request;
    FILE *errors;
    Arena arena;
    const char *folder;
    char *source, *runtime, *start, *product; /* paths in the folder */
    sigset_t signals;                         /* those that were blocked before */
} Job;

static bool refuse_file(const Job *job, const char *path)
{
    fprintf(job->errors, "wyl: error: cannot use the temporary file %s: %s\n", path,
            strerror(errno));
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

/* What the compiler prints goes to standard error. */
static bool run_program(Job *job, char *const *words)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &job->signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    signal(SIGCHLD, SIG_DFL);
    pid_t child;
    int status,
        failure = posix_spawn(&child, words[0], &actions, &attributes, words, environment(job));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return !failure && waitpid(child, &status, 0) == child && status == 0;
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
        fputs("wyl: error: --shared needs a system compiler, such as gcc or clang\n", job->errors);
        return false;
    }
    return store_embedded(job, job->start, "prebuilt/start.o") &&
           instant_link(job->request->text, (const char *[]){job->start, job->runtime, NULL},
                        job->product, job->errors);
}

static bool is_interrupted(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 &&
           (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM));
}

static bool link_best(Job *job)
{
    char compiler[PATH_MAX];
    if (!native_find_usual(compiler))
        return link_instant(job);
    if (link_native(job, compiler))
        return true;
    if (is_interrupted())
        return false;
    bool shared = job->request->shared;
    fprintf(job->errors, "wyl: %s: %s failed%s\n", shared ? "error" : "warning", compiler,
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
    fprintf(job->errors, "wyl: error: WYL_CC is '%s', but %s\n", name,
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
        fprintf(job->errors, "wyl: error: cannot make a folder in %s: %s\n", parent,
                strerror(errno));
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

bool link_print(const LinkRequest *request, FILE *out, FILE *errors)
{
    Job job = {.request = request, .errors = errors};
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
