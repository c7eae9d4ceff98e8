/* A worker, forked twice so that nobody need wait for it, runs the compiler and publishes the
 * result. It inherits the lock on the entry's log, so the lock is free again just when it has
 * ended, however it ends. Other threads may hold locks at the fork, so the worker allocates
 * nothing. */
#include "runtime/engine/native.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

enum { LOG_LINES_MAX = 20 };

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

/* Leaves the C on standard input, the log on the other two streams, and nothing else open. */
static bool detach(const NativeJob *job, int log)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    if (dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0 || ftruncate(log, 0) != 0)
        return false;
    close(STDIN_FILENO);
    closefrom(STDERR_FILENO + 1);
    return memfd_create("unit.c", 0) == STDIN_FILENO &&
           pwrite(STDIN_FILENO, job->text, job->size, 0) == (ssize_t)job->size;
}

static bool run_compiler(NativeJob *job)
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
    pid_t child = _Fork();
    if (child == 0) {
        execv(job->compiler, words);
        _exit(EXIT_FAILURE);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void start_worker(NativeJob *job, int log)
{
    pid_t child = _Fork();
    if (child == 0) {
        if (_Fork() == 0 && !(detach(job, log) && run_compiler(job) && cache_publish(&job->entry)))
            unlink(job->entry.draft);
        _exit(EXIT_SUCCESS);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
}

/* With the lock held, no one else is compiling the entry. */
static bool advance_locked(NativeJob *job, int log)
{
    job->library = cache_load(&job->entry);
    if (job->library || job->started)
        return false;
    job->started = true;
    start_worker(job, log);
    cache_trim(job->entry.folder, CACHE_BYTES_MAX);
    return true;
}

bool native_advance(NativeJob *job)
{
    int log = open(job->entry.log, O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    if (log < 0)
        return false;
    bool busy = flock(log, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    bool going = busy || advance_locked(job, log);
    close(log);
    return going;
}

void native_print_log(const NativeJob *job, FILE *out)
{
    FILE *log = fopen(job->entry.log, "re");
    if (!log)
        return;
    char line[LINE_MAX];
    for (int i = 0; i < LOG_LINES_MAX && fgets(line, sizeof line, log); i++)
        fputs(line, out);
    fclose(log);
}
