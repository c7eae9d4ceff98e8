/* A line of a concept becomes a function for each move, whose parameters are the variables bound so
 * far. In a game where a move only places a piece, the last plies are regressed instead, and where
 * no loop is left they make no move at all.
 *
 * A global variable that is first bound at or below a `forall` must have one value on every branch.
 * Some branch starts with the first legal move, so that branch is probed for values that work
 * there, and the `forall` is then checked with each. A deep branch can give the same values many
 * times, so there the line must first hold loosely, with those globals bound afresh on each branch.
 */
#include "compiler/plan/proof.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/forced_outcome.h"
#include "compiler/plan/forcing.h"
#include "compiler/plan/gain.h"

#include <assert.h>

typedef enum { PHASE_PLAIN, PHASE_LOOSE, PHASE_PROBE, PHASE_CHECK, PHASE_COUNT } Phase;

typedef struct {
    const Concept *concept;
    const Line *line;
    int *first_use;      /* of each variable: a step */
    int probed_step;     /* the first `forall`, if a global is not bound by then; or -1 */
    Bits ways;           /* to the line's goal, if that is about the last move */
    ExprList parameters; /* for each variable, and then for each Extra */
} Prover;

/* The state and the lead at the probed step, and the lead here. */
typedef enum { EXTRA_ROOT, EXTRA_ROOT_LEAD, EXTRA_LEAD } Extra;

/* A point in a line, and what is bound there: `values` runs beside the prover's parameters. */
typedef struct {
    const Prover *prover;
    Phase phase;
    int step;
    Expr **values;
    Bits ways; /* those of the prover's that this search is for */
} Place;

static Expr *prove(Planner *planner, Place place, const Board *board);
static Expr *prove_step(Planner *planner, Place place, const Board *board);

static const Step *step_at(Place place)
{
    return &place.prover->line->steps[place.step];
}

static Place with_value(Graph *graph, Place place, int index, Expr *value)
{
    size_t size = sizeof(Expr *) * (size_t)place.prover->parameters.count;
    place.values = arena_copy(graph->arena, place.values, size);
    place.values[index] = value;
    return place;
}

static Expr *extra(Place place, Extra which)
{
    return place.values[place.prover->line->variable_count + (int)which];
}

static Place with_extra(Graph *graph, Place place, Extra which, Expr *value)
{
    return with_value(graph, place, place.prover->line->variable_count + (int)which, value);
}

static Place next_step(Place place)
{
    place.step++;
    return place;
}

static Function *function_at(Planner *planner, Place place)
{
    const Prover *prover = place.prover;
    Graph *graph = planner->graph;
    void **memo =
        planner_memo(planner, "step", prover, place.step * PHASE_COUNT + (int)place.phase);
    if (*memo)
        return *memo;
    for (int i = 0; i < prover->parameters.count; i++)
        if (place.values[i])
            place = with_value(graph, place, i, prover->parameters.items[i]);
    const char *name = arena_format(graph->arena, "%s_%d",
                                    place.phase == PHASE_PROBE ? "probe" : "step", place.step + 1);
    return *memo = planner_function(planner, name, prover->parameters,
                                    prove_step(planner, place, planner->board));
}

static Expr *call_at(Planner *planner, Place place, Expr *state)
{
    Function *function = function_at(planner, place);
    ExprList arguments = {0};
    list_push(planner->graph, &arguments, state);
    for (int i = 0; i < place.prover->parameters.count; i++)
        if (list_has(function->parameters, place.prover->parameters.items[i]))
            list_push(planner->graph, &arguments, place.values[i]);
    return expr_call(planner->graph, function, arguments);
}

/* Probing */

static bool has_all_globals(Place place)
{
    const Line *line = place.prover->line;
    for (int i = 0; i < line->variable_count; i++)
        if (line->global[i] && !place.values[i] && place.prover->first_use[i] < line->step_count)
            return false;
    return true;
}

/* The place as the check of these values would come to it. */
static Place unprobed(Graph *graph, Place place)
{
    place.phase = PHASE_CHECK;
    return with_extra(graph, with_extra(graph, place, EXTRA_ROOT, NULL), EXTRA_ROOT_LEAD, NULL);
}

