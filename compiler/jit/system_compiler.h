/* The system compiler: finding it, and having it fill an entry of the cache. */
#ifndef WYL_JIT_SYSTEM_COMPILER_H
#define WYL_JIT_SYSTEM_COMPILER_H

#include "compiler/jit/cache.h"
#include "compiler/support/subprocess.h"
#include "runtime/host.h"

#include <stdio.h>

/* How generated C is compiled, and the further option that tunes it to this machine. */
#define NATIVE_OPTIONS                                                                             \
    "-O2", "-fPIC", "-fno-semantic-interposition", "-fno-stack-protector", "-pipe", "-w"
#define NATIVE_PROCESSOR "-march=native"

/* Looks for a program as a shell would, but runs nothing. */
bool native_find(const char *name, char path[PATH_MAX]);

/* Looks for the compiler to use when none is named. */
bool native_find_usual(char path[PATH_MAX]);

/* Prints all that its code depends on besides the C: this program, the compiler and the CPU. */
bool native_describe(const char *compiler, FILE *out);

typedef struct {
    char compiler[PATH_MAX];
    CacheEntry entry;
    char *text; /* the C */
    size_t size;
    bool finish_in_background; /* as in EngineRequest */
    void *library;             /* from dlopen, once it is ready */

    bool started, has_slot;
    int waited_ms; /* for a compiler that another process left in the background */
    Subprocess process;
} NativeJob;

enum { NATIVE_STEP_MS = 10 };

/* Takes the next step, and never waits: loads the entry if it is there, and otherwise starts the
 * compiler, unless some process is at work on it. Call it every NATIVE_STEP_MS. False once the job
 * is over; `library` is then NULL if it failed. */
bool native_advance(NativeJob *job);

/* Releases the text and the library. A compiler at work is stopped, or left in the background. */
void native_close(NativeJob *job);

/* Prints what the compiler of a failed job said. */
void native_report_log(const NativeJob *job, const Host *host);

#endif
