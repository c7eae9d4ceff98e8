#include "compiler/plan/search/played_frame.h"

#include "compiler/plan/search/line_plan.h"

static int value_count(const Line *line)
{
    return line->variable_count + FRAME_LATER + line->step_count;
}

Frame frame_new(Planner *planner, const Concept *concept, const Line *line, Expr *const *given)
{
    Expr **values = ARENA_ARRAY(planner->graph->arena, Expr *, value_count(line));
    for (int i = 0; i < FRAME_LATER; i++)
        values[line->variable_count + i] = given[i];
    return (Frame){planner, concept, line, values, .here = {FRAME_ASKED, 0}};
}

Expr *frame_value(Frame frame, int which)
{
    return frame.values[frame.line->variable_count + which];
}

static Frame with_value(Frame frame, int index, Expr *value)
{
    frame.values = arena_copy(frame.planner->graph->arena, frame.values,
                              sizeof(Expr *) * (size_t)value_count(frame.line));
    frame.values[index] = value;
    return frame;
}

Frame frame_bind(Frame frame, const Variable *variable, Expr *value)
{
    return with_value(frame, variable->index, value);
}

Frame frame_bind_later(Frame frame, int step, Expr *index)
{
    return with_value(frame, frame.line->variable_count + FRAME_LATER + step, index);
}

LinePlace frame_place(Frame frame, int step)
{
    LinePlace place = {FRAME_ASKED, 0};
    for (int i = 0; i < step; i++) {
        const Step *passed = &frame.line->steps[i];
        if (passed->kind == STEP_LATER)
            place = (LinePlace){FRAME_LATER + i, 0};
        else
            place.plies += passed->kind == STEP_BACK ? -passed->plies : passed->kind == STEP_PLAYED;
    }
    return place;
}

LinePlace frame_start(Frame frame)
{
    for (int i = 0; i < frame.line->step_count; i++)
        if (frame.line->steps[i].kind == STEP_BACK)
            return frame_place(frame, i + 1);
    return frame_place(frame, 0);
}

static Expr *plus(Graph *graph, Expr *value, int constant)
{
    return constant < 0 ? expr_arithmetic(graph, OP_SUBTRACT, value, expr_number(graph, -constant))
                        : expr_arithmetic(graph, OP_ADD, value, expr_number(graph, constant));
}

Expr *frame_index(Frame frame, LinePlace place)
{
    return plus(frame.planner->graph, frame_value(frame, place.base), place.plies);
}

/* a - b, which is a constant if they have the same base. */
static Expr *distance(Frame frame, LinePlace a, LinePlace b)
{
    Graph *graph = frame.planner->graph;
    Expr *left = frame_value(frame, a.base), *right = frame_value(frame, b.base);
    return plus(graph,
                left == right ? expr_number(graph, 0)
                              : expr_arithmetic(graph, OP_SUBTRACT, left, right),
                a.plies - b.plies);
}

Expr *frame_state(Frame frame, LinePlace place)
{
    Graph *graph = frame.planner->graph;
    Expr *plies = distance(frame, place, frame.here);
    return expr_is_constant(plies, 0)
               ? graph->state
               : EXPR_NODE(graph, OP_OFFSET, TYPE_STATE, 0, graph->state, plies);
}

Expr *frame_move(Frame frame, LinePlace place)
{
    return EXPR_NODE(frame.planner->graph, OP_OFFSET, TYPE_MOVE, 0, frame_value(frame, FRAME_MOVES),
                     frame_index(frame, place));
}

Expr *frame_is_odd(Frame frame, LinePlace a, LinePlace b)
{
    Graph *graph = frame.planner->graph;
    Expr *plies = distance(frame, a, b);
    if (plies->op == OP_CONSTANT)
        return plies->number % 2 ? graph->yes : graph->no;
    return EXPR_NODE(graph, OP_ODD, TYPE_BOOL, 0, plies);
}

Expr *frame_is_other_side(Frame frame, LinePlace place)
{
    return frame_is_odd(frame, place, (LinePlace){FRAME_ASKED, 0});
}

/* A variable to stand for one of the frame's values. */
static Expr *new_parameter(Frame frame, int index)
{
    static const char *const names[] = {"moves", "move_count", "posed", "asked", "later"};
    Graph *graph = frame.planner->graph;
    int which = index - frame.line->variable_count;
    if (which >= 0)
        return expr_variable(graph, frame.values[index]->type,
                             names[which < FRAME_LATER ? which : FRAME_LATER]);
    const Variable *variable = frame.line->variables[index];
    return expr_variable(graph, planner_value_type(variable->sort), variable->name);
}

Expr *frame_enter(Frame frame, LinePlace place, Expr *(*body)(Frame frame, int step), int step)
{
    Graph *graph = frame.planner->graph;
    Expr *state = frame_state(frame, place);
    if (state == graph->state)
        return body(frame, step);

    Frame inner = frame;
    inner.here = place;
    ExprList parameters = {0};
    for (int i = 0; i < value_count(frame.line); i++)
        if (frame.values[i]) {
            list_push(graph, &parameters, new_parameter(frame, i));
            inner = with_value(inner, i, parameters.items[parameters.count - 1]);
        }
    const char *name = line_step_name(frame.planner, frame.concept, frame.line, step);
    Function *function = planner_function(frame.planner, name, parameters, body(inner, step));
    if (frame.planner->module->style != STYLE_INLINE)
        line_quote_steps(graph->arena, function, frame.line->steps + step,
                         frame.line->step_count - step);

    ExprList arguments = {0};
    list_push(graph, &arguments, state);
    for (int i = 0; i < value_count(frame.line); i++)
        if (frame.values[i] && list_has(function->parameters, inner.values[i]))
            list_push(graph, &arguments, frame.values[i]);
    return expr_call(graph, function, arguments);
}
