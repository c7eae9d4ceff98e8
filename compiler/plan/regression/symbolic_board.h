/* A position whose bitboards are expressions over the state that the function receives. */
#ifndef WYL_PLAN_REGRESSION_SYMBOLIC_BOARD_H
#define WYL_PLAN_REGRESSION_SYMBOLIC_BOARD_H

#include "compiler/plan/regression/regression.h"

enum { OWNER_COUNT = 3 };

/* The move that led to a position. */
typedef struct {
    Expr *action;       /* its index, or -1 if there was no move */
    Expr *const *slots; /* if the action is a constant */
    Expr *move;         /* otherwise, the run-time Move that holds the slots */
} LastMove;

struct SymbolicBoard {
    bool flipped; /* "own" is the side that is not to move in the function's state */
    Expr *all[OWNER_COUNT];
    Expr *kinds[OWNER_COUNT][PIECE_MAX];
    Expr *flags[FLAG_MAX];
    Expr *counters[COUNTER_MAX][2]; /* own and enemy; a shared counter is in both */
    LastMove last;

    /* For flags that few moves clear, such as castling rights: their values before any is cleared,
     * and the condition under which the last move may have cleared one. NULL for other flags. */
    Expr *flags_before[FLAG_MAX];
    Expr *may_clear_flags;

    /* What the last move's effects have changed. */
    const SymbolicBoard *before;
    Expr *touched; /* the squares whose contents may differ */
    Bits arrivals; /* the kinds of piece that may have been put on them */

    Expr *state; /* a call that makes this position, or NULL */
};

const SymbolicBoard *board_of_state(Planner *planner);
/* The same state, but the planner assumes nothing about it, not even that it is valid. */
SymbolicBoard *board_opaque(Planner *planner);
SymbolicBoard *board_copy(Planner *planner, const SymbolicBoard *board);
/* The same position, with "own" and "enemy" exchanged. */
SymbolicBoard *board_flip(Planner *planner, const SymbolicBoard *board);

/* The position as a state with the own side to move. The first may call the function that clears
 * stale flags; the second computes every flag inline. */
Expr *board_state(Planner *planner, const SymbolicBoard *board);
Expr *board_explicit_state(Planner *planner, const SymbolicBoard *board);
/* Selects between two explicit states, field by field. */
Expr *board_select_state(Graph *graph, Expr *condition, Expr *then, Expr *otherwise);

/* Calls a function on this position, passing its other parameters through unchanged. */
Expr *planner_call(Planner *planner, Function *function, const SymbolicBoard *board);

/* The index of the own side: 0 or 1. */
Expr *board_side(Planner *planner, const SymbolicBoard *board);
/* The squares on which `owner` has one of `pieces`, which is a choice or a value. */
Expr *board_pieces(Planner *planner, const SymbolicBoard *board, Owner owner, Expr *pieces);

/* `from` and `to` are sets of at most one square. */
void board_move(Planner *planner, SymbolicBoard *board, Expr *from, Expr *to);
/* If `piece` is NULL, the pieces on the squares change owner. */
void board_put(Planner *planner, SymbolicBoard *board, Owner owner, Expr *piece, Expr *squares);
void board_remove(Planner *planner, SymbolicBoard *board, Expr *squares);

/* The expression, with the state's pieces replaced by the board's. It must have no call. */
Expr *board_substitute(Planner *planner, const SymbolicBoard *board, Expr *expr);

#endif
