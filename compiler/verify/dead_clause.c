#include "compiler/verify/lint.h"

#include "compiler/plan/planner.h"
#include "compiler/plan/regression/move_cases.h"

/* `action` has one clause. A chain's `leaving` depends on its later hops, so it is ignored. */
static bool has_no_case(Planner *planner, const Action *action, int index,
                        const Bits *const *limits)
{
    Graph *graph = planner->graph;
    MoveCases cases = cases_find(planner, planner->board, action, index, limits);
    for (int i = 0; i < cases.count; i++) {
        MoveCase *each = &cases.items[i];
        Expr *counts = action->clauses->gathering == GATHER_CHAIN
                           ? graph->yes
                           : move_leaving_condition(planner, &each->move);
        if (join_fold(graph, FOLD_ANY, each->join, counts) != graph->no)
            return false;
    }
    return true;
}

/* With a slot's square known, the planner also sees where the board ends. */
static bool has_no_square(Planner *planner, const Action *action, int index, int slot)
{
    BITS_EACH (square, &planner->game->squares) {
        Bits only = {0};
        bits_add(&only, square);
        const Bits *limits[SLOT_MAX] = {0};
        limits[slot] = &only;
        if (!has_no_case(planner, action, index, limits))
            return false;
    }
    return true;
}

static bool is_dead(Planner *planner, int index, int clause)
{
    Action action = planner->domain->actions[index];
    action.clauses += clause;
    action.clause_count = 1;
    bool dead = has_no_case(planner, &action, index, NULL);
    for (int slot = 0; slot < action.signature->slot_count && !dead; slot++)
        dead = action.signature->slots[slot].sort == SORT_SQUARE &&
               has_no_square(planner, &action, index, slot);
    return dead;
}

static bool try_to_refute(Arena *arena, const Program *program, int action, int clause)
{
    jmp_buf too_large;
    if (setjmp(too_large))
        return false;
    Module *module = ARENA_NEW(arena, Module);
    graph_open(&module->graph, arena, &program->domain->game, &too_large);
    Planner planner;
    planner_open(&planner, module, program);
    return is_dead(&planner, action, clause);
}

bool clause_is_dead(const Program *program, int action, int clause)
{
    Arena arena = {0};
    bool dead = try_to_refute(&arena, program, action, clause);
    arena_free(&arena);
    return dead;
}
