/* The method `graph`: a decision graph over invented terms, for each material. Each is grown
 * greedily, and then again with lookahead. Graphs for C also lose the measures that do not pay for
 * their code, give some weight to speed, and are rewired. Graphs for a description stay as in
 * 0.1.0, whose files the overwrite check must be able to reproduce. */
#include "compiler/fit/decision.h"

#include <math.h>

/* In operations, for all materials together. */
static const double LOOKAHEAD_EFFORT = 2.5e10, REWIRING_EFFORT = 3e9;

/* One more visit for every row is as bad as this fraction of a greedy graph's nodes. */
static const double SPEED_WEIGHT = 0.6;

enum {
    BREADTH_MAX = 4,
    REWIRING_FACTOR = 10, /* the most effort, as a multiple of the greedy graphs' */
    IDLE_SWEEPS_MAX = 5,
    BYTES_SAVED_PER_USE = 4 /* by having a measure, as a rule of thumb */
};

enum { NODE_BYTES = 6, MEASURE_BYTES = 32, NODE_WORK = 16 };

/* Over the graphs of the materials that have an instance. */
#define GRAPH_EACH(graph, model)                                                                   \
    for (DecisionGraph *graph = (model)->graphs;                                                   \
         graph < (model)->graphs + (model)->dataset->count; graph++)                               \
        if (graph->material_rows)

/* How many times the nodes ask for each measure, by its index. */
static const int *count_uses(const GraphModel *model)
{
    int *uses = ARENA_ARRAY(model->dataset->arena, int, model->terms->count);
    GRAPH_EACH (graph, model)
        for (int node = DECISION_FIRST; node < graph->count; node++) {
            Question question = graph->nodes[node].question;
            uses[graph->features[question.left].measure->index]++;
            if (question.right)
                uses[graph->features[question.right].measure->index]++;
        }
    return uses;
}

/* A measure that counts steps has a table. */
static int measure_bytes(const Terms *terms, int index)
{
    int table_bytes = MEASURE_BYTES + terms->game->files * terms->game->ranks;
    return MEASURE_BYTES + (terms->measures[index]->directions ? table_bytes : 0);
}

static int count_bytes(const GraphModel *model)
{
    const int *uses = count_uses(model);
    int bytes = 0;
    for (int i = 0; i < model->terms->count; i++)
        bytes += uses[i] ? measure_bytes(model->terms, i) : 0;
    GRAPH_EACH (graph, model)
        bytes += graph->count * NODE_BYTES;
    return bytes;
}

static double total_work(const GraphModel *model)
{
    double work = 0;
    GRAPH_EACH (graph, model)
        work += graph->work;
    return work;
}

/* Gives the model new graphs. They use no measure that is marked in `dropped`, which may be NULL.
 */
static bool grow_greedily(GraphModel *model, const bool *dropped)
{
    const Dataset *dataset = model->dataset;
    model->graphs = ARENA_ARRAY(dataset->arena, DecisionGraph, dataset->count);
    for (int i = 0; i < dataset->count; i++)
        if (dataset->materials[i]->instance_count)
            model->graphs[i].material_rows = dataset->materials[i];
    GRAPH_EACH (graph, model) {
        int count = terms_features(model->terms, graph->material_rows, graph->features);
        for (int i = 0; i < count; i++)
            if (i == 0 || !dropped || !dropped[graph->features[i].measure->index])
                graph->features[graph->feature_count++] = graph->features[i];
        if (!decision_grow(dataset->arena, graph, 1))
            return false;
    }
    return true;
}

/* Each question that is tried costs a greedy graph for about half of the levels. */
static bool grow_with_lookahead(GraphModel *model)
{
    const Dataset *dataset = model->dataset;
    GRAPH_EACH (graph, model) {
        double breadth = LOOKAHEAD_EFFORT / dataset->count / (graph->work * log2(graph->count) + 1);
        if (breadth >= 2 && !decision_grow(dataset->arena, graph, (int)fmin(breadth, BREADTH_MAX)))
            return false;
    }
    return true;
}

static bool is_exact(const GraphModel *model)
{
    GRAPH_EACH (graph, model)
        if (!graph->is_exact)
            return false;
    return true;
}

