/* A beam search finds the best further line, given the others. Around it, a local search adds,
 * drops and replaces lines for as long as the total description length falls. */
#include "compiler/learn/training_set.h"

#include "runtime/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BEAM_WIDTH = 6 };

/* Costs, in bits. */
static const double LINE_BITS = 2;
static const double BEST_BITS = 0.5; /* for a line that follows only one of the loser's moves */
static const double REPEAT_BITS = 1;
static const double SHIFT_BITS = 4;
static const double EPSILON = 1e-6;

Hypothesis hypothesis_without(Hypothesis hypothesis, int place)
{
    for (hypothesis.count--; place < hypothesis.count; place++)
        hypothesis.facts[place] = hypothesis.facts[place + 1];
    hypothesis.facts[hypothesis.count] = 0;
    return hypothesis;
}

Hypothesis hypothesis_with(Hypothesis hypothesis, int fact)
{
    int place = hypothesis.count++;
    for (; place > 0 && hypothesis.facts[place - 1] > fact; place--)
        hypothesis.facts[place] = hypothesis.facts[place - 1];
    hypothesis.facts[place] = fact;
    return hypothesis;
}

static bool has_fact(const Hypothesis *hypothesis, int fact)
{
    for (int i = 0; i < hypothesis->count; i++)
        if (hypothesis->facts[i] == fact)
            return true;
    return false;
}

void hypothesis_add_essentials(const TrainingSet *set, Hypothesis *hypothesis)
{
    Facts facts = hypothesis->fact_index->facts;
    bool invents = false;
    for (int i = 0; i < hypothesis->count; i++)
        invents |= facts.items[hypothesis->facts[i]].condition != NULL;
    int examples = training_set_covered(set, hypothesis).of[ROLE_EXAMPLE];
    for (int i = 0; invents && i < facts.count && hypothesis->count < HYPOTHESIS_FACTS_MAX; i++) {
        const Fact *fact = &facts.items[i];
        if (!fact->essential || has_fact(hypothesis, i) ||
            fact->left != LAST_BOARD - condition_earliest_board(fact->condition))
            continue;
        Hypothesis narrower = hypothesis_with(*hypothesis, i);
        if (training_set_covered(set, &narrower).of[ROLE_EXAMPLE] < examples)
            narrower.every = false;
        if (training_set_covered(set, &narrower).of[ROLE_EXAMPLE] == examples)
            *hypothesis = narrower;
    }
}

/* A fact of an earlier line is cheap to repeat, above all at the same distance from the end. */
static double fact_bits(const Hypotheses *earlier, int count, const FactIndex *fact_index,
                        int index)
{
    const Fact *fact = &fact_index->facts.items[index];
    double bits = fact->cost;
    for (const Hypothesis *hypothesis = earlier->items; hypothesis < earlier->items + count;
         hypothesis++)
        for (int i = 0; i < hypothesis->count && fact->ply > 0; i++) {
            const Fact *known = &hypothesis->fact_index->facts.items[hypothesis->facts[i]];
            if (fact_equal_but_for_ply(fact, known))
                bits = fmin(bits, fact->left == known->left ? REPEAT_BITS : SHIFT_BITS);
        }
    return bits;
}

static double hypothesis_bits(const Hypotheses *earlier, int count, const Hypothesis *hypothesis)
{
    double bits = LINE_BITS + (hypothesis->every ? 0 : BEST_BITS);
    for (int i = 0; i < hypothesis->count; i++)
        bits += fact_bits(earlier, count, hypothesis->fact_index, hypothesis->facts[i]);
    return bits;
}

typedef struct {
    Hypothesis hypothesis;
    double bits;
} ScoredHypothesis;

/* The search for one more line. */
typedef struct {
    const TrainingSet *set;
    const Hypotheses *others;
    bool *taken; /* by position: the others cover it */
    RoleCounts covered;
    double bits; /* of the whole description, with no further line */
    double others_bits;
    TrainingSet guide;     /* the training set by which the beam is ordered */
    ScoredHypothesis best; /* by the length of the whole description; it has no index at first */
    int beam_count;
    ScoredHypothesis beam[BEAM_WIDTH]; /* by the result of rate(), the best first */
} BeamSearch;

