/* libtcc has global state, and sets up its own lock in a racy way, so calls to it are made under
 * jit_lock. */
#include "compiler/jit/tcc.h"

#include "compiler/jit/lock.h"
#include "runtime/memory.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <libtcc.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

FILE *tcc_stdout, *tcc_stderr; /* one stream that discards its output, opened on first use */
char **tcc_environ;            /* only for tcc_run, which is never called */

/* Tries what libtcc will do: make a page of the heap executable. */
bool tcc_is_allowed(void)
{
    size_t size = (size_t)sysconf(_SC_PAGESIZE);
    void *page = memory_check(aligned_alloc(size, size));
    bool allowed = mprotect(page, size, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
    mprotect(page, size, PROT_READ | PROT_WRITE);
    free(page);
    return allowed;
}

/* libtcc has released its own lock by the time that it calls exit. */
void tcc_exit_hook(int status)
{
    (void)status;
    jit_unlock();
    memory_check(NULL);
    __builtin_unreachable();
}

/* libtcc assumes pages of 4 kB, but many ARM64 kernels have pages of 16 or 64 kB. */
int tcc_mprotect_hook(void *start, size_t size, int protection)
{
    size_t offset = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)start - offset, size + offset, protection);
}

static void keep_first_error(void *error, const char *message)
{
    if (!*(char *)error)
        snprintf(error, LINE_MAX, "%s", message);
}

static bool report_failure(const char *error, const Host *host)
{
    return report_error(host, "internal: libtcc: %s", error);
}

static int relocate(TCCState *state)
{
#ifdef TCC_RELOCATE_AUTO
    return tcc_relocate(state, TCC_RELOCATE_AUTO);
#else
    return tcc_relocate(state);
#endif
}

/* Takes the lock, which the caller must release. */
static TCCState *lock_and_open(int output_type, char error[LINE_MAX])
{
    jit_lock();
    if (!tcc_stderr)
        tcc_stdout = tcc_stderr = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    TCCState *state = tcc_stderr ? tcc_new() : NULL;
    if (!state)
        tcc_exit_hook(EXIT_FAILURE);
    *error = '\0';
    tcc_set_error_func(state, error, keep_first_error);
    tcc_set_options(state, "-nostdlib -nostdinc -w");
    tcc_set_output_type(state, output_type);
    return state;
}

void *tcc_unit_compile(const char *text, const Host *host)
{
    char error[LINE_MAX];
    TCCState *state = lock_and_open(TCC_OUTPUT_MEMORY, error);
    tcc_add_symbol(state, "memset", (const void *)memset);
    tcc_add_symbol(state, "memcpy", (const void *)memcpy);
    tcc_add_symbol(state, "memmove", (const void *)memmove);
    bool compiled = tcc_compile_string(state, text) == 0 && relocate(state) >= 0;
    tcc_set_error_func(state, NULL, NULL);
    jit_unlock();
    if (compiled)
        return state;
    tcc_unit_free(state);
    report_failure(error, host);
    return NULL;
}

void *tcc_unit_symbol(void *unit, const char *name)
{
    return tcc_get_symbol(unit, name);
}

void tcc_unit_free(void *unit)
{
    jit_lock();
    tcc_delete(unit);
    jit_unlock();
}

/* A machine with no compiler has no libc.so to link to either, so this finds the C library that the
 * process is running on. The version string lies in it, whatever else is preloaded. */
static const char *find_libc(void)
{
    Dl_info libc;
    return dladdr(gnu_get_libc_version(), &libc) ? libc.dli_fname : "libc.so.6";
}

bool tcc_link_program(const char *text, const char *const *objects, const char *path,
                      const Host *host)
{
    const char *libc = find_libc();
    char error[LINE_MAX];
    TCCState *state = lock_and_open(TCC_OUTPUT_EXE, error);
    bool linked = tcc_compile_string(state, text) == 0;
    for (const char *const *object = objects; linked && *object; object++)
        linked = tcc_add_file(state, *object) == 0;
    linked = linked && tcc_add_file(state, libc) == 0 && tcc_output_file(state, path) == 0;
    tcc_delete(state);
    jit_unlock();
    return linked || report_failure(error, host);
}
