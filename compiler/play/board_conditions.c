#include "compiler/play/board_conditions.h"

#include "compiler/front/ast_build.h"
#include "compiler/plan/moves/legal_moves.h"
#include "compiler/plan/planner.h"
#include "compiler/play/condition_syntax.h"

enum { WORK_MAX = 200 * 1000 }; /* of the planner's; a result that needs more is unreadable */

typedef struct {
    int goal, plies;
} Criterion;

static Expr *criterion_on(Planner *planner, const SymbolicBoard *board, Criterion criterion);

/* For the winner, whether the move meets the criterion before; for the loser, whether it escapes.
 */
static Expr *visit_move(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Criterion before = *(const Criterion *)visitor->context;
    before.plies--;
    Expr *met = criterion_on(planner, move_next(planner, move), before);
    return before.plies % 2 ? expr_not(planner->graph, met) : met;
}

/* Some move, or there is a move and every one, leads to the criterion before. */
static Expr *preimage_on(Planner *planner, const SymbolicBoard *board, Criterion criterion)
{
    Expr *found = moves_fold(planner, board,
                             (MoveVisitor){FOLD_ANY, visit_move, &criterion, REQUIRE_NOTHING});
    return criterion.plies % 2 ? found
                               : expr_minus(planner->graph, moves_exist(planner, board, -1), found);
}

static Expr *criterion_on(Planner *planner, const SymbolicBoard *board, Criterion criterion)
{
    Graph *graph = planner->graph;
    Expr *lost = criterion.plies % 2 ? graph->no : translate_goal(planner, board, criterion.goal);
    return criterion.plies ? expr_or(graph, lost, preimage_on(planner, board, criterion)) : lost;
}

/* If a fact says that a union of sets is empty, adds each of them. */
static void add_empty_sets(Graph *graph, ExprList *empty_sets, const Expr *fact)
{
    if (fact->op != OP_NOT || fact->operands[0]->op != OP_SOME)
        return;
    ExprList parts = expr_parts(graph, OP_OR, fact->operands[0]->operands[0]);
    for (int i = 0; i < parts.count; i++)
        list_push(graph, empty_sets, parts.items[i]);
}

static Expr *replace_empty_set(Graph *graph, Expr *node, void *empty_sets)
{
    return list_has(*(const ExprList *)empty_sets, node) ? graph->nowhere : NULL;
}

/* Simplifies each conjunct, given the others and that the position is valid. */
static Expr *simplify(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    ExprList parts = expr_parts(graph, OP_AND, condition);
    parts.items = ARENA_COPY(graph->arena, parts.items, parts.count);
    for (int i = 0; i < parts.count; i++) {
        ExprList empty_sets = {0};
        for (int j = 0; j < planner->known.count; j++)
            add_empty_sets(graph, &empty_sets, planner->known.items[j]);
        for (int j = 0; j < parts.count; j++)
            if (j != i)
                add_empty_sets(graph, &empty_sets, parts.items[j]);
        parts.items[i] =
            expr_rewrite(graph, parts.items[i], graph->state, replace_empty_set, &empty_sets);
    }
    return expr_all(graph, TYPE_BOOL, parts);
}

typedef struct {
    Arena *arena, graph_arena;
    const Program *program;
    int goal, depth;
    BoardCondition *conditions;
    int count;
    jmp_buf give_up;
} ConditionSearch;

static void find_conditions(ConditionSearch *search)
{
    Module *module = ARENA_NEW(&search->graph_arena, Module);
    Planner *planner = ARENA_NEW(&search->graph_arena, Planner);
    graph_open(&module->graph, &search->graph_arena, &search->program->domain->game,
               &search->give_up);
    module->graph.work_left = WORK_MAX;
    planner_open(planner, module, search->program);
    planner_assume_valid(planner, true);
    if (translate_goal(planner, planner->board, search->goal)->heavy)
        return;
    ConditionWriter *writer = NULL;
    for (int n = 1; n <= search->depth; search->count = n++) {
        Expr *preimage = preimage_on(planner, planner->board, (Criterion){search->goal, n});
        if (preimage->heavy)
            return;
        writer = writer ? writer : condition_writer_new(search->arena, planner);
        Node *queries = ast_node(search->arena, NODE_LIST);
        search->conditions[n] = (BoardCondition){
            condition_syntax(writer, simplify(planner, preimage), queries), queries};
    }
}

static void find_within_limit(ConditionSearch *search)
{
    if (!setjmp(search->give_up))
        find_conditions(search);
}

int board_conditions_find(Arena *arena, const Program *program, int goal, int depth,
                          BoardCondition *conditions)
{
    ConditionSearch search = {arena, .program = program, .goal = goal, .depth = depth,
                              .conditions = conditions};
    find_within_limit(&search);
    arena_free(&search.graph_arena);
    return search.count;
}
