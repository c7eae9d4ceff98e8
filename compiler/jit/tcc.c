#include "compiler/jit/tcc.h"

#include "runtime/memory.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <libtcc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Asks for what libtcc will: that a page of the heap be made executable. */
bool tcc_is_allowed(void)
{
    size_t size = (size_t)sysconf(_SC_PAGESIZE);
    void *page = memory_check(aligned_alloc(size, size));
    bool allowed = mprotect(page, size, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
    mprotect(page, size, PROT_READ | PROT_WRITE);
    free(page);
    return allowed;
}

void tcc_exit_hook(int status)
{
    (void)status;
    fputs("wyl: error: libtcc could not get the memory that it needs\n", stderr);
    exit(2);
}

static void report_from_libtcc(void *host, const char *message)
{
    report_error(host, "internal: libtcc: %s", message);
}

static int relocate(TCCState *state)
{
#ifdef TCC_RELOCATE_AUTO
    return tcc_relocate(state, TCC_RELOCATE_AUTO);
#else
    return tcc_relocate(state);
#endif
}

static TCCState *open_state(int output_type, const Host *host)
{
    TCCState *state = memory_check(tcc_new());
    tcc_set_error_func(state, (void *)host, report_from_libtcc);
    tcc_set_options(state, "-nostdlib -nostdinc -w");
    tcc_set_output_type(state, output_type);
    return state;
}

void *tcc_unit_compile(const char *text, const Host *host)
{
    TCCState *state = open_state(TCC_OUTPUT_MEMORY, host);
    tcc_add_symbol(state, "memset", (const void *)memset);
    tcc_add_symbol(state, "memcpy", (const void *)memcpy);
    tcc_add_symbol(state, "memmove", (const void *)memmove);
    if (tcc_compile_string(state, text) == 0 && relocate(state) >= 0)
        return state;
    tcc_delete(state);
    return NULL;
}

void *tcc_unit_symbol(void *unit, const char *name)
{
    return tcc_get_symbol(unit, name);
}

void tcc_unit_free(void *unit)
{
    tcc_delete(unit);
}

/* A machine with no compiler has no libc.so to link to either, so this takes the C library that the
 * process is running on. The version's text lies in it, whatever else is preloaded. */
static bool add_libc(TCCState *state)
{
    Dl_info libc;
    return dladdr(gnu_get_libc_version(), &libc) && tcc_add_file(state, libc.dli_fname) == 0;
}

bool tcc_link_program(const char *text, const char *const *objects, const char *path,
                      const Host *host)
{
    TCCState *state = open_state(TCC_OUTPUT_EXE, host);
    bool linked = tcc_compile_string(state, text) == 0;
    for (const char *const *object = objects; linked && *object; object++)
        linked = tcc_add_file(state, *object) == 0;
    linked = linked && add_libc(state) && tcc_output_file(state, path) == 0;
    tcc_delete(state);
    return linked;
}
