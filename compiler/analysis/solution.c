#include "compiler/analysis/solution.h"

void solution_add(Solution *solution, const Move *move)
{
    Word *after = arena_alloc(solution->arena, state_size(solution->rules->game));
    solution->rules->apply(solution_state(solution, solution->length), move, after);
    SolutionPly ply = {arena_copy(solution->arena, move, sizeof *move), after};
    ARENA_PUSH(solution->arena, solution->plies, solution->length, ply);
}

const Word *solution_state(const Solution *solution, int length)
{
    return length ? solution->plies[length - 1].after : solution->start;
}

SearchNode solution_end(const Solution *solution)
{
    int length = solution->length;
    if (length == 0)
        return (SearchNode){.state = solution->start};
    return (SearchNode){solution_state(solution, length), solution->plies[length - 1].move,
                        solution_state(solution, length - 1), .root = solution->start};
}

bool solution_moves_agree(const Rules *rules, const Word *state, const Move *a, const Move *b)
{
    State after_a, after_b;
    rules->apply(state, a, after_a);
    rules->apply(state, b, after_b);
    return state_equal(rules->game, after_a, after_b);
}
