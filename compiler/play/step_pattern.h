/* A set of squares, rewritten as what must stand at fixed offsets from each of its members. This
 * undoes the nested shifts that the planner makes of `a -dir-> b -dir-> c`. */
#ifndef WYL_PLAY_STEP_PATTERN_H
#define WYL_PLAY_STEP_PATTERN_H

#include "compiler/ir/expr.h"

typedef struct {
    Vector offset;
    int steps; /* if the pattern has a direction, the offset is so many steps in it */
    Expr *set; /* it is no intersection, constant, or step in one direction */
} PatternCell;

typedef struct {
    int count;
    PatternCell *cells; /* in order of `steps` */
    int direction;      /* of the game, along which all cells lie; or -1 */
    int first, last;    /* the least and the most steps, counting the member itself as 0 */
    bool restricted;    /* members must also be in `squares`, which the offsets do not imply */
    Bits squares;
} StepPattern;

StepPattern step_pattern_of(Graph *graph, Expr *set);

/* Are they the same, but for their directions? */
bool step_pattern_is_parallel(const StepPattern *a, const StepPattern *b);

#endif