/* Values are checked on every branch only if the rest of the line holds on the probed one. */
static Expr *check_probed(Planner *planner, Place place, Expr *rest)
{
    if (rest == planner->graph->no)
        return rest;
    const Prover *prover = place.prover;
    const Line *line = prover->line;
    Expr *root = extra(place, EXTRA_ROOT);
    place = with_extra(planner->graph, place, EXTRA_LEAD, extra(place, EXTRA_ROOT_LEAD));
    place = unprobed(planner->graph, place);
    for (int i = 0; i < line->variable_count; i++)
        if (!line->global[i] && prover->first_use[i] >= prover->probed_step)
            place.values[i] = NULL;
    place.ways = prover->ways;
    place.step = prover->probed_step;
    return expr_and(planner->graph, rest, call_at(planner, place, root));
}

/* Goals */

/* The line's goal if it is about the last move, which tests it as it is made; or -1. */
static int goal_of_last_move(const Planner *planner, const Prover *prover)
{
    const Line *line = prover->line;
    const Step *last = &line->steps[line->step_count - 1];
    bool is_one = last->kind == STEP_GOAL && line->plies > 0 &&
                  forced_outcome_reads_last(planner, last->index);
    return is_one ? last->index : -1;
}

/* Moves */

static bool only_places(const Planner *planner)
{
    for (int i = 0; i < planner->game->action_count; i++)
        if (planner->game->actions[i].slot_count > 1 ||
            planner->domain->actions[i].clause_count > 1)
            return false;
    return true;
}

/* The rest of the line, from `place` on, once this move has been made. */
static Expr *after_move(Planner *planner, Place place, SymbolicMove *move)
{
    if (place.phase == PHASE_PROBE && has_all_globals(place))
        return check_probed(planner, place,
                            after_move(planner, unprobed(planner->graph, place), move));
    Graph *graph = planner->graph;
    const Line *line = place.prover->line;
    int plies_left = line->plies - line->steps[place.step - 1].ply - 1;
    const Board *next = move_next(planner, move);
    Expr *lead = extra(place, EXTRA_LEAD);
    Expr *reached =
        plies_left == 0 && goal_of_last_move(planner, place.prover) >= 0
            ? forced_outcome_reached(planner, place.prover->concept->goals, place.ways, move, lead)
            : graph->yes;
    if (reached == graph->no)
        return reached;
    if (lead && plies_left > 0)
        place = with_extra(graph, place, EXTRA_LEAD, gain_lead_after(planner, move, lead));
    Expr *rest = plies_left <= 1 && only_places(planner) ? prove(planner, place, next) : NULL;
    if (!rest || rest->heavy)
        rest = call_at(planner, place, board_state(planner, next));
    return expr_and(graph, reached, rest);
}

Bits proof_allowed(const Planner *planner, const Board *board, const Step *step, int slot,
                   Sort sort)
{
    bool other_side = board->flipped != (step->ply % 2 == 1);
    return game_set_seen_by(planner->game, other_side, sort, &step->slots[slot].values);
}

static Expr *fit(Planner *planner, Place place, SymbolicMove *move, int slot);

static Expr *fit_value(Planner *planner, Place place, SymbolicMove *move, int slot, Expr *value)
{
    Graph *graph = planner->graph;
    const SlotPattern *pattern = &step_at(place)->slots[slot];
    Expr *fits = graph->yes;
    if (pattern->restricted) {
        Sort sort = move->action->signature->slots[slot].sort;
        Bits allowed = proof_allowed(planner, move->before, step_at(place), slot, sort);
        fits = expr_among(graph, value, &allowed);
    }
    if (pattern->variable && place.values[pattern->variable->index])
        fits =
            expr_and(graph, fits, expr_equal(graph, value, place.values[pattern->variable->index]));
    else if (pattern->variable)
        place = with_value(graph, place, pattern->variable->index, value);
    return fits == graph->no ? fits : expr_and(graph, fits, fit(planner, place, move, slot + 1));
}

/* The move's slots from `slot` on fit the step, and the rest of the line holds. */
static Expr *fit(Planner *planner, Place place, SymbolicMove *move, int slot)
{
    Graph *graph = planner->graph;
    const Step *step = step_at(place);
    if (step->index >= 0 && step->index != move->action_index)
        return graph->no;
    if (step->index < 0 || slot == move->slots.count)
        return step->kind == STEP_NOTE ? prove(planner, next_step(place), move->before)
                                       : after_move(planner, next_step(place), move);
    Expr *value = move->slots.items[slot];
    if (value->type != TYPE_SET || !(step->slots[slot].restricted || step->slots[slot].variable))
        return fit_value(planner, place, move, slot, value);
    Range members = {expr_variable(graph, TYPE_SQUARE, "member"), value};
    return join_fold(graph, FOLD_ANY, (Join){1, &members, graph->yes},
                     fit_value(planner, place, move, slot, members.variable));
}

