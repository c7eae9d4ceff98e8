/* If a line holds, then all its steps hold along some one sequence of moves. Each step's condition
 * is weakened to a condition on the root, using what the moves before it could have done to each
 * square. The line's variables are then eliminated. The result has no branch, so it can also run as
 * SIMD code. */
#include "compiler/plan/guards/guards.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/moves/steps.h"

static const double MAX_PASS_RATE =
    0.4; /* a test that passes more often costs more than it saves */

typedef struct {
    Planner *planner;
    const Concept *concept;
    const Line *line;
    ExprList variables;
    const SymbolicBoard
        *board; /* represents the state at this ply, with its mover as the own side */
    const ContentOrigins *origins; /* relates that state to the root */
} GuardPath;

static bool allows_action(const Step *step, int action)
{
    return step_slots(step, action) != NULL;
}

/* A clause's `when` describes one hop of a chain or one member of a set, and not the whole move, so
 * it says nothing about those slots. */
static bool is_plain_slot(const Action *action, const Clause *clause, int slot)
{
    return slot != action->set_slot &&
           (clause->gathering != GATHER_CHAIN || slot != clause->chain.to);
}

static void add_origins(const GuardPath *path, ContentOrigins *next, const SymbolicBoard *after)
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
        add_origins(path, next, move_after(planner, move));
    }
}

/* The path after any move that matches the step. */
static GuardPath advance(GuardPath path, const Step *step)
{
    ContentOrigins *next = ARENA_NEW(path.planner->graph->arena, ContentOrigins);
    for (int i = 0; i < path.planner->game->action_count; i++)
        if (allows_action(step, i))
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
        SlotPattern pattern = is_plain_slot(action, clause, i) ? slots[i] : (SlotPattern){0};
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
        if (allows_action(step, i))
            matches = expr_or(planner->graph, matches,
                              action_matches(path, &next, step, &planner->domain->actions[i]));
    *path = next;
    return matches;
}

/* The condition of a step that makes no move, on the state at its ply. */
static Expr *step_condition(const GuardPath *path, const Step *step)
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

static Expr *step_holds(GuardPath *path, const Step *step)
{
    if (step_is_move(step->kind))
        return move_matches(path, step);
    if (step->kind == STEP_NOTE)
        return action_matches(path, NULL, step, &path->planner->domain->notes[step->index]);
    return weaken(path->planner->graph, step_condition(path, step), path->origins);
}

static Expr *drop_weak_tests(Graph *graph, Expr *guard)
{
    if (guard->op == OP_AND || guard->op == OP_OR) {
        ExprList parts = {0};
        for (int i = 0; i < guard->count; i++)
            list_push(graph, &parts, drop_weak_tests(graph, guard->operands[i]));
        guard = expr_rebuild(graph, guard, parts.items);
    }
    return guard->probability > MAX_PASS_RATE ? graph->yes : guard;
}

static Expr *visit_other_action(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    return allows_action(visitor->context, move->action_index) ? planner->graph->no
                                                               : planner->graph->yes;
}

typedef struct {
    int action, slot;
} SlotOfAction;

static Expr *visit_square(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const SlotOfAction *wanted = visitor->context;
    return move->action_index == wanted->action
               ? expr_only(planner->graph, move->slots.items[wanted->slot])
               : planner->graph->nowhere;
}

/* What a `forall` requires of all moves together: none is of another action, and they agree on each
 * global square. It is skipped if moves need legality tests, since it would then weaken to true. */
static Expr *all_moves_agree(const GuardPath *path, const Step *step)
{
    Planner *planner = path->planner;
    Graph *graph = planner->graph;
    if (step->kind != STEP_FORALL || step->unless >= 0 || step->index < 0 || path->origins)
        return graph->yes;
    const Action *action = &planner->domain->actions[step->index];
    for (int i = 0; i < action->clause_count; i++)
        if (action->clauses[i].leaving->kind != FORMULA_TRUE)
            return graph->yes;
    Expr *differ = moves_fold(planner, path->board,
                              (MoveVisitor){FOLD_ANY, visit_other_action, step, REQUIRE_NOTHING});
    for (int i = 0; i < action->signature->slot_count; i++) {
        const Variable *variable = step->slots[i].variable;
        if (!variable || !path->line->global[variable->index] ||
            action->signature->slots[i].sort != SORT_SQUARE ||
            !is_plain_slot(action, &action->clauses[0], i))
            continue;
        MoveVisitor squares = {FOLD_UNION, visit_square, &(SlotOfAction){step->index, i},
                               REQUIRE_NOTHING};
        differ =
            expr_or(graph, differ, expr_many(graph, moves_fold(planner, path->board, squares)));
    }
    return weaken(graph, expr_not(graph, differ), NULL);
}

Expr *guard_of_line(Planner *planner, const Concept *concept, const Line *line, int first_step,
                    bool flipped)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "guard", line, 2 * first_step + flipped);
    if (*memo)
        return *memo;
    GuardPath path = {planner, concept, line, {0}, planner->board, NULL};
    if (flipped)
        path.board = board_flip(planner, path.board);
    for (int i = 0; i < line->variable_count; i++)
        list_push(graph, &path.variables, planner_unknown(planner, line->variables[i]));
    Expr *holds = graph->yes;
    Expr *agreed = graph->yes;
    for (int i = first_step; i < line->step_count; i++) {
        agreed = expr_and(graph, agreed, all_moves_agree(&path, &line->steps[i]));
        holds = expr_and(graph, holds, step_holds(&path, &line->steps[i]));
    }
    holds = weaken(graph, solve_exists(graph, path.variables, holds), NULL);
    return *memo = expr_and(graph, agreed, weaken_rays(graph, drop_weak_tests(graph, holds)));
}

Expr *guard_of(Planner *planner, const Concept *concept, bool flipped)
{
    if (concept->needs_line || concept_is_precompiled(planner, concept))
        return planner->graph->yes;
    Expr *guard = planner->graph->no;
    for (int i = 0; i < concept->line_count; i++)
        guard = expr_or(planner->graph, guard,
                        guard_of_line(planner, concept, &concept->lines[i], 0, flipped));
    return guard;
}

/* A set that has a member if and only if the condition holds. */
static Expr *witness(Graph *graph, Expr *condition)
{
    if (condition->op == OP_SOME)
        return condition->operands[0];
    if (condition->op != OP_AND && condition->op != OP_OR)
        return expr_when(graph, condition, graph->everywhere);
    Expr *set = witness(graph, condition->operands[0]);
    for (int i = 1; i < condition->count; i++)
        set = condition->op == OP_OR ? expr_or(graph, set, witness(graph, condition->operands[i]))
                                     : expr_when(graph, condition->operands[i], set);
    return set;
}

Expr *guard_by_lines(Graph *graph, Expr *guard)
{
    Expr *weaker = weaken_to_lines(graph, guard);
    if (weaker == guard || !guard_is_rarely_passed(weaker))
        return graph->yes;
    return expr_some(graph, witness(graph, weaker));
}
