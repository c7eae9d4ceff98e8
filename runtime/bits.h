/* A fixed-size bit set, large enough for a bitboard of any game. It also holds sets of pieces and
 * of directions. The `words_` functions work on a plain array, such as a plane of a state. */
#ifndef WYL_RUNTIME_BITS_H
#define WYL_RUNTIME_BITS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Word;

enum { WORD_BITS = 64, BITS_WORDS = 6, BITS_MAX = BITS_WORDS * WORD_BITS };

typedef struct {
    Word word[BITS_WORDS];
} Bits;

/* Runs a statement with `member` set to each member of `*set`, in increasing order. */
#define BITS_EACH(member, set)                                                                     \
    for (int member = bits_next(set, 0); (member) >= 0; (member) = bits_next(set, (member) + 1))

#define WORDS_EACH(member, words, count)                                                           \
    for (int member = words_next(words, count, 0); (member) >= 0;                                  \
         (member) = words_next(words, count, (member) + 1))

static inline bool words_have(const Word *words, int member)
{
    return words[member / WORD_BITS] >> ((unsigned)member % WORD_BITS) & 1;
}

static inline void words_add(Word *words, int member)
{
    words[member / WORD_BITS] |= (Word)1 << ((unsigned)member % WORD_BITS);
}

static inline void words_remove(Word *words, int member)
{
    words[member / WORD_BITS] &= ~((Word)1 << ((unsigned)member % WORD_BITS));
}

static inline bool bits_has(const Bits *set, int member)
{
    return words_have(set->word, member);
}

static inline void bits_add(Bits *set, int member)
{
    words_add(set->word, member);
}

/* The least member that is at least `from`, or -1. */
static inline int words_next(const Word *words, int count, int from)
{
    for (int i = from / WORD_BITS; i < count; i++) {
        Word rest = words[i];
        if (i == from / WORD_BITS)
            rest &= ~(Word)0 << (from % WORD_BITS);
        if (rest)
            return i * WORD_BITS + __builtin_ctzll(rest);
    }
    return -1;
}

static inline int bits_next(const Bits *set, int from)
{
    return words_next(set->word, BITS_WORDS, from);
}

static inline int bits_count(const Bits *set)
{
    int count = 0;
    for (int i = 0; i < BITS_WORDS; i++)
        count += __builtin_popcountll(set->word[i]);
    return count;
}

#endif
