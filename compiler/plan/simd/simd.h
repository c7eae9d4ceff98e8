/* SIMD forms: code with no branch, loop or table, which handles one position in each vector lane.
 *
 * This folder takes the rules or a line of a concept, and gives guards, move counts and move
 * replay in that form. Each handles only the common cases and says when it cannot decide, so it
 * assumes that the caller falls back on scalar code. */
#ifndef WYL_PLAN_SIMD_SIMD_H
#define WYL_PLAN_SIMD_SIMD_H

#include "compiler/plan/legality/obstacles.h"
#include "compiler/plan/moves/text_move.h"

bool simd_can_compute(Graph *graph, Expr *expr);

/* As guard_of_line. Where that rejects nothing, it tries guards that pay only in SIMD code. */
Expr *simd_guard(Planner *planner, const Concept *concept, const Line *line, int first_step);
Expr *simd_concept_guard(Planner *planner, const Concept *concept);
/* A guard for "some move meets the requirement", which must be FORCING_MATE. */
Expr *mate_guard(Planner *planner, Requirement requirement);

/* The next two list in `obstacles` the rules that they leave to scalar code. */

/* The number of legal moves, or -1 where it cannot decide. NULL if the game has no such form. */
Expr *simd_count_moves(Planner *planner, Obstacles *obstacles);

/* Stores in `next` the state after the move of a Pattern, which is packed in one word, and gives
 * whether that state is right. NULL if the game has no such form. */
Expr *simd_replay(Planner *planner, Expr *pattern, Expr *next, Obstacles *obstacles);

/* As moves_fold with FOLD_ANY, where each visit ends in a call that implies `guard`. */
Expr *batch_fold(Planner *planner, const SymbolicBoard *board, MoveVisitor visitor, Expr *guard);
/* The sum of `count` over the positions after each move. `simd_count` gives its value, or -1. */
Expr *batch_sum(Planner *planner, Function *count, Expr *simd_count);

#endif
