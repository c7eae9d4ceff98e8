/* The lock on an entry's log says who is compiling it: it is exclusive while a process waits for
 * the result, and shared once the compiler has been left in the background. The compiler's
 * supervisor holds it, so it is free again just when that has ended. The lock only saves work: on a
 * file system that has none, each process compiles for itself. */
#include "compiler/jit/system_compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

enum {
    LOG_LINES_MAX = 20,
    BACKGROUND_SECONDS = 120,
    /* How long to wait for a compiler in the background, which a busy machine gives little time. */
    PATIENCE_MS = 1000
};

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool native_find(const char *name, char path[PATH_MAX])
{
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && is_program(path);
    const char *folders = getenv("PATH");
    for (const char *folder = folders ? folders : "/usr/bin:/bin"; *folder;) {
        int length = (int)strcspn(folder, ":");
        if (length && snprintf(path, PATH_MAX, "%.*s/%s", length, folder, name) < PATH_MAX &&
            is_program(path))
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

bool native_find_usual(char path[PATH_MAX])
{
    return native_find("cc", path) || native_find("gcc", path) || native_find("clang", path);
}

static bool describe_file(const char *path, FILE *out)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    fprintf(out, "file %ju %jd %jd.%ld\n", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
            (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return true;
}

static void describe_cpu(FILE *out)
{
    fprintf(out, "cpu %lx %lx\n", getauxval(AT_HWCAP), getauxval(AT_HWCAP2));
#if defined(__x86_64__)
    unsigned a = 0, b = 0, c = 0, d = 0;
    __get_cpuid(1, &a, &b, &c, &d); /* model and features; b tells which core this is */
    fprintf(out, "%x %x %x\n", a, c, d);
    __get_cpuid_count(7, 0, &a, &b, &c, &d); /* more features */
    fprintf(out, "%x %x %x\n", b, c, d);
#endif
}

bool native_describe(const char *compiler, FILE *out)
{
    describe_cpu(out);
    fprintf(out, "compiler %s\n", compiler);
    return describe_file("/proc/self/exe", out) && describe_file(compiler, out);
}

/* The supervisor calls this and the next. */
static bool enter_background(void *context)
{
    NativeJob *job = context;
    flock(STDOUT_FILENO, LOCK_SH | LOCK_NB);
    return job->has_slot = cache_take_slot(&job->entry, BACKGROUND_SECONDS);
}

static void finish(void *context, bool succeeded)
{
    const NativeJob *job = context;
    if (!succeeded || !cache_publish(&job->entry))
        unlink(job->entry.draft);
    if (job->has_slot)
        unlink(job->entry.slot);
}

static void start_compiler(NativeJob *job, int log)
{
    char *words[] = {job->compiler,
                     NATIVE_OPTIONS,
                     NATIVE_PROCESSOR,
                     "-shared",
                     "-o",
                     job->entry.draft,
                     "-x",
                     "c",
                     "-",
                     NULL};
    job->started = true;
    if (ftruncate(log, 0) != 0)
        return;
    job->process = subprocess_start(&(SubprocessRequest){
        .arguments = words,
        .input = job->text,
        .input_size = job->size,
        .output = log,
        .detached_seconds = job->finish_in_background ? BACKGROUND_SECONDS : 0,
        .may_detach = enter_background,
        .finish = finish,
        .context = job,
    });
    cache_trim(job->entry.folder, CACHE_BYTES_MAX);
}

/* False if another process is compiling the entry. To stop waiting for one in the background, this
 * removes the log, and the next step locks a new one. */
static bool take_lock(NativeJob *job, int log)
{
    if (flock(log, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    bool in_background = flock(log, LOCK_SH | LOCK_NB) == 0;
    job->waited_ms = in_background ? job->waited_ms + NATIVE_STEP_MS : 0;
    if (job->waited_ms > PATIENCE_MS)
        unlink(job->entry.log);
    return false;
}

bool native_advance(NativeJob *job)
{
    if (job->started) {
        if (!subprocess_wait(&job->process, 0))
            return true;
        job->library = cache_load(&job->entry);
        return false;
    }
    int log = open(job->entry.log, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (log < 0)
        return false;
    if (take_lock(job, log) && !(job->library = cache_load(&job->entry)))
        start_compiler(job, log);
    close(log);
    return !job->library;
}

void native_close(NativeJob *job)
{
    subprocess_detach(&job->process);
    if (job->library)
        dlclose(job->library);
    free(job->text);
}

void native_report_log(const NativeJob *job, const Host *host)
{
    FILE *log = fopen(job->entry.log, "re");
    if (!log)
        return;
    char line[LINE_MAX];
    for (int i = 0; i < LOG_LINES_MAX && fgets(line, sizeof line, log); i++)
        report_note(host, "%.*s", (int)strcspn(line, "\n"), line);
    fclose(log);
}
