/* Examples are taken to be drawn at random from what the concept covers, so a concept that covers
 * half as many of the other positions saves about a bit on each. */
#include "compiler/learn/trial.h"

#include <math.h>

static const double NEAR_MISS_BITS =
    3; /* if covered, beyond what a position of the background costs */

static const double LEFT_OUT_BITS = 2; /* since most examples are sound */
static const double FORBIDDEN_BITS = 1e7;

static const double COST_WEIGHT =
    0.8; /* facts overlap, so there are fewer to choose from than it seems */
static const double RARITY_BITS =
    15; /* for a fact that holds in no example, and so in proportion */
static const double MERIT_WEIGHT = 0.25; /* of the bits that a fact would save by itself */
static const double LEAST_BITS = 1.5;

int trial_size(const Trial *trial)
{
    const int *of = trial->positions.of;
    return of[ROLE_EXAMPLE] + of[ROLE_NEAR_MISS] + of[ROLE_BACKGROUND];
}

Role trial_role(const Trial *trial, int position)
{
    const int *of = trial->positions.of;
    return (Role)((position >= of[ROLE_EXAMPLE]) +
                  (position >= of[ROLE_EXAMPLE] + of[ROLE_NEAR_MISS]));
}

Tally trial_tally(const Trial *trial, const Claim *claim)
{
    Tally tally = {0};
    for (int i = 0; i < trial_size(trial); i++)
        tally.of[trial_role(trial, i)] += evidence_covers(claim, i);
    return tally;
}

Tally trial_tally_additions(const Trial *trial, const Claim *claim, const bool *taken,
                            Tally *additions)
{
    Tally tally = {0};
    for (int i = 0; i < trial_size(trial); i++) {
        const Word *facts = taken[i] ? NULL : evidence_additions(claim, i);
        Role role = trial_role(trial, i);
        tally.of[role] += facts != NULL;
        for (int word = 0; facts && word < evidence_words(claim->evidence); word++)
            for (Word rest = facts[word]; rest; rest &= rest - 1)
                additions[word * WORD_BITS + __builtin_ctzll(rest)].of[role]++;
    }
    return tally;
}

Tally trial_rest(Tally all, Tally some)
{
    for (int role = 0; role < ROLES; role++)
        all.of[role] -= some.of[role];
    return all;
}

static int others_in(Tally tally)
{
    return tally.of[ROLE_NEAR_MISS] + tally.of[ROLE_BACKGROUND];
}

/* The logarithm of the number of ways in which the examples could lie among these positions. */
static double sorting_bits(Tally tally)
{
    int sign;
    double examples = tally.of[ROLE_EXAMPLE], others = others_in(tally);
    return (lgamma_r(examples + others + 1, &sign) - lgamma_r(examples + 1, &sign) -
            lgamma_r(others + 1, &sign)) /
           M_LN2;
}

/* Of the two faults, a near miss that is covered is the one to live with. */
double trial_bits(const Trial *trial, Tally all, Tally covered)
{
    Tally rest = trial_rest(all, covered);
    return sorting_bits(covered) + sorting_bits(rest) +
           rest.of[ROLE_EXAMPLE] * (LEFT_OUT_BITS + 2 * trial->pressure) +
           covered.of[ROLE_NEAR_MISS] *
               (trial->pure ? FORBIDDEN_BITS : NEAR_MISS_BITS + trial->pressure);
}

/* By fact, the set of the examples that it alone would leave covered. */
static Word *supporters(Arena *arena, const Evidence *evidence, int examples)
{
    int words = examples / WORD_BITS + 1;
    Word *sets = ARENA_ARRAY(arena, Word, evidence->facts.count * words);
    for (int i = 0; i < examples; i++) {
        const Word *facts = evidence_additions(&(Claim){evidence, .every = false}, i);
        for (int fact = 0; facts && fact < evidence->facts.count; fact++)
            if (words_have(facts, fact))
                words_add(sets + (ptrdiff_t)fact * words, i);
    }
    return sets;
}

/* The share of the examples in whose proofs a fact does not hold, as many plies from their end. */
static double rarity_of(const Fact *fact, Evidence *const *all, Word *const *sets, int count,
                        int examples)
{
    int words = examples / WORD_BITS + 1, supported = 0;
    for (int word = 0; word < words; word++) {
        Word set = 0;
        for (int k = 0; k < count; k++)
            for (int i = 0; i < all[k]->facts.count; i++)
                if (all[k]->facts.items[i].left == fact->left &&
                    fact_echoes(fact, &all[k]->facts.items[i]))
                    set |= sets[k][i * words + word];
        supported += __builtin_popcountll(set);
    }
    return 1 - (double)supported / examples;
}

/* The bits that a fact saves among the positions that have a proof, if the examples favour it. */
static double merit_of(Tally proved, Tally holding)
{
    bool favoured =
        holding.of[ROLE_EXAMPLE] * others_in(proved) > proved.of[ROLE_EXAMPLE] * others_in(holding);
    return favoured ? sorting_bits(proved) - sorting_bits(holding) -
                          sorting_bits(trial_rest(proved, holding))
                    : 0;
}

/* What the examples share, and other positions seldom have, is hardly an accident, so it is kept
 * even where the rest of a line leaves it little to exclude. What holds in few of them may well be.
 */
void trial_price_facts(const Trial *trial)
{
    Arena arena = {0};
    int examples = trial->positions.of[ROLE_EXAMPLE], count = trial->evidence_count;
    const bool *none = ARENA_ARRAY(&arena, bool, trial_size(trial));
    Word **sets = ARENA_ARRAY(&arena, Word *, count);
    for (int k = 0; k < count; k++)
        sets[k] = supporters(&arena, trial->evidence[k], examples);
    for (int k = 0; k < count; k++) {
        Facts facts = trial->evidence[k]->facts;
        Tally *holding = ARENA_ARRAY(&arena, Tally, facts.count);
        Tally proved = trial_tally_additions(trial, &(Claim){trial->evidence[k], .every = false},
                                             none, holding);
        for (int i = 0; i < facts.count; i++) {
            Fact *fact = &facts.items[i];
            fact->cost = fmax(LEAST_BITS, COST_WEIGHT * fact->cost -
                                              MERIT_WEIGHT * merit_of(proved, holding[i])) +
                         RARITY_BITS * rarity_of(fact, trial->evidence, sets, count, examples);
        }
    }
    arena_free(&arena);
}
