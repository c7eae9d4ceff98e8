#include "compiler/plan/speed_report.h"

#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/legality/leaving_test.h"
#include "compiler/plan/legality/sensitivity.h"
#include "compiler/plan/moves/requirement.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/simd/simd.h"
#include "compiler/support/diagnostic.h"
#include "runtime/terminal.h"

static void print_path(FILE *out, const char *path, const char *verdict, Obstacles obstacles)
{
    fprintf(out, "%s: %s\n", path, verdict);
    for (int i = 0; i < obstacles.count; i++) {
        Span span = obstacles.items[i].span;
        fputs("    ", out);
        if (span.source)
            terminal_printf(out, "%s:%d:%d: ", span.source->path, diagnostic_place(span).line,
                            diagnostic_place(span).column);
        fprintf(out, "%s\n", obstacles.items[i].reason);
    }
}

/* From the slowest way of deciding legality to the fastest. */
typedef enum { BY_TEST, BY_SENSITIVITY, BY_MASKS, BY_NOTHING } Method;

static Method method_of(Planner *planner, SymbolicMove *move, Obstacles *obstacles)
{
    const Clause *clause = move_clause(move);
    if (leaving_test(planner, move) == planner->graph->yes)
        return BY_NOTHING;
    SimpleMove ends;
    if (!move_is_simple_or_drop(planner, move, &ends)) {
        obstacles_add(planner, obstacles, clause->span,
                      "a move that changes other squares is always tested");
        return BY_TEST;
    }
    const Threat *threat = forbidden_threat(planner, move);
    if (threat && forbidden_is_masked(planner, threat, move, ends))
        return BY_MASKS;
    if (!leaving_test(planner, move)->heavy)
        return BY_NOTHING;
    obstacles_add(planner, obstacles, threat ? clause->span : obstacles_leaving_span(clause),
                  threat ? "masks do not cover adding or removing a royal piece"
                         : "masks cover only steps and open rays to one royal piece");
    Sensitivity sensitivity;
    return forbidden_sensitivity(planner, move, ends, &sensitivity) ? BY_SENSITIVITY : BY_TEST;
}

static void print_legality(Planner *planner, FILE *out)
{
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    Obstacles obstacles = {0};
    bool is_used[BY_NOTHING + 1] = {0};
    for (int i = 0; i < cases.count; i++)
        is_used[method_of(planner, &cases.items[i].move, &obstacles)] = true;
    const Threat *threat = forbidden_threat_of_game(planner, planner->board);
    const char *verdict = is_used[BY_SENSITIVITY] ? "only moves on sensitive squares are tested"
                          : is_used[BY_TEST]      ? "each move is tested"
                                                  : "no move needs a test";
    if (is_used[BY_MASKS] && threat)
        verdict = threat->applies == planner->graph->yes
                      ? "check and pin masks"
                      : arena_format(planner->graph->arena,
                                     "check and pin masks, where a side has only one %s",
                                     planner->game->pieces[threat->piece]);
    print_path(out, "legality", verdict, obstacles);
}

static void print_simd(Planner *planner, FILE *out)
{
    Graph *graph = planner->graph;
    Obstacles counting = {0}, replaying = {0};
    if (moves_count(planner, planner->board)->heavy) {
        bool counts = simd_count_moves(planner, &counting);
        print_path(out, "move counts", counts ? "SIMD" : "no SIMD", counting);
    } else {
        print_path(out, "move counts", "no loop", counting);
    }
    bool replays = simd_replay(planner, expr_variable(graph, TYPE_WORD, "pattern"),
                               expr_variable(graph, TYPE_RESULT, "next"), &replaying);
    print_path(out, "replay", replays ? "SIMD" : "no SIMD", replaying);
}

static const char *moves_tried(Planner *planner, Requirement requirement)
{
    if (requirement.forcing != FORCING_NONE)
        return requirement.forcing == FORCING_MATE ? "only checks that may mate are tried"
                                                   : "only checks are tried";
    bool narrows = requirement.condition &&
                   sensitivity_relax(planner->graph, requirement.condition) != planner->graph->yes;
    return narrows ? "only moves on sensitive squares are tried" : NULL;
}

static void print_goal(Planner *planner, int goal, FILE *out)
{
    const char *tried = moves_tried(planner, goal_requirement(planner, goal));
    Obstacles obstacles = {0};
    if (!tried)
        obstacles_add(planner, &obstacles, planner->domain->goals[goal]->span,
                      "this is not known to need a check");
    print_path(out, arena_format(planner->graph->arena, "goal %s", planner->game->goals[goal]),
               tried ? tried : "every move is tried", obstacles);
}

static void print_concept(Planner *planner, const Concept *concept, RecognizerPlan plan, FILE *out)
{
    Obstacles obstacles = {0};
    for (const Line *line = concept->lines;
         !plan.guard && !concept->needs_line && line < concept->lines + concept->line_count; line++)
        if (simd_guard(planner, concept, line, 0) == planner->graph->yes)
            obstacles_add(planner, &obstacles, line->steps[0].span,
                          "this line implies no cheap test that most positions fail");
    const char *verdict = plan.exact ? "SIMD, with no search" : "SIMD guard";
    print_path(out, arena_format(planner->graph->arena, "concept %s", concept->name),
               plan.guard ? verdict : "no guard", obstacles);
}

void speed_report_print(Planner *planner, const RecognizerPlan *plans, FILE *out)
{
    print_legality(planner, out);
    print_simd(planner, out);
    for (int goal = 0; requirement_is_possible(planner) && goal < planner->game->goal_count; goal++)
        if (!goal_reads_last_move(planner, goal))
            print_goal(planner, goal, out);
    for (int i = 0; i < planner->program->target_count; i++)
        print_concept(planner, planner->program->targets[i], plans[i], out);
}
