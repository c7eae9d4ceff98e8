/* Each thread's innermost call is found by a pthread key and not by `_Thread_local`, which libtcc
 * cannot link into a built program. */
#include "runtime/protected_call.h"

#include "runtime/limits.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

_Static_assert(MOVE_COUNT_MAX == 1000000 && HOP_COUNT_MAX == 10000000, "limit_message names these");

typedef struct {
    jmp_buf target;
    volatile Limit limit;
    Cleanup *cleanups; /* the latest first */
    const Host *host;  /* of the innermost task, or NULL */
} Frame;

static pthread_key_t innermost;
static pthread_once_t key_made = PTHREAD_ONCE_INIT;

static void make_key(void)
{
    pthread_key_create(&innermost, NULL);
}

static Frame *innermost_frame(void)
{
    pthread_once(&key_made, make_key);
    return pthread_getspecific(innermost);
}

static Limit run_in_frame(ProtectedFunction *function, void *context, const Host *host)
{
    Frame *outer = innermost_frame();
    Frame frame;
    frame.limit = LIMIT_NONE;
    frame.cleanups = NULL;
    frame.host = host || !outer ? host : outer->host;
    pthread_setspecific(innermost, &frame);
    if (setjmp(frame.target) == 0)
        function(context);
    pthread_setspecific(innermost, outer);
    while (frame.cleanups)
        cleanup_remove(frame.cleanups);
    return frame.limit;
}

Limit protected_call(ProtectedFunction *function, void *context)
{
    Limit limit = run_in_frame(function, context, NULL);
    Frame *outer = limit == LIMIT_MEMORY ? innermost_frame() : NULL;
    if (outer)
        outer->limit = limit;
    return limit;
}

void limit_raise(Limit limit)
{
    Frame *frame = innermost_frame();
    if (!frame)
        abort();
    for (Cleanup *cleanup; (cleanup = frame->cleanups);) {
        cleanup_remove(cleanup);
        cleanup->release(cleanup->object);
    }
    if (frame->limit != LIMIT_MEMORY)
        frame->limit = limit;
    longjmp(frame->target, 1);
}

bool task_cancelled(void)
{
    const Frame *frame = innermost_frame();
    const Host *host = frame ? frame->host : NULL;
    return host && host->cancelled && host->cancelled(host->context);
}

void task_stop_if_cancelled(void)
{
    if (task_cancelled())
        limit_raise(LIMIT_CANCELLED);
}

void cleanup_push(Cleanup *cleanup, void (*release)(void *object), void *object)
{
    Frame *frame = innermost_frame();
    *cleanup = (Cleanup){release, object, NULL, NULL};
    if (!frame)
        return;
    cleanup->link = &frame->cleanups;
    cleanup->next = frame->cleanups;
    if (cleanup->next)
        cleanup->next->link = &cleanup->next;
    frame->cleanups = cleanup;
}

void cleanup_remove(Cleanup *cleanup)
{
    if (!cleanup->link)
        return;
    *cleanup->link = cleanup->next;
    if (cleanup->next)
        cleanup->next->link = cleanup->link;
    cleanup->link = NULL;
}

static const struct {
    const char *message, *hint;
} limits[] = {
    [LIMIT_MOVES] = {"a position has more than 1000000 moves, or answers to one note, or a chain "
                     "more than 10000000 hops",
                     "look for slots that nothing ties together, or a chain with too many routes"},
    [LIMIT_BUDGET] = {"the search stopped at its budget",
                      "give the concept fewer moves, or ask more of them"},
    [LIMIT_MEMORY] = {"out of memory", NULL},
    [LIMIT_CANCELLED] = {"the work was stopped", NULL},
};

const char *limit_message(Limit limit)
{
    return limits[limit].message;
}

bool protected_task(ProtectedFunction *function, void *context, const Host *host)
{
    Limit limit = run_in_frame(function, context, host);
    Diagnostic error = {SEVERITY_ERROR, .message = limits[limit].message,
                        .hint = limits[limit].hint};
    if (limit && host->diagnostic)
        host->diagnostic(host->context, &error);
    return !limit;
}
