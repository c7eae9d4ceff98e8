/* The system compiler: finding it, and having it fill an entry of the cache. */
#ifndef WYL_JIT_SYSTEM_COMPILER_H
#define WYL_JIT_SYSTEM_COMPILER_H

#include "compiler/jit/cache.h"
#include "compiler/support/subprocess.h"
#include "runtime/host.h"
#include "runtime/text.h"

/* How generated C is compiled, and the further option that tunes it to this machine. */
#define COMPILER_OPTIONS                                                                           \
    "-O2", "-fPIC", "-fno-semantic-interposition", "-fno-stack-protector", "-pipe", "-w"
#if defined(__aarch64__)
#define COMPILER_TUNE_OPTION "-mcpu=native" /* clang 14 has no -march=native there */
#else
#define COMPILER_TUNE_OPTION "-march=native"
#endif

/* Looks for the compiler to use when none is named. */
bool system_compiler_find_default(char path[PATH_MAX]);

/* Adds to a cache key everything besides the C that compiled code depends on: the build of wyl, the
 * compiler and the CPU. False if one of them cannot be identified. */
bool system_compiler_describe(const char *compiler, Text *key);

/* Reports the first lines of a compiler's log as notes. */
void system_compiler_report_log(const char *path, const Host *host);

typedef struct {
    char compiler[PATH_MAX];
    CacheEntry entry;
    Text text;                 /* the C */
    bool finish_in_background; /* as in EngineRequest */
    void *library;             /* from dlopen, once it is ready */

    bool started, has_slot;
    int waited_ms; /* for a compiler that another process left in the background */
    Subprocess process;
} CompileJob;

enum { COMPILER_POLL_MS = 10 };

/* Takes the next step, and never waits: loads the entry if it is there, and otherwise starts the
 * compiler, unless another job is compiling the entry. Call it every COMPILER_POLL_MS. False once
 * the job is over; `library` is then NULL if it failed. */
bool compile_job_poll(CompileJob *job);

/* Unloads the library. A running compiler is stopped, or left in the background. */
void compile_job_close(CompileJob *job);

#endif
