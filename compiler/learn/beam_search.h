/* Chooses the lines of a concept by minimum description length: the bits that encode the lines,
 * plus those that identify the examples among the positions, given what the lines cover. */
#ifndef WYL_LEARN_BEAM_SEARCH_H
#define WYL_LEARN_BEAM_SEARCH_H

#include "compiler/learn/training_set.h"

enum { HYPOTHESES_MAX = 32 };

typedef struct {
    int count;
    Hypothesis items[HYPOTHESES_MAX];
} Hypotheses;

/* Improves the hypotheses, which may start empty, for as long as the description gets shorter. */
void beam_search_improve(const TrainingSet *set, Hypotheses *hypotheses);

Hypothesis hypothesis_without(Hypothesis hypothesis, int place);

#endif
