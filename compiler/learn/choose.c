/* A fact is worth adding if it saves more than it costs to say, and than the examples that it
 * loses. One line at a time is found by a beam search, given the others; then lines are replaced,
 * dropped and added while the whole improves. */
#include "compiler/learn/choose.h"

#include "runtime/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BEAM_WIDTH = 6 };

/* Prices, in bits. */
static const double LINE_BITS = 2;
static const double BEST_BITS = 0.5; /* for a line that follows only one of the loser's moves */
static const double ECHO_BITS = 1;
static const double SHIFT_BITS = 4;
static const double PROGRESS = 1e-6;

Claim choose_without(Claim claim, int place)
{
    for (claim.count--; place < claim.count; place++)
        claim.facts[place] = claim.facts[place + 1];
    claim.facts[claim.count] = 0;
    return claim;
}

static Claim with_fact(Claim claim, int fact)
{
    int place = claim.count++;
    for (; place > 0 && claim.facts[place - 1] > fact; place--)
        claim.facts[place] = claim.facts[place - 1];
    claim.facts[place] = fact;
    return claim;
}

/* What has been said in one line is cheap to say again in a later one, and most so at the same
 * distance from the end. */
static double fact_bits(const Claims *earlier, int count, const Evidence *evidence, int index)
{
    const Fact *fact = &evidence->facts.items[index];
    double bits = fact->cost;
    for (const Claim *claim = earlier->items; claim < earlier->items + count; claim++)
        for (int i = 0; i < claim->count && fact->ply > 0; i++) {
            const Fact *said = &claim->evidence->facts.items[claim->facts[i]];
            if (fact_echoes(fact, said))
                bits = fmin(bits, fact->left == said->left ? ECHO_BITS : SHIFT_BITS);
        }
    return bits;
}

static double claim_bits(const Claims *earlier, int count, const Claim *claim)
{
    double bits = LINE_BITS + (claim->every ? 0 : BEST_BITS);
    for (int i = 0; i < claim->count; i++)
        bits += fact_bits(earlier, count, claim->evidence, claim->facts[i]);
    return bits;
}

typedef struct {
    Claim claim;
    double bits;
} Rated;

/* The search for one more line. */
typedef struct {
    const Trial *trial;
    const Claims *others;
    bool *taken; /* by position: the others cover it */
    Tally covered;
    double bits; /* of the whole description, with no further line */
    double others_bits;
    Trial guide; /* the trial by which the beam goes */
    Rated best;  /* by the bits of the whole description; with no evidence at first */
    int beam_count;
    Rated beam[BEAM_WIDTH]; /* by promise, the best first */
} Search;

static Search search_begin(const Trial *trial, const Claims *others)
{
    Search search = {trial, others, memory_new((size_t)trial_size(trial), sizeof(bool)),
                     .guide = *trial, .best.bits = INFINITY};
    for (int i = 0; i < trial_size(trial); i++) {
        for (int k = 0; k < others->count && !search.taken[i]; k++)
            search.taken[i] = evidence_covers(&others->items[k], i);
        search.covered.of[trial_role(trial, i)] += search.taken[i];
    }
    for (int k = 0; k < others->count; k++)
        search.others_bits += claim_bits(others, k, &others->items[k]);
    search.bits = search.others_bits + trial_bits(trial, trial->positions, search.covered);
    return search;
}

static bool same_claim(const Claim *a, const Claim *b)
{
    return a->evidence == b->evidence && a->every == b->every && a->count == b->count &&
           memcmp(a->facts, b->facts, sizeof a->facts) == 0;
}

static void enter_beam(Search *search, Rated rated)
{
    int place = search->beam_count;
    for (; place > 0 && search->beam[place - 1].bits >= rated.bits - PROGRESS; place--)
        if (same_claim(&search->beam[place - 1].claim, &rated.claim))
            return;
    if (place == BEAM_WIDTH)
        return;
    search->beam_count += search->beam_count < BEAM_WIDTH;
    for (int i = search->beam_count - 1; i > place; i--)
        search->beam[i] = search->beam[i - 1];
    search->beam[place] = rated;
}

/* Rates a claim that covers these positions beside the others'. It returns its promise: the bits
 * that it would take if it stood alone among the positions that the others leave. */
static double rate(Search *search, const Claim *claim, Tally fresh)
{
    if (fresh.of[ROLE_EXAMPLE] == 0)
        return INFINITY;
    double own = claim_bits(search->others, search->others->count, claim);
    Tally whole = search->covered;
    for (int role = 0; role < ROLES; role++)
        whole.of[role] += fresh.of[role];
    double bits =
        search->others_bits + own + trial_bits(search->trial, search->trial->positions, whole);
    if (bits < search->best.bits - PROGRESS)
        search->best = (Rated){*claim, bits};
    return own +
           trial_bits(&search->guide, trial_rest(search->trial->positions, search->covered), fresh);
}

