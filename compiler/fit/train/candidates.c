/* Mitchell's candidate elimination, over single complexes.
 *
 * The specific boundary is one complex, which forbids all that no example has had. The general
 * boundary can be exponentially large, so it is held as the counterexamples that define it: a
 * candidate must forbid some bit of each. All candidates thus reject an instance just when some
 * counterexample has no bit that the specific boundary forbids and the instance lacks. */
#include "compiler/fit/train/complex.h"

#include <stdlib.h>

typedef struct {
    Symbolic symbolic; /* its cover is the specific boundary, once there is an example */
    Rows objections;   /* of each counterexample, the bits that may yet be forbidden */
} Candidates;

static void open_candidates(Learner *learner)
{
    Candidates *space = (Candidates *)learner;
    symbolic_open(&space->symbolic);
    space->objections.words = space->symbolic.cover.words;
}

static void close_candidates(Learner *learner)
{
    symbolic_close((Symbolic *)learner);
    free(((Candidates *)learner)->objections.items);
}

static void transfer(Learner *learner, Record *record)
{
    rows_transfer(&((Symbolic *)learner)->cover, record);
    rows_transfer(&((Candidates *)learner)->objections, record);
}

static bool is_empty(const Word *row, int words)
{
    return !words_meet(row, row, words);
}

/* An objection that nothing can meet is then the only one. */
static bool has_collapsed(const Learner *learner)
{
    const Rows *objections = &((const Candidates *)learner)->objections;
    return objections->count == 1 && is_empty(objections->items, objections->words);
}

static bool all_reject(const Candidates *space, const Word *profile)
{
    for (size_t i = 0; i < space->objections.count; i++) {
        Word lacked = 0;
        for (int j = 0; j < space->objections.words; j++)
            lacked |= rows_at(&space->objections, i)[j] & ~profile[j];
        if (!lacked)
            return true;
    }
    return false;
}

/* Keeps of the objections from `first` on only what the specific boundary forbids. */
static void narrow(Candidates *space, size_t first)
{
    Rows *objections = &space->objections;
    for (size_t i = first; space->symbolic.cover.count && i < objections->count; i++) {
        Word *objection = rows_at(objections, i);
        for (int j = 0; j < objections->words; j++)
            objection[j] &= space->symbolic.cover.items[j];
        if (is_empty(objection, objections->words)) {
            objections->count = 0;
            rows_add(objections, NULL);
        }
    }
}

static void admit(Candidates *space, const Word *profile)
{
    Rows *cover = &space->symbolic.cover;
    if (cover->count == 0) {
        Word *everything = rows_add(cover, NULL);
        for (int bit = 0; bit < symbolic_bits(&space->symbolic); bit++)
            words_add(everything, bit);
    }
    for (int i = 0; i < cover->words; i++)
        cover->items[i] &= ~profile[i];
    narrow(space, 0);
}

static void teach(Learner *learner, Instance instance, Answers answers)
{
    Candidates *space = (Candidates *)learner;
    Profile profile;
    symbolic_profile(&space->symbolic, instance, profile);
    if (answers.holds && !symbolic_covers(&space->symbolic, profile)) {
        admit(space, profile);
    } else if (!answers.holds && !all_reject(space, profile)) {
        rows_add(&space->objections, profile);
        narrow(space, space->objections.count - 1);
    }
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    (void)output;
    const Candidates *space = (const Candidates *)learner;
    if (has_collapsed(learner))
        return VERDICT_UNKNOWN;
    Profile profile;
    symbolic_profile(&space->symbolic, instance, profile);
    if (symbolic_covers(&space->symbolic, profile))
        return VERDICT_TRUE;
    return all_reject(space, profile) ? VERDICT_FALSE : VERDICT_UNKNOWN;
}

const LearnerKind candidates_kind = {
    .name = "candidates",
    .size = sizeof(Candidates),
    .open = open_candidates,
    .close = close_candidates,
    .teach = teach,
    .predict = predict,
    .transfer = transfer,
    .has_collapsed = has_collapsed,
};
