/* Michalski's AQ: while some example is not covered, add a complex from its star. It stores its
 * training examples, and after a wrong prediction it replaces only the complexes that caused it. */
#include "compiler/fit/train/complex.h"

#include "runtime/memory.h"

#include <stdlib.h>

/* Past this many examples with one label, it stores only those that it predicted wrongly. */
enum { MEMORY_MAX = 1 << 14 };

/* Each complex costs a pass over every example, so their product is bounded. */
enum { WORK_MAX = 1 << 28 };

typedef struct {
    SymbolicLearner symbolic;
    ExampleSet examples[2]; /* by label */
} Aq;

static void open_aq(Learner *learner)
{
    Aq *aq = (Aq *)learner;
    symbolic_open(&aq->symbolic);
    for (int holds = 0; holds < 2; holds++)
        example_set_open(&aq->examples[holds], &aq->symbolic);
}

static void transfer(Learner *learner, Serializer *serializer)
{
    Aq *aq = (Aq *)learner;
    rows_transfer(&aq->symbolic.cover, serializer);
    for (ExampleSet *set = aq->examples; set < aq->examples + 2; set++) {
        Arena scratch = {0};
        BitRows loaded = {&scratch, .words = set->vectors.words};
        rows_transfer(serializer->loading ? &loaded : &set->vectors, serializer);
        for (size_t i = 0; i < loaded.count; i++)
            example_set_add(set, rows_at(&loaded, i));
        arena_free(&scratch);
    }
}

/* Takes from `wanted` the examples that a complex covers. False if there were none. */
static bool remove_covered(const ExampleSet *examples, const Word *complex, Word *wanted)
{
    Word *covered = memory_new(examples->blocks.count + 1, sizeof(Word)), removed = 0;
    example_set_covered(examples, complex, covered);
    for (size_t i = 0; i < examples->blocks.count; i++) {
        removed |= wanted[i] & covered[i];
        wanted[i] &= ~covered[i];
    }
    free(covered);
    return removed;
}

/* Gives the examples that the cover misses, to be freed. It drops each complex that adds nothing to
 * those that came after it. */
static Word *find_uncovered(Aq *aq)
{
    const ExampleSet *examples = &aq->examples[true];
    BitRows *cover = &aq->symbolic.cover;
    Word *wanted = memory_new(examples->blocks.count + 1, sizeof(Word));
    for (size_t i = 0; i < examples->vectors.count; i++)
        words_add(wanted, (int)i);
    for (size_t i = cover->count; i-- > 0;)
        if (!remove_covered(examples, rows_at(cover, i), wanted))
            rows_remove(cover, i);
    return wanted;
}

static bool complete_cover(Aq *aq)
{
    const ExampleSet *examples = &aq->examples[true];
    Word *wanted = find_uncovered(aq);
    size_t stored = examples->vectors.count + aq->examples[false].vectors.count;
    bool complete = true;
    WORDS_EACH (seed, wanted, (int)examples->blocks.count) {
        complete = aq->symbolic.cover.count * stored < WORK_MAX;
        if (!complete)
            break;
        Word *complex = rows_add(&aq->symbolic.cover, NULL);
        star_find(examples, &aq->examples[false], wanted, rows_at(&examples->vectors, (size_t)seed),
                  complex);
        remove_covered(examples, complex, wanted);
    }
    free(wanted);
    return complete;
}

static void train(Learner *learner, Instance instance, LabelBits labels)
{
    Aq *aq = (Aq *)learner;
    BitRows *cover = &aq->symbolic.cover;
    BitVector vector;
    symbolic_encode(&aq->symbolic, instance, vector);
    bool holds = labels.holds, right = symbolic_covers(&aq->symbolic, vector) == holds;
    if (!right || aq->examples[holds].vectors.count < MEMORY_MAX)
        example_set_add(&aq->examples[holds], vector);
    if (right)
        return;
    for (size_t i = cover->count; i-- > 0;)
        if (!words_intersect(rows_at(cover, i), vector, cover->words))
            rows_remove(cover, i);
    complete_cover(aq);
}

static void store(Learner *learner, Instance instance, LabelBits labels)
{
    BitVector vector;
    symbolic_encode((SymbolicLearner *)learner, instance, vector);
    example_set_add(&((Aq *)learner)->examples[labels.holds != 0], vector);
}

static bool fit_stored(Learner *learner)
{
    ((SymbolicLearner *)learner)->cover.count = 0;
    bool complete = complete_cover((Aq *)learner);
    free(find_uncovered((Aq *)learner));
    return complete;
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    (void)output;
    BitVector vector;
    symbolic_encode((const SymbolicLearner *)learner, instance, vector);
    return symbolic_covers((const SymbolicLearner *)learner, vector) ? VERDICT_TRUE : VERDICT_FALSE;
}

const LearnerKind aq_kind = {
    .name = "aq",
    .size = sizeof(Aq),
    .open = open_aq,
    .train = train,
    .predict = predict,
    .transfer = transfer,
    .store = store,
    .fit_stored = fit_stored,
};
