/* Whether a part of a program is invariant under a reflection of the board: whether it says the
 * same of every position and of its image, when the values of its variables are reflected too.
 *
 * The analysis is conservative. Each function gives true only for what it can show, and each switch
 * lists every kind, so a new construct does not compile until it has a case. */
#ifndef WYL_ENUMERATE_INVARIANCE_H
#define WYL_ENUMERATE_INVARIANCE_H

#include "compiler/front/domain.h"

typedef struct {
    const Game *game;
    Transform transform;

    /* A `symmetry` rule says that play is symmetric, but not that each move keeps its action and
     * has its slots reflected. These mark the actions and notes for which that is shown too. */
    bool actions[ACTION_MAX], notes[NOTE_MAX];

    /* The pieces and flags that the rule's `when` excludes, as bit masks. Branches that need one
     * are skipped. invariance_open sets them only while it analyses actions and notes. */
    unsigned absent_pieces, absent_flags;

    /* The formula is not part of an action, so a variable may well equal an absent piece. */
    bool of_any_query;
} Invariance;

Invariance invariance_open(const Domain *domain, const Symmetry *symmetry);

/* Is a set its own image, from either side's point of view? */
bool invariance_of_values(const Invariance *invariance, Sort sort, const Bits *values);
/* Has every value of a variable of this sort an image? A direction may lack one. */
bool invariance_of_sort(const Invariance *invariance, Sort sort);
bool invariance_of_terms(const Invariance *invariance, const Term *terms, int count);
bool invariance_of_selection(const Invariance *invariance, Selection selection);
bool invariance_of_formula(const Invariance *invariance, const Formula *formula);

/* invariance_number.c */

/* Of `left - right`, or with `unsigned_difference` of its absolute value. `right` may be NULL. */
bool invariance_of_difference(const Invariance *invariance, const Number *left, const Number *right,
                              bool unsigned_difference);

#endif
