/* Protected calls, as in Lua. Generated code and allocation have no error results, so on passing a
 * limit they jump back to the innermost protected call of their thread. Every entry point of the
 * library, every command and every thread runs inside one.
 *
 * The jump releases only what has a Cleanup. So where a limit is to be expected, protect the call
 * of generated code itself, and not a function that holds memory around it. */
#ifndef WYL_RUNTIME_PROTECTED_CALL_H
#define WYL_RUNTIME_PROTECTED_CALL_H

#include "runtime/host.h"

typedef enum {
    LIMIT_NONE,
    LIMIT_MOVES,  /* MOVE_COUNT_MAX or HOP_COUNT_MAX */
    LIMIT_BUDGET, /* RECOGNIZER_BUDGET */
    LIMIT_MEMORY,
    LIMIT_CANCELLED
} Limit;

typedef void ProtectedFunction(void *context);

/* Calls the function, and returns the limit that stopped it, or LIMIT_NONE. LIMIT_MEMORY cannot be
 * ignored: every enclosing call of the thread returns it too, when it ends. */
Limit protected_call(ProtectedFunction *function, void *context);

/* The same for a whole task: it reports the limit, with no allocation, and returns false. Enclosing
 * calls hear nothing of it. */
bool protected_task(ProtectedFunction *function, void *context, const Host *host);

/* Does the host of this thread's innermost task want it to stop? The second then raises
 * LIMIT_CANCELLED, so call it only where a limit loses nothing and no inner call would hide one. */
bool task_cancelled(void);
void task_stop_if_cancelled(void);

/* Ends the innermost protected call. With none, it aborts. */
_Noreturn void limit_raise(Limit limit);

/* What happened, for a message about one position. */
const char *limit_message(Limit limit);

/* Something to release if a limit ends the protected call in which it was pushed. */
typedef struct Cleanup {
    void (*release)(void *object);
    void *object;
    struct Cleanup *next, **link; /* `link` points to this one, or is NULL */
} Cleanup;

/* `release` runs before the jump, so the object may be on the stack. It must raise no limit. A
 * cleanup lapses when its protected call returns, and must stay in place until then, or until it is
 * removed. They may be removed in any order, and more than once. */
void cleanup_push(Cleanup *cleanup, void (*release)(void *object), void *object);
void cleanup_remove(Cleanup *cleanup);

#endif
