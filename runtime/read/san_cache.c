/* The bytes of a window are classified into masks, in which bit i stands for byte i:
 *
 *     text    12. Nf3 {good} e5
 *     gaps    ..##...########..
 *     digits  ##....#.........#
 *     starts  ....#..........#.    (once the window shows that the last word has ended) */
#include "runtime/read/san_cache.h"

#include "runtime/read/bytes.h"

void san_cache_init(SanCache *cache)
{
    for (size_t i = 0; i < SAN_CACHE_WINDOW; i++)
        memset(&cache->masks[i], 0xff, i < sizeof(uint64_t) ? i : sizeof(uint64_t));
}

static uint64_t pack(const SanCache *cache, const char *at, size_t length)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word & cache->masks[length];
}

static size_t hash(uint64_t word, int bits)
{
    return word * 0x9e3779b97f4a7c15u >> (64 - bits);
}

/* Packs a word of at least 8 bytes, and gives its index in `long_moves`. */
static size_t pack_long(const SanCache *cache, const char *at, size_t length, LongMove *move)
{
    move->start = pack(cache, at, sizeof(uint64_t));
    move->rest.word = pack(cache, at + sizeof(uint64_t), length - sizeof(uint64_t));
    return hash(move->start + move->rest.word, SAN_CACHE_LONG_BITS);
}

void san_cache_add(SanCache *cache, Slice word, Pattern pattern)
{
    if (word.length < sizeof(uint64_t)) {
        uint64_t packed = pack(cache, word.start, word.length);
        cache->moves[hash(packed, SAN_CACHE_BITS)] = (CachedMove){packed, pattern};
    } else if (word.length < 2 * sizeof(uint64_t)) {
        LongMove move = {.rest.pattern = pattern};
        size_t index = pack_long(cache, word.start, word.length, &move);
        cache->long_moves[index] = move;
    }
}

static const CachedMove *find_long(const SanCache *cache, const char *at, size_t length)
{
    if (length < sizeof(uint64_t))
        return NULL;
    LongMove key;
    const LongMove *move = &cache->long_moves[pack_long(cache, at, length, &key)];
    return move->start == key.start && move->rest.word == key.rest.word ? &move->rest : NULL;
}

/* The mask of the bytes, each called `byte`, for which a test holds. */
#define WINDOW_MASK(at, test)                                                                      \
    __extension__({                                                                                \
        uint64_t mask = 0;                                                                         \
        _Pragma("GCC unroll 4") for (int i = 0; i < SAN_CACHE_WINDOW; i += BYTES_WIDTH)            \
        {                                                                                          \
            Bytes byte = bytes_load((at) + i);                                                     \
            mask |= (uint64_t)bytes_mask((ByteFlags)(test)) << i;                                  \
        }                                                                                          \
        mask;                                                                                      \
    })

/* Marks comments as gaps, if opening and closing braces alternate. Subtracting each opening bit
 * from its closing bit fills the bits between. An unclosed comment ends the window. */
static uint64_t with_comments(uint64_t gaps, uint64_t opens, uint64_t closes)
{
    uint64_t inside = closes - opens;
    if ((inside & (opens | closes)) != opens)
        return gaps;
    uint64_t shown = inside >> 63 ? ~(UINT64_MAX << (63 - __builtin_clzll(opens))) : UINT64_MAX;
    return (gaps | inside | closes) & shown;
}

/* The first byte of each word that is no move number. Adding a word's first bit to its digits
 * carries into the gap after it only if it is all digits. */
static uint64_t move_starts(uint64_t gaps, uint64_t digits)
{
    uint64_t starts = ~gaps & (gaps << 1 | 1);
    uint64_t numbers = ((digits + (starts & digits)) & gaps) >> 1;
    numbers |= numbers >> 1 & digits;
    numbers |= numbers >> 2 & digits & digits >> 1;
    return starts & ~numbers;
}

const char *san_cache_take(const SanCache *cache, const char *at, const char *end, const char *game,
                           MainLine *line)
{
    ptrdiff_t count = line->count;
    for (int length; at < end && count < MAIN_LINE_MAX; at += length) {
        uint64_t gaps = WINDOW_MASK(at, (byte <= ' ') | (byte == '.'));
        uint64_t opens = WINDOW_MASK(at, byte == '{');
        if (opens)
            gaps = with_comments(gaps, opens, WINDOW_MASK(at, byte == '}'));
        if (!gaps)
            break;
        length = SAN_CACHE_WINDOW - __builtin_clzll(gaps);
        uint64_t starts = move_starts(gaps, WINDOW_MASK(at, byte - '0' <= 9) & ~gaps);
        for (starts &= UINT64_MAX >> (SAN_CACHE_WINDOW - length); starts; starts &= starts - 1) {
            const char *start = at + __builtin_ctzll(starts);
            unsigned size = (unsigned)__builtin_ctzll(gaps >> __builtin_ctzll(starts));
            uint64_t word = pack(cache, start, size);
            const CachedMove *move = &cache->moves[hash(word, SAN_CACHE_BITS)];
            if (__builtin_expect(move->word != word, 0) &&
                !(move = find_long(cache, start, size))) {
                line->count = (int)count;
                return start;
            }
            line->patterns[count] = move->pattern;
            line->tokens[count++] = (Token){(uint32_t)(start - game), size};
        }
    }
    line->count = (int)count;
    return at < end ? at : end;
}
