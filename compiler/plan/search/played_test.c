/* A test of a position is a call of a function on that position. Equal conditions become one
 * function, whichever concepts they come from. */
#include "compiler/plan/search/played_test.h"

#include "compiler/plan/moves/gain.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/search/concept_search.h"
#include "compiler/plan/search/forced_outcome.h"
#include "compiler/plan/search/played_proof.h"

#include <limits.h>

enum { LOOP_FACTOR = 8 }; /* how much more a body costs if it has a loop or a call */

/* The one variable that all of these functions use for their nth parameter of a type. */
static Expr *parameter(Planner *planner, int n, Type type)
{
    void **memo = planner_memo(planner, "parameter", NULL, n * (TYPE_TUPLE + 1) + (int)type);
    if (!*memo)
        *memo = expr_variable(planner->graph, type, "value");
    return *memo;
}

/* Makes `body` a function, and calls it on a state with a value for each of `parameters`. */
static Expr *call_on(Planner *planner, const char *name, Expr *body, ExprList parameters,
                     Expr *state, Expr *const *values)
{
    Graph *graph = planner->graph;
    if (body->op == OP_CONSTANT)
        return body;
    Function *function = planner_function(planner, name, parameters, body);
    ExprList arguments = {0};
    list_push(graph, &arguments, state);
    for (int i = 1; i < function->parameters.count; i++)
        for (int j = 0; j < parameters.count; j++)
            if (parameters.items[j] == function->parameters.items[i])
                list_push(graph, &arguments, values[j]);
    return expr_call(graph, function, arguments);
}

static Expr *call_condition(Frame frame, const Step *step, int condition, LinePlace place)
{
    Planner *planner = frame.planner;
    ExprList parameters = {0}, values = {0};
    for (int i = 0; i < step->argument_count; i++) {
        const Variable *variable = step->arguments[i];
        list_push(planner->graph, &parameters,
                  parameter(planner, i, planner_value_type(variable->sort)));
        list_push(planner->graph, &values, frame.values[variable->index]);
    }
    void **body = planner_memo(planner, "condition", planner->program->conditions[condition], 0);
    if (!*body)
        *body = translate_query(planner, planner->board, planner->program->conditions[condition],
                                parameters.items);
    return call_on(planner, "condition", *body, parameters, frame_state(frame, place),
                   values.items);
}

/* Tests at `place` the condition `shift` after that of a step, for the side to move at the step. */
static Expr *test_condition(Frame frame, int step, int shift, LinePlace place)
{
    const Step *holds = &frame.line->steps[step];
    return expr_if(frame.planner->graph, frame_is_other_side(frame, frame_place(frame, step)),
                   call_condition(frame, holds, step_condition_index(holds, true) + shift, place),
                   call_condition(frame, holds, step_condition_index(holds, false) + shift, place));
}

Expr *played_test_while(Frame frame, int step, LinePlace place)
{
    if (frame.line->steps[step].index < 0)
        return frame.planner->graph->yes;
    return expr_if(frame.planner->graph, frame_is_odd(frame, place, frame_place(frame, step)),
                   test_condition(frame, step, 1, place), test_condition(frame, step, 0, place));
}

static Expr *test_concept(Frame frame, const Concept *concept, LinePlace place)
{
    Graph *graph = frame.planner->graph;
    Expr *state = frame_state(frame, place), *moves = frame_value(frame, FRAME_MOVES);
    if (!concept->needs_line || !moves)
        return expr_call(graph, concept_function(frame.planner, concept), EXPR_LIST(state));
    return expr_call(graph, played_function(frame.planner, concept),
                     EXPR_LIST(state, moves, frame_value(frame, FRAME_MOVE_COUNT),
                               frame_value(frame, FRAME_POSED), frame_index(frame, place)));
}

static Expr *negative_if(Graph *graph, Expr *condition, Expr *number)
{
    Expr *sign = expr_if(graph, condition, expr_number(graph, -1), expr_number(graph, 1));
    return expr_arithmetic(graph, OP_MULTIPLY, sign, number);
}