/* Rates a claim, and each with one more fact. Those that promise more than it join the beam. */
static void expand(Search *search, const Claim *claim)
{
    int count = claim->evidence->facts.count;
    Tally *tallies = memory_new((size_t)count + 1, sizeof *tallies);
    Tally fresh = trial_tally_additions(search->trial, claim, search->taken, tallies);
    double parent = rate(search, claim, fresh);
    for (int fact = 0; fact < count && claim->count < CLAIM_FACTS_MAX; fact++) {
        if (tallies[fact].of[ROLE_EXAMPLE] == 0 || !memcmp(&tallies[fact], &fresh, sizeof fresh))
            continue;
        Claim child = with_fact(*claim, fact);
        double bits = rate(search, &child, tallies[fact]);
        if (bits < parent)
            enter_beam(search, (Rated){child, bits});
    }
    free(tallies);
}

/* Drops or exchanges one fact of the best claim at a time, while that helps. */
static void polish(Search *search)
{
    for (double before = INFINITY; search->best.bits < before;) {
        before = search->best.bits;
        Claim claim = search->best.claim, other = claim;
        other.every = !claim.every;
        expand(search, &claim);
        expand(search, &other);
        for (int place = 0; place < claim.count; place++) {
            other = choose_without(claim, place);
            expand(search, &other);
        }
    }
}

static void search_afresh(Search *search, const Evidence *evidence)
{
    search->beam_count = 0;
    expand(search, &(Claim){evidence, .every = true});
    if (evidence->frame.aim.depth > 1)
        expand(search, &(Claim){evidence, .every = false});
    while (search->beam_count > 0) {
        Search parents = *search;
        search->beam_count = 0;
        for (int i = 0; i < parents.beam_count; i++)
            expand(search, &parents.beam[i].claim);
    }
}

static double total_bits(const Trial *trial, const Claims *claims)
{
    Search search = search_begin(trial, claims);
    free(search.taken);
    return search.bits;
}

/* Adds the best line that is near `start`, or with no `start` the best that can be found. */
static void add_claim(const Trial *trial, Claims *claims, const Claim *start)
{
    Search search = search_begin(trial, claims);
    if (start)
        expand(&search, start);
    /* A beam that will have no near miss is sure to find a line if there is one, but a poor one. */
    for (int pure = 0; !start && pure <= trial->pure; pure++) {
        search.guide.pure = pure;
        for (int i = 0; i < trial->evidence_count; i++)
            search_afresh(&search, trial->evidence[i]);
    }
    polish(&search);
    if (search.best.claim.evidence && claims->count < CLAIMS_MAX)
        claims->items[claims->count++] = search.best.claim;
    free(search.taken);
}

static Claim take_claim(Claims *claims, int place)
{
    Claim taken = claims->items[place];
    for (claims->count--; place < claims->count; place++)
        claims->items[place] = claims->items[place + 1];
    return taken;
}

/* Polishes each line, given the others, and takes the result if it is the shorter. */
static bool adopt(const Trial *trial, Claims *claims, Claims rival)
{
    for (int left = rival.count; left > 0; left--) {
        Claim claim = take_claim(&rival, 0);
        add_claim(trial, &rival, &claim);
    }
    bool shorter =
        rival.count > 0 &&
        (claims->count == 0 || total_bits(trial, &rival) < total_bits(trial, claims) - PROGRESS);
    if (shorter)
        *claims = rival;
    return shorter;
}

static bool improve(const Trial *trial, Claims *claims)
{
    Claims rival = *claims;
    add_claim(trial, &rival, NULL);
    if (adopt(trial, claims, rival))
        return true;
    for (int place = 0; place < claims->count; place++) {
        rival = *claims;
        take_claim(&rival, place);
        if (adopt(trial, claims, rival))
            return true;
        add_claim(trial, &rival, NULL);
        if (adopt(trial, claims, rival))
            return true;
    }
    return false;
}

static void settle(const Trial *trial, Claims *claims)
{
    while (improve(trial, claims))
        continue;
}

/* Lines that have been patched may be past mending, so lines that never covered a near miss are
 * their rivals. A background makes those slow to find, so it gets one, and only under pressure. */
void choose_claims(const Trial *trial, Claims *claims)
{
    settle(trial, claims);
    const int *positions = trial->positions.of;
    if (positions[ROLE_NEAR_MISS] == 0 || (trial->pressure == 0 && positions[ROLE_BACKGROUND] > 0))
        return;
    static const double further[] = {0, 2, 10};
    size_t rivals = positions[ROLE_BACKGROUND] > 0 ? 1 : COUNT_OF(further);
    for (size_t i = 0; i < rivals; i++) {
        Trial strict = *trial;
        strict.pure = true;
        strict.pressure += further[i];
        Claims rival = {0};
        settle(&strict, &rival);
        settle(trial, &rival);
        adopt(trial, claims, rival);
    }
}
