#include "compiler/compact/method.h"

#include "compiler/compact/index.h"
#include "compiler/compact/trained.h"

#include <stdlib.h>

/* What the frame costs whatever the method, and what a search of the exceptions does for each bit.
 */
enum { FRAME_BYTES = 256, FRAME_WORK = 24, HALVING_WORK = 4, EXCEPTIONS_MAX = 1 << 22 };

const Method proof_method = {.name = "proof"};

const Method *const methods[] = {
    &rules_method,  &graph_method,      &table_method, &backprop_method, &arp_method,
    &shared_method, &candidates_method, &aq_method,    &proof_method,    NULL};

static void find_exceptions(Fit *fit, int number)
{
    Arena *arena = fit->census->arena;
    const Lineup *lineup = fit->census->lineups[number];
    const Index *index = index_open(arena, lineup, true);
    uint32_t *wrong = NULL;
    size_t count = 0;
    for (size_t row = 0; row < lineup->row_count; row++)
        if (fit->method->predict(fit->model, number, lineup_row(lineup, row)) !=
            lineup->verdicts[row])
            ARENA_PUSH(arena, wrong, count, index_of(index, lineup_row(lineup, row)));
    if (count == 0)
        return;
    qsort(wrong, count, sizeof *wrong, array_compare);
    fit->exceptions[number] = (Array){wrong, count};
    fit->exception_count += count;
    fit->cost.bytes += count * sizeof *wrong + index_bytes(index);
}

bool method_fit(Fit *fit, const Method *method, const Census *census, const Advice *advice,
                Cause *cause)
{
    *fit = (Fit){method, census, .model = method->fit(census, advice, cause)};
    if (!fit->model)
        return false;
    fit->exceptions = ARENA_ARRAY(census->arena, Array, census->count);
    fit->cost = method->cost(fit->model);
    for (int i = 0; i < census->count; i++)
        if (census->lineups[i]->instance_count)
            find_exceptions(fit, i);
    fit->cost.bytes += FRAME_BYTES * (size_t)census->count;
    fit->cost.work += FRAME_WORK;
    for (size_t left = fit->exception_count; left; left /= 2)
        fit->cost.work += HALVING_WORK;
    return fit->exception_count <= EXCEPTIONS_MAX ||
           notation_refuse(cause, "it is wrong on %zu positions, and at most %d can be listed",
                           fit->exception_count, EXCEPTIONS_MAX);
}

static double price(const Fit *fit)
{
    return (double)fit->cost.bytes * (double)fit->cost.bytes * fit->cost.work;
}

bool method_choose(Fit *fit, const Census *census, const Advice *advice, Cause *cause)
{
    bool found = false;
    for (const Method *const *method = methods; *method; method++) {
        Fit other;
        if (!(*method)->automatic || !method_fit(&other, *method, census, advice, cause))
            continue;
        if (!found || price(&other) < price(fit))
            *fit = other;
        found = true;
    }
    return found;
}
