/* A thread-safe interface to libtcc, which compiles C into this process's memory. */
#ifndef WYL_JIT_TCC_H
#define WYL_JIT_TCC_H

#include "runtime/host.h"

#include <stdbool.h>
#include <stdio.h>

/* Does the system let memory be both written and run? SELinux, seccomp filters and systemd's
 * MemoryDenyWriteExecute can forbid it. */
bool tcc_is_allowed(void);

/* The Makefile renames libtcc's references to exit, mprotect, stdout, stderr and environ to these,
 * so that it neither exits nor prints, works with any page size, and can be linked into a shared
 * library. It calls exit only when memory runs out. */
#pragma GCC visibility push(hidden)
_Noreturn void tcc_exit_hook(int status);
int tcc_mprotect_hook(void *start, size_t size, int protection);
extern FILE *tcc_stdout, *tcc_stderr;
extern char **tcc_environ;
#pragma GCC visibility pop

/* Requires tcc_is_allowed. Returns NULL after reporting an error. */
void *tcc_unit_compile(const char *text, const Host *host);

/* The equivalents of dlsym and dlclose for such a unit. */
void *tcc_unit_symbol(void *unit, const char *name);
void tcc_unit_free(void *unit);

/* Writes a program that is made of the text, the objects (the last is NULL) and libc alone. */
bool tcc_link_program(const char *text, const char *const *objects, const char *path,
                      const Host *host);

#endif