static Expr *visit_fitting(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    return fit(planner, *(const Place *)visitor->context, move, 0);
}

static Outcome outcome_at(Place place)
{
    return outcome_after(place.prover->concept, place.prover->line, step_at(place));
}

static Expr *visit_unexcused(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    const Place *place = visitor->context;
    if (step_at(*place)->unless < 0)
        return planner->graph->yes;
    Outcome line = outcome_at(*place);
    return expr_not(planner->graph,
                    forced_outcome_follows(planner, line,
                                           forced_outcome_excused(line, step_at(*place)->unless),
                                           move, extra(*place, EXTRA_LEAD)));
}

static Expr *visit_refuting(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Expr *fails = expr_not(planner->graph, visit_fitting(planner, move, visitor));
    return expr_and(planner->graph, fails, visit_unexcused(planner, move, visitor));
}

enum { PROBE_FAILS = 1, PROBE_HOLDS = 2 };

static Expr *visit_probed(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Graph *graph = planner->graph;
    Expr *verdict = expr_if(graph, visit_fitting(planner, move, visitor),
                            expr_number(graph, PROBE_HOLDS), expr_number(graph, PROBE_FAILS));
    return expr_when(graph, visit_unexcused(planner, move, visitor), verdict);
}

static Expr *prove_forall(Planner *planner, Place place, const Board *board)
{
    Graph *graph = planner->graph;
    if (place.phase == PHASE_PLAIN && place.step == place.prover->probed_step) {
        Place loose = place;
        loose.phase = PHASE_LOOSE;
        bool deep = place.prover->line->plies - step_at(place)->ply > 2;
        Expr *may = deep ? call_at(planner, loose, board_state(planner, board)) : graph->yes;
        place = with_extra(graph, place, EXTRA_ROOT, board_state(planner, board));
        place = with_extra(graph, place, EXTRA_ROOT_LEAD, extra(place, EXTRA_LEAD));
        place.phase = PHASE_PROBE;
        return expr_and(graph, may, call_at(planner, place, board_state(planner, board)));
    }
    if (place.phase == PHASE_PROBE) {
        Expr *verdict =
            moves_fold(planner, board, (Visitor){FOLD_FIRST, visit_probed, &place, NEED_NOTHING});
        return expr_equal(graph, verdict, expr_number(graph, PROBE_HOLDS));
    }
    Expr *refuted =
        moves_fold(planner, board, (Visitor){FOLD_ANY, visit_refuting, &place, NEED_NOTHING});
    Expr *has_move = step_at(place)->unless < 0
                         ? moves_exist(planner, board, -1)
                         : moves_fold(planner, board,
                                      (Visitor){FOLD_ANY, visit_unexcused, &place, NEED_NOTHING});
    return expr_and(graph, expr_not(graph, refuted), has_move);
}

Need proof_need(Planner *planner, const Concept *concept, const Line *line, int index)
{
    const Board *board = planner->board;
    Expr *asked = planner->graph->yes;
    for (int i = index + 1;
         i < line->step_count && line->steps[i].ply == line->steps[index].ply + 1; i++) {
        const Step *step = &line->steps[i];
        const Query *condition =
            step->kind == STEP_HOLDS ? planner->program->conditions[step->index] : NULL;
        Expr *more = planner->graph->yes;
        if (step->kind == STEP_NOTE)
            more = moves_answer_exists(planner, board, step->index);
        else if (condition && condition->parameter_count == 0)
            more = translate_query(planner, board, condition, NULL);
        else if (step->kind == STEP_GOAL && !concept->goals[step->index].concept)
            more = translate_goal(planner, board, step->index);
        asked = expr_and(planner->graph, asked, more);
    }
    return forcing_need(planner, asked);
}

static bool takes_any_move(const Step *step)
{
    for (int i = 0; i < SLOT_MAX; i++)
        if (step->slots[i].restricted || step->slots[i].variable)
            return false;
    return true;
}

/* Each way to a gain goal has a search of its own, since they narrow the moves differently. */
static Expr *prove_gain(Planner *planner, Place place, const Board *board, Need need)
{
    Bits ways = place.ways;
    Expr *found = planner->graph->no;
    BITS_EACH (way, &ways) {
        place.ways = bits_only(way);
        Need own = forced_outcome_need(planner, way);
        Visitor fitting = {FOLD_ANY, visit_fitting, &place, own > need ? own : need};
        found = expr_or(planner->graph, moves_fold(planner, board, fitting), found);
    }
    return found;
}

