#include "compiler/interp/reachability_game.h"

#include "compiler/interp/line_search.h"

typedef struct {
    WayVisitor visitor;
    bool ended;
} FirstFit;

static bool visit_first_fit(void *context, const Move *move, SearchNode next)
{
    FirstFit *fit = context;
    fit->ended = fit->visitor.visit(fit->visitor.context, move, next);
    return true;
}

static bool each_fitting(Prover *prover, const Line *by, const Word *state, const MoveList *list,
                         WayVisitor visitor)
{
    LineSearch attempt = line_search_begin(prover, NULL, by, state);
    FirstFit fit = {visitor, false};
    for (int i = 0; i < list->count && !fit.ended; i++)
        step_each_fit(&attempt, by->steps, (SearchNode){.state = state}, &list->items[i],
                      (WayVisitor){visit_first_fit, &fit});
    line_search_end(&attempt);
    return fit.ended;
}

bool reachability_each_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                            const Word *state, MoveList *list, WayVisitor visitor)
{
    prover_list(prover, state, LEGAL_MOVES, list);
    if (wins && reachability->by)
        return each_fitting(prover, reachability->by, state, list, visitor);
    State room;
    for (const Move *move = list->items; move < list->items + list->count; move++)
        if (visitor.visit(visitor.context, move,
                          prover_play(prover, (SearchNode){.state = state}, move, room)))
            return true;
    return false;
}
