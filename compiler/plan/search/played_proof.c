/* The played moves are known, so a line is not tested in the order of its text. A stretch is a run
 * of steps with no `later`. The length of a stretch and the slots of its moves are tested first,
 * which binds most variables without a loop. Then come the conditions whose variables are all
 * bound, cheapest first. The others are put off until after the last played move, and only then are
 * the variables that remain searched for. A proof by `exists` and `forall` comes last.
 *
 * Any node that reads the line's arrays is heavy, so the simplifier keeps it behind the test of the
 * length that guards it. */
#include "compiler/plan/search/played_proof.h"

#include "compiler/front/bounds.h"
#include "compiler/plan/moves/legal_moves.h"
#include "compiler/plan/search/played_test.h"
#include "runtime/played_line.h"

#include <string.h>

_Static_assert(STEP_MAX <= 64, "Frame.pending has a bit for each step");

/* The positions that a `later` is expected to try, with and without a condition. */
enum { WHILE_PLIES = 8, LATER_PLIES = 200 };

enum { LATER_FAILS = 1, LATER_HOLDS = 2 };

static Expr *prove_stretch(Frame frame, int first);
static Expr *match_from(Frame frame, int step);
static Expr *prove_pending(Frame frame, int end);

static Expr *and_then(Graph *graph, Expr *first, Expr *second)
{
    return expr_in_order(graph, OP_AND, EXPR_LIST(first, second));
}

static uint64_t step_bit(int step)
{
    return (uint64_t)1 << step;
}

static bool ends_stretch(const Line *line, int step)
{
    return step == line->step_count || line->steps[step].kind == STEP_LATER ||
           step_is_move(line->steps[step].kind);
}

static int stretch_end(const Line *line, int step)
{
    while (!ends_stretch(line, step))
        step++;
    return step;
}

/* Slots */

/* The values that a step's slots must match. `rest` plans what follows, with them bound. */
typedef struct {
    const SlotPattern *patterns;
    ExprList values;
    Expr *(*rest)(Frame frame, int step);
    int step;
} SlotMatch;

static Expr *match_slots(Frame frame, const SlotMatch *match, int slot);

/* A pattern's constants are as the concept's side sees them, and those of the IR as the side to
 * move in the function's state does. */
static Expr *is_allowed(Frame frame, const SlotPattern *pattern, Expr *value)
{
    Graph *graph = frame.planner->graph;
    if (!pattern->restricted)
        return graph->yes;
    Sort sort = value->type == TYPE_SQUARE                                ? SORT_SQUARE
                : value->type == TYPE_PIECE || value->type == TYPE_PIECES ? SORT_PIECE
                                                                          : SORT_DIRECTION;
    Bits turned = game_set_seen_by(graph->game, true, sort, &pattern->values);
    return expr_if(graph, frame_is_other_side(frame, frame.here), expr_among(graph, value, &turned),
                   expr_among(graph, value, &pattern->values));
}

static Expr *match_value(Frame frame, const SlotMatch *match, int slot, Expr *value)
{
    Graph *graph = frame.planner->graph;
    const Variable *variable = match->patterns[slot].variable;
    Expr *fits = is_allowed(frame, &match->patterns[slot], value);
    if (variable && frame.values[variable->index])
        fits = and_then(graph, fits, expr_equal(graph, value, frame.values[variable->index]));
    else if (variable)
        frame = frame_bind(frame, variable, value);
    return fits == graph->no ? fits : and_then(graph, fits, match_slots(frame, match, slot + 1));
}

static Expr *match_slots(Frame frame, const SlotMatch *match, int slot)
{
    Graph *graph = frame.planner->graph;
    if (slot == match->values.count)
        return match->rest(frame, match->step);
    const SlotPattern *pattern = &match->patterns[slot];
    if (!pattern->restricted && !pattern->variable)
        return match_slots(frame, match, slot + 1);
    Expr *value = match->values.items[slot];
    if (value->type != TYPE_SET)
        return match_value(frame, match, slot, value);
    Expr *member = expr_variable(graph, TYPE_SQUARE, "member");
    return expr_fold(graph, FOLD_ANY, member, value, match_value(frame, match, slot, member));
}

/* Played moves */

