/* Check, in any game. A threat is a condition of the form "an enemy piece reaches the royal piece
 * by a step or an unobstructed ray". If the rules forbid a move to leave one, the legality of a
 * simple move or a drop can be decided exactly with attack bitboards, without making the move.
 *
 * That needs a side to have no more than one royal piece. Unless the `valid` rules are known to say
 * so, the generated code tests it. */
#ifndef WYL_PLAN_LEGALITY_THREAT_H
#define WYL_PLAN_LEGALITY_THREAT_H

#include "compiler/plan/legality/move_shapes.h"
#include "compiler/plan/query/meaning.h"

/* The pieces that attack a square from these directions, as seen from that square. */
typedef struct {
    Op op; /* OP_STEP or OP_RAY */
    Expr *directions;
    Contents attackers;
} Attack;

typedef struct {
    Expr *condition; /* as the rules word it */
    int piece;       /* the royal kind */
    bool flipped;    /* the threatened side is not the one to move */
    Expr *royals;    /* its pieces of that kind */
    Expr *applies;   /* there is one of them, or else none and the condition is false */
    Expr *royal;     /* `royals` as a set of one square, if it has one */
    Expr *own;       /* all the pieces of that side */
    Expr *rays;      /* the directions of all ray attacks, no two of which overlap */
    int count;
    Attack *attacks;
} Threat;

/* The threat of these attacks, with no `condition`. It is taken to be false with no royal piece. */
Threat threat_new(Graph *graph, bool flipped, int piece, const Reaches *reaches);
/* A copy whose `royal` is `royals`. That suits SIMD code, which gains nothing from a set of one. */
const Threat *threat_on_sets(Graph *graph, const Threat *threat);

/* Which piece a simple move or a drop of the threatened side moves. */
typedef enum { MOVER_ROYAL, MOVER_OTHER, MOVER_UNKNOWN } Mover;
Mover threat_mover(Planner *planner, const Threat *threat, SymbolicMove *move, SimpleMove simple);

/* Is one of these squares attacked, on this board? */
Expr *threat_on_squares(Graph *graph, const Threat *threat, const SymbolicBoard *board,
                        Expr *squares);
/* Is any of the royal pieces attacked? */
Expr *threat_in_check_of_any(Graph *graph, const Threat *threat);
/* The threat's condition where it applies, in its cheapest form. */
Expr *threat_in_check(Graph *graph, const Threat *threat);
/* The same after a drop, or a simple move that does not change the royal piece's kind. With
 * MOVER_UNKNOWN, the generated code tests whether the royal piece moves. */
Expr *threat_in_check_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover);
/* Its negation, in which rays are tested only if no step attacks. */
Expr *threat_is_safe_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover);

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
