/* Michalski's AQ: while some example is not covered, add a complex from its star. It remembers its
 * lessons, and after a mistake it replaces only the complexes that were at fault. */
#include "compiler/fit/train/star.h"

#include "runtime/memory.h"

#include <stdlib.h>

/* Past this many of one answer, it remembers only the lessons that it got wrong. */
enum { MEMORY_MAX = 1 << 14 };

/* Each complex costs a look at every lesson, so their product is bounded. */
enum { WORK_MAX = 1 << 28 };

typedef struct {
    Symbolic symbolic;
    Casebook casebook[2]; /* by answer */
} Aq;

static void open_aq(Learner *learner)
{
    Aq *aq = (Aq *)learner;
    symbolic_open(&aq->symbolic);
    for (int holds = 0; holds < 2; holds++)
        casebook_open(&aq->casebook[holds], &aq->symbolic);
}

static void close_aq(Learner *learner)
{
    symbolic_close((Symbolic *)learner);
    for (int holds = 0; holds < 2; holds++)
        casebook_close(&((Aq *)learner)->casebook[holds]);
}

static void transfer(Learner *learner, Record *record)
{
    Aq *aq = (Aq *)learner;
    rows_transfer(&aq->symbolic.cover, record);
    for (Casebook *casebook = aq->casebook; casebook < aq->casebook + 2; casebook++) {
        Rows loaded = {.words = casebook->profiles.words};
        rows_transfer(record->loading ? &loaded : &casebook->profiles, record);
        for (size_t i = 0; i < loaded.count; i++)
            casebook_add(casebook, rows_at(&loaded, i));
        free(loaded.items);
    }
}

/* Takes from `wanted` the examples that a complex covers. False if there were none. */
static bool strike(const Casebook *examples, const Word *complex, Word *wanted)
{
    Word *covered = memory_new(examples->blocks.count + 1, sizeof(Word)), struck = 0;
    casebook_covered(examples, complex, covered);
    for (size_t i = 0; i < examples->blocks.count; i++) {
        struck |= wanted[i] & covered[i];
        wanted[i] &= ~covered[i];
    }
    free(covered);
    return struck;
}

/* Gives the examples that the cover misses, to be freed. It drops each complex that adds nothing to
 * those that came after it. */
static Word *find_uncovered(Aq *aq)
{
    const Casebook *examples = &aq->casebook[true];
    Rows *cover = &aq->symbolic.cover;
    Word *wanted = memory_new(examples->blocks.count + 1, sizeof(Word));
    for (size_t i = 0; i < examples->profiles.count; i++)
        words_add(wanted, (int)i);
    for (size_t i = cover->count; i-- > 0;)
        if (!strike(examples, rows_at(cover, i), wanted))
            rows_remove(cover, i);
    return wanted;
}

static bool complete_cover(Aq *aq)
{
    const Casebook *examples = &aq->casebook[true];
    Word *wanted = find_uncovered(aq);
    size_t lessons = examples->profiles.count + aq->casebook[false].profiles.count;
    bool complete = true;
    WORDS_EACH (seed, wanted, (int)examples->blocks.count) {
        complete = aq->symbolic.cover.count * lessons < WORK_MAX;
        if (!complete)
            break;
        Word *complex = rows_add(&aq->symbolic.cover, NULL);
        star_find(examples, &aq->casebook[false], wanted,
                  rows_at(&examples->profiles, (size_t)seed), complex);
        strike(examples, complex, wanted);
    }
    free(wanted);
    return complete;
}

static void teach(Learner *learner, Instance instance, Answers answers)
{
    Aq *aq = (Aq *)learner;
    Rows *cover = &aq->symbolic.cover;
    Profile profile;
    symbolic_profile(&aq->symbolic, instance, profile);
    bool holds = answers.holds, right = symbolic_covers(&aq->symbolic, profile) == holds;
    if (!right || aq->casebook[holds].profiles.count < MEMORY_MAX)
        casebook_add(&aq->casebook[holds], profile);
    if (right)
        return;
    for (size_t i = cover->count; i-- > 0;)
        if (!words_meet(rows_at(cover, i), profile, cover->words))
            rows_remove(cover, i);
    complete_cover(aq);
}

static void note(Learner *learner, Instance instance, Answers answers)
{
    Profile profile;
    symbolic_profile((Symbolic *)learner, instance, profile);
    casebook_add(&((Aq *)learner)->casebook[answers.holds != 0], profile);
}

static bool review(Learner *learner)
{
    ((Symbolic *)learner)->cover.count = 0;
    bool complete = complete_cover((Aq *)learner);
    free(find_uncovered((Aq *)learner));
    return complete;
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    (void)output;
    Profile profile;
    symbolic_profile((const Symbolic *)learner, instance, profile);
    return symbolic_covers((const Symbolic *)learner, profile) ? VERDICT_TRUE : VERDICT_FALSE;
}

const LearnerKind aq_kind = {
    .name = "aq",
    .size = sizeof(Aq),
    .open = open_aq,
    .close = close_aq,
    .teach = teach,
    .predict = predict,
    .transfer = transfer,
    .note = note,
    .review = review,
};
