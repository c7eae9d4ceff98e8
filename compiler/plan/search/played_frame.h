/* What is known while the test of a line about played moves is being planned: the values of its
 * variables, and where in the PlayedLine each of its steps is. */
#ifndef WYL_PLAN_SEARCH_PLAYED_FRAME_H
#define WYL_PLAN_SEARCH_PLAYED_FRAME_H

#include "compiler/plan/regression/regression.h"

/* The values of a frame that follow those of the line's variables. Then comes, for each `later`
 * step, the index at which it stops. */
typedef enum {
    FRAME_MOVES, /* NULL for a line that is known to have none */
    FRAME_MOVE_COUNT,
    FRAME_POSED,
    FRAME_ASKED, /* the index at which the concept is asked */
    FRAME_LATER
} FrameValue;

/* An index of the PlayedLine: one of the frame's values, plus a constant. */
typedef struct {
    int base, plies;
} LinePlace;

typedef struct {
    Planner *planner;
    const Concept *concept;
    const Line *line;
    Expr **values;    /* NULL where unbound */
    LinePlace here;   /* of the state that the current function receives */
    uint64_t pending; /* bit i: step i has been passed, but its test has been put off */
} Frame;

/* `given` has the values up to FRAME_ASKED. */
Frame frame_new(Planner *planner, const Concept *concept, const Line *line, Expr *const *given);

Expr *frame_value(Frame frame, int which);
Frame frame_bind(Frame frame, const Variable *variable, Expr *value);
Frame frame_bind_later(Frame frame, int step, Expr *index);

/* The place at which a step is tested, and that of the first position of its line. */
LinePlace frame_place(Frame frame, int step);
LinePlace frame_start(Frame frame);

Expr *frame_index(Frame frame, LinePlace place);
Expr *frame_state(Frame frame, LinePlace place);
Expr *frame_move(Frame frame, LinePlace place); /* the move that is played there */

/* Is there an odd number of plies between two places? */
Expr *frame_is_odd(Frame frame, LinePlace a, LinePlace b);
/* Is the concept's side not the one to move at this place? */
Expr *frame_is_other_side(Frame frame, LinePlace place);

/* Plans `body` with the state at a place as the function's state. Unless that is so already, it
 * becomes a function of its own, which is passed the values that it uses. */
Expr *frame_enter(Frame frame, LinePlace place, Expr *(*body)(Frame frame, int step), int step);

#endif
