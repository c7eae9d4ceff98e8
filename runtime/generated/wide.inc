#ifndef @WYL_HAS_set@bits
#define @WYL_HAS_set@bits
/* A set of squares, on a board of several words. */
typedef struct {
    uint64_t word[@words];
} @wyl_set@bits;

static inline @wyl_set@bits @wyl_make@bits(@parameters)
{
    @wyl_set@bits set = {{@arguments}};
    return set;
}

static inline @wyl_set@bits @wyl_load@bits(const uint64_t *words)
{
    return @wyl_make@bits(@loads);
}

static inline void @wyl_store@bits(uint64_t *words, @wyl_set@bits set)
{
    for (int i = 0; i < @words; i++)
        words[i] = set.word[i];
}

static inline @wyl_set@bits @wyl_unite@bits(@wyl_set@bits set, @wyl_set@bits more)
{
    for (int i = 0; i < @words; i++)
        set.word[i] |= more.word[i];
    return set;
}
/* A loop over the members of a set, lowest first. */
#define @WYL_EACH@bits(square, set) \
    for (@wyl_set@bits square##_set_ = (set), *square##_once_ = &square##_set_; square##_once_; square##_once_ = 0) \
    for (int64_t square##_word_ = 0, square; square##_word_ < @words; square##_word_++) \
    for (uint64_t square##_rest_ = square##_set_.word[square##_word_]; \
        square##_rest_ && (square = 64 * square##_word_ + @WYL_LOWEST(square##_rest_), 1); \
        square##_rest_ &= square##_rest_ - 1)
#endif

