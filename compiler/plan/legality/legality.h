/* Legality: from the pseudo-legal moves of one action to its legal moves.
 *
 * This folder takes move cases and a visitor, and gives loops that combine the visitor's values
 * over the moves that meet their `leaving` condition. Priority between actions and the end of the
 * game are left to compiler/plan/moves/. It assumes what planner_assume_valid has allowed.
 */
#ifndef WYL_PLAN_LEGALITY_LEGALITY_H
#define WYL_PLAN_LEGALITY_LEGALITY_H

#include "compiler/plan/regression/move_cases.h"

typedef enum { FORCING_NONE, FORCING_CHECK, FORCING_MATE } Forcing;

/* What a move must do for its value to count. It lets the planner skip other moves. */
typedef struct {
    Forcing forcing; /* by the game's Threat */
    /* Conditions on the position before the move, under which any move may count, and under which
     * any check may. They are NULL if they have nothing to make an exception to. */
    Expr *any_move_if, *any_check_if;
    /* In a game with no Threat: what must hold after the move, written on the position before it.
     * Otherwise NULL. */
    Expr *condition;
    bool is_evasion; /* the side to move is known to be in check, by the game's Threat */
} Requirement;

#define REQUIRE_NOTHING ((Requirement){FORCING_NONE, NULL, NULL, NULL, false})

/* What to compute for each move, and how to combine the values. */
typedef struct MoveVisitor MoveVisitor;
struct MoveVisitor {
    Fold fold;
    /* If the value is conditional, its conditions become part of the move generator. */
    Expr *(*visit)(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor);
    const void *context;
    Requirement requirement;
};

Expr *legality_fold(Planner *planner, const SymbolicBoard *board, int action, MoveVisitor visitor);

/* Folds over the legal chains, such as multiple jumps, that start with a hop of this case. */
Expr *chain_fold(Planner *planner, MoveCase *first, MoveVisitor visitor);

/* A chain that ends after one hop. */
typedef struct {
    Expr *legal; /* it is legal but for `longest`, and the piece has no other hop */
    Expr *state; /* after it */
} SingleHop;

SingleHop chain_single_hop(Planner *planner, MoveCase *first, SimpleMove ends);

#endif
