/* The search for one rule of a decision list. It sees only a window: some of the rows that earlier
 * rules leave, with their attributes tabulated. Its rules make no mistake on those rows. */
#ifndef WYL_FIT_LIST_SEARCH_H
#define WYL_FIT_LIST_SEARCH_H

#include "compiler/fit/decision_list.h"
#include "runtime/random.h"

/* A row with one target, or with none, as the values of its attributes. */
typedef struct {
    const uint8_t *row, *target; /* `target` starts at Attributes.of_target */
} Binding;

/* The bindings of one row are adjacent. */
typedef struct {
    int count;
    Binding *items;
} Bindings;

typedef struct {
    const Attributes *attributes;
    Random random;
    bool plain; /* it puts more weight on tests that are easy to read */

    /* The window, by verdict. Its bindings are by 1 plus ListRule.targets, and then by verdict. */
    int row_counts[2];
    Bindings window[1 + TARGET_SETS_MAX][2];

    Binding *scratch[2];       /* each is as long as any list of bindings of that verdict */
    struct TestSearch *sample; /* from test_search_open */
} ListSearch;

typedef struct {
    ListRule rule;
    double score; /* its share of the window's rows of its verdict, for its length; 0 for no rule */
} ScoredRule;

/* list_search.c */

/* Adds tests until the rule makes no mistake, and then drops those that it does not need. */
ScoredRule list_search_complete(ListSearch *search, ListRule rule);

/* The same, starting from no test, or from a rule that has lost a few tests at random. */
ScoredRule list_search_new(ListSearch *search, bool verdict);
ScoredRule list_search_vary(ListSearch *search, ListRule rule);

/* test_search.c */

struct TestSearch *test_search_open(Arena *arena, const Attributes *attributes);

/* Finds a test that most of the `wanted` rows pass, and few of the `unwanted` bindings. The higher
 * `caution` is, the more the first matters. Returns false if no test tells any of them apart. */
bool test_search_find(ListSearch *search, Bindings wanted, Bindings unwanted, float caution,
                      Test *test);

/* In bits. */
float test_cost(const Attributes *attributes, Test test);

static inline bool test_admits_binding(const Attributes *attributes, Test test, Binding binding)
{
    int left = test.left < attributes->of_target
                   ? binding.row[test.left]
                   : binding.target[test.left - attributes->of_target];
    return test_admits(test, left - binding.row[test.right]);
}

#endif