/* Tries to do without the measures that are seldom used, if their code is a tenth of the size. */
static void drop_rare_measures(GraphModel *model)
{
    const int *uses = count_uses(model);
    bool *dropped = ARENA_ARRAY(model->dataset->arena, bool, model->terms->count);
    int bytes = count_bytes(model), saved = 0;
    for (int i = 0; i < model->terms->count; i++) {
        dropped[i] = uses[i] * BYTES_SAVED_PER_USE < measure_bytes(model->terms, i);
        saved += dropped[i] && uses[i] ? measure_bytes(model->terms, i) : 0;
    }
    GraphModel trial = *model;
    if (10 * saved > bytes && grow_greedily(&trial, dropped) && is_exact(&trial) &&
        count_bytes(&trial) < bytes)
        *model = trial;
}

static GraphModel copy_model(const GraphModel *model)
{
    Arena *arena = model->dataset->arena;
    GraphModel copy = *model;
    copy.graphs = ARENA_COPY(arena, model->graphs, model->dataset->count);
    GRAPH_EACH (graph, &copy)
        graph->nodes = ARENA_COPY(arena, graph->nodes, graph->count);
    return copy;
}

/* A measure's uses share the price of its code, and more, so a rare one tends to die out. */
static const float *price_measures(const GraphModel *model)
{
    const int *uses = count_uses(model);
    float *prices = ARENA_ARRAY(model->dataset->arena, float, model->terms->count);
    for (int i = 0; i < model->terms->count; i++)
        prices[i] = 3 * (float)measure_bytes(model->terms, i) / NODE_BYTES / (float)(uses[i] + 1);
    return prices;
}

/* A sweep may make the graphs larger, so the smallest are kept. */
static void rewire(GraphModel *model, double greedy_work)
{
    Rewiring rewiring = {.random = random_seeded(0),
                         .effort = fmin(REWIRING_EFFORT, REWIRING_FACTOR * greedy_work)};
    GraphModel trial = copy_model(model);
    for (int idle = 0; rewiring.effort > 0 && idle < IDLE_SWEEPS_MAX; idle++) {
        task_stop_if_cancelled();
        rewiring.measure_prices = price_measures(&trial);
        GRAPH_EACH (graph, &trial)
            decision_rewire(graph, &rewiring);
        if (count_bytes(&trial) < count_bytes(model)) {
            *model = copy_model(&trial);
            idle = -1;
        }
    }
}

static bool optimize_for_code(GraphModel *model)
{
    drop_rare_measures(model);
    double greedy_work = total_work(model);
    GRAPH_EACH (graph, model)
        graph->visit_price = SPEED_WEIGHT * graph->count / (double)graph->material_rows->row_count;
    if (!grow_with_lookahead(model))
        return false;
    rewire(model, greedy_work);
    return true;
}

/* Returns the number of all visits. */
static double count_visits(DecisionGraph *graph)
{
    uint64_t visits = 0;
    for (int node = 0; node < graph->count; node++)
        graph->nodes[node].visits = 0;
    for (size_t row = 0; row < graph->material_rows->row_count; row++)
        for (int node = graph->root; node >= DECISION_FIRST; visits++) {
            Decision *decision = &graph->nodes[node];
            decision->visits++;
            node = decision->next[decision_ask(graph, decision->question,
                                               material_rows_row(graph->material_rows, row))];
        }
    return (double)visits;
}

static bool fit_model(Fit *fit, const FitOptions *options, ErrorText *error)
{
    const Dataset *dataset = fit->dataset;
    GraphModel *model = ARENA_NEW(dataset->arena, GraphModel);
    *model = (GraphModel){dataset, .terms = terms_invent(dataset->arena, dataset->program->domain)};
    if (!grow_greedily(model, NULL) ||
        !(options->for_text ? grow_with_lookahead : optimize_for_code)(model))
        return error_text_set(error, "a graph would need more than %d nodes", DECISIONS_MAX);
    double visits = 0, rows = 0;
    GRAPH_EACH (graph, model) {
        decision_drop_unused_features(graph);
        visits += count_visits(graph);
        rows += (double)graph->material_rows->row_count;
    }
    fit->model = model;
    fit->cost = (Cost){(size_t)count_bytes(model), NODE_WORK * visits / (rows + !rows)};
    return true;
}

static bool predict(const void *model, int number, const Square *row)
{
    const DecisionGraph *graph = &((const GraphModel *)model)->graphs[number];
    return decision_follow(graph, graph->root, row);
}

const Method graph_method = {"graph",           true, fit_model, predict, decision_write_c,
                             decision_describe, NULL};
