#include "compiler/plan/search/skeleton.h"

#include "compiler/front/outcome.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/search/concept_search.h"

enum { PLIES_MAX = 3, PLIES_REGRESSED = 2 };
_Static_assert(PLIES_MAX *GOAL_MAX <= BITS_MAX, "a set of skeletons fits in Bits");

/* `exists`, `forall` and so on in turn, such that the side to move at the end is in the goal. */
typedef struct {
    int goal, plies;
} Skeleton;

/* The worst goal has no worse one, so one ply before it `best` implies `forall`. */
static bool covers_every_move(const Concept *concept, const Line *line, const Step *step)
{
    Outcome outcome = outcome_after(concept, line, step);
    return step->kind == STEP_BEST ? outcome.goal == 0 && outcome.plies == 1
                                   : step->kind == STEP_FORALL && step->unless < 0;
}

static bool find_skeleton(const Planner *planner, const Concept *concept, const Line *line,
                          Skeleton *skeleton)
{
    const Step *last = &line->steps[line->step_count - 1];
    if (last->kind != STEP_GOAL || !goal_is_of_game(planner, last->index) ||
        goal_reads_last_move(planner, last->index) || line->plies == 0 || line->plies > PLIES_MAX)
        return false;
    for (const Step *step = line->steps; step < last; step++) {
        bool is_defence = (line->plies - step->ply) % 2 == 0;
        if (step_is_move(step->kind) &&
            !(is_defence ? covers_every_move(concept, line, step) : step->kind == STEP_EXISTS))
            return false;
    }
    *skeleton = (Skeleton){last->index, line->plies};
    return true;
}

static int key_of(Skeleton skeleton)
{
    return skeleton.goal * PLIES_MAX + skeleton.plies - 1;
}

static Function *function_of(Planner *planner, const Goal *goals, Skeleton skeleton)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "skeleton", NULL, key_of(skeleton));
    if (*memo)
        return *memo;
    Step *steps = ARENA_ARRAY(graph->arena, Step, skeleton.plies + 1);
    for (int ply = 0; ply <= skeleton.plies; ply++)
        steps[ply] = (Step){(skeleton.plies - ply) % 2 ? STEP_EXISTS : STEP_FORALL, .index = -1,
                            .unless = -1, .ply = ply};
    steps[skeleton.plies].kind = STEP_GOAL;
    steps[skeleton.plies].index = skeleton.goal;
    Line *line = ARENA_NEW(graph->arena, Line);
    *line = (Line){skeleton.plies + 1, steps, .plies = skeleton.plies};
    Concept *concept = ARENA_NEW(graph->arena, Concept);
    *concept = (Concept){
        arena_format(graph->arena, "any_%s_in_%d", goals[skeleton.goal].name, skeleton.plies),
        .line_count = 1, .lines = line, .goal_count = planner->game->goal_count, .goals = goals};
    *memo = planner_function(planner, concept->name, (ExprList){0},
                             line_proof(planner, concept, line, NULL, NULL));
    return function_describe(*memo, "The line's moves and goal, without its other conditions.");
}

static bool has_conditions(const Line *line)
{
    bool found = line->step_count > line->plies + 1;
    for (int i = 0; !found && i < line->plies; i++)
        found = !step_allows_any_values(&line->steps[i]);
    return found;
}

Expr *skeleton_guard(Planner *planner, const Concept *concept, const Line *line)
{
    Skeleton skeleton;
    if (!moves_only_place(planner) || planner->economy >= ECONOMY_PLAIN ||
        line->plies != PLIES_REGRESSED || !find_skeleton(planner, concept, line, &skeleton) ||
        !has_conditions(line))
        return planner->graph->yes;
    Function *function = function_of(planner, concept->goals, skeleton);
    return function->body->heavy ? planner->graph->yes
                                 : planner_call(planner, function, planner->board);
}

/* Does it search on after every first move? */
static bool tries_every_move(const Line *line)
{
    return line->plies == PLIES_MAX && line->steps[0].kind == STEP_EXISTS &&
           step_allows_any_values(&line->steps[0]) && step_is_move(line->steps[1].kind);
}

Function *skeleton_search(Planner *planner, const Concept *concept)
{
    if (concept->needs_line || concept_is_precompiled(planner, concept))
        return NULL;
    Bits keys = {0};
    bool is_costly = false;
    for (const Line *line = concept->lines; line < concept->lines + concept->line_count; line++) {
        Skeleton skeleton;
        if (!find_skeleton(planner, concept, line, &skeleton))
            return NULL;
        bits_add(&keys, key_of(skeleton));
        is_costly |= tries_every_move(line);
    }
    if (!is_costly)
        return NULL;
    Expr *any = planner->graph->no;
    BITS_EACH (key, &keys) {
        Function *function =
            function_of(planner, concept->goals, (Skeleton){key / PLIES_MAX, key % PLIES_MAX + 1});
        any = expr_or(planner->graph, any, planner_call(planner, function, planner->board));
    }
    return planner_function(planner, "any_skeleton", (ExprList){0}, any);
}