static BeamSearch search_begin(const TrainingSet *set, const Hypotheses *others)
{
    BeamSearch search = {set, others, memory_new((size_t)training_set_size(set), sizeof(bool)),
                         .guide = *set, .best.bits = INFINITY};
    for (int i = 0; i < training_set_size(set); i++) {
        for (int k = 0; k < others->count && !search.taken[i]; k++)
            search.taken[i] = fact_index_covers(&others->items[k], i);
        search.covered.of[training_set_role(set, i)] += search.taken[i];
    }
    for (int k = 0; k < others->count; k++)
        search.others_bits += hypothesis_bits(others, k, &others->items[k]);
    search.bits = search.others_bits + training_set_bits(set, set->positions, search.covered);
    return search;
}

static bool same_hypothesis(const Hypothesis *a, const Hypothesis *b)
{
    return a->fact_index == b->fact_index && a->every == b->every && a->count == b->count &&
           memcmp(a->facts, b->facts, sizeof a->facts) == 0;
}

static void enter_beam(BeamSearch *search, ScoredHypothesis rated)
{
    int place = search->beam_count;
    for (; place > 0 && search->beam[place - 1].bits >= rated.bits - EPSILON; place--)
        if (same_hypothesis(&search->beam[place - 1].hypothesis, &rated.hypothesis))
            return;
    if (place == BEAM_WIDTH)
        return;
    search->beam_count += search->beam_count < BEAM_WIDTH;
    for (int i = search->beam_count - 1; i > place; i--)
        search->beam[i] = search->beam[i - 1];
    search->beam[place] = rated;
}

/* Scores a hypothesis that covers these further positions, and keeps it if it is the best so far.
 * Returns the beam's heuristic: its description length on only the positions that the other lines
 * do not cover. */
static double rate(BeamSearch *search, const Hypothesis *hypothesis, RoleCounts fresh)
{
    if (fresh.of[ROLE_EXAMPLE] == 0)
        return INFINITY;
    double own = hypothesis_bits(search->others, search->others->count, hypothesis);
    RoleCounts whole = search->covered;
    for (int role = 0; role < ROLES; role++)
        whole.of[role] += fresh.of[role];
    double bits =
        search->others_bits + own + training_set_bits(search->set, search->set->positions, whole);
    if (bits < search->best.bits - EPSILON)
        search->best = (ScoredHypothesis){*hypothesis, bits};
    return own + training_set_bits(&search->guide,
                                   role_counts_subtract(search->set->positions, search->covered),
                                   fresh);
}

/* Scores a hypothesis, and each that has one more fact. Those that beat it join the beam. */
static void expand(BeamSearch *search, const Hypothesis *hypothesis)
{
    int count = hypothesis->fact_index->facts.count;
    RoleCounts *with_each = memory_new((size_t)count + 1, sizeof *with_each);
    RoleCounts fresh = training_set_covered_with(search->set, hypothesis, search->taken, with_each);
    double parent = rate(search, hypothesis, fresh);
    for (int fact = 0; fact < count && hypothesis->count < HYPOTHESIS_FACTS_MAX; fact++) {
        if (with_each[fact].of[ROLE_EXAMPLE] == 0 ||
            !memcmp(&with_each[fact], &fresh, sizeof fresh))
            continue;
        Hypothesis child = hypothesis_with(*hypothesis, fact);
        double bits = rate(search, &child, with_each[fact]);
        if (bits < parent)
            enter_beam(search, (ScoredHypothesis){child, bits});
    }
    free(with_each);
}

/* Drops or exchanges one fact of the best hypothesis at a time, while that helps. */
static void polish(BeamSearch *search)
{
    for (double before = INFINITY; search->best.bits < before;) {
        before = search->best.bits;
        Hypothesis hypothesis = search->best.hypothesis, other = hypothesis;
        other.every = !hypothesis.every;
        expand(search, &hypothesis);
        expand(search, &other);
        for (int place = 0; place < hypothesis.count; place++) {
            other = hypothesis_without(hypothesis, place);
            expand(search, &other);
        }
    }
}

