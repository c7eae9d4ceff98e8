/* The winner searches for each goal separately, so that only the moves that could reach that goal
 * are generated. It searches deeper only if none reaches a goal at once. */
#include "compiler/plan/search/forced_outcome.h"

#include "compiler/front/bounds.h"
#include "compiler/plan/moves/gain.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/search/concept_search.h"
#include "compiler/plan/search/refutation.h"

static bool covers_gain_goal(const Planner *planner, int least_bad)
{
    for (int goal = 0; goal <= least_bad; goal++)
        if (outcome_gain(planner->game, goal))
            return true;
    return false;
}

bool forced_outcome_needs_balance(const Planner *planner, const Concept *concept, const Line *line)
{
    for (const Step *step = line->steps; step < line->steps + line->step_count; step++) {
        int goal = outcome_after(concept, line, step).goal;
        if (step->kind == STEP_GOAL
                ? outcome_gain(planner->game, goal)
                : covers_gain_goal(planner, step->kind == STEP_BEST ? goal : step->unless))
            return true;
    }
    return false;
}

Expr *forced_outcome_holds(Planner *planner, const Goal *goals, int goal,
                           const SymbolicBoard *board)
{
    if (goals[goal].concept)
        return planner_call(planner, concept_function(planner, goals[goal].concept), board);
    Expr *holds = planner->graph->no;
    Bits alternatives = goal_alternatives(planner, goal);
    BITS_EACH (alternative, &alternatives)
        if (!planner->game->gains[alternative])
            holds = expr_or(planner->graph, holds, translate_goal(planner, board, alternative));
    return holds;
}

/* A goal that needs a search is a call, so that its code is not copied into each case of a move. */
static Expr *reaches(Planner *planner, const Goal *goals, int goal, SymbolicMove *move,
                     Expr *balance)
{
    const SymbolicBoard *next = move_next(planner, move);
    int worth = outcome_gain(planner->game, goal);
    if (worth)
        return expr_and(planner->graph, gain_wins(planner, move, balance, worth),
                        translate_goal(planner, next, goal));
    if (goals[goal].concept || goal_reads_last_move(planner, goal))
        return forced_outcome_holds(planner, goals, goal, next);
    const char *name = arena_format(planner->graph->arena, "in_%s", goals[goal].name);
    Expr *holds = translate_goal(planner, planner->board, goal);
    Function *function = planner_function(planner, name, (ExprList){0}, holds);
    function_describe(
        function,
        arena_format(planner->graph->arena, "Is the side to move in `goal %s`?", goals[goal].name));
    return planner_call(planner, function, next);
}

Expr *forced_outcome_reached(Planner *planner, const Goal *goals, Bits alternatives,
                             SymbolicMove *move, Expr *balance)
{
    Expr *reached = planner->graph->no;
    BITS_EACH (alternative, &alternatives)
        reached =
            expr_or(planner->graph, reached, reaches(planner, goals, alternative, move, balance));
    return reached;
}

/* The searches are functions of the state and its material balance. */

typedef struct {
    Outcome line; /* as of the function's state */
    ForcedOutcome forced_outcome;
} OutcomeSearch;

typedef Expr *SearchPlanner(Planner *planner, OutcomeSearch search);

static Expr *balance_of(Planner *planner, OutcomeSearch search)
{
    return covers_gain_goal(planner, search.forced_outcome.goal) ||
                   outcome_gain(planner->game, search.line.goal)
               ? gain_balance(planner)
               : NULL;
}

