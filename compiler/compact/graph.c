/* The method `graph`: a decision graph over invented terms, for each lineup. In C a small graph is
 * branches, which work out only the terms that they come to. A large one is a table, which takes
 * less room. */
#include "compiler/compact/decision.h"

#include <stdlib.h>

static const double EFFORT = 1e10; /* for all lineups together */

enum { BRANCHES_MAX = 128, BRANCH_BYTES = 14, FEATURE_BYTES = 20, NODE_WORK = 6, FEATURE_WORK = 3 };

static bool is_branches(const Decisions *graph)
{
    return graph->count <= BRANCHES_MAX;
}

static double count_questions(const Decisions *graph)
{
    double asked = 0;
    for (size_t row = 0; row < graph->lineup->row_count; row++)
        for (int node = graph->root; node >= DECISION_FIRST; asked++)
            node = graph->nodes[node].next[decision_ask(graph, graph->nodes[node].question,
                                                        lineup_row(graph->lineup, row))];
    return asked;
}

/* Three bytes a question, the margin made positive; and two entries for where each node leads. */
static void lay_out(Arena *arena, const Decisions *graph, Array *questions, Array *next)
{
    uint32_t *asked = ARENA_ARRAY(arena, uint32_t, 3 * graph->count),
             *led = ARENA_ARRAY(arena, uint32_t, 2 * graph->count);
    *questions = (Array){asked, 3 * (size_t)graph->count};
    *next = (Array){led, 2 * (size_t)graph->count};
    for (const Decision *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        *asked++ = node->question.left;
        *asked++ = node->question.right;
        *asked++ = (uint32_t)(node->question.margin + MEASURE_VALUE_MAX);
        *led++ = node->next[0];
        *led++ = node->next[1];
    }
}

static Cost measure_cost(const Forest *forest)
{
    Cost cost = {0};
    double rows = 0;
    for (int i = 0; i < forest->census->count; i++) {
        const Decisions *graph = &forest->graphs[i];
        if (!graph->lineup)
            continue;
        Array questions, next;
        lay_out(forest->census->arena, graph, &questions, &next);
        cost.bytes += is_branches(graph) ? (size_t)graph->count * BRANCH_BYTES
                                         : array_bytes(questions) + array_bytes(next);
        cost.bytes += (size_t)graph->feature_count * FEATURE_BYTES;
        cost.work += NODE_WORK * count_questions(graph) +
                     FEATURE_WORK * graph->feature_count * (double)graph->lineup->row_count;
        rows += (double)graph->lineup->row_count;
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

static const char *value_of(Arena *arena, Feature feature, const char *stem)
{
    if (!feature.measure)
        return "0";
    const char *name = terms_c_name(arena, feature.measure, stem);
    return feature.measure->query.parameter_count == 1
               ? arena_format(arena, "%s(at[%d])", name, feature.a)
               : arena_format(arena, "%s(at[%d], at[%d])", name, feature.a, feature.b);
}

static void print_jump(int node, const char *indent, FILE *out)
{
    if (node < DECISION_FIRST)
        fprintf(out, "%sreturn %s;\n", indent, node ? "true" : "false");
    else
        fprintf(out, "%sgoto node_%d;\n", indent, node);
}

static void print_branches(Arena *arena, const Decisions *graph, const char *stem, FILE *out)
{
    fputs("    (void)at;\n", out);
    for (int i = 1; i < graph->feature_count; i++)
        fprintf(out, "    int term_%d = %s;\n", i, value_of(arena, graph->features[i], stem));
    print_jump(graph->root, "    ", out);
    for (int i = graph->root; i >= DECISION_FIRST; i--) {
        Question question = graph->nodes[i].question;
        fprintf(out, "node_%d:\n    if (term_%d", i, question.left);
        if (question.right)
            fprintf(out, " - term_%d", question.right);
        fprintf(out, " > %d)\n", question.margin);
        print_jump(graph->nodes[i].next[1], "        ", out);
        print_jump(graph->nodes[i].next[0], "    ", out);
    }
}

static void print_walk(Arena *arena, const Decisions *graph, const char *stem, FILE *out)
{
    Array questions, next;
    lay_out(arena, graph, &questions, &next);
    array_print(questions, out, "questions");
    array_print(next, out, "next");
    fprintf(out, "    uint8_t terms[%d];\n", graph->feature_count);
    for (int i = 0; i < graph->feature_count; i++)
        fprintf(out, "    terms[%d] = (uint8_t)%s;\n", i,
                value_of(arena, graph->features[i], stem));
    fprintf(out,
            "    size_t node = %d;\n"
            "    while (node >= %d) { /* 0 and 1 are the verdicts */\n"
            "        const uint8_t *ask = questions + 3 * node;\n"
            "        node = next[2 * node + (terms[ask[0]] + %d > terms[ask[1]] + ask[2])];\n"
            "    }\n    return node != 0;\n",
            graph->root, DECISION_FIRST, MEASURE_VALUE_MAX);
}

static void print(const void *model, const char *stem, FILE *out)
{
    const Forest *forest = model;
    Arena *arena = forest->census->arena;
    bool *used = ARENA_ARRAY(arena, bool, forest->terms->count);
    for (int i = 0; i < forest->census->count; i++)
        for (int j = 1; j < forest->graphs[i].feature_count; j++)
            terms_mark(forest->graphs[i].features[j].measure, used);
    terms_print_c(arena, forest->terms, used, stem, out);
    for (int i = 0; i < forest->census->count; i++) {
        const Decisions *graph = &forest->graphs[i];
        if (!graph->lineup)
            continue;
        fprintf(out, "static inline bool @i%s_guess_%d(const unsigned *at)\n{\n", stem, i);
        (is_branches(graph) ? print_branches : print_walk)(arena, graph, stem, out);
        fputs("}\n\n", out);
    }
}

const Method graph_method = {"graph", true, fit, predict, cost, print, decision_describe};
