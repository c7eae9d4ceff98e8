#include "compiler/recall/payoff.h"

static const double COST_SHARE_MAX = 0.9;

void cost_sample_add(CostSample *sample, SearchSite site, const Word *states, size_t count)
{
    static const TrainedFilter untrained;
    const Rules *rules = rules_current(site.rules);
    size_t stride = count / COST_SAMPLE_MIN | 1; /* odd, so that both sides are to move */
    for (size_t i = 0; i < count; i += stride) {
        Trial trial;
        trial_observe(&trial,
                      (TrialSetup){&rules->recognizers[site.target], &untrained,
                                   .state = states + i * (size_t)rules->game->state_words},
                      true);
        sample->positions++;
        sample->admitted += trial.admitted[GATE_POSITION];
        sample->legal_moves += trial.legal_moves;
        sample->gated_moves += trial.asked[GATE_MOVE];
    }
}

SearchCost cost_sample_estimate(const CostSample *sample, const Program *program, int target)
{
    if (sample->admitted == 0)
        return (SearchCost){0};
    Arena arena = {0};
    double branching = sample->legal_moves / sample->admitted;
    SearchCost cost = search_costs(&arena, program, branching)[program->targets[target]->index];
    arena_free(&arena);
    cost.whole =
        (sample->admitted * cost.ungated + sample->gated_moves * cost.per_move) / sample->positions;
    return cost;
}

double payoff_cost_of_trial(SearchCost cost, const Trial *trial)
{
    return trial->asked[GATE_POSITION] * POSITION_FEATURES_COST +
           trial->admitted[GATE_POSITION] * cost.ungated +
           trial->asked[GATE_MOVE] * MOVE_FEATURES_COST +
           trial->admitted[GATE_MOVE] * cost.per_move;
}

bool payoff_is_enough(double filtered_cost, double exact_cost)
{
    return filtered_cost < COST_SHARE_MAX * exact_cost;
}

const char *payoff_why_never(const Program *program, int target)
{
    return program->targets[target]->needs_line ? "it is about played moves" : EXACT_TOO_CHEAP;
}
