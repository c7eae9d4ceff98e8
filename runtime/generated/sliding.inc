#ifndef @WYL_LINE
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
#endif

