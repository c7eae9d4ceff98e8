#include "compiler/play/move_ordering.h"

#include <math.h>

enum {
    RUN_MOVES = 64,
    CONTROL_EVERY = 8,       /* runs */
    SEARCH_RATIO = 8,        /* of a move's recent cost to that of its beliefs, at least */
    MOVES_AVERAGED = 64,     /* the recent cost is that of about so many */
    WARM_UP_NODES = 1 << 17, /* the first moves are dear only as the transposition table is empty */
    CONTROL_MIN = 8,         /* runs, before the groups are compared */
    STANDARD_ERRORS = 3      /* more than the usual 2, as the test is repeated after each run */
};

static double mean(const CostSample *sample)
{
    return sample->sum / sample->count;
}

static double variance_of_mean(const CostSample *sample)
{
    double variance = sample->squares / sample->count - mean(sample) * mean(sample);
    return fmax(variance, 0) / (sample->count - 1);
}

/* Welch's test. */
static bool is_dearer(const CostSample *ordered, const CostSample *control)
{
    return control->count >= CONTROL_MIN &&
           mean(ordered) - mean(control) >
               STANDARD_ERRORS * sqrt(variance_of_mean(ordered) + variance_of_mean(control));
}

static bool searches_are_long(const MoveOrdering *ordering, uint64_t belief_cost)
{
    return ordering->recent_cost >= SEARCH_RATIO * (double)belief_cost;
}

static bool in_control_run(const MoveOrdering *ordering)
{
    return ordering->moves / RUN_MOVES % CONTROL_EVERY == CONTROL_EVERY - 1;
}

OrderingMode move_ordering_mode(const MoveOrdering *ordering, uint64_t belief_cost)
{
    if (ordering->abandoned || !searches_are_long(ordering, belief_cost))
        return ORDERING_OFF;
    return in_control_run(ordering) ? ORDERING_CONTROL : ORDERING_ON;
}

bool move_ordering_favours_training(const MoveOrdering *ordering, uint64_t belief_cost)
{
    return ordering->nodes >= WARM_UP_NODES && searches_are_long(ordering, belief_cost);
}

static void finish_run(MoveOrdering *ordering, CostSample *sample)
{
    double nodes = (double)ordering->run_nodes;
    *sample = (CostSample){sample->count + 1, sample->sum + nodes, sample->squares + nodes * nodes};
    ordering->run_nodes = 0;
    ordering->abandoned |= is_dearer(&ordering->ordered, &ordering->control);
}

/* A control run stands for a player that never orders, and so would not have trained. */
void move_ordering_record(MoveOrdering *ordering, uint64_t cost, uint64_t training)
{
    bool control = in_control_run(ordering);
    ordering->moves++;
    ordering->nodes += cost;
    ordering->run_nodes += control ? cost - training : cost;
    ordering->recent_cost +=
        ((double)cost - ordering->recent_cost) / fmin((double)ordering->moves, MOVES_AVERAGED);
    if (ordering->moves % RUN_MOVES == 0)
        finish_run(ordering, control ? &ordering->control : &ordering->ordered);
}
