/* The result of a test whose search may run out of budget. */
#ifndef WYL_RUNTIME_VERDICT_H
#define WYL_RUNTIME_VERDICT_H

typedef enum { VERDICT_FALSE, VERDICT_TRUE, VERDICT_UNKNOWN } Verdict;

static inline const char *verdict_name(Verdict verdict)
{
    return verdict == VERDICT_UNKNOWN ? "unknown" : verdict ? "true" : "false";
}

#endif
