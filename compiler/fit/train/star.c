/* The star of a seed is all the most general complexes that cover it and no counterexample. It is
 * far too large to list, so a few of its members are grown, and the best is kept. A member starts
 * by covering everything, and is extended against one counterexample after another. */
#include "compiler/fit/train/complex.h"

#include <string.h>

/* Fewer members are grown where each costs more: STAR_WORK bounds members times rows. */
enum { MEMBERS_MAX = 4, STAR_WORK = 1 << 16 };

/* The rows of an ExampleSet that a growing complex still covers. */
typedef struct {
    const ExampleSet *set;
    Word *rows;
    int count;
    int *differing; /* as in an ExampleSet */
} Covered;

void example_set_open(ExampleSet *set, const SymbolicLearner *symbolic)
{
    Arena *arena = symbolic->cover.arena;
    int words = symbolic->cover.words, bits = words * WORD_BITS;
    *set = (ExampleSet){{arena, .words = words},
                        {arena, .words = bits},
                        symbolic->all_blank,
                        ARENA_ARRAY(arena, int, bits)};
}

/* Counting only what differs from `all_blank` keeps this sparse. */
static void count_differences(const ExampleSet *set, size_t row, int step, int *differing)
{
    const Word *vector = rows_at(&set->vectors, row);
    for (int i = 0; i < set->vectors.words; i++)
        for (Word rest = vector[i] ^ set->all_blank[i]; rest; rest &= rest - 1)
            differing[i * WORD_BITS + __builtin_ctzll(rest)] += step;
}

void example_set_add(ExampleSet *set, const Word *vector)
{
    size_t row = set->vectors.count;
    rows_add(&set->vectors, vector);
    count_differences(set, row, 1, set->differing);
    if (row % WORD_BITS == 0)
        rows_add(&set->blocks, NULL);
    Word *block = rows_at(&set->blocks, row / WORD_BITS);
    WORDS_EACH (bit, vector, set->vectors.words)
        block[bit] |= (Word)1 << row % WORD_BITS;
}

static Word rows_of_block(const ExampleSet *set, size_t block)
{
    size_t left = set->vectors.count - block * WORD_BITS;
    return left < WORD_BITS ? ((Word)1 << left) - 1 : ~(Word)0;
}

void example_set_covered(const ExampleSet *set, const Word *complex, Word *rows)
{
    for (size_t i = 0; i < set->blocks.count; i++)
        rows[i] = rows_of_block(set, i);
    WORDS_EACH (bit, complex, set->vectors.words)
        for (size_t i = 0; i < set->blocks.count; i++)
            rows[i] &= ~rows_at(&set->blocks, i)[bit];
}

static void adjust_counts(Covered *covered, size_t block, Word rows, int step)
{
    for (; rows; rows &= rows - 1) {
        count_differences(covered->set, block * WORD_BITS + (size_t)__builtin_ctzll(rows), step,
                          covered->differing);
        covered->count += step;
    }
}

static Covered cover_all(Arena *arena, const ExampleSet *set)
{
    Covered covered = {set, ARENA_ARRAY(arena, Word, set->blocks.count + 1),
                       (int)set->vectors.count,
                       ARENA_COPY(arena, set->differing, set->blocks.words)};
    for (size_t i = 0; i < set->blocks.count; i++)
        covered.rows[i] = rows_of_block(set, i);
    return covered;
}

static void recount(Covered *covered)
{
    covered->count = 0;
    memset(covered->differing, 0, sizeof(int) * (size_t)covered->set->blocks.words);
    for (size_t i = 0; i < covered->set->blocks.count; i++)
        adjust_counts(covered, i, covered->rows[i], 1);
}

static Covered cover_only(Arena *arena, const ExampleSet *set, const Word *rows)
{
    Covered covered = cover_all(arena, set);
    memcpy(covered.rows, rows, sizeof(Word) * set->blocks.count);
    recount(&covered);
    return covered;
}

static int count_having(const Covered *covered, int bit)
{
    return words_have(covered->set->all_blank, bit) ? covered->count - covered->differing[bit]
                                                    : covered->differing[bit];
}

