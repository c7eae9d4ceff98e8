#include "compiler/fit/list_search.h"

#include "runtime/memory.h"

#include <math.h>

enum { RULE_BITS = 8, TEST_BITS = 4, DROPS_MAX = 3 };
static const double PLAIN_EXPONENT = 1.3; /* above 1, so that a leading rule is short */

/* A rule is grown with one of these, at random; see test_search_find. */
static const float CAUTIONS[] = {2, 3, 5, 8, 13};

/* `kept` may be the bindings' own array. */
static Bindings filter(const Attributes *attributes, Bindings bindings, Test test, Binding *kept)
{
    int count = 0;
    for (int i = 0; i < bindings.count; i++) {
        kept[count] = bindings.items[i];
        count += test_admits_binding(attributes, test, kept[count]);
    }
    return (Bindings){count, kept};
}

/* The window's bindings of one verdict that pass the rule's tests. */
static Bindings admitted(const ListSearch *search, const ListRule *rule, bool verdict)
{
    Bindings bindings = search->window[1 + rule->targets][verdict];
    for (int i = 0; i < rule->count; i++)
        bindings = filter(search->attributes, bindings, rule->tests[i], search->scratch[verdict]);
    return bindings;
}

static bool grow(ListSearch *search, ListRule *rule)
{
    const Attributes *attributes = search->attributes;
    float caution = CAUTIONS[random_below(&search->random, COUNT_OF(CAUTIONS))];
    Bindings wanted = admitted(search, rule, rule->verdict);
    Bindings unwanted = admitted(search, rule, !rule->verdict);
    while (wanted.count > 0 && unwanted.count > 0) {
        Test test;
        if (rule->count >= RULE_TESTS_MAX / 2) /* so that it ends in time */
            caution /= 2;
        if (rule->count == RULE_TESTS_MAX ||
            !test_search_find(search, wanted, unwanted, caution, &test))
            return false;
        rule->tests[rule->count++] = test;
        wanted = filter(attributes, wanted, test, search->scratch[rule->verdict]);
        unwanted = filter(attributes, unwanted, test, search->scratch[!rule->verdict]);
    }
    return wanted.count > 0;
}

static void remove_test(ListRule *rule, int index)
{
    for (rule->count--; index < rule->count; index++)
        rule->tests[index] = rule->tests[index + 1];
}

/* A bit for each test that is the only one to exclude some binding of the wrong verdict. */
static uint32_t find_needed_tests(const ListSearch *search, const ListRule *rule)
{
    Bindings unwanted = search->window[1 + rule->targets][!rule->verdict];
    uint32_t needed = 0;
    for (int i = 0; i < unwanted.count; i++) {
        uint32_t failed = 0;
        for (int j = 0; j < rule->count && !(failed & needed); j++)
            failed |= (uint32_t)!test_admits_binding(search->attributes, rule->tests[j],
                                                     unwanted.items[i])
                      << j;
        needed |= failed & (failed - 1) ? 0 : failed;
    }
    return needed;
}

static void prune(const ListSearch *search, ListRule *rule)
{
    for (int spare = 2; spare > 1;) {
        uint32_t needed = find_needed_tests(search, rule);
        int dearest = -1;
        spare = 0;
        for (int i = 0; i < rule->count; i++)
            if (!(needed >> i & 1) &&
                (spare++ == 0 || test_cost(search->attributes, rule->tests[i]) >
                                     test_cost(search->attributes, rule->tests[dearest])))
                dearest = i;
        if (spare > 0)
            remove_test(rule, dearest);
    }
}

/* What the rule covers, for its length. The logarithm favours one that leaves few rows. */
static double score(const ListSearch *search, const ListRule *rule)
{
    Bindings wanted = admitted(search, rule, rule->verdict);
    int rows = 0;
    for (int i = 0; i < wanted.count; i++)
        rows += i == 0 || wanted.items[i].row != wanted.items[i - 1].row;
    double bits = rule->targets == NO_SET ? 0 : TEST_BITS;
    for (int i = 0; i < rule->count; i++)
        bits += test_cost(search->attributes, rule->tests[i]);
    double share = (double)rows / search->row_counts[rule->verdict];
    if (search->plain)
        return share / pow(bits + RULE_BITS / 2.0, PLAIN_EXPONENT);
    return -log1p(-0.99 * share) / (bits + TEST_BITS * rule->count + RULE_BITS);
}

ScoredRule list_search_complete(ListSearch *search, ListRule rule)
{
    if (!grow(search, &rule))
        return (ScoredRule){.score = 0};
    prune(search, &rule);
    return (ScoredRule){rule, score(search, &rule)};
}

ScoredRule list_search_new(ListSearch *search, bool verdict)
{
    uint32_t choices = 1 + (uint32_t)search->attributes->target_set_count;
    int targets = (int)random_below(&search->random, choices) - 1;
    return list_search_complete(search, (ListRule){verdict, .targets = targets});
}

ScoredRule list_search_vary(ListSearch *search, ListRule rule)
{
    for (uint32_t left = 1 + random_below(&search->random, DROPS_MAX); left > 0 && rule.count > 0;
         left--)
        remove_test(&rule, (int)random_below(&search->random, (uint32_t)rule.count));
    return list_search_complete(search, rule);
}