/* The material that the side to move at `place` has gained since another place. */
static Expr *gain_since(Frame frame, LinePlace since, LinePlace place)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    Expr *material = gain_material(planner, planner->board);
    Expr *now =
        call_on(planner, "material", material, (ExprList){0}, frame_state(frame, place), NULL);
    Expr *then =
        call_on(planner, "material", material, (ExprList){0}, frame_state(frame, since), NULL);
    if (now == then)
        return expr_number(graph, 0);
    return expr_arithmetic(graph, OP_SUBTRACT, now,
                           negative_if(graph, frame_is_odd(frame, place, since), then));
}

static Expr *test_gain(Frame frame, const Step *step, LinePlace place)
{
    Graph *graph = frame.planner->graph;
    LinePlace since = step->plies == SINCE_POSED
                          ? (LinePlace){FRAME_POSED, 0}
                          : (LinePlace){place.base, place.plies - step->plies};
    Expr *too_few = step->plies == SINCE_POSED
                        ? graph->no
                        : expr_less(graph, frame_index(frame, since), expr_number(graph, 0));
    Expr *gain =
        negative_if(graph, frame_is_other_side(frame, place), gain_since(frame, since, place));
    Expr *enough = step->least == INT_MIN
                       ? graph->yes
                       : expr_less(graph, expr_number(graph, step->least - 1), gain);
    Expr *not_more = step->most == INT_MAX
                         ? graph->yes
                         : expr_less(graph, gain, expr_number(graph, step->most + 1));
    return expr_and(graph, expr_not(graph, too_few),
                    (step->least > step->most ? expr_or : expr_and)(graph, enough, not_more));
}

/* Can the side to move at `place` net `threshold` by recapturing the piece that has just moved? The
 * squares on which that cannot stand are read from the position before. */
static Expr *wins_back(Frame frame, LinePlace place, Expr *threshold)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    Expr *had = parameter(planner, 0, TYPE_SET), *need = parameter(planner, 1, TYPE_NUMBER);
    Expr *next = EXPR_NODE(graph, OP_OFFSET, TYPE_STATE, 0, graph->state, expr_number(graph, 1));
    Expr *after =
        call_on(planner, "recaptures", gain_wins_back(planner, expr_not(graph, had), need),
                EXPR_LIST(had, need), next, (Expr *[]){planner->board->all[OWNER_OWN], need});
    place.plies--;
    return call_on(planner, "allows_recapture", after, EXPR_LIST(need), frame_state(frame, place),
                   &threshold);
}

/* Has the side to move lost the material of a gain goal, with no way to win it back? */
static Expr *has_lost(Frame frame, int goal, LinePlace place)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    Expr *threshold = expr_arithmetic(graph, OP_SUBTRACT,
                                      expr_number(graph, 1 - outcome_gain(planner->game, goal)),
                                      gain_since(frame, frame_start(frame), place));
    Expr *not_drawn = call_on(planner, "not_drawn", translate_goal(planner, planner->board, goal),
                              (ExprList){0}, frame_state(frame, place), NULL);
    return expr_in_order(graph, OP_AND,
                         EXPR_LIST(expr_less(graph, expr_number(graph, 0), threshold), not_drawn,
                                   expr_not(graph, wins_back(frame, place, threshold))));
}

/* A goal that reads the last move, given that the line has a move before this place. */
static Expr *goal_after_move(Frame frame, int goal, LinePlace place)
{
    Planner *planner = frame.planner;
    Expr *last = parameter(planner, 0, TYPE_MOVE);
    SymbolicBoard *board = board_copy(planner, planner->board);
    board->last =
        (LastMove){EXPR_NODE(planner->graph, OP_ACTION, TYPE_NUMBER, 0, last), NULL, last};
    Expr *move = frame_move(frame, (LinePlace){place.base, place.plies - 1});
    Expr *holds = call_on(planner, "in_goal",
                          forced_outcome_holds(planner, frame.concept->goals, goal, board),
                          EXPR_LIST(last), frame_state(frame, place), &move);
    return outcome_gain(planner->game, goal)
               ? expr_or(planner->graph, holds, has_lost(frame, goal, place))
               : holds;
}