static Expr *prove_exists(Planner *planner, Place place, const Board *board)
{
    const Prover *prover = place.prover;
    Visitor fitting = {FOLD_ANY, visit_fitting, &place,
                       proof_need(planner, prover->concept, prover->line, place.step)};
    if (step_at(place)->ply + 1 == prover->line->plies && bits_count(&place.ways) > 1)
        return prove_gain(planner, place, board, fitting.need);
    bool many =
        fitting.need == NEED_NOTHING && takes_any_move(step_at(place)) && !only_places(planner);
    Expr *guard = many ? guard_in_lanes(planner, prover->concept, prover->line, place.step + 1)
                       : planner->graph->yes;
    return batch_fold(planner, board, fitting, guard);
}

static Expr *prove_holds(Planner *planner, Place place, const Board *board)
{
    Graph *graph = planner->graph;
    const Step *step = step_at(place);
    const Query *condition = planner->program->conditions[step->index];
    ExprList arguments = {0};
    ExprList unknowns = {0};
    for (int i = 0; i < condition->parameter_count; i++) {
        Expr *value = place.values[step->arguments[i]->index];
        list_push(graph, &arguments, value ? value : planner_unknown(planner, step->arguments[i]));
        if (!value)
            list_push(graph, &unknowns, arguments.items[i]);
    }
    Shapes shapes =
        solve_shapes(graph, unknowns, translate_query(planner, board, condition, arguments.items));
    ExprList ways = {0};
    for (int i = 0; i < shapes.count; i++) {
        Place bound = next_step(place);
        Expr **value = shapes.items[i].values;
        for (int j = 0; j < condition->parameter_count; j++)
            if (!place.values[step->arguments[j]->index])
                bound = with_value(graph, bound, step->arguments[j]->index, *value++);
        list_push(graph, &ways,
                  join_fold(graph, FOLD_ANY, shapes.items[i].join, prove(planner, bound, board)));
    }
    return expr_any(graph, TYPE_BOOL, ways);
}

static Expr *prove_unguarded(Planner *planner, Place place, const Board *board)
{
    Graph *graph = planner->graph;
    if (place.step == place.prover->line->step_count)
        return graph->yes;
    const Step *step = step_at(place);
    Visitor fitting = {FOLD_ANY, visit_fitting, &place, NEED_NOTHING};
    switch (step->kind) {
    case STEP_NOTE:
        return moves_fold_answers(planner, board, step->index, fitting);
    case STEP_HOLDS:
        return prove_holds(planner, place, board);
    case STEP_CONCEPT: {
        Expr *holds = planner_call(planner, proof_of(planner, step->concept), board);
        return expr_and(graph, step->negated ? expr_not(graph, holds) : holds,
                        prove(planner, next_step(place), board));
    }
    case STEP_BEST:
        return forced_outcome_fold_best(planner, outcome_at(place), board, extra(place, EXTRA_LEAD),
                                        fitting);
    case STEP_EXISTS:
        return prove_exists(planner, place, board);
    case STEP_FORALL:
        return prove_forall(planner, place, board);
    case STEP_GOAL:
        break;
    }
    bool tested = goal_of_last_move(planner, place.prover) >= 0;
    return tested
               ? graph->yes
               : forced_outcome_stands(planner, place.prover->concept->goals, step->index, board);
}

/* The guard goes before the first step, or after it if that is a note: for one position, looking up
 * a note costs less than a guard's fills. */
static Expr *prove_step(Planner *planner, Place place, const Board *board)
{
    const Prover *prover = place.prover;
    Expr *proof = prove_unguarded(planner, place, board);
    int guarded_step = prover->line->steps[0].kind == STEP_NOTE;
    if (place.step != guarded_step || place.phase != PHASE_PLAIN || !proof->heavy)
        return proof;
    Expr *guard = guard_of_line(planner, prover->concept, prover->line, 0, false);
    return expr_and(planner->graph, guard, proof);
}

/* The line holds from `place` on. */
static Expr *prove(Planner *planner, Place place, const Board *board)
{
    if (place.phase == PHASE_PROBE && has_all_globals(place))
        return check_probed(planner, place, prove(planner, unprobed(planner->graph, place), board));
    /* A step that has many shapes would copy all that follows it into each. */
    const Step *step = step_at(place);
    bool inner = place.step > 0 && place.step < place.prover->line->step_count;
    bool follows_shapes = inner && (step[-1].kind == STEP_NOTE || step[-1].kind == STEP_HOLDS);
    if (follows_shapes && board == planner->board && function_at(planner, place)->body->heavy)
        return call_at(planner, place, planner->graph->state);
    return prove_step(planner, place, board);
}

