/* Describes the steps that read the played line: `played`, `back`, `later`, `posed`, `ended` and
 * `gain`. */
#ifndef WYL_EXPLAIN_PLAYED_WORDS_H
#define WYL_EXPLAIN_PLAYED_WORDS_H

#include "compiler/interp/explanation.h"

static inline bool is_played_step(const Step *step)
{
    return step->kind >= STEP_PLAYED;
}

/* What happened at the step, or why it fails, as a clause: "white played Bxh7+, which takes the
 * pawn on h7". Empty if there is nothing to say. `side` is the concept's side. */
const char *played_words(Arena *arena, const Rules *rules, const Proof *proof, int side);

/* The moves that a `later` skipped, as in "Kg8 Qh5"; empty if there are none. */
const char *played_words_skipped(Arena *arena, const Rules *rules, const Proof *proof,
                                 const ProofCase *branch);

#endif
