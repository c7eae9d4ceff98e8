#ifndef @WYL_EACH
/* A loop over the bits of a word, lowest first. */
#define @WYL_EACH(bit, word) for (int64_t bit##_rest_ = (int64_t)(word), bit; \
    bit##_rest_ && (bit = @WYL_LOWEST((uint64_t)bit##_rest_), 1); \
    bit##_rest_ &= (int64_t)((uint64_t)bit##_rest_ - 1))
#endif

