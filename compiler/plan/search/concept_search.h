/* Concept search: the AND/OR search that decides whether a concept holds.
 *
 * This folder takes a checked concept, and gives an IR function from a state to a boolean. It
 * assumes that the state is valid, and that each recursive concept has a CompiledForm. */
#ifndef WYL_PLAN_SEARCH_CONCEPT_SEARCH_H
#define WYL_PLAN_SEARCH_CONCEPT_SEARCH_H

#include "compiler/plan/search/line_plan.h"

Function *concept_function(Planner *planner, const Concept *concept);

/* A concept that has floods but needs no search, as a condition on a later board. The floods that
 * the moves cannot change can then be hoisted. NULL for any other concept. */
Expr *concept_regressed(Planner *planner, const Concept *concept, const SymbolicBoard *board);

/* Does one line of the concept hold in the function's state? It has no step about played moves.
 * `values`, if not NULL, has those of its variables that are bound already, and `balance` is the
 * material that the side to move has gained so far. */
Expr *line_proof(Planner *planner, const Concept *concept, const Line *line, Expr *const *values,
                 Expr *balance);

/* The same with no variable bound, on any board. */
Expr *line_proof_on(Planner *planner, const Concept *concept, const Line *line,
                    const SymbolicBoard *board);

/* The same with no variable bound, and with only the moves that a gate admits at one step. */
Expr *line_proof_gated(Planner *planner, const Concept *concept, const Line *line,
                       const MoveGate *gate);

#endif
