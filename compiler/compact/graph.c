/* The method `graph`: a decision graph over invented terms, for each lineup. */
#include "compiler/compact/decision.h"

static const double EFFORT = 2.5e10; /* for all lineups together */

enum { NODE_BYTES = 7, FEATURE_BYTES = 4, MEASURE_BYTES = 24, NODE_WORK = 16 };

static void count_visits(Decisions *graph)
{
    for (size_t row = 0; row < graph->lineup->row_count; row++)
        for (int node = graph->root; node >= DECISION_FIRST;) {
            Decision *decision = &graph->nodes[node];
            decision->visits++;
            node =
                decision
                    ->next[decision_ask(graph, decision->question, lineup_row(graph->lineup, row))];
        }
}

static Cost measure_cost(const Forest *forest)
{
    Cost cost = {(size_t)forest->terms->count * MEASURE_BYTES, 0};
    double rows = 0;
    for (const Decisions *graph = forest->graphs; graph < forest->graphs + forest->census->count;
         graph++) {
        cost.bytes += (size_t)(graph->count * NODE_BYTES + graph->feature_count * FEATURE_BYTES);
        for (int node = DECISION_FIRST; node < graph->count; node++)
            cost.work += NODE_WORK * (double)graph->nodes[node].visits;
        rows += graph->lineup ? (double)graph->lineup->row_count : 0;
    }
    cost.work /= rows + !rows;
    return cost;
}

static const void *fit(const Census *census, const Advice *advice, Cause *cause)
{
    (void)advice;
    Arena *arena = census->arena;
    Forest *forest = ARENA_NEW(arena, Forest);
    *forest = (Forest){census, terms_invent(arena, census->program->domain),
                       .graphs = ARENA_ARRAY(arena, Decisions, census->count)};
    for (int i = 0; i < census->count; i++) {
        Decisions *graph = &forest->graphs[i];
        if (!census->lineups[i]->instance_count)
            continue;
        graph->lineup = census->lineups[i];
        graph->feature_count = terms_features(forest->terms, graph->lineup, graph->features);
        if (!decision_grow(arena, graph, EFFORT / census->count)) {
            notation_refuse(cause, "a graph would need more than %d nodes", DECISIONS_MAX);
            return NULL;
        }
        count_visits(graph);
    }
    forest->cost = measure_cost(forest);
    return forest;
}

static bool predict(const void *model, int lineup, const Square *row)
{
    const Decisions *graph = &((const Forest *)model)->graphs[lineup];
    return decision_follow(graph, graph->root, row);
}

static Cost cost(const void *model)
{
    return ((const Forest *)model)->cost;
}

const Method graph_method = {"graph", true, fit, predict, cost, decision_print, decision_describe};
