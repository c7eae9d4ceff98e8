/* Runs another program, and makes sure that it ends. Any thread may do so, and one thread at a time
 * may use a Subprocess. No signal's disposition is changed, and SIGCHLD may be ignored or handled.
 *
 * The program runs under a supervisor, which is a fork of the caller. If the caller dies, by
 * whatever signal, the supervisor stops the program and all that the program has started. */
#ifndef WYL_SUPPORT_SUBPROCESS_H
#define WYL_SUPPORT_SUBPROCESS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    char *const *arguments;   /* the first is the program's path, and the last is NULL */
    char *const *environment; /* NULL for the caller's */
    const char *input;        /* the bytes of its standard input */
    size_t input_size;
    int output; /* becomes its standard output and error; it gets no other file of the caller's */

    /* `output` is a socket, and also becomes its standard input. Its errors are discarded. */
    bool dialogue;

    /* How long it may run after subprocess_detach. With 0, it cannot be detached. */
    int detached_seconds;

    /* Either may be NULL. The supervisor calls them, on its own copy of `context`, so they may use
     * only async-signal-safe functions. Its standard output is `output`. */
    bool (*may_detach)(void *context);
    void (*finish)(void *context, bool succeeded); /* called however the program ends */
    void *context;
} SubprocessRequest;

/* A zeroed one is not running. */
typedef struct {
    bool running;
    bool succeeded; /* once it has ended: it exited with status 0 */
    int socket;     /* to the supervisor */
    pid_t child;    /* the supervisor; 0 for one that can be detached, which is not our child */
} Subprocess;

/* Finds an executable file as a shell would: on the PATH, unless the name has a slash. */
bool subprocess_find(const char *name, char path[PATH_MAX]);

/* If no process can be made, the result is not running and has not succeeded. */
Subprocess subprocess_start(const SubprocessRequest *request);

/* Waits for up to this long, or less if a signal is handled. True if the program has ended. */
bool subprocess_wait(Subprocess *process, int milliseconds);

/* Stops the program if it is running, and returns when no process of it is left. */
void subprocess_stop(Subprocess *process);

/* Leaves a running program to finish at low priority, within its request's time, if `may_detach`
 * agrees. It outlives the caller only if the caller ends by exit(). One that cannot be detached is
 * stopped. */
void subprocess_detach(Subprocess *process);

#endif
