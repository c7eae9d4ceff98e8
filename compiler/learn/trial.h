/* The positions of a lesson with all the evidence on them, and what it takes, in bits, to tell the
 * examples from the rest. */
#ifndef WYL_LEARN_TRIAL_H
#define WYL_LEARN_TRIAL_H

#include "compiler/learn/evidence.h"

typedef enum { ROLE_EXAMPLE, ROLE_NEAR_MISS, ROLE_BACKGROUND, ROLES } Role;

/* A number of positions in each role. */
typedef struct {
    int of[ROLES];
} Tally;

typedef struct {
    Tally positions; /* they are numbered role by role */
    int evidence_count;
    Evidence **evidence;
    double pressure; /* further bits for each near miss that is covered or example that is not */
    bool pure;       /* no number of examples is worth a near miss */
} Trial;

int trial_size(const Trial *trial);
Role trial_role(const Trial *trial, int position);

/* The positions that a claim covers. */
Tally trial_tally(const Trial *trial, const Claim *claim);

/* The same, but for those that are `taken`. `additions` gets, by fact, what the claim would cover
 * with that fact too; it starts zeroed. */
Tally trial_tally_additions(const Trial *trial, const Claim *claim, const bool *taken,
                            Tally *additions);

Tally trial_rest(Tally all, Tally some);

/* The bits that say which of these positions are the examples, given which of them are covered. */
double trial_bits(const Trial *trial, Tally all, Tally covered);

/* Adjusts the cost of each fact to how the examples bear it out. */
void trial_price_facts(const Trial *trial);

#endif
