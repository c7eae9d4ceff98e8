/* A description that is meant to be read: for each material, a decision list over attributes. The
 * first rule that applies to a row gives its verdict.
 *
 * A list opens with its leading rules. They are short and say `true`, so each is a sufficient
 * condition on its own. The list is right on every row of the dataset. */
#ifndef WYL_FIT_DECISION_LIST_H
#define WYL_FIT_DECISION_LIST_H

#include "compiler/fit/attributes.h"
#include "compiler/fit/method.h"

enum { RULE_TESTS_MAX = 24, LEADING_RULES_MAX = 5 };

/* Each is the negation of its neighbour, so `^ 1` negates one. */
typedef enum { TEST_AT_MOST, TEST_ABOVE, TEST_EQUAL, TEST_UNEQUAL } TestKind;

/* Compares the attribute `left`, less the attribute `right`, with a value. */
typedef struct {
    TestKind kind;
    int left, right, value;
} Test;

/* It applies if some target passes all the tests; or with no target, if the row does. */
typedef struct {
    bool verdict;
    int targets; /* an index into Attributes.target_sets, or NO_SET */
    int count;
    Test tests[RULE_TESTS_MAX];
} ListRule;

typedef struct {
    const Attributes *attributes;
    int count, leading_count;
    ListRule *rules;
    bool otherwise; /* the verdict where no rule applies */

    /* The scope's instances of this material, by which leading rules apply, with a bit for each. */
    uint64_t instances[1 << LEADING_RULES_MAX];
} DecisionList;

typedef struct {
    const Dataset *dataset;
    const Terms *measures;
    InventedTerms invented;
    int count;
    DecisionList *lists; /* one for each material that has an instance */
} ListModel;

static inline bool test_admits(Test test, int difference)
{
    return (test.kind < TEST_EQUAL ? difference <= test.value : difference == test.value) ^
           (test.kind & 1);
}

/* method_list.c. This method only describes, so it is not among `methods`, and method_fit cannot
 * fit it. `vocabulary` is the program whose names the description may use, and `uses` loads that.
 * Returns false after a message. */
extern const Method list_method;
bool list_method_fit(Fit *fit, const Dataset *dataset, const Program *vocabulary, const char *uses,
                     const Host *host);

/* list_induction.c. Finds the rules of a list whose attributes are set. `effort` is about the
 * number of rules to try. Returns false if the attributes do not tell the verdicts apart, or if the
 * list would be too long. */
bool decision_list_induce(Arena *arena, DecisionList *list, int effort, ErrorText *error);

/* list_text.c: as Method.describe, of a ListModel. */
void decision_list_describe(const void *model, Glossary *glossary, Node *concept);

#endif