/* It counts the rows that are lost or those that are kept, whichever are fewer. */
static void forbid(Covered *covered, int bit)
{
    bool loses_most = 2 * count_having(covered, bit) > covered->count;
    for (size_t i = 0; covered->count && i < covered->set->blocks.count; i++) {
        if (!covered->rows[i])
            continue;
        Word lost = covered->rows[i] & rows_at(&covered->set->blocks, i)[bit];
        covered->rows[i] ^= lost;
        adjust_counts(covered, i, loses_most ? 0 : lost, -1);
    }
    if (loses_most)
        recount(covered);
}

/* Of the bits that tell a counterexample from the seed, the one that rules out the most
 * counterexamples for each example that it loses; or -1. */
static int choose_bit(const Covered *positives, const Covered *negatives,
                      const Word *counterexample, const Word *seed)
{
    int best = -1;
    double best_score = 0;
    WORDS_EACH (bit, counterexample, negatives->set->vectors.words) {
        double score = count_having(negatives, bit) / (count_having(positives, bit) + 1.0);
        if (!words_have(seed, bit) && score > best_score) {
            best = bit;
            best_score = score;
        }
    }
    return best;
}

/* Lists the bits that it forbids, and gives their number. */
static int grow(Covered *positives, Covered *negatives, const Word *seed, size_t first_block,
                int *bits)
{
    int count = 0;
    size_t blocks = negatives->set->blocks.count;
    for (size_t i = 0; i < blocks; i++) {
        size_t block = (first_block + i) % blocks;
        for (Word rest = negatives->rows[block]; rest;
             rest &= (rest - 1) & negatives->rows[block]) {
            size_t row = block * WORD_BITS + (size_t)__builtin_ctzll(rest);
            int bit =
                choose_bit(positives, negatives, rows_at(&negatives->set->vectors, row), seed);
            if (bit < 0)
                continue;
            forbid(positives, bit);
            forbid(negatives, bit);
            bits[count++] = bit;
        }
    }
    return count;
}

/* Keeps in the complex only the bits that rule out some counterexample which neither those kept so
 * far nor those still to come do. */
static void keep_needed(Arena *arena, const ExampleSet *negatives, const int *bits, int count,
                        Word *complex)
{
    size_t blocks = negatives->blocks.count;
    Word *later = ARENA_ARRAY(arena, Word, (size_t)(count + 1) * blocks + 1);
    for (size_t j = 0; j < blocks; j++)
        for (int i = count - 1; i > 0; i--)
            later[i * blocks + j] =
                later[(i + 1) * blocks + j] | rows_at(&negatives->blocks, j)[bits[i]];
    Word *kept = later;
    for (int i = 0; i < count; i++) {
        Word alone = 0;
        for (size_t j = 0; j < blocks && !alone; j++)
            alone =
                rows_at(&negatives->blocks, j)[bits[i]] & ~kept[j] & ~later[(i + 1) * blocks + j];
        if (!alone)
            continue;
        words_add(complex, bits[i]);
        for (size_t j = 0; j < blocks; j++)
            kept[j] |= rows_at(&negatives->blocks, j)[bits[i]];
    }
}

static int count_wanted(Arena *arena, const ExampleSet *examples, const Word *wanted,
                        const Word *complex)
{
    Word *rows = ARENA_ARRAY(arena, Word, examples->blocks.count);
    example_set_covered(examples, complex, rows);
    int count = 0;
    for (size_t i = 0; i < examples->blocks.count; i++)
        count += __builtin_popcountll(rows[i] & wanted[i]);
    return count;
}

void star_find(const ExampleSet *examples, const ExampleSet *counterexamples, const Word *wanted,
               const Word *seed, Word *complex)
{
    size_t affordable = STAR_WORK / (examples->vectors.count + counterexamples->vectors.count);
    size_t members = affordable < MEMBERS_MAX ? affordable + 1 : MEMBERS_MAX;
    int words = examples->vectors.words, most = 0;
    for (size_t i = 0; i < members; i++) {
        Arena arena = {0};
        Covered positives = cover_only(&arena, examples, wanted);
        Covered negatives = cover_all(&arena, counterexamples);
        int *bits = ARENA_ARRAY(&arena, int, words *WORD_BITS);
        int count =
            grow(&positives, &negatives, seed, i * counterexamples->blocks.count / members, bits);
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
