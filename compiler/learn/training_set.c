/* We assume that the examples are drawn at random from what the concept covers. A concept that
 * covers half as many of the other positions therefore saves about one bit for each example. */
#include "compiler/learn/training_set.h"

#include <math.h>

static const double NEAR_MISS_BITS = 3; /* extra, for covering a near miss */
static const double LEFT_OUT_BITS = 2;  /* extra, for not covering an example */
static const double FORBIDDEN_BITS = 1e7;

static const double COST_WEIGHT = 0.8;   /* facts overlap, so their number overstates the choice */
static const double RARITY_BITS = 15;    /* times the fraction of examples that lack the fact */
static const double MERIT_WEIGHT = 0.25; /* times the bits that a fact would save by itself */
static const double LEAST_BITS = 1.5;

int training_set_size(const TrainingSet *set)
{
    const int *of = set->positions.of;
    return of[ROLE_EXAMPLE] + of[ROLE_NEAR_MISS] + of[ROLE_BACKGROUND];
}

SampleRole training_set_role(const TrainingSet *set, int position)
{
    const int *of = set->positions.of;
    return (SampleRole)((position >= of[ROLE_EXAMPLE]) +
                        (position >= of[ROLE_EXAMPLE] + of[ROLE_NEAR_MISS]));
}

const Sample *training_set_sample(const Lesson *lesson, int position)
{
    const Samples *roles[ROLES] = {&lesson->examples, &lesson->near_misses, &lesson->background};
    int role = 0;
    for (; role < ROLE_BACKGROUND && position >= roles[role]->count; role++)
        position -= roles[role]->count;
    return &roles[role]->items[position];
}

RoleCounts training_set_covered(const TrainingSet *set, const Hypothesis *hypothesis)
{
    RoleCounts counts = {0};
    for (int i = 0; i < training_set_size(set); i++)
        counts.of[training_set_role(set, i)] += fact_index_covers(hypothesis, i);
    return counts;
}

RoleCounts training_set_covered_with(const TrainingSet *set, const Hypothesis *hypothesis,
                                     const bool *taken, RoleCounts *additions)
{
    RoleCounts counts = {0};
    for (int i = 0; i < training_set_size(set); i++) {
        const Word *facts = taken[i] ? NULL : fact_index_additions(hypothesis, i);
        SampleRole role = training_set_role(set, i);
        counts.of[role] += facts != NULL;
        for (int word = 0; facts && word < fact_index_words(hypothesis->fact_index); word++)
            for (Word rest = facts[word]; rest; rest &= rest - 1)
                additions[word * WORD_BITS + __builtin_ctzll(rest)].of[role]++;
    }
    return counts;
}

RoleCounts role_counts_subtract(RoleCounts all, RoleCounts some)
{
    for (int role = 0; role < ROLES; role++)
        all.of[role] -= some.of[role];
    return all;
}

static int others_in(RoleCounts counts)
{
    return counts.of[ROLE_NEAR_MISS] + counts.of[ROLE_BACKGROUND];
}

/* The logarithm of the number of ways in which the examples could lie among these positions. */
static double labelling_bits(RoleCounts counts)
{
    int sign;
    double examples = counts.of[ROLE_EXAMPLE], others = others_in(counts);
    return (lgamma_r(examples + others + 1, &sign) - lgamma_r(examples + 1, &sign) -
            lgamma_r(others + 1, &sign)) /
           M_LN2;
}

/* The penalty counts double for an uncovered example, so a covered near miss is the lesser
 * error. */
double training_set_bits(const TrainingSet *set, RoleCounts all, RoleCounts covered)
{
    RoleCounts rest = role_counts_subtract(all, covered);
    return labelling_bits(covered) + labelling_bits(rest) +
           rest.of[ROLE_EXAMPLE] * (LEFT_OUT_BITS + 2 * set->penalty) +
           covered.of[ROLE_NEAR_MISS] *
               (set->strict ? FORBIDDEN_BITS : NEAR_MISS_BITS + set->penalty);
}

/* For each fact, the set of examples in which it holds. */
static Word *supporters(Arena *arena, const FactIndex *fact_index, int examples)
{
    int words = examples / WORD_BITS + 1;
    Word *sets = ARENA_ARRAY(arena, Word, fact_index->facts.count * words);
    for (int i = 0; i < examples; i++) {
        const Word *facts = fact_index_additions(&(Hypothesis){fact_index, .every = false}, i);
        for (int fact = 0; facts && fact < fact_index->facts.count; fact++)
            if (words_have(facts, fact))
                words_add(sets + (ptrdiff_t)fact * words, i);
    }
    return sets;
}

/* The fraction of examples in which a fact does not hold, at the same distance from the end. */
static double rarity_of(const Fact *fact, FactIndex *const *all, Word *const *sets, int count,
                        int examples)
{
    int words = examples / WORD_BITS + 1, supported = 0;
    for (int word = 0; word < words; word++) {
        Word holding = 0;
        for (int k = 0; k < count; k++)
            for (int i = 0; i < all[k]->facts.count; i++)
                if (all[k]->facts.items[i].left == fact->left &&
                    fact_equal_but_for_ply(fact, &all[k]->facts.items[i]))
                    holding |= sets[k][i * words + word];
        supported += __builtin_popcountll(holding);
    }
    return 1 - (double)supported / examples;
}

/* The bits that a fact saves on the positions that have a proof; 0 unless it favours examples. */
static double merit_of(RoleCounts proved, RoleCounts holding)
{
    bool favoured =
        holding.of[ROLE_EXAMPLE] * others_in(proved) > proved.of[ROLE_EXAMPLE] * others_in(holding);
    return favoured ? labelling_bits(proved) - labelling_bits(holding) -
                          labelling_bits(role_counts_subtract(proved, holding))
                    : 0;
}

/* A fact that the examples share and other positions seldom have is unlikely to be a coincidence,
 * so it is made cheap enough to keep even if it excludes little. One that few examples have is made
 * dear. An invented condition gets no credit for that merit, since it was selected for it. */
void training_set_adjust_costs(const TrainingSet *set)
{
    Arena arena = {0};
    int examples = set->positions.of[ROLE_EXAMPLE], count = set->index_count;
    const bool *none = ARENA_ARRAY(&arena, bool, training_set_size(set));
    Word **sets = ARENA_ARRAY(&arena, Word *, count);
    for (int k = 0; k < count; k++)
        sets[k] = supporters(&arena, set->indexes[k], examples);
    for (int k = 0; k < count; k++) {
        Facts facts = set->indexes[k]->facts;
        RoleCounts *holding = ARENA_ARRAY(&arena, RoleCounts, facts.count);
        RoleCounts proved = training_set_covered_with(
            set, &(Hypothesis){set->indexes[k], .every = false}, none, holding);
        for (int i = 0; i < facts.count; i++) {
            Fact *fact = &facts.items[i];
            double merit = fact->condition ? 0 : merit_of(proved, holding[i]);
            fact->cost = fmax(LEAST_BITS, COST_WEIGHT * fact->cost - MERIT_WEIGHT * merit) +
                         RARITY_BITS * rarity_of(fact, set->indexes, sets, count, examples);
        }
    }
    arena_free(&arena);
}
