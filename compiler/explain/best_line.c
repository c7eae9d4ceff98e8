#include "compiler/explain/best_line.h"

#include "compiler/analysis/continuation.h"
#include "compiler/explain/claim.h"

void best_line_add_moves(Solution *solution, const Variation *variation)
{
    for (int i = 0; i < variation->event_count; i++)
        if (variation->events[i].kind != EVENT_NOTE)
            solution_add(solution, variation->events[i].move);
}

Variation best_line_with_notes(const Solution *solution, const Variation *proof)
{
    const Game *game = solution->rules->game;
    Variation result = *proof;
    result.events = NULL;
    result.event_count = 0;
    int ply = 0;
    for (int i = 0; i < proof->event_count; i++) {
        Event event = proof->events[i];
        if (event.kind != EVENT_NOTE &&
            (ply == solution->length ||
             !solution_moves_agree(solution->rules, event.state, event.move,
                                   solution->plies[ply].move)))
            break;
        ply += event.kind != EVENT_NOTE;
        ARENA_PUSH(solution->arena, result.events, result.event_count, event);
    }
    for (; ply < solution->length; ply++)
        ARENA_PUSH(solution->arena, result.events, result.event_count,
                   variation_event(game, EVENT_MOVE, solution_state(solution, ply),
                                   solution->plies[ply].move));
    return result;
}

/* A played move points into its line. */
static int count_played(const Variation *variation, const PlayedLine *line, int index)
{
    int count = 0;
    for (int i = 0; i < variation->event_count && index + count < line->move_count; i++)
        count += variation->events[i].move == &line->moves[index + count];
    return count;
}

static void release_search(void *search)
{
    search_free(search);
}

Variation best_line_of(Arena *arena, const Program *program, const Rules *rules,
                       const Explanation *explanation, const Word *state, const PlayedLine *line)
{
    Variation proof = variation_of(arena, rules, explanation, NULL);
    Solution solution = {arena, rules, state, 0, NULL};
    best_line_add_moves(&solution, &proof);
    int played = count_played(&proof, line, explanation->index);
    if (explanation->verdict != VERDICT_TRUE || !explanation->line_count ||
        solution.length == played)
        return proof;
    int side = state_side(rules->game, solution_state(&solution, played));
    Objective objective = claim_objective(explanation->concept, explanation->lines[0].line, side);
    if (!search_can_reach(objective))
        return proof;
    Prover prover = {program, rules, BEST_LINE_BUDGET, .catches_limits = true};
    Search search = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, release_search, &search);
    search_aim(&search, &prover, objective);
    solution.length = played + (side != objective.loser);
    continuation_add(&search, &solution, played + objective.plies);
    cleanup_remove(&cleanup);
    search_free(&search);
    return prover.exhausted ? proof : best_line_with_notes(&solution, &proof);
}
