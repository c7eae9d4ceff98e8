/* Each thread's innermost call is found by a pthread key and not by `_Thread_local`, which libtcc
 * cannot link into a built program. */
#include "runtime/protected_call.h"

#include "runtime/limits.h"
#include "runtime/task_thread.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <setjmp.h>
#include <stdlib.h>

_Static_assert(MOVE_COUNT_MAX == 1000000 && HOP_COUNT_MAX == 10000000, "limit_message names these");

typedef struct {
    jmp_buf target;
    volatile Limit limit;
    Cleanup *cleanups; /* the latest first */
    const Host *host;  /* of the innermost task, or NULL */
    locale_t locale;   /* to restore afterwards, or 0 */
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

/* Numbers are read and printed with a decimal point, whatever locale the host program has set.
 * Returns the locale to restore, or 0 if there is no need. */
static locale_t use_decimal_point(void)
{
    locale_t plain = *nl_langinfo(RADIXCHAR) == '.' ? 0 : newlocale(LC_ALL_MASK, "C", 0);
    return plain ? uselocale(plain) : 0;
}

static Limit run_in_frame(ProtectedFunction *function, void *context, const Host *host)
{
    Frame *outer = innermost_frame();
    Frame frame;
    frame.limit = LIMIT_NONE;
    frame.cleanups = NULL;
    frame.host = host || !outer ? host : outer->host;
    frame.locale = outer ? 0 : use_decimal_point();
    pthread_setspecific(innermost, &frame);
    if (setjmp(frame.target) == 0)
        function(context);
    pthread_setspecific(innermost, outer);
    if (frame.locale)
        freelocale(uselocale(frame.locale));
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

/* NULL unless the host of this thread's innermost task can cancel it. */
static const Host *cancelling_host(void)
{
    const Frame *frame = innermost_frame();
    return frame && frame->host && frame->host->cancelled ? frame->host : NULL;
}

bool task_is_cancellable(void)
{
    return cancelling_host();
}

bool task_cancelled(void)
{
    const Host *host = cancelling_host();
    return host && host->cancelled(host->context);
}

void task_stop_if_cancelled(void)
{
    if (task_cancelled())
        limit_raise(LIMIT_CANCELLED);
}

typedef struct {
    ProtectedFunction *function;
    void *context;
    const Host *host;
} ThreadStart;

static void *run_thread(void *pointer)
{
    ThreadStart start = *(ThreadStart *)pointer;
    free(pointer);
    run_in_frame(start.function, start.context, start.host);
    return NULL;
}

bool task_thread_start(pthread_t *thread, ProtectedFunction *function, void *context)
{
    ThreadStart *start = malloc(sizeof *start);
    if (!start)
        return false;
    *start = (ThreadStart){function, context, cancelling_host()};
    bool started = pthread_create(thread, NULL, run_thread, start) == 0;
    if (!started)
        free(start);
    return started;
}

void task_thread_join(pthread_t thread)
{
    enum { NS_PER_MS = 1000000, NS_PER_SECOND = 1000000000 };
    while (task_is_cancellable() && !task_cancelled()) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += (long)TASK_POLL_MS * NS_PER_MS;
        until.tv_sec += until.tv_nsec / NS_PER_SECOND;
        until.tv_nsec %= NS_PER_SECOND;
        if (pthread_timedjoin_np(thread, NULL, &until) != ETIMEDOUT)
            return;
    }
    pthread_join(thread, NULL);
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
