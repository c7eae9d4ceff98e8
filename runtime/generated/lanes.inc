#ifndef @WYL_LANES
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
#define @WYL_INLINE static inline __attribute__((always_inline))
#define @WYL_LOAD(words) (*(const @wyl_lanes *)(words))
#define @WYL_STORE(words, lanes) (*(@wyl_lanes *)(words) = @wyl_no_lanes + (lanes))
#define @WYL_SPREAD(lanes) ((@wyl_lanes)((lanes) != @wyl_no_lanes))
#endif
#endif

