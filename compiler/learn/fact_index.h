/* A fact index holds the proof trees of a lesson's positions for one skeleton, with a bit at each
 * node for each fact of that ply. Testing whether a hypothesis covers a position is then a walk
 * over bits, and the same walk finds every fact that could be added without losing the position. */
#ifndef WYL_LEARN_FACT_INDEX_H
#define WYL_LEARN_FACT_INDEX_H

#include "compiler/learn/fact.h"

enum { HYPOTHESIS_FACTS_MAX = 12 };

typedef struct FactNode FactNode;

typedef struct {
    LineSkeleton skeleton;
    Facts facts;
    int first[LESSON_DEPTH_MAX + 2]; /* the first fact of each ply, and then their number */
    const FactNode **roots;          /* by position; NULL for one with no proof */
    Word *scratch;
} FactIndex;

/* A candidate line: a skeleton and a conjunction of facts. */
typedef struct {
    const FactIndex *fact_index;
    bool every; /* all the loser's moves must satisfy it, and not just one of the best */
    int count;
    int facts[HYPOTHESIS_FACTS_MAX]; /* in ascending order */
} Hypothesis;

/* The size, in words, of a set of facts. */
static inline int fact_index_words(const FactIndex *fact_index)
{
    return fact_index->facts.count / WORD_BITS + 1;
}

FactIndex *fact_index_open(Arena *arena, LineSkeleton skeleton, Facts facts, int position_count);

/* The tree may be freed after the call. */
void fact_index_add(Arena *arena, FactIndex *fact_index, ProofPath *path, int position,
                    const Word *root, const ProofTree *tree);

bool fact_index_covers(const Hypothesis *hypothesis, int position);

/* NULL if the hypothesis does not cover the position. Otherwise the set of facts that could each be
 * added without losing it. The set is valid until the next call. */
const Word *fact_index_additions(const Hypothesis *hypothesis, int position);

#endif
