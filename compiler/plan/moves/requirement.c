/* A condition is split into the alternatives that imply check, or that there is no move, and a
 * remainder, such as a king on the hill. The remainder can usually be seen to be out of reach of
 * any one move, and the generated code tests for that. */
#include "compiler/plan/moves/requirement.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/checks.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/legality/sensitivity.h"
#include "compiler/plan/legality/stalemate.h"
#include "compiler/plan/query/weaken.h"

enum { CHEAP_TEST = 16 };

bool requirement_is_possible(Planner *planner)
{
    for (int i = 0; i < planner->game->action_count; i++)
        for (int j = 0; j < planner->domain->actions[i].clause_count; j++)
            if (planner->domain->actions[i].clauses[j].leaving->kind != FORMULA_TRUE)
                return true;
    return false;
}

/* Whether a move may reach a condition */

typedef struct {
    Planner *planner;
    SymbolicMove *move;
} Regression;

static Expr *cells_after(Graph *graph, const SymbolicBoard *after, Contents contents)
{
    if (contents & 1)
        return expr_not(graph, cells_after(graph, after, graph->contents & ~contents));
    Expr *squares = graph->nowhere;
    for (int enemy = 0; enemy < 2; enemy++) {
        Owner owner = enemy ? OWNER_ENEMY : OWNER_OWN;
        bool is_whole = contents_within(contents_of_side(graph->game, enemy), contents);
        for (int piece = 1; piece < graph->game->piece_count; piece++)
            if (contents & contents_of(graph->game, enemy, piece))
                squares = expr_or(graph, squares,
                                  is_whole ? after->all[owner] : after->kinds[owner][piece]);
    }
    return squares;
}

static Expr *regress_node(Graph *graph, Expr *node, void *context)
{
    const Regression *regression = context;
    const SymbolicBoard *before = regression->move->before;
    const SymbolicBoard *after = move_after(regression->planner, regression->move);
    if (node->op == OP_CELLS)
        return cells_after(graph, after, node->may);
    for (int i = 0; i < graph->game->flag_count; i++)
        if (node == before->flags[i])
            return move_next(regression->planner, regression->move)->flags[i];
    for (int i = 0; i < 2 * graph->game->counter_count; i++)
        if (node == before->counters[i / 2][i % 2])
            return after->counters[i / 2][i % 2];
    return node->op == OP_FIELD ? node : NULL;
}

/* A guard for "the condition holds after some move". */
static Expr *may_reach(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    condition = weaken(graph, condition, NULL);
    if (condition->op == OP_CONSTANT)
        return condition;
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    Expr *may = graph->no;
    for (int i = 0; i < cases.count; i++) {
        MoveCase *move = &cases.items[i];
        if (move_clause(&move->move)->gathering == GATHER_CHAIN)
            return graph->yes;
        Regression regression = {planner, &move->move};
        Expr *after = weaken(
            graph, expr_rewrite(graph, condition, graph->state, regress_node, &regression), NULL);
        if (after->free_count > expr_depends(after, graph->state) || move->join.count == 0)
            after = join_fold(graph, FOLD_ANY, case_relaxed(graph, move->join, CHEAP_TEST), after);
        may = expr_or(graph, may, weaken(graph, after, NULL));
    }
    return may;
}

/* Splitting a condition */

typedef struct Splitter Splitter;
struct Splitter {
    Planner *planner;
    /* NULL, or a condition R such that `part` implies the wanted property or R. */
    Expr *(*match)(const Splitter *splitter, Expr *part);
    bool has_matched;
};

/* A condition R such that `condition` implies the wanted property or R. */
static Expr *remainder_of(Splitter *splitter, Expr *condition)
{
    Graph *graph = splitter->planner->graph;
    bool connects = condition->op == OP_AND || condition->op == OP_OR;
    Expr *remainder = condition;
    if (connects) {
        ExprList parts = {0};
        for (int i = 0; i < condition->count; i++)
            list_push(graph, &parts, remainder_of(splitter, condition->operands[i]));
        remainder = expr_rebuild(graph, condition, parts.items);
    }
    Expr *matched = remainder == condition && condition->op != OP_OR
                        ? splitter->match(splitter, condition)
                        : NULL;
    splitter->has_matched |= matched != NULL;
    return matched ? matched : remainder;
}

