/* Concepts as functions of a state. */
#ifndef WYL_PLAN_PROOF_H
#define WYL_PLAN_PROOF_H

#include "compiler/plan/moves.h"

/* proof.c: the function that tells whether a concept holds. */
Function *proof_of(Planner *planner, const Concept *concept);

/* Does a CompiledForm answer for the concept everywhere, so that its lines are not planned? */
bool proof_is_replaced(const Planner *planner, const Concept *concept);

/* What a pattern allows, as the planner sees it on a board at this step. */
Bits proof_allowed(const Planner *planner, const Board *board, const Step *step, int slot,
                   Sort sort);

/* What the steps between an `exists` and the next move ask of it, whatever the variables are. */
Need proof_need(Planner *planner, const Concept *concept, const Line *line, int index);

/* batch.c: as moves_fold for FOLD_ANY, where each visit ends in a call that implies this guard. */
Expr *batch_fold(Planner *planner, const Board *board, Visitor visitor, Expr *guard);
/* The sum of `count` over the states after each move. `in_lanes` is its value, or -1. */
Expr *batch_sum(Planner *planner, Function *count, Expr *in_lanes);

/* guard.c: a condition that is true wherever the line or the concept is, and that is made of
 * nothing but steps, rays and set algebra on the state itself. */
Expr *guard_of_line(Planner *planner, const Concept *concept, const Line *line, int first_step,
                    bool flipped);
Expr *guard_of(Planner *planner, const Concept *concept, bool flipped);

/* A stronger one where that lets most states pass, which is worth its cost only in lanes. */
Expr *guard_in_lanes(Planner *planner, const Concept *concept, const Line *line, int first_step);

/* weaken.c: for each content of a later state's squares, what could have stood there at the root.
 * A condition on that state is weakened to a guard on the root; with no origins, it is the root. */
typedef struct {
    Contents of[2 * PIECE_MAX];
} Origins;

Expr *weaken(Graph *graph, Expr *condition, const Origins *origins);
/* Lets the rays from one square pass the same pieces, where that is only a few more, so that they
 * share their fills. */
Expr *weaken_rays(Graph *graph, Expr *guard);
/* The same for a board on which some pieces are yet to be placed, each on any empty square.
 * `unplaced` is an array that counts them by content. */
Expr *weaken_unplaced(Graph *graph, Expr *guard, Expr *unplaced);
/* Has it no loop or look-up? */
bool fits_lanes(Graph *graph, Expr *expr);
Contents origins_of(const Origins *origins, Contents contents);

#endif
