/* One path through a line, along which each step's condition is weakened to one on the root. */
#ifndef WYL_PLAN_GUARDS_GUARD_PATH_H
#define WYL_PLAN_GUARDS_GUARD_PATH_H

#include "compiler/plan/query/weaken.h"
#include "compiler/plan/regression/move_cases.h"

typedef struct {
    Planner *planner;
    const Concept *concept;
    const Line *line;
    ExprList variables;            /* an unknown for each of the line's */
    const SymbolicBoard *board;    /* the state at this ply, with its mover as the own side */
    const ContentOrigins *origins; /* relates that state to the root */
} GuardPath;

/* If `flipped`, the path starts with the side that is not to move. */
GuardPath guard_path_open(Planner *planner, const Concept *concept, const Line *line, bool flipped);
/* What a step implies about the root. The path goes on past it. */
Expr *guard_path_take(GuardPath *path, const Step *step);
/* The condition of a step that is no move or note, on the state at its ply. */
Expr *guard_path_condition(const GuardPath *path, const Step *step);
/* Adds to `next` what the squares of `after`, the position after one move, may have held. */
void guard_path_add_origins(const GuardPath *path, ContentOrigins *next,
                            const SymbolicBoard *after);

/* A clause's `when` describes one hop of a chain or one member of a set, and not the whole move, so
 * it says nothing about those slots. */
static inline bool slot_is_plain(const Action *action, const Clause *clause, int slot)
{
    return slot != action->set_slot &&
           (clause->gathering != GATHER_CHAIN || slot != clause->chain.to);
}

#endif
