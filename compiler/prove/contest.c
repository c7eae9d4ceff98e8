#include "compiler/prove/contest.h"

#include "compiler/prove/attempt.h"

typedef struct {
    WayVisitor visitor;
    bool ended;
} FirstFit;

static bool visit_first_fit(void *context, const Move *move, Moment next)
{
    FirstFit *fit = context;
    fit->ended = fit->visitor.visit(fit->visitor.context, move, next);
    return true;
}

static bool each_fitting(Prover *prover, const Line *by, const Word *state, const MoveList *list,
                         WayVisitor visitor)
{
    Attempt attempt = attempt_begin(prover, NULL, by, state);
    FirstFit fit = {visitor, false};
    for (int i = 0; i < list->count && !fit.ended; i++)
        step_each_fit(&attempt, by->steps, (Moment){.state = state}, &list->items[i],
                      (WayVisitor){visit_first_fit, &fit});
    attempt_end(&attempt);
    return fit.ended;
}

bool contest_each_move(Prover *prover, const Contest *contest, bool wins, const Word *state,
                       MoveList *list, WayVisitor visitor)
{
    prover_list(prover, state, LEGAL_MOVES, list);
    if (wins && contest->by)
        return each_fitting(prover, contest->by, state, list, visitor);
    State room;
    for (const Move *move = list->items; move < list->items + list->count; move++)
        if (visitor.visit(visitor.context, move,
                          prover_play(prover, (Moment){.state = state}, move, room)))
            return true;
    return false;
}
