#include "compiler/plan/guards/guard_path.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/moves/steps.h"

GuardPath guard_path_open(Planner *planner, const Concept *concept, const Line *line, bool flipped)
{
    GuardPath path = {planner, concept, line, {0}, planner->board, NULL};
    if (flipped)
        path.board = board_flip(planner, path.board);
    for (int i = 0; i < line->variable_count; i++)
        list_push(planner->graph, &path.variables, planner_unknown(planner, line->variables[i]));
    return path;
}

void guard_path_add_origins(const GuardPath *path, ContentOrigins *next, const SymbolicBoard *after)
{
    Graph *graph = path->planner->graph;
    next->of[0] |= origins_of(path->origins, graph->contents & ~after->all[OWNER_ANY]->must);
    for (int enemy = 0; enemy < 2; enemy++)
        for (int piece = 1; piece < graph->game->piece_count; piece++) {
            Contents content = contents_of(graph->game, enemy != after->flipped, piece);
            Contents before = after->kinds[enemy ? OWNER_ENEMY : OWNER_OWN][piece]->may;
            next->of[__builtin_ctzll(content)] |= origins_of(path->origins, before);
        }
}

static void add_action_origins(const GuardPath *path, const Step *step, int index,
                               ContentOrigins *next)
{
    Planner *planner = path->planner;
    Graph *graph = planner->graph;
    const Action *action = &planner->domain->actions[index];
    const SlotPattern *slots = step_slots(step, index);
    Bits allowed[SLOT_MAX];
    const Bits *limits[SLOT_MAX] = {0};
    for (int i = 0; i < action->signature->slot_count; i++)
        if (slots[i].restricted && action->signature->slots[i].sort == SORT_PIECE) {
            allowed[i] = step_allowed_values(planner, path->board, step, &slots[i], SORT_PIECE);
            limits[i] = &allowed[i];
        }
    MoveCases cases = cases_find(planner, path->board, action, index, limits);
    for (int i = 0; i < cases.count; i++) {
        SymbolicMove *move = &cases.items[i].move;
        const Clause *clause = move_clause(move);
        if (clause->gathering == GATHER_CHAIN) {
            move->slots.items[clause->chain.to] = expr_variable(graph, TYPE_SQUARE, "to");
            move->slots.items[action->set_slot] = expr_variable(graph, TYPE_SET, "gathered");
        }
        guard_path_add_origins(path, next, move_after(planner, move));
    }
}

/* The path after any move that matches the step. */
static GuardPath advance(GuardPath path, const Step *step)
{
    ContentOrigins *next = ARENA_NEW(path.planner->graph->arena, ContentOrigins);
    for (int i = 0; i < path.planner->game->action_count; i++)
        if (step_slots(step, i))
            add_action_origins(&path, step, i, next);
    path.origins = next;
    path.board = board_flip(path.planner, path.board);
    return path;
}

/* The weakened goal of the line, if this step makes the last move and the goal depends on that
 * move. */
static Expr *goal_after(const GuardPath *next, const Step *step, int action, Expr *const *slots)
{
    Planner *planner = next->planner;
    const Step *last = &next->line->steps[next->line->step_count - 1];
    if (step->ply + 1 != next->line->plies || last->kind != STEP_GOAL ||
        !goal_reads_last_move(planner, last->index))
        return planner->graph->yes;
    SymbolicBoard *board = board_copy(planner, next->board);
    board->last = (LastMove){expr_number(planner->graph, action), slots, NULL};
    return weaken(planner->graph, translate_goal(planner, board, last->index), next->origins);
}

/* Some move or answer of this clause matches the step. `next` is NULL for a note. */
static Expr *clause_matches(const GuardPath *path, const GuardPath *next, const Step *step,
                            const Action *action, const Clause *clause)
{
    Planner *planner = path->planner;
    Graph *graph = planner->graph;
    Environment environment =
        environment_new(planner, path->board, clause->variable_count, (ExprList){0});
    const SlotPattern *slots =
        step_slots(step, next ? (int)(action - planner->domain->actions) : step->index);
    ExprList unknowns = {0};
    Expr *matches = graph->yes;
    for (int i = 0; i < action->signature->slot_count; i++) {
        SlotPattern pattern = slot_is_plain(action, clause, i) ? slots[i] : (SlotPattern){0};
        if (!pattern.variable)
            list_push(graph, &unknowns, planner_unknown(planner, clause->slots[i]));
        environment.values[i] = pattern.variable ? path->variables.items[pattern.variable->index]
                                                 : unknowns.items[unknowns.count - 1];
        Bits allowed =
            step_allowed_values(planner, path->board, step, &slots[i], clause->slots[i]->sort);
        if (pattern.restricted)
            matches = expr_and(graph, matches, expr_among(graph, environment.values[i], &allowed));
    }
    matches = expr_and(graph, matches,
                       weaken(graph, translate_formula(environment, clause->when), path->origins));
    if (next && clause->gathering == GATHER_NONE)
        matches = expr_and(
            graph, matches,
            goal_after(next, step, (int)(action - planner->domain->actions), environment.values));
    return weaken(graph, solve_exists(graph, unknowns, matches), NULL);
}

static Expr *action_matches(const GuardPath *path, const GuardPath *next, const Step *step,
                            const Action *action)
{
    ExprList clauses = {0};
    for (int i = 0; i < action->clause_count; i++)
        list_push(path->planner->graph, &clauses,
                  clause_matches(path, next, step, action, &action->clauses[i]));
    return expr_any(path->planner->graph, TYPE_BOOL, clauses);
}

static Expr *move_matches(GuardPath *path, const Step *step)
{
    Planner *planner = path->planner;
    GuardPath next = advance(*path, step);
    Expr *matches = planner->graph->no;
    for (int i = 0; i < planner->game->action_count; i++)
        if (step_slots(step, i))
            matches = expr_or(planner->graph, matches,
                              action_matches(path, &next, step, &planner->domain->actions[i]));
    *path = next;
    return matches;
}

Expr *guard_path_condition(const GuardPath *path, const Step *step)
{
    Planner *planner = path->planner;
    if (step->kind == STEP_HOLDS) {
        const Query *condition = planner->program->conditions[step->index];
        ExprList arguments = {0};
        for (int i = 0; i < condition->parameter_count; i++)
            list_push(planner->graph, &arguments, path->variables.items[step->arguments[i]->index]);
        return translate_query(planner, path->board, condition, arguments.items);
    }
    const Concept *other =
        step->kind == STEP_CONCEPT ? step->concept : path->concept->goals[step->index].concept;
    if (other)
        return step->negated ? planner->graph->yes : guard_of(planner, other, path->board->flipped);
    if (goal_reads_last_move(planner, step->index))
        return planner->graph->yes;
    return translate_goal(planner, path->board, step->index);
}

Expr *guard_path_take(GuardPath *path, const Step *step)
{
    if (step_is_move(step->kind))
        return move_matches(path, step);
    if (step->kind == STEP_NOTE)
        return action_matches(path, NULL, step, &path->planner->domain->notes[step->index]);
    return weaken(path->planner->graph, guard_path_condition(path, step), path->origins);
}
