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
