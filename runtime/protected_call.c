/* Each thread's innermost call is found by a pthread key and not by `_Thread_local`, which libtcc
 * cannot link into a built program. */
#include "runtime/protected_call.h"

#include "runtime/limits.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(MOVE_COUNT_MAX == 1000000 && HOP_COUNT_MAX == 10000000, "limit_message names these");

typedef struct {
    jmp_buf target;
    volatile Limit limit;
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

Limit protected_call(ProtectedFunction *function, void *context)
{
    Frame *outer = innermost_frame();
    Frame frame;
    frame.limit = LIMIT_NONE;
    pthread_setspecific(innermost, &frame);
    if (setjmp(frame.target) == 0)
        function(context);
    pthread_setspecific(innermost, outer);
    return frame.limit;
}

void limit_raise(Limit limit)
{
    Frame *frame = innermost_frame();
    if (frame) {
        frame->limit = limit;
        longjmp(frame->target, 1);
    }
    fprintf(stderr, "wyl: error: %s\nhint: %s\n", limit_message(limit),
            limit == LIMIT_MOVES
                ? "look for slots that nothing ties together, or a chain with too many routes"
                : "give the concept fewer moves, or ask more of them");
    exit(2);
}

const char *limit_message(Limit limit)
{
    return limit == LIMIT_MOVES ? "a position has more than 1000000 moves, or answers to one note, "
                                  "or a chain more than 10000000 hops"
                                : "the search stopped at its budget";
}