static Expr *call(Planner *planner, const char *kind, SearchPlanner *plan, OutcomeSearch search,
                  const SymbolicBoard *board, Expr *balance)
{
    Graph *graph = planner->graph;
    const Goal *goals = goal_is_of_game(planner, search.line.goal) ? NULL : search.line.goals;
    int key = ((search.line.goal * CONCEPT_GOAL_MAX + search.forced_outcome.goal) * PLY_MAX +
               search.line.plies) *
                  PLY_MAX +
              search.forced_outcome.spare;
    void **memo = planner_memo(planner, kind, goals, key);
    if (!*memo) {
        const char *name =
            arena_format(graph->arena, "%s_%s_%d", kind,
                         search.line.goals[search.forced_outcome.goal].name, search.line.plies);
        *memo = planner_function(planner, name, EXPR_LIST(gain_balance(planner)),
                                 plan(planner, search));
        function_describe(
            *memo,
            arena_format(graph->arena,
                         "True if the side to move %s `goal %s` or worse, within %d plies.", kind,
                         search.line.goals[search.forced_outcome.goal].name, search.line.plies));
    }
    Function *function = *memo;
    Expr *arguments[] = {board_state(planner, board), balance};
    return expr_call(graph, function, (ExprList){arguments, function->parameters.count});
}

static Expr *balance_after(Planner *planner, SymbolicMove *move, Expr *balance)
{
    return balance ? gain_balance_after(planner, move, balance) : NULL;
}

typedef struct {
    OutcomeSearch search;
    int goal;
} ImmediateWin;

/* If the line ends in a gain goal, a goal about the last move counts only together with that gain.
 */
static Expr *visit_immediate_win(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const ImmediateWin *win = visitor->context;
    Outcome line = win->search.line;
    Expr *balance = balance_of(planner, win->search);
    Expr *reached = reaches(planner, line.goals, win->goal, move, balance);
    if (reached == planner->graph->no || !outcome_gain(planner->game, line.goal) ||
        outcome_gain(planner->game, win->goal) || !goal_reads_last_move(planner, win->goal))
        return reached;
    return expr_and(planner->graph, reached,
                    forced_outcome_reached(planner, line.goals,
                                           goal_alternatives(planner, line.goal), move, balance));
}

/* The winner reaches the outcome's goal, or a worse one, in one move. The least severe goal is the
 * most likely, and is tried first. */
static Expr *plan_immediate_win(Planner *planner, OutcomeSearch search)
{
    bool whole = search.forced_outcome.goal == search.line.goal &&
                 outcome_gain(planner->game, search.line.goal);
    Bits alternatives = goal_alternatives(planner, search.line.goal);
    Expr *wins = planner->graph->no;
    for (int goal = search.forced_outcome.goal; goal >= 0; goal--) {
        if (whole && !bits_has(&alternatives, goal))
            continue;
        MoveVisitor winning = {FOLD_ANY, visit_immediate_win, &(ImmediateWin){search, goal},
                               goal_requirement(planner, goal)};
        wins = expr_or(planner->graph, wins, moves_fold(planner, planner->board, winning));
    }
    return wins;
}

/* The loser is to move. Has it a move, and does every move lead by force to the outcome? */
static Expr *all_moves_lose(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                            const SymbolicBoard *board, Expr *balance);

static Expr *visit_forcing(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    OutcomeSearch search = *(const OutcomeSearch *)visitor->context;
    Outcome after_reply = outcome_one_ply_on(outcome_one_ply_on(search.line));
    return all_moves_lose(planner, after_reply, search.forced_outcome, move_next(planner, move),
                          balance_after(planner, move, balance_of(planner, search)));
}

static Expr *call_immediate_win(Planner *planner, OutcomeSearch search, const SymbolicBoard *board,
                                Expr *balance)
{
    search.forced_outcome =
        (ForcedOutcome){forced_outcome_goal(search.forced_outcome, search.line.plies - 1), 0};
    search.line.plies = 1;
    return search.forced_outcome.goal < 0
               ? planner->graph->no
               : call(planner, "forces", plan_immediate_win, search, board, balance);
}

static Expr *plan_force(Planner *planner, OutcomeSearch search)
{
    Expr *at_once =
        call_immediate_win(planner, search, planner->board, balance_of(planner, search));
    MoveVisitor forcing = {FOLD_ANY, visit_forcing, &search, REQUIRE_NOTHING};
    return expr_or(planner->graph, at_once, moves_fold(planner, planner->board, forcing));
}

