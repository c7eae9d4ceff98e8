/* The trees of a lesson's positions under one frame, with a bit at each node for each fact of its
 * ply. Whether a line covers a position is then a walk over bits, and the same walk finds at once
 * every fact that the line could add and still cover it. */
#ifndef WYL_LEARN_EVIDENCE_H
#define WYL_LEARN_EVIDENCE_H

#include "compiler/learn/fact.h"

enum { CLAIM_FACTS_MAX = 12 };

typedef struct Trace Trace;

typedef struct {
    Frame frame;
    Facts facts;
    int first[LESSON_DEPTH_MAX + 2]; /* the first fact of each ply, and then their number */
    const Trace **traces;            /* by position; NULL for one with no proof */
    Word *scratch;
} Evidence;

/* A line as the search sees it. */
typedef struct {
    const Evidence *evidence;
    bool every; /* each of the loser's moves must go on, and not just one of the best */
    int count;
    int facts[CLAIM_FACTS_MAX]; /* in rising order */
} Claim;

/* How many words have a bit for each fact. */
static inline int evidence_words(const Evidence *evidence)
{
    return evidence->facts.count / WORD_BITS + 1;
}

Evidence *evidence_open(Arena *arena, Frame frame, Facts facts, int position_count);

/* The tree need not outlast the call. */
void evidence_add(Arena *arena, Evidence *evidence, Path *path, int position, const Word *root,
                  const Tree *tree);

bool evidence_covers(const Claim *claim, int position);

/* NULL if the claim does not cover the position. Otherwise a bit for each fact that it could add
 * and still do so; these last until the next call. */
const Word *evidence_additions(const Claim *claim, int position);

#endif