static Expr *has_action(Graph *graph, Expr *move, int action)
{
    return expr_equal(graph, EXPR_NODE(graph, OP_ACTION, TYPE_NUMBER, 0, move),
                      expr_number(graph, action));
}

static Expr *action_fits(Planner *planner, const Step *step, Expr *move)
{
    Graph *graph = planner->graph;
    Expr *fits = graph->no;
    bool all = true;
    for (int action = 0; action < planner->game->action_count; action++)
        if (step_slots(step, action))
            fits = expr_or(graph, fits, has_action(graph, move, action));
        else
            all = false;
    return all ? expr_not(graph, has_action(graph, move, NULL_MOVE_ACTION)) : fits;
}

/* The slot of a move that is named `name`, in whichever of the step's actions the move is of. */
static Expr *slot_value(Planner *planner, const Step *step, Expr *move, const char *name)
{
    Graph *graph = planner->graph;
    Expr *value = NULL;
    for (int action = 0; action < planner->game->action_count; action++) {
        const Signature *signature = &planner->game->actions[action];
        for (int i = 0; step_slots(step, action) && i < signature->slot_count; i++) {
            if (strcmp(signature->slots[i].name, name) != 0)
                continue;
            Expr *slot = translate_slots(planner, move, signature)[i];
            if (value && value->type != slot->type) { /* one is a square, and one a set */
                value = value->type == TYPE_SET ? value : expr_only(graph, value);
                slot = slot->type == TYPE_SET ? slot : expr_only(graph, slot);
            }
            value = value ? expr_if(graph, has_action(graph, move, action), slot, value) : slot;
        }
    }
    return value;
}

/* Every action of a step has the same patterns, so those of the first stand for all. */
static Expr *match_played(Frame frame, int step)
{
    Planner *planner = frame.planner;
    const Step *played = &frame.line->steps[step];
    Expr *move = frame_move(frame, frame_place(frame, step));
    int action = 0;
    while (!step_slots(played, action))
        action++;
    const Signature *signature = &planner->game->actions[action];
    SlotMatch match = {step_slots(played, action), {0}, match_from, step + 1};
    for (int i = 0; i < signature->slot_count; i++) {
        bool asked = match.patterns[i].restricted || match.patterns[i].variable;
        list_push(planner->graph, &match.values,
                  asked ? slot_value(planner, played, move, signature->slots[i].name) : NULL);
    }
    return and_then(planner->graph, action_fits(planner, played, move),
                    match_slots(frame, &match, 0));
}

/* Matches the played moves from this step to the end of its stretch, and goes on from there. */
static Expr *match_from(Frame frame, int step)
{
    for (; !ends_stretch(frame.line, step); step++) {
        StepKind kind = frame.line->steps[step].kind;
        if (kind == STEP_PLAYED)
            return match_played(frame, step);
        if (kind != STEP_BACK && kind != STEP_POSED && kind != STEP_ENDED)
            frame.pending |= step_bit(step);
    }
    return prove_pending(frame, step);
}

/* Has the line all the positions of this stretch, and is each posed or ended where it must be? */
static Expr *stretch_fits(Frame frame, int first)
{
    Graph *graph = frame.planner->graph;
    int end = stretch_end(frame.line, first);
    LinePlace last = frame_place(frame, end), start = frame_start(frame);
    Expr *fits = graph->yes;
    if (last.plies > 0)
        fits = expr_not(graph, expr_less(graph, frame_value(frame, FRAME_MOVE_COUNT),
                                         frame_index(frame, last)));
    if (first == 0 && start.plies < 0)
        fits = expr_minus(graph, fits,
                          expr_less(graph, frame_index(frame, start), expr_number(graph, 0)));
    for (int i = first; i < end; i++)
        if (frame.line->steps[i].kind == STEP_POSED || frame.line->steps[i].kind == STEP_ENDED)
            fits = expr_and(graph, fits, played_test_step(frame, i));
    return fits;
}

static Expr *prove_stretch(Frame frame, int first)
{
    Graph *graph = frame.planner->graph;
    Expr *fits = stretch_fits(frame, first);
    return fits == graph->no ? fits : and_then(graph, fits, match_from(frame, first));
}

/* `later` */

/* The plies from the start of the stretch after a `later` to its `holds ended`; -1 if it has none.
 */
