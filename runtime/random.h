/* A seeded generator (SplitMix64) that gives the same numbers on every machine. */
#ifndef WYL_RUNTIME_RANDOM_H
#define WYL_RUNTIME_RANDOM_H

#include <stdint.h>

/* The nth number of the sequence. */
static inline uint64_t random_at(uint64_t n)
{
    n = (n + 1) * 0x9e3779b97f4a7c15U;
    n = (n ^ n >> 30) * 0xbf58476d1ce4e5b9U;
    n = (n ^ n >> 27) * 0x94d049bb133111ebU;
    return n ^ n >> 31;
}

typedef struct {
    uint64_t place; /* index in the sequence */
} Random;

static inline Random random_seeded(uint64_t seed)
{
    return (Random){random_at(seed)};
}

static inline uint64_t random_next(Random *random)
{
    return random_at(random->place++);
}

static inline uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((random_next(random) >> 32) * limit >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
