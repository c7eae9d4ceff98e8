/* The star of a seed is all the most general complexes that cover it and no counterexample. It is
 * far too large to list, so a few of its members are grown, and the best is kept. A member starts
 * by covering everything, and is extended against one counterexample after another. */
#include "compiler/fit/train/star.h"

#include "runtime/arena.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

/* Fewer members are grown where each costs more: STAR_WORK bounds members times rows. */
enum { MEMBERS_MAX = 4, STAR_WORK = 1 << 16 };

/* The rows of a casebook that a growing complex still covers. */
typedef struct {
    const Casebook *casebook;
    Word *rows;
    int count;
    int *differing; /* as a Casebook has it */
} Covered;

void casebook_open(Casebook *casebook, const Symbolic *symbolic)
{
    int words = symbolic->cover.words;
    *casebook = (Casebook){{.words = words},
                           {.words = words * WORD_BITS},
                           symbolic->all_blank,
                           memory_new((size_t)words * WORD_BITS, sizeof(int))};
}

void casebook_close(Casebook *casebook)
{
    free(casebook->profiles.items);
    free(casebook->blocks.items);
    free(casebook->differing);
}

/* Counting only what differs from the blank profile keeps this sparse. */
static void count_differences(const Casebook *casebook, size_t row, int step, int *differing)
{
    const Word *profile = rows_at(&casebook->profiles, row);
    for (int i = 0; i < casebook->profiles.words; i++)
        for (Word rest = profile[i] ^ casebook->all_blank[i]; rest; rest &= rest - 1)
            differing[i * WORD_BITS + __builtin_ctzll(rest)] += step;
}

void casebook_add(Casebook *casebook, const Word *profile)
{
    size_t row = casebook->profiles.count;
    rows_add(&casebook->profiles, profile);
    count_differences(casebook, row, 1, casebook->differing);
    if (row % WORD_BITS == 0)
        rows_add(&casebook->blocks, NULL);
    Word *block = rows_at(&casebook->blocks, row / WORD_BITS);
    WORDS_EACH (bit, profile, casebook->profiles.words)
        block[bit] |= (Word)1 << row % WORD_BITS;
}

static Word rows_of_block(const Casebook *casebook, size_t block)
{
    size_t left = casebook->profiles.count - block * WORD_BITS;
    return left < WORD_BITS ? ((Word)1 << left) - 1 : ~(Word)0;
}

void casebook_covered(const Casebook *casebook, const Word *complex, Word *rows)
{
    for (size_t i = 0; i < casebook->blocks.count; i++)
        rows[i] = rows_of_block(casebook, i);
    WORDS_EACH (bit, complex, casebook->profiles.words)
        for (size_t i = 0; i < casebook->blocks.count; i++)
            rows[i] &= ~rows_at(&casebook->blocks, i)[bit];
}

static void tally(Covered *covered, size_t block, Word rows, int step)
{
    for (; rows; rows &= rows - 1) {
        count_differences(covered->casebook, block * WORD_BITS + (size_t)__builtin_ctzll(rows),
                          step, covered->differing);
        covered->count += step;
    }
}

static Covered cover_all(Arena *arena, const Casebook *casebook)
{
    Covered covered = {
        casebook, ARENA_ARRAY(arena, Word, casebook->blocks.count + 1),
        (int)casebook->profiles.count,
        arena_copy(arena, casebook->differing, sizeof(int) * (size_t)casebook->blocks.words)};
    for (size_t i = 0; i < casebook->blocks.count; i++)
        covered.rows[i] = rows_of_block(casebook, i);
    return covered;
}

static void recount(Covered *covered)
{
    covered->count = 0;
    memset(covered->differing, 0, sizeof(int) * (size_t)covered->casebook->blocks.words);
    for (size_t i = 0; i < covered->casebook->blocks.count; i++)
        tally(covered, i, covered->rows[i], 1);
}

static Covered cover_only(Arena *arena, const Casebook *casebook, const Word *rows)
{
    Covered covered = cover_all(arena, casebook);
    memcpy(covered.rows, rows, sizeof(Word) * casebook->blocks.count);
    recount(&covered);
    return covered;
}

static int count_having(const Covered *covered, int bit)
{
    return words_have(covered->casebook->all_blank, bit) ? covered->count - covered->differing[bit]
                                                         : covered->differing[bit];
}

