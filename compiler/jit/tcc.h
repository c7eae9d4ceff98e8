/* libtcc, which compiles a unit into this process's memory and needs no file to do so. */
#ifndef WYL_JIT_TCC_H
#define WYL_JIT_TCC_H

#include "runtime/host.h"

#include <stdbool.h>
/* Does the system let memory be both written and run? SELinux, seccomp filters and systemd's
 * MemoryDenyWriteExecute can forbid it. */
bool tcc_is_allowed(void);

/* libtcc calls this in place of exit(1), which would mean "no match"; see the Makefile. It gives up
 * only when memory runs out, and the status is then 2, as for wyl's own memory. */
_Noreturn void tcc_exit_hook(int status);

/* Only where tcc_is_allowed. NULL after a message. */
void *tcc_unit_compile(const char *text, const Host *host);

/* These two are as dlsym and dlclose, but for such a unit. */
void *tcc_unit_symbol(void *unit, const char *name);
void tcc_unit_free(void *unit);

/* Writes a program that is made of the text, the objects (the last is NULL) and libc alone. */
bool tcc_link_program(const char *text, const char *const *objects, const char *path,
                      const Host *host);

#endif
