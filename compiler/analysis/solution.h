/* This folder judges moves, and finds the line that solves a position: by wyl's own search
 * (search.h), or by asking a UCI engine (review.h). It takes valid states and rules with
 * INTERPRETER_PARTS, and knows no particular game and no concept.
 *
 * A Solution is a line of legal moves, with the position after each. */
#ifndef WYL_ANALYSIS_SOLUTION_H
#define WYL_ANALYSIS_SOLUTION_H

#include "compiler/interp/prover.h"
#include "runtime/arena.h"

typedef struct {
    const Move *move;
    const Word *after;
} SolutionPly;

/* Set the first three, and leave the rest zeroed. Lowering `length` takes moves back. */
typedef struct {
    Arena *arena;
    const Rules *rules;
    const Word *start;
    int length;
    SolutionPly *plies;
} Solution;

void solution_add(Solution *solution, const Move *move);

/* The position after this many of the moves. */
const Word *solution_state(const Solution *solution, int length);

/* The position after all of them. */
SearchNode solution_end(const Solution *solution);

/* Do two legal moves lead to the same position? */
bool solution_moves_agree(const Rules *rules, const Word *state, const Move *a, const Move *b);

#endif
