/* The positions of a lesson with their fact indexes, and the description length of their labels:
 * the bits that it takes to say which positions are the examples. */
#ifndef WYL_LEARN_TRAINING_SET_H
#define WYL_LEARN_TRAINING_SET_H

#include "compiler/learn/fact_index.h"

typedef enum { ROLE_EXAMPLE, ROLE_NEAR_MISS, ROLE_BACKGROUND, ROLES } SampleRole;

/* A number of positions in each role. */
typedef struct {
    int of[ROLES];
} RoleCounts;

typedef struct {
    RoleCounts positions; /* examples are numbered first, then near misses, then background */
    int index_count;
    FactIndex **indexes;
    double penalty; /* extra bits for each covered near miss or uncovered example */
    bool strict;    /* covering a near miss is forbidden */
} TrainingSet;

int training_set_size(const TrainingSet *set);
SampleRole training_set_role(const TrainingSet *set, int position);

/* The lesson's position that has this number in its training set. */
const Sample *training_set_sample(const Lesson *lesson, int position);

/* The positions that a hypothesis covers. */
RoleCounts training_set_covered(const TrainingSet *set, const Hypothesis *hypothesis);

/* The same, ignoring the positions that are `taken`. For each fact, `additions` gets what the
 * hypothesis would cover with that fact added. The caller zeroes it. */
RoleCounts training_set_covered_with(const TrainingSet *set, const Hypothesis *hypothesis,
                                     const bool *taken, RoleCounts *additions);

RoleCounts role_counts_subtract(RoleCounts all, RoleCounts some);

/* The bits that say which of these positions are the examples, given which of them are covered. */
double training_set_bits(const TrainingSet *set, RoleCounts all, RoleCounts covered);

/* Adjusts the cost of each fact by how well the examples support it. */
void training_set_adjust_costs(const TrainingSet *set);

/* beam_search.c: chooses the lines of a concept by minimum description length: the bits that encode
 * the lines, plus those that identify the examples among the positions, given what the lines cover.
 */

enum { HYPOTHESES_MAX = 32 };

typedef struct {
    int count;
    Hypothesis items[HYPOTHESES_MAX];
} Hypotheses;

/* Improves the hypotheses, which may start empty, for as long as the description gets shorter. */
void beam_search_improve(const TrainingSet *set, Hypotheses *hypotheses);

/* To a hypothesis that has an invented fact, adds the essential ones that lose no example. */
void hypothesis_add_essentials(const TrainingSet *set, Hypothesis *hypothesis);

Hypothesis hypothesis_with(Hypothesis hypothesis, int fact);
Hypothesis hypothesis_without(Hypothesis hypothesis, int place);

#endif
