/* Folding over the legal moves of a board. This is the one way in which moves are planned: a count,
 * a list, a look-up and a step of a concept differ only in what they make of each move. */
#ifndef WYL_PLAN_MOVES_H
#define WYL_PLAN_MOVES_H

#include "compiler/plan/cases.h"

/* What is known to be needed of a move for its visit to count, beyond what the visit shows. */
typedef enum {
    NEED_NOTHING,
    NEED_THREAT,       /* it leaves the other side under the threat that the rules forbid */
    NEED_FINAL_THREAT, /* and with no move */
} Need;

typedef struct Visitor Visitor;
struct Visitor {
    Fold fold;
    /* The value for a move. The conditions that gate it narrow the search for moves. */
    Expr *(*visit)(Planner *planner, SymbolicMove *move, const Visitor *visitor);
    const void *context;
    Need need;
};

Expr *moves_fold(Planner *planner, const Board *board, Visitor visitor);

/* Has the game ended, or been drawn? */
Expr *moves_are_over(Planner *planner, const Board *board);

/* FORMULA_CAN. */
Expr *moves_exist(Planner *planner, const Board *board, int action);
Expr *moves_count(Planner *planner, const Board *board);

/* A fold over the answers to a note. */
Expr *moves_fold_answers(Planner *planner, const Board *board, int note, Visitor visitor);
Expr *moves_answer_exists(Planner *planner, const Board *board, int note);

/* legality.c: a fold over the legal moves of one action. */
Expr *legality_fold(Planner *planner, const Board *board, int action, Visitor visitor);

/* chain.c: a fold over the legal chains that start with a hop of this case. */
Expr *chain_fold(Planner *planner, Case *first, Visitor visitor);

/* chain.c: the move of this case from one square to another that has just one hop. `sure` says that
 * it is legal and that the piece has no other way to go. */
typedef struct {
    Expr *sure;
    Expr *state; /* after it */
} LoneHop;

LoneHop chain_lone_hop(Planner *planner, Case *first, SimpleMove ends);

#endif
