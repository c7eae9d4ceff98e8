/* Mitchell's candidate elimination, over single complexes.
 *
 * The specific boundary is one complex, which forbids all that no example has had. The general
 * boundary can be exponentially large, so it is held as the counterexamples that define it: a
 * candidate must forbid some bit of each. All candidates thus reject an instance just when some
 * counterexample has no bit that the specific boundary forbids and the instance lacks. */
#include "compiler/fit/train/complex.h"

typedef struct {
    SymbolicLearner symbolic; /* its cover is the specific boundary, once there is an example */
    BitRows constraints;      /* of each counterexample, the bits that may yet be forbidden */
} VersionSpace;

static void open_candidates(Learner *learner)
{
    VersionSpace *space = (VersionSpace *)learner;
    symbolic_open(&space->symbolic);
    space->constraints = (BitRows){&learner->arena, .words = space->symbolic.cover.words};
}

static void transfer(Learner *learner, Serializer *serializer)
{
    rows_transfer(&((SymbolicLearner *)learner)->cover, serializer);
    rows_transfer(&((VersionSpace *)learner)->constraints, serializer);
}

static bool is_empty(const Word *row, int words)
{
    return !words_intersect(row, row, words);
}

/* An empty constraint cannot be satisfied, and narrow() then keeps no other. */
static bool has_collapsed(const Learner *learner)
{
    const BitRows *constraints = &((const VersionSpace *)learner)->constraints;
    return constraints->count == 1 && is_empty(constraints->items, constraints->words);
}

static bool all_reject(const VersionSpace *space, const Word *vector)
{
    for (size_t i = 0; i < space->constraints.count; i++) {
        Word lacked = 0;
        for (int j = 0; j < space->constraints.words; j++)
            lacked |= rows_at(&space->constraints, i)[j] & ~vector[j];
        if (!lacked)
            return true;
    }
    return false;
}

/* Keeps of the constraints from `first` on only what the specific boundary forbids. */
static void narrow(VersionSpace *space, size_t first)
{
    BitRows *constraints = &space->constraints;
    for (size_t i = first; space->symbolic.cover.count && i < constraints->count; i++) {
        Word *constraint = rows_at(constraints, i);
        for (int j = 0; j < constraints->words; j++)
            constraint[j] &= space->symbolic.cover.items[j];
        if (is_empty(constraint, constraints->words)) {
            constraints->count = 0;
            rows_add(constraints, NULL);
        }
    }
}

static void generalize(VersionSpace *space, const Word *vector)
{
    BitRows *cover = &space->symbolic.cover;
    if (cover->count == 0) {
        Word *everything = rows_add(cover, NULL);
        for (int bit = 0; bit < symbolic_bits(&space->symbolic); bit++)
            words_add(everything, bit);
    }
    for (int i = 0; i < cover->words; i++)
        cover->items[i] &= ~vector[i];
    narrow(space, 0);
}

static void train(Learner *learner, Instance instance, LabelBits labels)
{
    VersionSpace *space = (VersionSpace *)learner;
    BitVector vector;
    symbolic_encode(&space->symbolic, instance, vector);
    if (labels.holds && !symbolic_covers(&space->symbolic, vector)) {
        generalize(space, vector);
    } else if (!labels.holds && !all_reject(space, vector)) {
        rows_add(&space->constraints, vector);
        narrow(space, space->constraints.count - 1);
    }
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    (void)output;
    const VersionSpace *space = (const VersionSpace *)learner;
    if (has_collapsed(learner))
        return VERDICT_UNKNOWN;
    BitVector vector;
    symbolic_encode(&space->symbolic, instance, vector);
    if (symbolic_covers(&space->symbolic, vector))
        return VERDICT_TRUE;
    return all_reject(space, vector) ? VERDICT_FALSE : VERDICT_UNKNOWN;
}

const LearnerKind candidates_kind = {
    .name = "candidates",
    .size = sizeof(VersionSpace),
    .open = open_candidates,
    .train = train,
    .predict = predict,
    .transfer = transfer,
    .has_collapsed = has_collapsed,
};
