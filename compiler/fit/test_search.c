/* Chooses the next test of a rule. Every possible test is rated on a small sample, and the best few
 * are rated again on a larger one. A test compares an attribute with a number, or a measure with
 * another measure of the row. */
#include "compiler/fit/list_search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LANES = 16,
    SAMPLE_MAX = 128,
    RESAMPLE_MAX = 2048,
    SHORTLIST = 12,
    MARGIN_MIN = -3, /* between two measures */
    MARGINS = 6,
    VALUES = ATTRIBUTE_VALUE_MAX + 1
};

/* What a bit of a test's cost takes from its gain, in a leading rule and in another. */
static const float PLAIN_BIT_PRICE = 0.2F, BIT_PRICE = 0.04F;

typedef int8_t Lanes __attribute__((vector_size(LANES), aligned(1), may_alias));

/* The values of each attribute on a sample, padded with zeros to whole Lanes. */
typedef struct {
    int count;
    int8_t (*values)[SAMPLE_MAX];
} Sample;

typedef struct {
    Test test;
    float rating;
} RatedTest;

/* How many wanted rows and unwanted bindings there are, or pass a test. */
typedef struct {
    int wanted, unwanted;
} Counts;

typedef struct TestSearch {
    const Attributes *attributes;
    /* A wanted row needs only one target to pass, so it has its least and greatest value. */
    Sample lowest, highest, unwanted;
    float caution, bit_price;
    int count;
    RatedTest shortlist[SHORTLIST];             /* the best first */
    float logs[RESAMPLE_MAX + 1];               /* of each number plus a half */
    int varying_count, varying[ATTRIBUTES_MAX]; /* the measures that differ within the sample */
} TestSearch;

TestSearch *test_search_open(Arena *arena, const Attributes *attributes)
{
    TestSearch *search = ARENA_NEW(arena, TestSearch);
    search->attributes = attributes;
    Sample *samples[] = {&search->lowest, &search->highest, &search->unwanted};
    for (int i = 0; i < 3; i++)
        samples[i]->values = arena_alloc(arena, (size_t)attributes->count * SAMPLE_MAX);
    for (int i = 0; i <= RESAMPLE_MAX; i++)
        search->logs[i] = logf((float)i + 0.5F);
    return search;
}

/* Two measures are easier to compare if they are of one kind. */
float test_cost(const Attributes *attributes, Test test)
{
    const Attribute *left = &attributes->items[test.left], *right = &attributes->items[test.right];
    if (!test.right)
        return left->cost + (test.kind >= TEST_EQUAL ? 1.0F : 0);
    return left->cost + right->cost + (float)abs(test.value + (test.value < 0)) +
           (left->feature.measure == right->feature.measure ? 0 : 4.0F);
}

static void put(const Attributes *attributes, Sample *sample, Binding binding)
{
    for (int i = 0; i < attributes->of_target; i++)
        sample->values[i][sample->count] = (int8_t)binding.row[i];
    for (int i = attributes->of_target; i < attributes->count; i++)
        sample->values[i][sample->count] =
            (int8_t)(binding.target ? binding.target[i - attributes->of_target] : 0);
    sample->count++;
}

static void pad(const Attributes *attributes, Sample *sample)
{
    for (int i = 0; sample->count % LANES && i < attributes->count; i++)
        memset(&sample->values[i][sample->count], 0, (size_t)(LANES - sample->count % LANES));
}

/* Adds the row of a binding, with all its targets, and returns the first binding of the next. */
static int put_wanted(TestSearch *search, Bindings wanted, int at)
{
    const Attributes *attributes = search->attributes;
    const uint8_t *row = wanted.items[at].row;
    while (at > 0 && wanted.items[at - 1].row == row)
        at--;
    int place = search->lowest.count;
    put(attributes, &search->lowest, wanted.items[at]);
    for (int i = attributes->of_target; i < attributes->count; i++)
        search->highest.values[i][place] = search->lowest.values[i][place];
    search->highest.count++;
    for (at++; at < wanted.count && wanted.items[at].row == row; at++)
        for (int i = attributes->of_target; i < attributes->count; i++) {
            int8_t value = (int8_t)wanted.items[at].target[i - attributes->of_target];
            search->lowest.values[i][place] = (int8_t)MIN(search->lowest.values[i][place], value);
            search->highest.values[i][place] = (int8_t)MAX(search->highest.values[i][place], value);
        }
    return at;
}