static int plies_to_end(Frame frame, int later)
{
    for (int i = later + 1; !ends_stretch(frame.line, i); i++)
        if (frame.line->steps[i].kind == STEP_ENDED && !frame.line->steps[i].negated)
            return frame_place(frame, i).plies;
    return -1;
}

static Expr *prove_later(Frame frame, int step)
{
    Graph *graph = frame.planner->graph;
    Expr *first = frame_index(frame, frame_place(frame, step));
    if (!frame_value(frame, FRAME_MOVES))
        return prove_stretch(frame_bind_later(frame, step, first), step + 1);

    bool has_condition = frame.line->steps[step].index >= 0;
    int to_end = plies_to_end(frame, step);
    if (to_end >= 0 && !has_condition) {
        Expr *only = frame_index(frame, (LinePlace){FRAME_MOVE_COUNT, -to_end});
        return and_then(graph, expr_not(graph, expr_less(graph, only, first)),
                        prove_stretch(frame_bind_later(frame, step, only), step + 1));
    }
    Expr *index = expr_variable(graph, TYPE_NUMBER, "later");
    frame = frame_bind_later(frame, step, index);
    Expr *stops = expr_not(graph, played_test_while(frame, step, frame_place(frame, step + 1)));
    Expr *verdict = expr_if(graph, prove_stretch(frame, step + 1), expr_number(graph, LATER_HOLDS),
                            expr_when(graph, stops, expr_number(graph, LATER_FAILS)));
    Expr *loop = EXPR_NODE(graph, OP_FOR, TYPE_NUMBER, has_condition ? WHILE_PLIES : LATER_PLIES,
                           index, first, frame_value(frame, FRAME_MOVE_COUNT), verdict);
    return expr_equal(graph, loop, expr_number(graph, LATER_HOLDS));
}

/* Steps that search for values */

/* The step that ends the last stretch that has been matched. */
static int current_end(Frame frame)
{
    int end = stretch_end(frame.line, 0);
    while (end < frame.line->step_count && frame_value(frame, FRAME_LATER + end))
        end = stretch_end(frame.line, end + 1);
    return end;
}

static Expr *after_search(Frame frame, int step)
{
    frame.pending &= ~step_bit(step);
    return prove_pending(frame, current_end(frame));
}

typedef struct {
    Frame frame;
    int step;
} NoteSearch;

static Expr *visit_answer(Planner *planner, SymbolicMove *answer, const MoveVisitor *visitor)
{
    (void)planner;
    const NoteSearch *search = visitor->context;
    SlotMatch match = {search->frame.line->steps[search->step].slots, answer->slots, after_search,
                       search->step};
    return match_slots(search->frame, &match, 0);
}

static Expr *search_note(Frame frame, int step)
{
    MoveVisitor visitor = {FOLD_ANY, visit_answer, &(NoteSearch){frame, step}, REQUIRE_NOTHING};
    return moves_fold_answers(frame.planner, frame.planner->board, frame.line->steps[step].index,
                              visitor);
}

static Expr *search_condition(Frame frame, int step, int condition)
{
    Planner *planner = frame.planner;
    Graph *graph = planner->graph;
    const Step *holds = &frame.line->steps[step];
    ExprList arguments = {0}, unknowns = {0}, goals = {0};
    for (int i = 0; i < holds->argument_count; i++) {
        Expr *value = frame.values[holds->arguments[i]->index];
        list_push(graph, &arguments, value ? value : planner_unknown(planner, holds->arguments[i]));
        if (!value)
            list_push(graph, &unknowns, arguments.items[i]);
    }
    const Query *query = planner->program->conditions[condition];
    QueryCases cases = solve_cases(
        graph, unknowns, translate_query(planner, planner->board, query, arguments.items));
    for (int i = 0; i < cases.count; i++) {
        Frame bound = frame;
        Expr **value = cases.items[i].values;
        for (int j = 0; j < holds->argument_count; j++)
            if (!frame.values[holds->arguments[j]->index])
                bound = frame_bind(bound, holds->arguments[j], *value++);
        list_push(graph, &goals,
                  join_fold(graph, FOLD_ANY, cases.items[i].join, after_search(bound, step)));
    }
    return expr_any(graph, TYPE_BOOL, goals);
}

