#include "compiler/explain/svg_strokes.h"

#include "runtime/notation/pattern.h"
#include "runtime/state.h"

#include <math.h>

typedef struct {
    Arena *arena;
    const Game *game;
    const Event *event;
    double shift;
    Strokes strokes;
} Pen;

const char *svg_class(EventKind kind)
{
    return kind == EVENT_MOVE ? "move" : kind == EVENT_NOTE ? "note" : "refutation";
}

static void add_stroke(Pen *pen, const char *class, const char *path)
{
    ARENA_PUSH(pen->arena, pen->strokes.items, pen->strokes.count, ((Stroke){class, path}));
}

static const char *coloured(const Pen *pen, const char *shape)
{
    return arena_format(pen->arena, "%s %s", shape, svg_class(pen->event->kind));
}

static void add_ring(Pen *pen, int square)
{
    Point at = pen->strokes.badge = svg_centre(pen->game, square);
    add_stroke(
        pen, coloured(pen, "ring"),
        arena_format(pen->arena, "M%g %ga.4.4 0 0 0 .8 0a.4.4 0 0 0-.8 0", at.x - 0.4, at.y));
}

/* The point that is `ahead` of `from` on the way to `to`, and moved to the right of that way. */
static Point along(const Pen *pen, Point from, Point to, double ahead)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    double x = (to.x - from.x) / length, y = (to.y - from.y) / length;
    return (Point){from.x + x * ahead - y * pen->shift, from.y + y * ahead + x * pen->shift};
}

/* The first arrow starts clear of the piece. A later hop starts where the last one pointed. */
static void add_arrow(Pen *pen, int origin, int target)
{
    Point from = svg_centre(pen->game, origin), to = svg_centre(pen->game, target);
    bool is_first = pen->strokes.count == 0;
    double length = hypot(to.x - from.x, to.y - from.y);
    Point tail = along(pen, from, to, is_first ? 0.3 : 0.12);
    Point head = along(pen, from, to, length - 0.36);
    if (is_first)
        pen->strokes.badge = along(pen, from, to, fmin(0.3 + (length - 0.66) * 0.4, 1.5));
    add_stroke(pen, coloured(pen, "arrow"),
               arena_format(pen->arena, "M%.2f %.2fL%.2f %.2f", tail.x, tail.y, head.x, head.y));
}

/* False if the event is not a chain of jumps. */
static bool add_hops(Pen *pen)
{
    const Event *event = pen->event;
    int landings[SQUARE_MAX];
    int count = event->kind == EVENT_NOTE || event->from < 0
                    ? 0
                    : route_find(pen->game, event->state, event->move, landings);
    for (int i = 0; i < count; i++)
        add_arrow(pen, i ? landings[i - 1] : event->from, landings[i]);
    return count > 0;
}

static void add_crosses(Pen *pen, const Rules *rules)
{
    const Word *state = pen->event->state;
    int opponent = !state_side(pen->game, state);
    State next;
    rules->apply(state, pen->event->move, next);
    BITS_EACH (square, &pen->game->squares) {
        Point at = svg_centre(pen->game, square);
        if (square != pen->event->to && state_owner(pen->game, state, square) == opponent &&
            state_owner(pen->game, next, square) == NOBODY)
            add_stroke(pen, "cross",
                       arena_format(pen->arena, "M%g %gm-.3-.3l.6.6m0-.6l-.6.6", at.x, at.y));
    }
}

Strokes svg_strokes(Arena *arena, const Rules *rules, const Event *event, double shift)
{
    Pen pen = {arena, rules->game, event, .shift = shift};
    int origin = svg_origin(rules->game, event);
    if (event->to < 0)
        return pen.strokes;
    bool is_chain = add_hops(&pen);
    if (!is_chain && (origin < 0 || origin == event->to))
        add_ring(&pen, event->to);
    else if (!is_chain)
        add_arrow(&pen, origin, event->to);
    if (event->kind != EVENT_NOTE)
        add_crosses(&pen, rules);
    return pen.strokes;
}
