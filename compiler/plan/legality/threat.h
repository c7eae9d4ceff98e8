/* Recognizes check in any game. A royal piece is one of which each side has exactly one, and a
 * threat is a condition of the form "an enemy piece reaches the royal piece by a step or an
 * unobstructed ray". If the rules forbid a move to leave such a condition, the legality of a simple
 * move can be decided exactly with attack bitboards, without making the move. */
#ifndef WYL_PLAN_LEGALITY_THREAT_H
#define WYL_PLAN_LEGALITY_THREAT_H

#include "compiler/plan/regression/move_cases.h"

/* The pieces that attack a square from these directions, as seen from that square. */
typedef struct {
    Op op; /* OP_STEP or OP_RAY */
    Expr *directions;
    Contents attackers;
} Attack;

typedef struct {
    Expr *condition;
    Expr *royal; /* a set of one square */
    Expr *own;   /* the pieces of the royal piece's side */
    Expr *rays;  /* the directions of all ray attacks, no two of which overlap */
    int count;
    Attack *attacks;
} Threat;

/* The condition as a threat to the board's own side, or NULL if it has another form. */
const Threat *threat_find(Planner *planner, const SymbolicBoard *board, Expr *condition);
/* The threat that a clause's `leaving` forbids, or NULL. */
const Threat *threat_of_clause(Planner *planner, const SymbolicBoard *board, const Action *action,
                               int index);
/* The threat that every clause of every action forbids, or NULL. */
const Threat *threat_of_game(Planner *planner, const SymbolicBoard *board);
bool threat_implies(const Threat *narrow, const Threat *wide);

/* Which piece a simple move of the threatened side moves. */
typedef enum { MOVER_ROYAL, MOVER_OTHER, MOVER_UNKNOWN } Mover;
Mover threat_mover(Planner *planner, const Threat *threat, SymbolicMove *move, SimpleMove simple);

/* The threat's condition, in its cheapest form. */
Expr *threat_in_check(Graph *graph, const Threat *threat);
/* The same after a simple move that does not change the royal piece's kind. With MOVER_UNKNOWN, the
 * generated code tests whether the royal piece moves. */
Expr *threat_in_check_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover);

/* In the next three, rays pass the squares of `through`. The squares that `pieces` attack: */
Expr *threat_attacked(Graph *graph, const Threat *threat, Contents pieces, Expr *through);
/* The squares from which one of `pieces` would attack a square of `targets`. */
Expr *threat_attacking_squares(Graph *graph, const Threat *threat, Contents pieces, Expr *targets,
                               Expr *through);
/* The enemy pieces that attack the royal piece by `op`. */
Expr *threat_attackers(Graph *graph, const Threat *threat, Op op, Expr *through);
/* The squares that are attacked once the royal piece is off the board, to which it cannot move. */
Expr *threat_danger(Graph *graph, const Threat *threat);

/* The ray from the royal piece through a square: to the edge, or up to and including the square. */
Expr *threat_beam(Graph *graph, const Threat *threat, Expr *square);
Expr *threat_segment(Graph *graph, const Threat *threat, Expr *square);

#endif
