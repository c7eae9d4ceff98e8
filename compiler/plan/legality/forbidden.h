/* The condition that a move must not leave behind: the negation of its `leaving`. It is recognized
 * as a Threat by what it means, so its wording does not matter. */
#ifndef WYL_PLAN_LEGALITY_FORBIDDEN_H
#define WYL_PLAN_LEGALITY_FORBIDDEN_H

#include "compiler/plan/legality/screened_threat.h"
#include "compiler/plan/legality/sensitivity.h"

/* The function's own position, as the side that is not to move sees it. */
const SymbolicBoard *forbidden_other_board(Planner *planner);

/* The forbidden condition, on the board before the move. A square slot is its
 * move_slot_variable, and any other slot that is not constant is a free variable too. */
Expr *forbidden_condition(Planner *planner, const SymbolicMove *move);

/* The same as a Sensitivity, for a simple move or a drop. False if no move can be ruled out. */
bool forbidden_sensitivity(Planner *planner, SymbolicMove *move, SimpleMove ends,
                           Sensitivity *sensitivity);

/* The threat that a move must not leave, if that is all that it must not leave; or NULL. */
const Threat *forbidden_threat(Planner *planner, const SymbolicMove *move);
/* The first such threat of the game, or NULL. */
const Threat *forbidden_threat_of_game(Planner *planner, const SymbolicBoard *board);

/* As forbidden_threat, for a condition that also has screened rays or leaps that can be blocked. */
const ScreenedThreat *forbidden_screened_threat(Planner *planner, const SymbolicMove *move);

/* A condition that forbids both being in check and giving check. */
typedef struct {
    Expr *condition;
    const Threat *own, *given;
} ThreatPair;

/* Recognizes one that is written as steps and rays from two unique pieces. If the move's condition
 * is not, the fields are NULL. */
ThreatPair forbidden_threat_pair(Planner *planner, const SymbolicMove *move);

/* Do the threat's masks decide the legality of this simple move or drop? */
bool forbidden_is_masked(Planner *planner, const Threat *threat, SymbolicMove *move,
                         SimpleMove ends);

/* The squares outside which the threat's masks decide the legality of a drop on this slot. */
Expr *forbidden_drop_exceptions(Planner *planner, const Threat *threat, SymbolicMove *drop,
                                int slot);

/* Does the condition imply the threat, wherever there is one royal piece? */
bool forbidden_is_implied(Planner *planner, const Threat *threat, Expr *condition);

/* Is the condition false wherever the game's threat holds? False if there is no proof. */
bool forbidden_rules_out(Planner *planner, Expr *condition);

#endif