static Expr *test_goal(Frame frame, int step, LinePlace place)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    int goal = frame.line->steps[step].index;
    Expr *at_root =
        call_on(planner, "in_goal",
                forced_outcome_holds(planner, frame.concept->goals, goal, planner->board),
                (ExprList){0}, frame_state(frame, place), NULL);
    bool has_moved = false;
    for (int i = 0; i < step; i++)
        has_moved |= step_follows_line(frame.line->steps[i].kind);
    if (!has_moved || !frame_value(frame, FRAME_MOVES) || !goal_reads_last_move(planner, goal))
        return at_root;
    return expr_if(graph, expr_less(graph, expr_number(graph, 0), frame_index(frame, place)),
                   goal_after_move(frame, goal, place), at_root);
}

static Expr *test_unnegated(Frame frame, int step)
{
    Graph *graph = frame.planner->graph;
    const Step *tested = &frame.line->steps[step];
    LinePlace place = frame_place(frame, step);
    switch (tested->kind) {
    case STEP_POSED:
        return expr_equal(graph, frame_index(frame, place), frame_value(frame, FRAME_POSED));
    case STEP_ENDED:
        return expr_equal(graph, frame_index(frame, place), frame_value(frame, FRAME_MOVE_COUNT));
    case STEP_GAIN:
        return test_gain(frame, tested, place);
    case STEP_CONCEPT:
        return test_concept(frame, tested->concept, place);
    case STEP_GOAL:
        return test_goal(frame, step, place);
    default:
        return test_condition(frame, step, 0, place);
    }
}

Expr *played_test_step(Frame frame, int step)
{
    Expr *holds = test_unnegated(frame, step);
    return frame.line->steps[step].negated ? expr_not(frame.planner->graph, holds) : holds;
}

/* The steps from `first` on, as a line of their own. A step's ply tells the planner whose view its
 * constants are in, so the plies start at 1 if the concept's side is not the one to move. */
static const Line *rest_of_line(Arena *arena, const Line *line, int first, bool other_side)
{
    Line *rest = arena_copy(arena, line, sizeof *line);
    rest->step_count -= first;
    rest->plies += other_side;
    Step *steps = arena_copy(arena, line->steps + first, sizeof(Step) * (size_t)rest->step_count);
    for (int i = 0; i < rest->step_count; i++) {
        steps[i].ply += other_side;
        steps[i].index = step_condition_index(&steps[i], steps[i].ply % 2);
    }
    rest->steps = steps;
    return rest;
}

static Expr *call_proof(Frame frame, int step, bool other_side)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    const Line *line = frame.line;
    LinePlace place = frame_place(frame, step);
    ExprList parameters = {0}, values = {0};
    for (int i = 0; i < line->variable_count; i++) {
        list_push(graph, &parameters,
                  parameter(planner, i, planner_value_type(line->variables[i]->sort)));
        list_push(graph, &values, frame.values[i]);
    }
    void **body = planner_memo(planner, "played proof", line, other_side);
    if (!*body) {
        Expr **given = ARENA_ARRAY(graph->arena, Expr *, line->variable_count);
        for (int i = 0; i < line->variable_count; i++)
            given[i] = frame.values[i] ? parameters.items[i] : NULL;
        *body =
            line_proof(planner, frame.concept, rest_of_line(graph->arena, line, step, other_side),
                       given, gain_balance(planner));
    }
    list_push(graph, &parameters, gain_balance(planner));
    list_push(graph, &values, gain_since(frame, frame_start(frame), place));
    return call_on(planner, "proof", *body, parameters, frame_state(frame, place), values.items);
}

Expr *played_test_proof(Frame frame, int step)
{
    Graph *graph = frame.planner->graph;
    Expr *other_side = frame_is_other_side(frame, frame_place(frame, step));
    if (other_side->op == OP_CONSTANT)
        return call_proof(frame, step, other_side == graph->yes);
    return expr_if(graph, other_side, call_proof(frame, step, true),
                   call_proof(frame, step, false));
}

int played_test_cost(const Expr *test)
{
    if (test->op == OP_CALL)
        return test->function->body->cost * (test->function->body->heavy ? LOOP_FACTOR : 1);
    int cost = 1;
    for (int i = 0; i < test->count; i++)
        cost += played_test_cost(test->operands[i]);
    return cost;
}
