/* The winner looks for each goal by itself, so that its moves are narrowed to those that could
 * reach that one, and only then looks deeper. */
#include "compiler/plan/search/forced_outcome.h"

#include "compiler/front/bounds.h"
#include "compiler/plan/moves/gain.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/search/search.h"

static bool takes_in_gain(const Planner *planner, int least_bad)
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
                : takes_in_gain(planner, step->kind == STEP_BEST ? goal : step->unless))
            return true;
    }
    return false;
}

Expr *forced_outcome_holds(Planner *planner, const Goal *goals, int goal,
                           const SymbolicBoard *board)
{
    if (goals[goal].concept)
        return planner_call(planner, concept_function(planner, goals[goal].concept), board);
    Expr *stands = planner->graph->no;
    Bits ways = goal_alternatives(planner, goal);
    BITS_EACH (way, &ways)
        if (!planner->game->gains[way])
            stands = expr_or(planner->graph, stands, translate_goal(planner, board, way));
    return stands;
}

/* A goal that takes a search is called for, so that each case of a move has no copy of it. */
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
    Expr *stands = translate_goal(planner, planner->board, goal);
    return planner_call(planner, planner_function(planner, name, (ExprList){0}, stands), next);
}

Expr *forced_outcome_reached(Planner *planner, const Goal *goals, Bits ways, SymbolicMove *move,
                             Expr *balance)
{
    Expr *reached = planner->graph->no;
    BITS_EACH (way, &ways)
        reached = expr_or(planner->graph, reached, reaches(planner, goals, way, move, balance));
    return reached;
}

/* The searches, as functions of the state and its lead. */

typedef struct {
    Outcome line; /* as from the function's state */
    ForcedOutcome forced_outcome;
} Search;

typedef Expr *Plan(Planner *planner, Search search);

static Expr *lead_of(Planner *planner, Search search)
{
    return takes_in_gain(planner, search.forced_outcome.goal) ||
                   outcome_gain(planner->game, search.line.goal)
               ? gain_balance(planner)
               : NULL;
}

static Expr *call(Planner *planner, const char *kind, Plan *plan, Search search,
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
    }
    Function *function = *memo;
    Expr *arguments[] = {board_state(planner, board), balance};
    return expr_call(graph, function, (ExprList){arguments, function->parameters.count});
}

static Expr *lead_after(Planner *planner, SymbolicMove *move, Expr *balance)
{
    return balance ? gain_balance_after(planner, move, balance) : NULL;
}

typedef struct {
    Search search;
    int goal;
} Strike;

/* Where the line ends in a gain goal, a goal about the last move counts only with that loss. */
static Expr *visit_striking(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const Strike *strike = visitor->context;
    Outcome line = strike->search.line;
    Expr *balance = lead_of(planner, strike->search);
    Expr *reached = reaches(planner, line.goals, strike->goal, move, balance);
    if (reached == planner->graph->no || !outcome_gain(planner->game, line.goal) ||
        outcome_gain(planner->game, strike->goal) || !goal_reads_last_move(planner, strike->goal))
        return reached;
    return expr_and(planner->graph, reached,
                    forced_outcome_reached(planner, line.goals,
                                           goal_alternatives(planner, line.goal), move, balance));
}

/* The winner meets the fate's goal, or a worse one, with this move. The least bad is likeliest. */
static Expr *plan_strike(Planner *planner, Search search)
{
    bool whole = search.forced_outcome.goal == search.line.goal &&
                 outcome_gain(planner->game, search.line.goal);
    Bits ways = goal_alternatives(planner, search.line.goal);
    Expr *strikes = planner->graph->no;
    for (int goal = search.forced_outcome.goal; goal >= 0; goal--) {
        if (whole && !bits_has(&ways, goal))
            continue;
        MoveVisitor striking = {FOLD_ANY, visit_striking, &(Strike){search, goal},
                                goal_requirement(planner, goal)};
        strikes = expr_or(planner->graph, strikes, moves_fold(planner, planner->board, striking));
    }
    return strikes;
}

/* Has the loser, which sees the board, a move, and does the fate follow from each? */
static Expr *is_sealed(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                       const SymbolicBoard *board, Expr *balance);

static Expr *visit_sealing(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Search search = *(const Search *)visitor->context;
    Outcome after_reply = outcome_one_ply_on(outcome_one_ply_on(search.line));
    return is_sealed(planner, after_reply, search.forced_outcome, move_next(planner, move),
                     lead_after(planner, move, lead_of(planner, search)));
}

static Expr *call_strike(Planner *planner, Search search, const SymbolicBoard *board, Expr *balance)
{
    search.forced_outcome =
        (ForcedOutcome){forced_outcome_goal(search.forced_outcome, search.line.plies - 1), 0};
    search.line.plies = 1;
    return search.forced_outcome.goal < 0
               ? planner->graph->no
               : call(planner, "forces", plan_strike, search, board, balance);
}

static Expr *plan_force(Planner *planner, Search search)
{
    Expr *at_once = call_strike(planner, search, planner->board, lead_of(planner, search));
    MoveVisitor sealing = {FOLD_ANY, visit_sealing, &search, REQUIRE_NOTHING};
    return expr_or(planner->graph, at_once, moves_fold(planner, planner->board, sealing));
}

