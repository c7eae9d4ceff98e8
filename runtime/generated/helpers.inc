#ifndef @WYL_HELPERS_1
#define @WYL_HELPERS_1

/* The lowest and highest bit of a word that is not 0, and how many bits a word has. */
#if defined(__GNUC__) || defined(__clang__)
#define @WYL_LOWEST(word) ((int64_t)__builtin_ctzll(word))
#define @WYL_HIGHEST(word) ((int64_t)(63 ^ __builtin_clzll(word)))
#define @WYL_POPCOUNT(word) ((int64_t)__builtin_popcountll(word))
#else
static inline int64_t @wyl_popcount(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int64_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}
#define @WYL_POPCOUNT(word) @wyl_popcount(word)
#if defined(__TINYC__) && defined(__x86_64__)
#define @WYL_SCAN(op, word) ({ int64_t bit_; __asm__(op " %1, %0" : "=r"(bit_) : "r"(word)); bit_; })
#define @WYL_LOWEST(word) @WYL_SCAN("bsfq", word)
#define @WYL_HIGHEST(word) @WYL_SCAN("bsrq", word)
#else
static inline int64_t @wyl_highest(uint64_t word)
{
    for (int bits = 1; bits < 64; bits *= 2)
        word |= word >> bits;
    return @wyl_popcount(word) - 1;
}
static inline int64_t @wyl_lowest(uint64_t word)
{
    return @wyl_popcount(~word & (word - 1));
}
#define @WYL_LOWEST(word) @wyl_lowest(word)
#define @WYL_HIGHEST(word) @wyl_highest(word)
#endif
#endif

/* Sliding attacks along a line, up to the first blocker each way. `entry` holds the squares below
 * the piece, those above, the line, the line without its ends, and the offset of a PEXT table.
 * LONG_LINE needs no table: it uses the obstruction difference. */
#if defined(__TINYC__) && defined(__x86_64__)
#define @WYL_LONG_LINE(entry, blockers) ({ uint64_t span_; __asm__( \
    "movq (%%rsi), %%rcx; andq %%rdi, %%rcx; orq $1, %%rcx; bsrq %%rcx, %%rcx; movl $1, %%edx;" \
    "shlq %%cl, %%rdx; movq 8(%%rsi), %%rax; andq %%rdi, %%rax; movq %%rax, %%rcx; subq %%rdx, %%rcx;" \
    "xorq %%rcx, %%rax; movq (%%rsi), %%rcx; orq 8(%%rsi), %%rcx; andq %%rcx, %%rax" \
    : "=a"(span_) : "S"(entry), "D"(blockers) : "rcx", "rdx"); span_; })
#else
static inline uint64_t @wyl_long_line(const uint64_t *entry, uint64_t blockers)
{
    uint64_t above = entry[1] & blockers;
    uint64_t nearest = (uint64_t)1 << @WYL_HIGHEST((entry[0] & blockers) | 1);
    return (above ^ (above - nearest)) & (entry[0] | entry[1]);
}
#define @WYL_LONG_LINE(entry, blockers) @wyl_long_line(entry, blockers)
#endif
#if defined(__x86_64__) && defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
static inline uint64_t @wyl_line(const uint64_t *entry, uint64_t blockers)
{
    const uint8_t *row = (const uint8_t *)entry + entry[4];
    return __builtin_ia32_pdep_di(row[__builtin_ia32_pext_di(blockers, entry[3])], entry[2]);
}
#define @WYL_LINE(entry, blockers) @wyl_line(entry, blockers)
#else
#define @WYL_LINE(entry, blockers) @WYL_LONG_LINE(entry, blockers)
#endif

/* Never inlined: the proof is rarely reached, and inlining it would spill the guard's registers. */
#if defined(__GNUC__) || defined(__clang__)
#define @WYL_APART static __attribute__((noinline, unused))
#else
#define @WYL_APART static inline
#endif

/* SIMD code handles LANES positions at once. WHICH gives a bit for each lane that is not 0. */
#if !defined(__GNUC__) && !defined(__clang__)
#define @WYL_LANES 1
#elif defined(__AVX512F__)
#define @WYL_LANES 8
#define @WYL_WHICH(lanes) ((uint64_t)__builtin_ia32_cmpq512_mask((@wyl_masks)(@wyl_no_lanes + (lanes)), (@wyl_masks)@wyl_no_lanes, 4, 0xff))
#elif defined(__AVX2__)
#define @WYL_LANES 4
#define @WYL_WHICH(lanes) ((uint64_t)__builtin_ia32_movmskpd256((@wyl_reals)((lanes) == @wyl_no_lanes)) ^ 0xf)
#elif (defined(__aarch64__) && defined(__ARM_NEON)) || defined(__wasm_simd128__)
#define @WYL_LANES 2
#define @WYL_WHICH(lanes) ((@WYL_SPREAD(lanes)[0] & 1) | (@WYL_SPREAD(lanes)[1] & 2))
#else
#define @WYL_LANES 1
#endif
#if @WYL_LANES > 1
typedef uint64_t @wyl_lanes __attribute__((vector_size(8 * @WYL_LANES), aligned(8), may_alias));
typedef long long @wyl_masks __attribute__((vector_size(8 * @WYL_LANES)));
typedef double @wyl_reals __attribute__((vector_size(8 * @WYL_LANES)));
static const @wyl_lanes @wyl_no_lanes = {0};
#define @WYL_LOAD(words) (*(const @wyl_lanes *)(words))
#define @WYL_STORE(words, lanes) (*(@wyl_lanes *)(words) = @wyl_no_lanes + (lanes))
#define @WYL_SPREAD(lanes) ((@wyl_lanes)((lanes) != @wyl_no_lanes))
#define @WYL_COUNTS(lanes) @wyl_counts(lanes)
static inline @wyl_lanes @wyl_counts(@wyl_lanes words)
{
#if @WYL_LANES == 8 && defined(__AVX512VPOPCNTDQ__)
    __asm__("vpopcntq %1, %0" : "=v"(words) : "v"(words));
#else
    words -= words >> 1 & 0x5555555555555555u;
    words = (words & 0x3333333333333333u) + (words >> 2 & 0x3333333333333333u);
    words = (words + (words >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    words += words >> 8;
    words += words >> 16;
    words = (words + (words >> 32)) & 0x7f;
#endif
    return words;
}
#endif

#endif
