/* Protected calls, as in Lua. Generated code has no error results, so when it passes a limit it
 * jumps back to the innermost protected call of its thread.
 *
 * Memory that was allocated since that call began is not freed. So protect the call of generated
 * code itself, and not a function that holds memory around it. */
#ifndef WYL_RUNTIME_PROTECTED_CALL_H
#define WYL_RUNTIME_PROTECTED_CALL_H

typedef enum {
    LIMIT_NONE,
    LIMIT_MOVES, /* MOVE_COUNT_MAX or HOP_COUNT_MAX */
    LIMIT_BUDGET /* RECOGNIZER_BUDGET */
} Limit;

typedef void ProtectedFunction(void *context);

/* Calls the function, and returns the limit that stopped it, or LIMIT_NONE. */
Limit protected_call(ProtectedFunction *function, void *context);

/* Ends the innermost protected call. With none, it reports the limit and exits with 2. */
_Noreturn void limit_raise(Limit limit);

/* What happened, for a message about one position. */
const char *limit_message(Limit limit);

#endif
