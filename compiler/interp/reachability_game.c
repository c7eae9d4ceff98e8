#include "compiler/interp/reachability_game.h"

#include "compiler/interp/line_search.h"

typedef struct {
    StepVisitor visitor;
    bool ended;
} FirstMatch;

static bool visit_first_match(void *context, const Move *move, SearchNode next)
{
    FirstMatch *match = context;
    match->ended = match->visitor.visit(match->visitor.context, move, next);
    return true;
}

static bool each_matching(Prover *prover, const Line *by, const Word *state, const MoveList *list,
                          StepVisitor visitor)
{
    LineSearch search = line_search_begin(prover, NULL, by, state);
    FirstMatch match = {visitor, false};
    for (int i = 0; i < list->count && !match.ended; i++)
        step_each_match(&search, by->steps, (SearchNode){.state = state}, &list->items[i],
                        (StepVisitor){visit_first_match, &match});
    line_search_end(&search);
    return match.ended;
}

bool reachability_each_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                            const Word *state, MoveList *list, StepVisitor visitor)
{
    prover_list(prover, state, LEGAL_MOVES, list);
    if (wins && reachability->by)
        return each_matching(prover, reachability->by, state, list, visitor);
    State buffer;
    for (const Move *move = list->items; move < list->items + list->count; move++)
        if (visitor.visit(visitor.context, move,
                          prover_play(prover, (SearchNode){.state = state}, move, buffer)))
            return true;
    return false;
}

bool reachability_is_met_at(Prover *prover, const ReachabilityGame *reachability, const Word *state)
{
    if (reachability->goal_concept)
        return prover_test_concept(prover, reachability->goal_concept, state);
    return !reachability_ends_on_move(prover->program, reachability) &&
           prover_in_game_goal(prover, state, NULL, reachability->goal);
}

typedef struct {
    Prover *prover;
    const ReachabilityGame *reachability;
    int plies; /* before the move */
} BoundedSearch;

/* Ends the search at a winner's move that wins, or a loser's that escapes. */
static bool is_decisive(void *context, const Move *move, SearchNode next)
{
    (void)move;
    const BoundedSearch *search = context;
    bool wins = search->plies % 2;
    return search->prover->exhausted ||
           (wins && reachability_is_met_by(search->prover, search->reachability, next)) ||
           reachability_is_won_within(search->prover, search->reachability, next.state,
                                      search->plies - 1) == wins;
}

static bool search_moves(BoundedSearch search, const Word *state)
{
    bool wins = search.plies % 2;
    MoveList list = {0};
    bool decided = reachability_each_move(search.prover, search.reachability, wins, state, &list,
                                          (StepVisitor){is_decisive, &search});
    bool won = wins ? decided : !decided && list.count > 0;
    moves_free(&list);
    return won;
}

bool reachability_is_won_within(Prover *prover, const ReachabilityGame *reachability,
                                const Word *state, int plies)
{
    if (plies % 2 == 0 && reachability_is_met_at(prover, reachability, state))
        return true;
    BoundedSearch search = {prover, reachability, plies};
    if (plies < CACHED_PLIES_MIN)
        return plies > 0 && search_moves(search, state);
    CachedQuestion question =
        prover_look_up(prover, reachability, &plies, 1, (SearchNode){.state = state});
    return question.verdict == VERDICT_UNKNOWN
               ? prover_store(prover, question, search_moves(search, state))
               : question.verdict == VERDICT_TRUE;
}