static void run_beam(BeamSearch *search, const FactIndex *fact_index)
{
    search->beam_count = 0;
    expand(search, &(Hypothesis){fact_index, .every = true});
    if (fact_index->skeleton.endpoint.depth > 1)
        expand(search, &(Hypothesis){fact_index, .every = false});
    while (search->beam_count > 0 && !task_cancelled()) {
        BeamSearch parents = *search;
        search->beam_count = 0;
        for (int i = 0; i < parents.beam_count; i++)
            expand(search, &parents.beam[i].hypothesis);
    }
}

static double total_bits(const TrainingSet *set, const Hypotheses *hypotheses)
{
    BeamSearch search = search_begin(set, hypotheses);
    free(search.taken);
    return search.bits;
}

/* Adds the best line that is near `start`, or with no `start` the best that can be found. */
static void add_hypothesis(const TrainingSet *set, Hypotheses *hypotheses, const Hypothesis *start)
{
    BeamSearch search = search_begin(set, hypotheses);
    if (start)
        expand(&search, start);
    /* A beam that forbids near misses finds a consistent line if one exists, though a poor one. */
    for (int strict = 0; !start && strict <= set->strict; strict++) {
        search.guide.strict = strict;
        for (int i = 0; i < set->index_count; i++)
            run_beam(&search, set->indexes[i]);
    }
    polish(&search);
    if (search.best.hypothesis.fact_index && hypotheses->count < HYPOTHESES_MAX)
        hypotheses->items[hypotheses->count++] = search.best.hypothesis;
    free(search.taken);
}

static Hypothesis take_hypothesis(Hypotheses *hypotheses, int place)
{
    Hypothesis taken = hypotheses->items[place];
    for (hypotheses->count--; place < hypotheses->count; place++)
        hypotheses->items[place] = hypotheses->items[place + 1];
    return taken;
}

/* Polishes each line of `candidate`, given the others, and adopts the result if it is shorter. */
static bool adopt(const TrainingSet *set, Hypotheses *hypotheses, Hypotheses candidate)
{
    for (int left = candidate.count; left > 0; left--) {
        Hypothesis hypothesis = take_hypothesis(&candidate, 0);
        add_hypothesis(set, &candidate, &hypothesis);
    }
    bool shorter = candidate.count > 0 &&
                   (hypotheses->count == 0 ||
                    total_bits(set, &candidate) < total_bits(set, hypotheses) - EPSILON);
    if (shorter)
        *hypotheses = candidate;
    return shorter;
}

static bool improve(const TrainingSet *set, Hypotheses *hypotheses)
{
    Hypotheses candidate = *hypotheses;
    add_hypothesis(set, &candidate, NULL);
    if (adopt(set, hypotheses, candidate))
        return true;
    for (int place = 0; place < hypotheses->count; place++) {
        candidate = *hypotheses;
        take_hypothesis(&candidate, place);
        if (adopt(set, hypotheses, candidate))
            return true;
        add_hypothesis(set, &candidate, NULL);
        if (adopt(set, hypotheses, candidate))
            return true;
    }
    return false;
}

static void local_search(const TrainingSet *set, Hypotheses *hypotheses)
{
    while (!task_cancelled() && improve(set, hypotheses))
        continue;
}

/* The local search can get stuck, so it is restarted with near misses forbidden. That is slow with
 * a background, which therefore gets one restart, and only once there is a penalty. */
void beam_search_improve(const TrainingSet *set, Hypotheses *hypotheses)
{
    local_search(set, hypotheses);
    const int *positions = set->positions.of;
    if (positions[ROLE_NEAR_MISS] == 0 || (set->penalty == 0 && positions[ROLE_BACKGROUND] > 0))
        return;
    static const double further[] = {0, 2, 10};
    size_t rivals = positions[ROLE_BACKGROUND] > 0 ? 1 : COUNT_OF(further);
    for (size_t i = 0; i < rivals; i++) {
        TrainingSet restart = *set;
        restart.strict = true;
        restart.penalty += further[i];
        Hypotheses candidate = {0};
        local_search(&restart, &candidate);
        local_search(set, &candidate);
        adopt(set, hypotheses, candidate);
    }
}