static void take_samples(TestSearch *search, Random *random, Bindings wanted, Bindings unwanted)
{
    search->lowest.count = search->highest.count = search->unwanted.count = 0;
    int stride = (wanted.count - 1) / SAMPLE_MAX + 1;
    for (int i = (int)random_below(random, (uint32_t)stride); i < wanted.count;) {
        int next = put_wanted(search, wanted, i);
        i = MAX(next, i + stride);
    }
    stride = (unwanted.count - 1) / SAMPLE_MAX + 1;
    for (int i = (int)random_below(random, (uint32_t)stride); i < unwanted.count; i += stride)
        put(search->attributes, &search->unwanted, unwanted.items[i]);
    pad(search->attributes, &search->lowest);
    pad(search->attributes, &search->highest);
    pad(search->attributes, &search->unwanted);
}

/* A rule must bring the unwanted bindings to none, and lose as few wanted rows as it can. */
static float gain(const TestSearch *search, Counts all, Counts passed)
{
    const float *logs = search->logs;
    return logs[all.unwanted] - logs[passed.unwanted] -
           search->caution * (logs[all.wanted] - logs[passed.wanted]);
}

static void offer(TestSearch *search, Test test, Counts passed)
{
    Counts all = {search->lowest.count, search->unwanted.count};
    float rating = gain(search, all, passed);
    if (passed.wanted == 0 || passed.unwanted == all.unwanted ||
        (search->count == SHORTLIST && rating <= search->shortlist[SHORTLIST - 1].rating))
        return;
    rating -= search->bit_price * test_cost(search->attributes, test);
    int place = search->count;
    search->count += search->count < SHORTLIST;
    for (; place > 0 && rating > search->shortlist[place - 1].rating; place--)
        if (place < SHORTLIST)
            search->shortlist[place] = search->shortlist[place - 1];
    if (place < SHORTLIST)
        search->shortlist[place] = (RatedTest){test, rating};
}

static const Sample *highest_of(const TestSearch *search, int attribute)
{
    return attribute < search->attributes->of_target ? &search->lowest : &search->highest;
}

static void count_values(const Sample *sample, int attribute, uint8_t counts[VALUES])
{
    memset(counts, 0, VALUES);
    for (int i = 0; i < sample->count; i++)
        counts[sample->values[attribute][i]]++;
}

/* With several targets, the counts for `=` and `!=` are estimates. Returns the number of values. */
static int offer_thresholds(TestSearch *search, int attribute)
{
    uint8_t lowest[VALUES], highest[VALUES], unwanted[VALUES];
    count_values(&search->lowest, attribute, lowest);
    count_values(&search->unwanted, attribute, unwanted);
    if (highest_of(search, attribute) == &search->lowest)
        memcpy(highest, lowest, VALUES);
    else
        count_values(&search->highest, attribute, highest);
    bool is_measure = search->attributes->items[attribute].kind == ATTRIBUTE_MEASURE;
    Counts at_most = {0, 0}, above = {search->lowest.count, search->unwanted.count}, all = above;
    int values = 0;
    for (int value = 0; value < VALUES; value++) {
        if (!lowest[value] && !highest[value] && !unwanted[value])
            continue;
        at_most = (Counts){at_most.wanted + lowest[value], at_most.unwanted + unwanted[value]};
        if (is_measure && values > 0) {
            offer(search, (Test){TEST_EQUAL, attribute, 0, value},
                  (Counts){at_most.wanted + above.wanted - all.wanted, unwanted[value]});
            offer(search, (Test){TEST_UNEQUAL, attribute, 0, value},
                  (Counts){all.wanted - MIN(lowest[value], highest[value]),
                           all.unwanted - unwanted[value]});
        }
        above = (Counts){above.wanted - highest[value], above.unwanted - unwanted[value]};
        offer(search, (Test){TEST_AT_MOST, attribute, 0, value}, at_most);
        offer(search, (Test){TEST_ABOVE, attribute, 0, value}, above);
        values++;
    }
    return values;
}

static int sum_lanes(Lanes lanes)
{
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (int)((halves[0] + halves[1]) * 0x0101010101010101U >> 56);
}

