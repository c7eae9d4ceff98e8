#ifndef @WYL_LOWEST
/* How many bits a word has, and the lowest bit of one that is not 0. */
#if defined(__GNUC__) || defined(__clang__)
#define @WYL_POPCOUNT(word) ((int64_t)__builtin_popcountll(word))
#define @WYL_LOWEST(word) ((int64_t)__builtin_ctzll(word))
#else
static inline int64_t @wyl_popcount(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int64_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}
#define @WYL_POPCOUNT(word) @wyl_popcount(word)
#if defined(__TINYC__) && defined(__x86_64__)
#define @WYL_LOWEST(word) ({ int64_t bit_; __asm__("bsfq %1, %0" : "=r"(bit_) : "r"(word)); bit_; })
#else
#define @WYL_LOWEST(word) @wyl_popcount(~(word) & ((word) - 1))
#endif
#endif
#endif

