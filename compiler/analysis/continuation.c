#include "compiler/analysis/continuation.h"

#include "compiler/interp/static_exchange.h"

/* Is the last move of a solution, which is not its first, a recapture or the end of the game? */
static bool settles(const Search *search, const Solution *solution)
{
    int last = solution->length - 1;
    SearchNode before = {solution_state(solution, last),
                         .before = solution_state(solution, last - 1)};
    return exchange_is_recapture(solution->rules->game, before, solution_end(solution).state) ||
           search_is_in_goal(search, solution_end(solution));
}

static bool ends_with_winner(const Search *search, const Solution *solution)
{
    return solution->length > 0 &&
           state_side(solution->rules->game, solution_end(solution).state) ==
               search->objective.loser;
}

static void add_best_moves(Search *search, Solution *solution, int length)
{
    int kept = solution->length;
    Move move;
    while (search_best_move(search, solution_end(solution), length - solution->length, &move)) {
        solution_add(solution, &move);
        if (solution->length > length && !settles(search, solution))
            break;
        if (ends_with_winner(search, solution))
            kept = solution->length;
    }
    solution->length = kept;
}

/* Does the winner's last move reach a goal, or take material and leave the gain safe from
 * recaptures? */
static bool ends_in_gain(Search *search, const Solution *solution)
{
    const Game *game = solution->rules->game;
    SearchNode end = solution_end(solution);
    return ends_with_winner(search, solution) &&
           (search_is_in_goal(search, end) ||
            (-exchange_balance(game, end.state) > exchange_balance(game, end.before) &&
             exchange_loses(search->prover, end, search->gain)));
}

/* The same, but the gain must be safe from captures elsewhere too. */
static bool ends_in_safe_gain(Search *search, const Solution *solution)
{
    return ends_in_gain(search, solution) &&
           search_keeps_gain(search, solution->start, solution_end(solution));
}

/* Drops moves until the solution ends well, but keeps `least`. False if it never does. */
static bool trim_until(bool ends_well(Search *, const Solution *), Search *search,
                       Solution *solution, int least)
{
    for (; !ends_well(search, solution); solution->length--)
        if (solution->length == least)
            return false;
    return true;
}

/* A defence may put off the loss with a threat of its own. This keeps that defence, and searches
 * on from it for two more plies. */
static Solution outlast_defence(Search *search, const Solution *solution, int length)
{
    Solution longer = {solution->arena, solution->rules, solution->start, 0, NULL};
    while (longer.length < length - 1)
        solution_add(&longer, solution->plies[longer.length].move);
    add_best_moves(search, &longer, length + EXTENSION_PLIES);
    return longer;
}

void continuation_add(Search *search, Solution *solution, int length)
{
    int given = solution->length;
    add_best_moves(search, solution, length);
    Solution best = *solution;
    if (!solution->rules->game->gains[search->objective.goal] || best.length == given)
        return;
    bool is_safe = trim_until(ends_in_safe_gain, search, &best, given);
    if (!is_safe && length > given && solution->length >= length) {
        best = outlast_defence(search, solution, length);
        is_safe = trim_until(ends_in_safe_gain, search, &best, given);
    }
    if (is_safe)
        *solution = best;
    else
        trim_until(ends_in_gain, search, solution, given);
}