static void note_use(Prover *prover, const Variable *variable, int step)
{
    if (variable && step < prover->first_use[variable->index])
        prover->first_use[variable->index] = step;
}

static void find_uses(const Planner *planner, Prover *prover)
{
    const Line *line = prover->line;
    int first_forall = line->step_count;
    for (int i = line->step_count - 1; i >= 0; i--) {
        const Step *step = &line->steps[i];
        int arguments = step->kind == STEP_HOLDS
                            ? planner->program->conditions[step->index]->parameter_count
                            : 0;
        for (int j = 0; j < arguments; j++)
            note_use(prover, step->arguments[j], i);
        for (int j = 0; j < SLOT_MAX; j++)
            note_use(prover, step->slots[j].variable, i);
        first_forall = step->kind == STEP_FORALL ? i : first_forall;
    }
    for (int i = 0; i < line->variable_count; i++)
        if (line->global[i] && prover->first_use[i] >= first_forall &&
            prover->first_use[i] < line->step_count)
            prover->probed_step = first_forall;
}

static Expr *prove_line(Planner *planner, const Concept *concept, const Line *line)
{
    Graph *graph = planner->graph;
    Prover *prover = ARENA_NEW(graph->arena, Prover);
    *prover = (Prover){concept, line, ARENA_ARRAY(graph->arena, int, line->variable_count),
                       .probed_step = -1};
    for (int i = 0; i < line->variable_count; i++) {
        const Variable *variable = line->variables[i];
        list_push(graph, &prover->parameters,
                  expr_variable(graph, planner_value_type(variable->sort), variable->name));
        prover->first_use[i] = line->step_count;
    }
    list_push(graph, &prover->parameters, expr_variable(graph, TYPE_STATE, "root"));
    list_push(graph, &prover->parameters, expr_variable(graph, TYPE_NUMBER, "root_lead"));
    list_push(graph, &prover->parameters, gain_lead(planner));
    find_uses(planner, prover);

    Place start = {.prover = prover,
                   .values = ARENA_ARRAY(graph->arena, Expr *, prover->parameters.count)};
    if (forced_outcome_needs_lead(planner, concept, line))
        start = with_extra(graph, start, EXTRA_LEAD, expr_number(graph, 0));
    if (goal_of_last_move(planner, prover) >= 0)
        start.ways = prover->ways =
            forced_outcome_ways(planner, goal_of_last_move(planner, prover));
    return prove(planner, start, planner->board);
}

static Expr *prove_lines(Planner *planner, const Concept *concept)
{
    assert(!concept->reachability); /* it must have been solved, and so have a compiled form */
    ExprList lines = {0};
    for (int i = 0; i < concept->line_count; i++)
        list_push(planner->graph, &lines, prove_line(planner, concept, &concept->lines[i]));
    return expr_any(planner->graph, TYPE_BOOL, lines);
}

static Expr *prove_by_structure(Planner *planner, const Concept *concept, CompiledForm structure)
{
    Graph *graph = planner->graph;
    const char *name = arena_format(graph->arena, "structure_of_%s", concept->name);
    Function *function = module_add(planner->module, name, TYPE_NUMBER, EXPR_LIST(graph->state));
    function->text = structure.text;
    function->body =
        EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, game_side_word(graph->game), graph->state);
    Expr *answer = expr_call(graph, function, EXPR_LIST(graph->state));
    Expr *holds = expr_less(graph, expr_number(graph, 0), answer);
    if (structure.complete)
        return holds;
    name = arena_format(graph->arena, "proves_%s", concept->name);
    Function *proof = planner_function(planner, name, (ExprList){0}, prove_lines(planner, concept));
    return expr_if(graph, expr_less(graph, answer, expr_number(graph, 0)),
                   expr_call(graph, proof, EXPR_LIST(graph->state)), holds);
}

bool proof_is_replaced(const Planner *planner, const Concept *concept)
{
    const CompiledForm *compiled_forms = planner->program->compiled_forms;
    return compiled_forms && compiled_forms[concept->index].complete;
}

Function *proof_of(Planner *planner, const Concept *concept)
{
    void **memo = planner_memo(planner, "proof", concept, 0);
    if (*memo)
        return *memo;
    const CompiledForm *compiled_forms = planner->program->compiled_forms;
    Expr *body = compiled_forms && compiled_forms[concept->index].text
                     ? prove_by_structure(planner, concept, compiled_forms[concept->index])
                     : prove_lines(planner, concept);
    const char *name = arena_format(planner->graph->arena, "is_%s", concept->name);
    return *memo = planner_function(planner, name, (ExprList){0}, body);
}
