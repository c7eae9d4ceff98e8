/* Reads a POSIX clock as one number. */
#ifndef WYL_SUPPORT_CLOCK_H
#define WYL_SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

/* 0 if the clock cannot be read, as for the CPU clock of a thread that has ended. */
static inline int64_t clock_ns(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int64_t clock_ms(clockid_t clock)
{
    return clock_ns(clock) / 1000000;
}

#endif
