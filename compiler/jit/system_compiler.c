/* A lock on an entry's log shows that the entry is being compiled. It is exclusive while a job
 * waits for the result, and shared once the compiler has been left in the background. The
 * compiler's supervisor holds it, so it is released when the compiler ends. The lock only avoids
 * duplicate work: on a file system without locks, each job compiles for itself. */
#include "compiler/jit/system_compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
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
    BACKGROUND_WAIT_MS = 1000
};

bool system_compiler_find_default(char path[PATH_MAX])
{
    return subprocess_find("cc", path) || subprocess_find("gcc", path) ||
           subprocess_find("clang", path);
}

static bool describe_file(const char *path, Text *key)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    text_printf(key, "file %ju %jd %jd.%ld\n", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return true;
}

static void describe_cpu(Text *key)
{
    text_printf(key, "cpu %lx %lx\n", getauxval(AT_HWCAP), getauxval(AT_HWCAP2));
#if defined(__x86_64__)
    unsigned a = 0, b = 0, c = 0, d = 0;
    __get_cpuid(1, &a, &b, &c, &d); /* model and features; b tells which core this is */
    text_printf(key, "%x %x %x\n", a, c, d);
    __get_cpuid_count(7, 0, &a, &b, &c, &d); /* more features */
    text_printf(key, "%x %x %x\n", b, c, d);
#endif
}

static bool contains_this_code(const struct dl_phdr_info *object)
{
    uintptr_t address = (uintptr_t)contains_this_code - object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

/* An ELF note is a header, a name and a descriptor, each padded to the segment's alignment. */
static const ElfW(Nhdr) * find_build_id(const char *notes, size_t size, size_t alignment)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof ELF_NOTE_GNU &&
            memcmp(note + 1, ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0)
            return note;
        at = (at + sizeof *note + note->n_namesz + alignment - 1) & -alignment;
        at = (at + note->n_descsz + alignment - 1) & -alignment;
    }
    return NULL;
}

/* A callback for dl_iterate_phdr. The loader's lock is held, so it must not allocate. */
static int find_own_build_id(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)size;
    const ElfW(Nhdr) **note = result;
    if (!contains_this_code(object))
        return 0;
    for (int i = 0; !*note && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            *note = find_build_id(start, segment->p_memsz, segment->p_align == 8 ? 8 : 4);
    }
    return 1;
}

/* A build of wyl is identified by the build id of the program or library that holds this code. */
bool system_compiler_describe(const char *compiler, Text *key)
{
    const ElfW(Nhdr) *note = NULL;
    dl_iterate_phdr(find_own_build_id, (void *)&note);
    if (!note)
        return false;
    text_add_bytes(key, (const char *)note, sizeof *note + note->n_namesz + note->n_descsz);
    describe_cpu(key);
    text_printf(key, "compiler %s\n", compiler);
    return describe_file(compiler, key);
}

/* The supervisor process calls this function and the next. */
static bool enter_background(void *context)
{
    CompileJob *job = context;
    flock(STDOUT_FILENO, LOCK_SH | LOCK_NB);
    return job->has_slot = cache_take_slot(&job->entry, BACKGROUND_SECONDS);
}

static void finish(void *context, bool succeeded)
{
    const CompileJob *job = context;
    if (!succeeded || !cache_publish(&job->entry))
        unlink(job->entry.temporary);
    if (job->has_slot)
        unlink(job->entry.slot);
}

static void start_compiler(CompileJob *job, int log)
{
    char *arguments[] = {
        job->compiler,
        COMPILER_OPTIONS,
        COMPILER_TUNE_OPTION,
        "-shared",
        "-Wl,-Bsymbolic", /* so that no symbol of the host replaces the unit's own */
        "-o",
        job->entry.temporary,
        "-x",
        "c",
        "-",
        NULL};
    job->started = true;
    if (ftruncate(log, 0) != 0)
        return;
    job->process = subprocess_start(&(SubprocessRequest){
        .arguments = arguments,
        .input = text_string(&job->text),
        .input_size = job->text.length,
        .output = log,
        .detached_seconds = job->finish_in_background ? BACKGROUND_SECONDS : 0,
        .may_detach = enter_background,
        .finish = finish,
        .context = job,
    });
    cache_trim(job->entry.folder, CACHE_BYTES_MAX);
}

/* False if another job is compiling the entry. To stop waiting for one in the background, this
 * removes the log, and the next step locks a new one. */
static bool take_lock(CompileJob *job, int log)
{
    if (flock(log, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    bool in_background = flock(log, LOCK_SH | LOCK_NB) == 0;
    job->waited_ms = in_background ? job->waited_ms + COMPILER_POLL_MS : 0;
    if (job->waited_ms > BACKGROUND_WAIT_MS)
        unlink(job->entry.log);
    return false;
}

bool compile_job_poll(CompileJob *job)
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

void compile_job_close(CompileJob *job)
{
    subprocess_detach(&job->process);
    if (job->library)
        dlclose(job->library);
}

void system_compiler_report_log(const char *path, const Host *host)
{
    FILE *log = fopen(path, "re");
    if (!log)
        return;
    char line[LINE_MAX];
    for (int i = 0; i < LOG_LINES_MAX && fgets(line, sizeof line, log); i++)
        report_note(host, "%.*s", (int)strcspn(line, "\n"), line);
    fclose(log);
}
