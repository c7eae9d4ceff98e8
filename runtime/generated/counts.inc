#if @WYL_LANES > 1 && !defined(@WYL_COUNTS)
/* The number of bits in each lane. */
#define @WYL_COUNTS(lanes) @wyl_counts(lanes)
static inline @wyl_lanes @wyl_counts(@wyl_lanes words)
{
#if @WYL_LANES == 8 && defined(__AVX512VPOPCNTDQ__)
    __asm__("vpopcntq %1, %0" : "=v"(words) : "v"(words));
#elif @WYL_LANES == 4
    typedef char bytes __attribute__((vector_size(32)));
    const bytes in_nibble = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                             0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    bytes low = __builtin_ia32_pshufb256(in_nibble, (bytes)(words & 0x0f0f0f0f0f0f0f0fu));
    bytes high = __builtin_ia32_pshufb256(in_nibble, (bytes)(words >> 4 & 0x0f0f0f0f0f0f0f0fu));
    words = (@wyl_lanes)__builtin_ia32_psadbw256(low + high, (bytes)@wyl_no_lanes);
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

