#include "compiler/fit/method.h"

#include "compiler/enumerate/space_code.h"
#include "compiler/fit/method_trained.h"

#include <stdlib.h>

/* The cost of the code around any method, and of each step of a binary search of its exceptions. */
enum { WRAPPER_BYTES = 256, WRAPPER_WORK = 24, SEARCH_STEP_WORK = 4, EXCEPTIONS_MAX = 1 << 22 };

const Method proof_method = {.name = "proof"};

const Method *const methods[] = {&rules_method,
                                 &graph_method,
                                 &table_method,
                                 &backprop_method,
                                 &arp_method,
                                 &arp_plain_method,
                                 &shared_method,
                                 &candidates_method,
                                 &aq_method,
                                 &proof_method,
                                 NULL};

void method_open_predictor(CWriter *c, const char *stem, int number)
{
    c_open(c, "static inline bool %s_predict_%d(const unsigned *at)", stem, number);
}

static int compare_indices(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

CTable sorted_indices(uint32_t *indices, size_t count)
{
    if (count > 0)
        qsort(indices, count, sizeof *indices, compare_indices);
    return (CTable){indices, count};
}

static void find_exceptions(Fit *fit, int number)
{
    Arena *arena = fit->dataset->arena;
    const MaterialRows *material = fit->dataset->materials[number];
    uint32_t *wrong = NULL;
    size_t count = 0;
    for (size_t row = 0; row < material->row_count; row++)
        if (fit->method->predict(fit->model, number, material_rows_row(material, row)) !=
            material->verdicts[row])
            ARENA_PUSH(arena, wrong, count,
                       material_rows_index(material, material_rows_row(material, row)));
    if (count == 0)
        return;
    fit->exceptions[number] = sorted_indices(wrong, count);
    fit->exception_count += count;
    fit->cost.bytes += count * sizeof *wrong + space_index_bytes(&material->folded);
}

bool method_fit(Fit *fit, const Method *method, const Dataset *dataset, const FitOptions *options,
                ErrorText *error)
{
    *fit = (Fit){method, .dataset = dataset};
    bool fitted = method->fit(fit, options, error);
    task_stop_if_cancelled(); /* a method that is cancelled returns early, with any result */
    if (!fitted)
        return false;
    fit->exceptions = ARENA_ARRAY(dataset->arena, CTable, dataset->count);
    for (int i = 0; i < dataset->count; i++)
        if (dataset->materials[i]->instance_count)
            find_exceptions(fit, i);
    fit->cost.bytes += WRAPPER_BYTES * (size_t)dataset->count;
    fit->cost.work += WRAPPER_WORK;
    for (size_t left = fit->exception_count; left; left /= 2)
        fit->cost.work += SEARCH_STEP_WORK;
    return fit->exception_count <= EXCEPTIONS_MAX ||
           error_text_set(error, "it is wrong on %zu positions, and at most %d can be listed",
                          fit->exception_count, EXCEPTIONS_MAX);
}

static double price(const Fit *fit)
{
    return (double)fit->cost.bytes * (double)fit->cost.bytes * fit->cost.work;
}

bool method_choose(Fit *fit, const Dataset *dataset, const FitOptions *options, ErrorText *error)
{
    bool found = false;
    for (const Method *const *method = methods; *method; method++) {
        Fit other;
        if (!(*method)->automatic || !method_fit(&other, *method, dataset, options, error))
            continue;
        if (!found || price(&other) < price(fit))
            *fit = other;
        found = true;
    }
    return found;
}
