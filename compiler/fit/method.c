#include "compiler/fit/method.h"

#include "compiler/fit/index.h"
#include "compiler/fit/method_trained.h"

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
    Arena *arena = fit->dataset->arena;
    const MaterialRows *material_rows = fit->dataset->materials[number];
    const Index *index = index_open(arena, material_rows, true);
    uint32_t *wrong = NULL;
    size_t count = 0;
    for (size_t row = 0; row < material_rows->row_count; row++)
        if (fit->method->predict(fit->model, number, material_rows_row(material_rows, row)) !=
            material_rows->verdicts[row])
            ARENA_PUSH(arena, wrong, count, index_of(index, material_rows_row(material_rows, row)));
    if (count == 0)
        return;
    qsort(wrong, count, sizeof *wrong, array_compare);
    fit->exceptions[number] = (Array){wrong, count};
    fit->exception_count += count;
    fit->cost.bytes += count * sizeof *wrong + index_bytes(index);
}

bool method_fit(Fit *fit, const Method *method, const Dataset *dataset, const FitOptions *advice,
                ErrorText *cause)
{
    *fit = (Fit){method, dataset, .model = method->fit(dataset, advice, cause)};
    if (!fit->model)
        return false;
    fit->exceptions = ARENA_ARRAY(dataset->arena, Array, dataset->count);
    fit->cost = method->cost(fit->model);
    for (int i = 0; i < dataset->count; i++)
        if (dataset->materials[i]->instance_count)
            find_exceptions(fit, i);
    fit->cost.bytes += FRAME_BYTES * (size_t)dataset->count;
    fit->cost.work += FRAME_WORK;
    for (size_t left = fit->exception_count; left; left /= 2)
        fit->cost.work += HALVING_WORK;
    return fit->exception_count <= EXCEPTIONS_MAX ||
           error_text_set(cause, "it is wrong on %zu positions, and at most %d can be listed",
                          fit->exception_count, EXCEPTIONS_MAX);
}

static double price(const Fit *fit)
{
    return (double)fit->cost.bytes * (double)fit->cost.bytes * fit->cost.work;
}

bool method_choose(Fit *fit, const Dataset *dataset, const FitOptions *advice, ErrorText *cause)
{
    bool found = false;
    for (const Method *const *method = methods; *method; method++) {
        Fit other;
        if (!(*method)->automatic || !method_fit(&other, *method, dataset, advice, cause))
            continue;
        if (!found || price(&other) < price(fit))
            *fit = other;
        found = true;
    }
    return found;
}
