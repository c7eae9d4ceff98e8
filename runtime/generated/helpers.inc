#ifndef @MHELPERS_1
#define @MHELPERS_1

/* The lowest and highest bit of a word that is not 0, and how many bits a word has. */
#if defined(__GNUC__)
#define @MLOWEST(word) ((int64_t)__builtin_ctzll(word))
#define @MHIGHEST(word) ((int64_t)(63 ^ __builtin_clzll(word)))
#define @MPOPCOUNT(word) ((int64_t)__builtin_popcountll(word))
#else
static inline int64_t @ppopcount(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int64_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}
#define @MPOPCOUNT(word) @ppopcount(word)
#if defined(__TINYC__) && defined(__x86_64__)
#define @MSCAN(op, word) ({ int64_t bit_; __asm__(op " %1, %0" : "=r"(bit_) : "r"(word)); bit_; })
#define @MLOWEST(word) @MSCAN("bsfq", word)
#define @MHIGHEST(word) @MSCAN("bsrq", word)
#else
static inline int64_t @phighest(uint64_t word)
{
    for (int bits = 1; bits < 64; bits *= 2)
        word |= word >> bits;
    return @ppopcount(word) - 1;
}
static inline int64_t @plowest(uint64_t word)
{
    return @ppopcount(~word & (word - 1));
}
#define @MLOWEST(word) @plowest(word)
#define @MHIGHEST(word) @phighest(word)
#endif
#endif

/* Where a square reaches along a line, up to the first blocker each way. Its entry has the squares
 * below it, those above, the whole line, the line without its ends, and the way to a row of answers.
 * Without that row, subtracting the nearest blocker below from those above flips all between. */
#if defined(__TINYC__) && defined(__x86_64__)
#define @MLONG_LINE(entry, blockers) ({ uint64_t span_; __asm__( \
    "movq (%%rsi), %%rcx; andq %%rdi, %%rcx; orq $1, %%rcx; bsrq %%rcx, %%rcx; movl $1, %%edx;" \
    "shlq %%cl, %%rdx; movq 8(%%rsi), %%rax; andq %%rdi, %%rax; movq %%rax, %%rcx; subq %%rdx, %%rcx;" \
    "xorq %%rcx, %%rax; movq (%%rsi), %%rcx; orq 8(%%rsi), %%rcx; andq %%rcx, %%rax" \
    : "=a"(span_) : "S"(entry), "D"(blockers) : "rcx", "rdx"); span_; })
#else
static inline uint64_t @plong_line(const uint64_t *entry, uint64_t blockers)
{
    uint64_t above = entry[1] & blockers;
    uint64_t nearest = (uint64_t)1 << @MHIGHEST((entry[0] & blockers) | 1);
    return (above ^ (above - nearest)) & (entry[0] | entry[1]);
}
#define @MLONG_LINE(entry, blockers) @plong_line(entry, blockers)
#endif
#if defined(__GNUC__) && defined(__x86_64__) && defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
static inline uint64_t @pline(const uint64_t *entry, uint64_t blockers)
{
    const uint8_t *row = (const uint8_t *)entry + entry[4];
    return __builtin_ia32_pdep_di(row[__builtin_ia32_pext_di(blockers, entry[3])], entry[2]);
}
#define @MLINE(entry, blockers) @pline(entry, blockers)
#else
#define @MLINE(entry, blockers) @MLONG_LINE(entry, blockers)
#endif

/* For a proof that few positions reach: apart, it costs the guard before it no registers. */
#if defined(__GNUC__)
#define @MAPART static __attribute__((noinline, unused))
#else
#define @MAPART static inline
#endif

/* Guards test this many positions of a block at once. WHICH has a bit for each that is not 0. */
#if defined(__GNUC__) && defined(__AVX512F__)
#define @MLANES 8
#define @MWHICH(lanes) ((uint64_t)__builtin_ia32_cmpq512_mask((@pmasks)(@pno_lanes + (lanes)), (@pmasks)@pno_lanes, 4, 0xff))
#elif defined(__GNUC__) && defined(__AVX2__)
#define @MLANES 4
#define @MWHICH(lanes) ((uint64_t)__builtin_ia32_movmskpd256((@preals)((lanes) == @pno_lanes)) ^ 0xf)
#else
#define @MLANES 1
#endif
#if @MLANES > 1
typedef uint64_t @planes __attribute__((vector_size(8 * @MLANES), aligned(8), may_alias));
typedef long long @pmasks __attribute__((vector_size(8 * @MLANES)));
typedef double @preals __attribute__((vector_size(8 * @MLANES)));
static const @planes @pno_lanes = {0};
#define @MLOAD(words) (*(const @planes *)(words))
#define @MSTORE(words, lanes) (*(@planes *)(words) = @pno_lanes + (lanes))
#define @MSPREAD(lanes) ((@planes)((lanes) != @pno_lanes))
#define @MCOUNTS(lanes) @pcounts(lanes)
static inline @planes @pcounts(@planes words)
{
#if @MLANES == 8 && defined(__AVX512VPOPCNTDQ__)
    __asm__("vpopcntq %1, %0" : "=v"(words) : "v"(words));
    return words;
#else
    words -= words >> 1 & 0x5555555555555555u;
    words = (words & 0x3333333333333333u) + (words >> 2 & 0x3333333333333333u);
    words = (words + (words >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    words += words >> 8;
    words += words >> 16;
    return (words + (words >> 32)) & 0x7f;
#endif
}
#endif

#endif

