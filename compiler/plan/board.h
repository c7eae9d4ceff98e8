/* A state as expressions over the state that a function was given. Making a move on a Board gives
 * the next state in terms of the first, so any condition that is translated on the result has
 * been regressed through the move. */
#ifndef WYL_PLAN_BOARD_H
#define WYL_PLAN_BOARD_H

#include "compiler/plan/planner.h"

enum { OWNER_COUNT = 3 };

/* The move that led to a board. `action` is a number, or -1 at a root. */
typedef struct {
    Expr *action;
    Expr *const *slots; /* if the action is a constant */
    Expr *move;         /* otherwise, the Move that holds them */
} LastMove;

struct Board {
    bool flipped; /* it is seen by the side that is not to move in the function's state */
    Expr *all[OWNER_COUNT];
    Expr *kinds[OWNER_COUNT][PIECE_MAX];
    Expr *flags[FLAG_MAX];
    Expr *counters[COUNTER_MAX][2]; /* own and enemy, or the one twice */
    LastMove last;

    /* Flags that only a few moves make fall: as they were before, and whether this move might. */
    Expr *unsettled[FLAG_MAX];
    Expr *at_risk;

    /* What the effects since the last turn have done. */
    const Board *before;
    Expr *touched; /* the squares that may have changed */
    Bits arrivals; /* the kinds of piece that may have been put on one */
};

const Board *board_of_state(Planner *planner);
Board *board_copy(Planner *planner, const Board *board);

/* The same position, seen by the other side. */
Board *board_flip(Planner *planner, const Board *board);

/* The state in which the side that sees the board is to move: as a function is given it, and with
 * every part spelled out. */
Expr *board_state(Planner *planner, const Board *board);
Expr *board_spelled_out(Planner *planner, const Board *board);

/* One of two states that are spelled out, part by part. */
Expr *board_either(Graph *graph, Expr *condition, Expr *then, Expr *otherwise);

/* The side that sees the board: 0 or 1. */
Expr *board_side(Planner *planner, const Board *board);

/* The squares on which `owner` has one of `pieces`, a choice or a value. */
Expr *board_pieces(Planner *planner, const Board *board, Owner owner, Expr *pieces);

/* Each set is of one square, or empty. */
void board_move(Planner *planner, Board *board, Expr *from, Expr *to);
/* With no `piece`, those that stand there change hands. */
void board_put(Planner *planner, Board *board, Owner owner, Expr *piece, Expr *squares);
void board_remove(Planner *planner, Board *board, Expr *squares);

#endif
