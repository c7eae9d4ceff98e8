#ifndef @WYL_HIGHEST
/* The highest bit of a word that is not 0. */
#if defined(__GNUC__) || defined(__clang__)
#define @WYL_HIGHEST(word) ((int64_t)(63 ^ __builtin_clzll(word)))
#elif defined(__TINYC__) && defined(__x86_64__)
#define @WYL_HIGHEST(word) ({ int64_t bit_; __asm__("bsrq %1, %0" : "=r"(bit_) : "r"(word)); bit_; })
#else
static inline int64_t @wyl_highest(uint64_t word)
{
    for (int bits = 1; bits < 64; bits *= 2)
        word |= word >> bits;
    return @WYL_POPCOUNT(word) - 1;
}
#define @WYL_HIGHEST(word) @wyl_highest(word)
#endif
#endif