static Expr *match_check(const Splitter *splitter, Expr *part)
{
    Planner *planner = splitter->planner;
    Graph *graph = planner->graph;
    const Threat *threat = forbidden_threat_of_game(planner, forbidden_other_board(planner));
    if (!forbidden_is_implied(planner, threat, part))
        return NULL;
    Expr *with_no_royal = expr_without(graph, weaken(graph, part, NULL), threat->royals->may);
    return with_no_royal == graph->no ? graph->no
                                      : expr_not(graph, expr_some(graph, threat->royals));
}

static Expr *match_no_move(const Splitter *splitter, Expr *part)
{
    Planner *planner = splitter->planner;
    Graph *graph = planner->graph;
    const SymbolicBoard *board = forbidden_other_board(planner);
    bool has_none = expr_minus(graph, part, moves_exist(planner, board, -1)) == part;
    return has_none || moves_are_ruled_out(planner, board, part) ? graph->no : NULL;
}

/* The endings that could leave the opponent with no move where the condition holds. */
static Expr *possible_endings(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    ExprList endings =
        expr_parts(graph, OP_OR, moves_are_over(planner, forbidden_other_board(planner)));
    Expr *possible = graph->no;
    for (int i = 0; i < endings.count; i++)
        if (expr_minus(graph, condition, endings.items[i]) != condition)
            possible = expr_or(graph, possible, endings.items[i]);
    return possible;
}

/* Where the condition holds, the opponent has no move or this does. */
static Expr *not_out_of_moves(Planner *planner, Expr *condition)
{
    Splitter splitter = {planner, match_no_move, false};
    Expr *remainder = remainder_of(&splitter, condition);
    return splitter.has_matched
               ? expr_or(planner->graph, remainder, possible_endings(planner, condition))
               : planner->graph->yes;
}

/* Where having no move is enough, a move must give check unless it may stalemate. */
static Expr *may_do_without_check(Planner *planner, Expr *condition, Expr *check)
{
    Expr *otherwise = may_reach(planner, not_out_of_moves(planner, condition));
    return otherwise == planner->graph->yes
               ? otherwise
               : expr_or(planner->graph, otherwise, stalemate_is_possible(planner, check));
}

static Requirement requirement_with_no_threat(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    MoveCases replies = shaped_cases_of_board(planner, forbidden_other_board(planner));
    Expr *check = replies.count ? forbidden_condition(planner, &replies.items[0].move) : graph->no;
    Expr *any_move_if = condition->heavy && sensitivity_relax(graph, condition) == graph->yes
                            ? may_do_without_check(planner, condition, check)
                            : graph->yes;
    if (any_move_if == graph->yes)
        return (Requirement){FORCING_NONE, graph->no, NULL, condition, false};
    return (Requirement){FORCING_NONE, any_move_if, NULL, check, false};
}

Requirement requirement_of(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    if (condition->op == OP_CONSTANT || !requirement_is_possible(planner))
        return REQUIRE_NOTHING;
    const Threat *threat = forbidden_threat_of_game(planner, forbidden_other_board(planner));
    if (!threat)
        return requirement_with_no_threat(planner, condition);

    Splitter check = {planner, match_check, false};
    Expr *not_check = remainder_of(&check, condition);
    Expr *any_move_if = check.has_matched ? may_reach(planner, not_check) : graph->yes;
    if (any_move_if == graph->yes && condition->heavy)
        any_move_if = expr_or(graph, may_do_without_check(planner, condition, threat->condition),
                              may_reach(planner, expr_not(graph, threat->applies)));
    if (any_move_if == graph->yes)
        return REQUIRE_NOTHING;
    Expr *any_check_if =
        condition->heavy ? may_reach(planner, not_out_of_moves(planner, condition)) : graph->yes;
    return (Requirement){any_check_if == graph->yes ? FORCING_CHECK : FORCING_MATE, any_move_if,
                         any_check_if, NULL, false};
}