Expr *forced_outcome_follows(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                             SymbolicMove *move, Expr *balance)
{
    Search search = {line, forced_outcome};
    const SymbolicBoard *next = move_next(planner, move);
    balance = lead_after(planner, move, balance);
    return line.plies < 3 || forced_outcome_goal(forced_outcome, line.plies - 3) < 0
               ? call_strike(planner, search, next, balance)
               : call(planner, "forces", plan_force, search, next, balance);
}

typedef struct {
    Search search;
    Expr *takes; /* whether it tries the simple moves that take, or the rest; NULL for all */
} Round;

static Expr *visit_escaping(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const Round *round = visitor->context;
    Search search = round->search;
    Expr *prey = move->before->all[OWNER_ENEMY];
    Expr *tried = graph->yes;
    SimpleMove simple;
    if (round->takes && move_is_simple(planner, move, &simple)) {
        Expr *targets = expr_if(graph, round->takes, prey, expr_not(graph, prey));
        tried = expr_has(graph, expr_named(graph, "targets", targets), simple.to);
    } else if (round->takes) {
        tried = expr_not(graph, round->takes);
    }
    return expr_minus(graph, tried,
                      forced_outcome_follows(planner, search.line, search.forced_outcome, move,
                                             lead_of(planner, search)));
}

/* Where worth counts, a move that takes is the likeliest escape, and so is tried first. */
static Expr *plan_escape(Planner *planner, Search search)
{
    Graph *graph = planner->graph;
    Expr *balance = lead_of(planner, search);
    Round round = {search, balance ? expr_variable(graph, TYPE_BOOL, "takes") : NULL};
    Expr *escapes = moves_fold(planner, planner->board,
                               (MoveVisitor){FOLD_ANY, visit_escaping, &round, REQUIRE_NOTHING});
    if (!round.takes || !expr_depends(escapes, round.takes))
        return escapes;
    Function *function = module_add(planner->module, "escapes", TYPE_BOOL,
                                    EXPR_LIST(graph->state, balance, round.takes));
    function->body = escapes;
    return expr_or(graph, expr_call(graph, function, EXPR_LIST(graph->state, balance, graph->yes)),
                   expr_call(graph, function, EXPR_LIST(graph->state, balance, graph->no)));
}

static Expr *plan_seal(Planner *planner, Search search)
{
    return expr_and(planner->graph, expr_not(planner->graph, plan_escape(planner, search)),
                    moves_exist(planner, planner->board, -1));
}

static Expr *is_sealed(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                       const SymbolicBoard *board, Expr *balance)
{
    if (forced_outcome_goal(forced_outcome, line.plies - 1) < 0)
        return planner->graph->no;
    return call(planner, "faces", plan_seal, (Search){line, forced_outcome}, board, balance);
}

/* The choice of a `best` step. */
typedef struct {
    Outcome line;
    Expr *balance;
    MoveVisitor inner;
    Expr *depth; /* how many fates worse than the line's own follow from every move */
} Choice;

/* The least bad moves escape the next fate. */
static Expr *visit_least_bad(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const Choice *choice = visitor->context;
    Expr *chosen = choice->inner.visit(planner, move, &choice->inner);
    ForcedOutcome forced_outcome =
        forced_outcome_worse((ForcedOutcome){choice->line.goal, 0}, choice->line.plies);
    for (int depth = 0; chosen != graph->no && forced_outcome.goal >= 0; depth++) {
        Expr *is_next = expr_equal(graph, choice->depth, expr_number(graph, depth));
        Expr *follows =
            forced_outcome_follows(planner, choice->line, forced_outcome, move, choice->balance);
        chosen = expr_minus(graph, chosen, expr_and(graph, is_next, follows));
        forced_outcome = forced_outcome_worse(forced_outcome, choice->line.plies);
    }
    return chosen;
}

static Expr *count_worse(Planner *planner, const Choice *choice, const SymbolicBoard *board,
                         ForcedOutcome forced_outcome, int count)
{
    forced_outcome = forced_outcome_worse(forced_outcome, choice->line.plies);
    Expr *sealed = is_sealed(planner, choice->line, forced_outcome, board, choice->balance);
    Expr *counted = expr_number(planner->graph, count);
    if (sealed == planner->graph->no)
        return counted;
    return expr_if(planner->graph, sealed,
                   count_worse(planner, choice, board, forced_outcome, count + 1), counted);
}

/* Only the first search goes through every move. The others end at one of the least bad. */
Expr *forced_outcome_fold_best(Planner *planner, Outcome line, const SymbolicBoard *board,
                               Expr *balance, MoveVisitor visitor)
{
    Graph *graph = planner->graph;
    ForcedOutcome forced_outcome = {line.goal, 0};
    Choice choice = {line, balance, visitor, NULL};
    choice.depth =
        expr_named(graph, "worse", count_worse(planner, &choice, board, forced_outcome, 0));
    Expr *chosen = moves_fold(planner, board,
                              (MoveVisitor){FOLD_ANY, visit_least_bad, &choice, REQUIRE_NOTHING});
    return expr_in_order(graph, OP_AND,
                         EXPR_LIST(is_sealed(planner, line, forced_outcome, board, balance),
                                   expr_let(graph, EXPR_LIST(choice.depth), chosen)));
}
