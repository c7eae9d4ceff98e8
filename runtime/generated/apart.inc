#ifndef @WYL_APART
/* Never inlined: it is long or rarely reached, and would spill its caller's registers. */
#if defined(__GNUC__) || defined(__clang__)
#define @WYL_APART static __attribute__((noinline, unused))
#else
#define @WYL_APART static inline
#endif
#endif