/* It counts the rows that are lost or those that are kept, whichever are fewer. */
static void forbid(Covered *covered, int bit)
{
    bool loses_most = 2 * count_having(covered, bit) > covered->count;
    for (size_t i = 0; covered->count && i < covered->casebook->blocks.count; i++) {
        if (!covered->rows[i])
            continue;
        Word lost = covered->rows[i] & rows_at(&covered->casebook->blocks, i)[bit];
        covered->rows[i] ^= lost;
        tally(covered, i, loses_most ? 0 : lost, -1);
    }
    if (loses_most)
        recount(covered);
}

/* Of the bits that tell a counterexample from the seed, the one that rules out the most
 * counterexamples for each example that it loses; or -1. */
static int choose_bit(const Covered *good, const Covered *bad, const Word *counterexample,
                      const Word *seed)
{
    int best = -1;
    double best_merit = 0;
    WORDS_EACH (bit, counterexample, bad->casebook->profiles.words) {
        double merit = count_having(bad, bit) / (count_having(good, bit) + 1.0);
        if (!words_have(seed, bit) && merit > best_merit) {
            best = bit;
            best_merit = merit;
        }
    }
    return best;
}

/* Lists the bits that it forbids, and gives their number. */
static int grow(Covered *good, Covered *bad, const Word *seed, size_t first_block, int *bits)
{
    int count = 0;
    size_t blocks = bad->casebook->blocks.count;
    for (size_t i = 0; i < blocks; i++) {
        size_t block = (first_block + i) % blocks;
        for (Word rest = bad->rows[block]; rest; rest &= (rest - 1) & bad->rows[block]) {
            size_t row = block * WORD_BITS + (size_t)__builtin_ctzll(rest);
            int bit = choose_bit(good, bad, rows_at(&bad->casebook->profiles, row), seed);
            if (bit < 0)
                continue;
            forbid(good, bit);
            forbid(bad, bit);
            bits[count++] = bit;
        }
    }
    return count;
}

/* Keeps in the complex only the bits that rule out some counterexample which neither those kept so
 * far nor those still to come do. */
static void keep_needed(Arena *arena, const Casebook *bad, const int *bits, int count,
                        Word *complex)
{
    size_t blocks = bad->blocks.count;
    Word *later = ARENA_ARRAY(arena, Word, (size_t)(count + 1) * blocks + 1);
    for (size_t j = 0; j < blocks; j++)
        for (int i = count - 1; i > 0; i--)
            later[i * blocks + j] = later[(i + 1) * blocks + j] | rows_at(&bad->blocks, j)[bits[i]];
    Word *kept = later;
    for (int i = 0; i < count; i++) {
        Word alone = 0;
        for (size_t j = 0; j < blocks && !alone; j++)
            alone = rows_at(&bad->blocks, j)[bits[i]] & ~kept[j] & ~later[(i + 1) * blocks + j];
        if (!alone)
            continue;
        words_add(complex, bits[i]);
        for (size_t j = 0; j < blocks; j++)
            kept[j] |= rows_at(&bad->blocks, j)[bits[i]];
    }
}

static int count_wanted(Arena *arena, const Casebook *examples, const Word *wanted,
                        const Word *complex)
{
    Word *rows = ARENA_ARRAY(arena, Word, examples->blocks.count);
    casebook_covered(examples, complex, rows);
    int count = 0;
    for (size_t i = 0; i < examples->blocks.count; i++)
        count += __builtin_popcountll(rows[i] & wanted[i]);
    return count;
}

void star_find(const Casebook *examples, const Casebook *counterexamples, const Word *wanted,
               const Word *seed, Word *complex)
{
    size_t affordable = STAR_WORK / (examples->profiles.count + counterexamples->profiles.count);
    size_t members = affordable < MEMBERS_MAX ? affordable + 1 : MEMBERS_MAX;
    int words = examples->profiles.words, most = 0;
    for (size_t i = 0; i < members; i++) {
        Arena arena = {0};
        Covered good = cover_only(&arena, examples, wanted);
        Covered bad = cover_all(&arena, counterexamples);
        int *bits = ARENA_ARRAY(&arena, int, words *WORD_BITS);
        int count = grow(&good, &bad, seed, i * counterexamples->blocks.count / members, bits);
        Word *member = ARENA_ARRAY(&arena, Word, words);
        keep_needed(&arena, counterexamples, bits, count, member);
        int covered = count_wanted(&arena, examples, wanted, member);
        if (covered > most) {
            most = covered;
            memcpy(complex, member, sizeof(Word) * (size_t)words);
        }
        arena_free(&arena);
    }
}