static Expr *search_holds(Frame frame, int step)
{
    const Step *holds = &frame.line->steps[step];
    if (!holds->either_side)
        return search_condition(frame, step, holds->index);
    return expr_if(frame.planner->graph, frame_is_other_side(frame, frame.here),
                   search_condition(frame, step, holds->other_index),
                   search_condition(frame, step, holds->index));
}

/* Pending steps */

/* Does the step name an unbound variable? If `user` is not NULL, that must name it too. */
static bool has_unbound(Frame frame, const Step *step, const Step *user)
{
    for (int i = 0; i < frame.line->variable_count; i++) {
        const Variable *variable = frame.line->variables[i];
        if (!frame.values[i] && step_names(step, variable) && (!user || step_names(user, variable)))
            return true;
    }
    return false;
}

/* The pending step to search next, or -1. Before a `later`, only a note with nothing to bind is
 * searched, or a step that binds a variable of its condition. */
static int next_search(Frame frame, int end)
{
    const Step *later = end < frame.line->step_count && frame.line->steps[end].kind == STEP_LATER
                            ? &frame.line->steps[end]
                            : NULL;
    for (int i = 0; i < end; i++) {
        const Step *step = &frame.line->steps[i];
        if (frame.pending & step_bit(i) &&
            (!later || !has_unbound(frame, step, NULL) || has_unbound(frame, step, later)))
            return i;
    }
    return -1;
}

/* Takes the pending steps that need no search, and gives their tests, cheapest first. */
static ExprList take_tests(Frame *frame, int end)
{
    ExprList tests = {0};
    for (int i = 0; i < end; i++) {
        const Step *step = &frame->line->steps[i];
        if (!(frame->pending & step_bit(i)) || step->kind == STEP_NOTE ||
            has_unbound(*frame, step, NULL))
            continue;
        frame->pending &= ~step_bit(i);
        Expr *test = played_test_step(*frame, i);
        int at = tests.count;
        list_push(frame->planner->graph, &tests, test);
        for (; at > 0 && played_test_cost(test) < played_test_cost(tests.items[at - 1]); at--)
            tests.items[at] = tests.items[at - 1];
        tests.items[at] = test;
    }
    return tests;
}

/* The pending steps hold, and so does the line from step `end`, which ends a stretch. */
static Expr *prove_pending(Frame frame, int end)
{
    Graph *graph = frame.planner->graph;
    const Line *line = frame.line;
    ExprList tests = take_tests(&frame, end);
    int step = next_search(frame, end);
    if (step >= 0)
        list_push(graph, &tests,
                  frame_enter(frame, frame_place(frame, step),
                              line->steps[step].kind == STEP_NOTE ? search_note : search_holds,
                              step));
    else if (end < line->step_count)
        list_push(
            graph, &tests,
            (line->steps[end].kind == STEP_LATER ? prove_later : played_test_proof)(frame, end));
    return expr_in_order(graph, OP_AND, tests);
}

static Expr *prove_lines(Planner *planner, const Concept *concept, Expr *const *given)
{
    ExprList lines = {0};
    for (int i = 0; i < concept->line_count; i++)
        list_push(planner->graph, &lines,
                  prove_stretch(frame_new(planner, concept, &concept->lines[i], given), 0));
    return expr_any(planner->graph, TYPE_BOOL, lines);
}

Function *played_function(Planner *planner, const Concept *concept)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "played", concept, 0);
    if (*memo)
        return *memo;
    ExprList parameters = EXPR_LIST(graph->state, expr_variable(graph, TYPE_MOVE, "moves"),
                                    expr_variable(graph, TYPE_NUMBER, "move_count"),
                                    expr_variable(graph, TYPE_NUMBER, "posed"),
                                    expr_variable(graph, TYPE_NUMBER, "asked"));
    Expr *body = prove_lines(planner, concept, parameters.items + 1);
    Function *function =
        module_add(planner->module, arena_format(graph->arena, "was_%s", concept->name), TYPE_BOOL,
                   parameters);
    function->body = body;
    function->comment = arena_format(
        graph->arena, "Decides `concept %s` at ply `asked` of a played line.", concept->name);
    return *memo = function;
}

Expr *played_proof_alone(Planner *planner, const Concept *concept)
{
    Expr *zero = expr_number(planner->graph, 0);
    return prove_lines(planner, concept, (Expr *[]){NULL, zero, zero, zero});
}