/* For each margin, counts the entries in which `left` exceeds `right` by more than that. */
static void count_above(const Sample *sample, const int8_t *left, const int8_t *right,
                        int counts[MARGINS])
{
    Lanes differences[SAMPLE_MAX / LANES];
    int size = (sample->count + LANES - 1) / LANES;
    for (int i = 0; i < size; i++)
        differences[i] = ((const Lanes *)left)[i] - ((const Lanes *)right)[i];
    for (int i = 0; i < MARGINS; i++) {
        Lanes above = {0}, margin = above + (int8_t)(MARGIN_MIN + i);
        for (int j = 0; j < size; j++)
            above -= (Lanes)(differences[j] > margin);
        counts[i] = sum_lanes(above) - (MARGIN_MIN + i < 0 ? size * LANES - sample->count : 0);
    }
}

static void offer_comparisons(TestSearch *search, int left, int right)
{
    const Sample *lowest = &search->lowest, *highest = highest_of(search, left);
    const Sample *unwanted = &search->unwanted;
    int all_above[MARGINS], some_above[MARGINS], unwanted_above[MARGINS];
    count_above(lowest, lowest->values[left], lowest->values[right], all_above);
    count_above(unwanted, unwanted->values[left], unwanted->values[right], unwanted_above);
    if (highest == lowest)
        memcpy(some_above, all_above, sizeof some_above);
    else
        count_above(highest, highest->values[left], lowest->values[right], some_above);
    for (int i = 0; i < MARGINS; i++) {
        offer(search, (Test){TEST_AT_MOST, left, right, MARGIN_MIN + i},
              (Counts){lowest->count - all_above[i], unwanted->count - unwanted_above[i]});
        offer(search, (Test){TEST_ABOVE, left, right, MARGIN_MIN + i},
              (Counts){some_above[i], unwanted_above[i]});
    }
}

/* Are they one measure, or measures of one piece? */
static bool are_comparable(Feature a, Feature b)
{
    return a.measure == b.measure || a.a == b.a || a.a == b.b || a.b == b.a || a.b == b.b;
}

static void offer_all(TestSearch *search, int attribute_count)
{
    const Attributes *attributes = search->attributes;
    search->count = search->varying_count = 0;
    for (int i = 1; i < attribute_count; i++)
        if (offer_thresholds(search, i) > 1 && attributes->items[i].kind == ATTRIBUTE_MEASURE)
            search->varying[search->varying_count++] = i;
    for (int i = 0; i < search->varying_count; i++)
        for (int j = 0; j < i && search->varying[j] < attributes->of_target; j++)
            if (are_comparable(attributes->items[search->varying[i]].feature,
                               attributes->items[search->varying[j]].feature))
                offer_comparisons(search, search->varying[i], search->varying[j]);
}

/* Counts among the first RESAMPLE_MAX bindings: those that pass, or with `rows` their rows. */
static int count_passing(const Attributes *attributes, Test test, Bindings bindings, bool rows)
{
    const uint8_t *last = NULL;
    int count = 0;
    for (int i = 0; i < bindings.count && i < RESAMPLE_MAX; i++) {
        bool passes = test_admits_binding(attributes, test, bindings.items[i]);
        count += passes & (bindings.items[i].row != last);
        last = (passes & rows) ? bindings.items[i].row : last;
    }
    return count;
}

bool test_search_find(ListSearch *list_search, Bindings wanted, Bindings unwanted, float caution,
                      Test *test)
{
    TestSearch *search = list_search->sample;
    const Attributes *attributes = search->attributes;
    search->caution = caution;
    search->bit_price = list_search->plain ? PLAIN_BIT_PRICE : BIT_PRICE;
    take_samples(search, &list_search->random, wanted, unwanted);
    offer_all(search, wanted.items[0].target ? attributes->count : attributes->of_target);
    Counts all = {count_passing(attributes, (Test){.kind = TEST_AT_MOST}, wanted, true),
                  MIN(unwanted.count, RESAMPLE_MAX)};
    float best = -INFINITY;
    for (int i = 0; i < search->count; i++) {
        Test other = search->shortlist[i].test;
        Counts passed = {count_passing(attributes, other, wanted, true),
                         count_passing(attributes, other, unwanted, false)};
        float rating = gain(search, all, passed) - search->bit_price * test_cost(attributes, other);
        if (rating > best) {
            best = rating;
            *test = other;
        }
    }
    return search->count > 0;
}
