/* The method `graph`: a decision graph over invented terms, for each material. */
#include "compiler/fit/decision.h"

static const double EFFORT = 2.5e10; /* operations, for all materials together */

enum { NODE_BYTES = 7, FEATURE_BYTES = 4, MEASURE_BYTES = 24, NODE_WORK = 16 };

static void count_visits(DecisionGraph *graph)
{
    for (size_t row = 0; row < graph->material_rows->row_count; row++)
        for (int node = graph->root; node >= DECISION_FIRST;) {
            Decision *decision = &graph->nodes[node];
            decision->visits++;
            node = decision->next[decision_ask(graph, decision->question,
                                               material_rows_row(graph->material_rows, row))];
        }
}

static Cost measure_cost(const GraphModel *forest)
{
    Cost cost = {(size_t)forest->terms->count * MEASURE_BYTES, 0};
    double rows = 0;
    for (const DecisionGraph *graph = forest->graphs;
         graph < forest->graphs + forest->dataset->count; graph++) {
        cost.bytes += (size_t)(graph->count * NODE_BYTES + graph->feature_count * FEATURE_BYTES);
        for (int node = DECISION_FIRST; node < graph->count; node++)
            cost.work += NODE_WORK * (double)graph->nodes[node].visits;
        rows += graph->material_rows ? (double)graph->material_rows->row_count : 0;
    }
    cost.work /= rows + !rows;
    return cost;
}

static bool fit_model(Fit *fit, const FitOptions *options, ErrorText *error)
{
    const Dataset *dataset = fit->dataset;
    (void)options;
    Arena *arena = dataset->arena;
    GraphModel *forest = ARENA_NEW(arena, GraphModel);
    *forest = (GraphModel){dataset, terms_invent(arena, dataset->program->domain),
                           .graphs = ARENA_ARRAY(arena, DecisionGraph, dataset->count)};
    for (int i = 0; i < dataset->count; i++) {
        DecisionGraph *graph = &forest->graphs[i];
        if (!dataset->materials[i]->instance_count)
            continue;
        graph->material_rows = dataset->materials[i];
        graph->feature_count = terms_features(forest->terms, graph->material_rows, graph->features);
        if (!decision_grow(arena, graph, EFFORT / dataset->count))
            return error_text_set(error, "a graph would need more than %d nodes", DECISIONS_MAX);
        count_visits(graph);
    }
    fit->model = forest;
    fit->cost = measure_cost(forest);
    return true;
}

static bool predict(const void *model, int number, const Square *row)
{
    const DecisionGraph *graph = &((const GraphModel *)model)->graphs[number];
    return decision_follow(graph, graph->root, row);
}

const Method graph_method = {"graph",           true, fit_model, predict, decision_write_c,
                             decision_describe, NULL};
