/* A threat is a condition of one form: some enemy piece reaches the royal piece, a piece of which
 * the side has exactly one, by a step or along a clear ray. When a game forbids a move to leave
 * such a condition, a simple move's legality regresses exactly, to masks that serve all of them. */
#ifndef WYL_PLAN_THREAT_H
#define WYL_PLAN_THREAT_H

#include "compiler/plan/cases.h"

/* Pieces that attack a square from these directions, as seen from that square. */
typedef struct {
    Op op; /* OP_STEP or OP_RAY */
    Expr *directions;
    Contents attackers;
} Attack;

typedef struct {
    Expr *condition;
    Expr *royal; /* a set of one square */
    Expr *own;   /* the pieces of the royal piece's side */
    Expr *rays;  /* every direction of a ray; no two overlap */
    int count;
    Attack *attacks;
} Threat;

/* The condition as a threat to the side that sees the board, or NULL if it is of another form. */
const Threat *threat_find(Planner *planner, const Board *board, Expr *condition);

/* The threat that a clause forbids its moves to leave, or NULL. */
const Threat *threat_forbidden(Planner *planner, const Board *board, const Action *action,
                               int index);

/* Wherever `narrow` holds, does `wide`? */
bool threat_implies(const Threat *narrow, const Threat *wide);

/* What a simple move of the royal piece's side does with it. */
typedef enum { ROLE_ROYAL, ROLE_OTHER, ROLE_UNKNOWN } Role;
Role threat_role(Planner *planner, const Threat *threat, SymbolicMove *move, SimpleMove simple);

/* The threat's condition, in the form that costs least. */
Expr *threat_stands(Graph *graph, const Threat *threat);

/* Does the threat stand after a simple move that keeps the royal piece what it is? ROLE_UNKNOWN
 * leaves it to the code to tell whether the royal piece moves. */
Expr *threat_after(Graph *graph, const Threat *threat, SimpleMove move, Role role);

/* The squares that these enemy pieces attack, with their rays passing `through`. */
Expr *threat_attacked(Graph *graph, const Threat *threat, Contents pieces, Expr *through);

/* The squares from which one of `pieces` would attack a square of `targets`. */
Expr *threat_posts(Graph *graph, const Threat *threat, Contents pieces, Expr *targets,
                   Expr *through);

/* The enemy pieces that attack the royal piece by `op`, with their rays passing `through`. */
Expr *threat_attackers(Graph *graph, const Threat *threat, Op op, Expr *through);

/* The ray from the royal piece that passes a square, to the edge of the board; and as far as it. */
Expr *threat_beam(Graph *graph, const Threat *threat, Expr *square);
Expr *threat_segment(Graph *graph, const Threat *threat, Expr *square);

#endif
