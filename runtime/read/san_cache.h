/* A cache from the text of a move to its Pattern. Nearly every word of a game is a move that has
 * been seen before. Such words are found with SIMD, 64 bytes at a time, with no branch on their
 * text. */
#ifndef WYL_RUNTIME_READ_SAN_CACHE_H
#define WYL_RUNTIME_READ_SAN_CACHE_H

#include "runtime/notation/pattern.h"
#include "runtime/read/record.h"

enum {
    MAIN_LINE_MAX = 20000,
    SAN_CACHE_BITS = 14,
    SAN_CACHE_LONG_BITS = 11,
    SAN_CACHE_WINDOW = 64
};

typedef struct {
    int count;
    Pattern patterns[MAIN_LINE_MAX + SAN_CACHE_WINDOW];
    Token tokens[MAIN_LINE_MAX + SAN_CACHE_WINDOW];
} MainLine;

typedef struct {
    uint64_t word; /* of at most 7 bytes, so that no longer word's first 8 can equal it */
    Pattern pattern;
} CachedMove;

/* A word of 8 to 15 bytes, such as a capture with its route. */
typedef struct {
    uint64_t start; /* its first 8 bytes */
    CachedMove rest;
} LongMove;

typedef struct {
    CachedMove moves[1 << SAN_CACHE_BITS]; /* by hash; a new entry replaces the old one */
    LongMove long_moves[1 << SAN_CACHE_LONG_BITS];
    uint64_t masks[SAN_CACHE_WINDOW]; /* by a word's length */
} SanCache;

/* Sets up a cache that is all zeros. */
void san_cache_init(SanCache *cache);

void san_cache_add(SanCache *cache, Slice word, Pattern pattern);

/* Adds cached moves to the line, passing over move numbers and short comments, and gives where it
 * stopped. `at` is between two words of a Chunk's text, in the game that starts at `game`. */
const char *san_cache_take(const SanCache *cache, const char *at, const char *end, const char *game,
                           MainLine *line);

#endif