Expr *forced_outcome_follows(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                             SymbolicMove *move, Expr *balance)
{
    OutcomeSearch search = {line, forced_outcome};
    const SymbolicBoard *next = move_next(planner, move);
    balance = balance_after(planner, move, balance);
    return line.plies < 3 || forced_outcome_goal(forced_outcome, line.plies - 3) < 0
               ? call_immediate_win(planner, search, next, balance)
               : call(planner, "forces", plan_force, search, next, balance);
}

static Expr *visit_escaping(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    OutcomeSearch search = *(const OutcomeSearch *)visitor->context;
    return expr_not(planner->graph,
                    forced_outcome_follows(planner, search.line, search.forced_outcome, move,
                                           balance_of(planner, search)));
}

static Expr *plan_all_moves_lose(Planner *planner, OutcomeSearch search)
{
    Expr *escapes = refutation_search(
        planner, (Defence){"escapes", balance_of(planner, search), search.line.plies},
        (MoveVisitor){FOLD_ANY, visit_escaping, &search, REQUIRE_NOTHING});
    return expr_and(planner->graph, expr_not(planner->graph, escapes),
                    moves_exist(planner, planner->board, -1));
}

static Expr *all_moves_lose(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                            const SymbolicBoard *board, Expr *balance)
{
    if (forced_outcome_goal(forced_outcome, line.plies - 1) < 0)
        return planner->graph->no;
    return call(planner, "faces", plan_all_moves_lose, (OutcomeSearch){line, forced_outcome}, board,
                balance);
}

/* The state of a `best` step. */
typedef struct {
    Outcome line;
    Expr *balance;
    MoveVisitor inner;
    Expr *depth; /* how many outcomes worse than the line's own follow from every move */
} BestDefence;

/* A best defence avoids the next worse outcome. */
static Expr *visit_best_defence(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const BestDefence *best = visitor->context;
    Expr *chosen = best->inner.visit(planner, move, &best->inner);
    ForcedOutcome forced_outcome =
        forced_outcome_worse((ForcedOutcome){best->line.goal, 0}, best->line.plies);
    for (int depth = 0; chosen != graph->no && forced_outcome.goal >= 0; depth++) {
        Expr *is_next = expr_equal(graph, best->depth, expr_number(graph, depth));
        Expr *follows =
            forced_outcome_follows(planner, best->line, forced_outcome, move, best->balance);
        chosen = expr_minus(graph, chosen, expr_and(graph, is_next, follows));
        forced_outcome = forced_outcome_worse(forced_outcome, best->line.plies);
    }
    return chosen;
}

static Expr *count_worse(Planner *planner, const BestDefence *best, const SymbolicBoard *board,
                         ForcedOutcome forced_outcome, int count)
{
    forced_outcome = forced_outcome_worse(forced_outcome, best->line.plies);
    Expr *all_lose = all_moves_lose(planner, best->line, forced_outcome, board, best->balance);
    Expr *counted = expr_number(planner->graph, count);
    if (all_lose == planner->graph->no)
        return counted;
    return expr_if(planner->graph, all_lose,
                   count_worse(planner, best, board, forced_outcome, count + 1), counted);
}

/* Only the first search visits every move. The others stop at one of the best defences. */
Expr *forced_outcome_fold_best(Planner *planner, Outcome line, const SymbolicBoard *board,
                               Expr *balance, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    ForcedOutcome forced_outcome = {line.goal, 0};
    BestDefence best = {line, balance, visitor, NULL};
    best.depth = expr_named(graph, "worse", count_worse(planner, &best, board, forced_outcome, 0));
    Expr *chosen = moves_fold(planner, board,
                              (MoveVisitor){FOLD_ANY, visit_best_defence, &best, REQUIRE_NOTHING});
    return expr_in_order(graph, OP_AND,
                         EXPR_LIST(all_moves_lose(planner, line, forced_outcome, board, balance),
                                   expr_let(graph, EXPR_LIST(best.depth), chosen)));
}
