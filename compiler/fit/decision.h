/* A decision graph for one material. Each node compares two features, and leads to a verdict or to
 * an earlier node. It is right on the material's rows, and arbitrary on invalid positions. */
#ifndef WYL_FIT_DECISION_H
#define WYL_FIT_DECISION_H

#include "compiler/fit/method.h"
#include "compiler/fit/numeric_terms.h"
#include "runtime/random.h"

enum { DECISION_FALSE, DECISION_TRUE, DECISION_FIRST, DECISIONS_MAX = 1 << 14 };

/* Is feature `left` more than feature `right` plus `margin`? */
typedef struct {
    uint8_t left, right;
    int8_t margin;
} Question;

typedef struct {
    Question question;
    uint16_t next[2]; /* if not, and if so */
    uint32_t visits;  /* how many rows reach it, once the graph is built */
} Decision;

typedef struct {
    const MaterialRows *material_rows;
    int feature_count;
    Feature features[FEATURES_MAX];
    double visit_price; /* of one row's visit to one node, in nodes */
    int count, root;
    Decision *nodes; /* those before DECISION_FIRST stand for the verdicts */
    bool is_exact;   /* false if the features do not tell some rows apart */
    double work;     /* that it took to grow, in approximate operations */
} DecisionGraph;

typedef struct {
    const Dataset *dataset;
    const Terms *terms;
    DecisionGraph *graphs; /* by material; zeroed where that has no instance */
} GraphModel;

static inline bool decision_ask(const DecisionGraph *graph, Question question, const Square *row)
{
    const Game *game = graph->material_rows->game;
    return feature_value(game, graph->features[question.left], row) >
           feature_value(game, graph->features[question.right], row) + question.margin;
}

static inline bool decision_follow(const DecisionGraph *graph, int node, const Square *row)
{
    while (node >= DECISION_FIRST)
        node = graph->nodes[node].next[decision_ask(graph, graph->nodes[node].question, row)];
    return node;
}

/* The nodes that a row visits from this one on. */
static inline int decision_count_steps(const DecisionGraph *graph, int node, const Square *row)
{
    int steps = 0;
    for (; node >= DECISION_FIRST; steps++)
        node = graph->nodes[node].next[decision_ask(graph, graph->nodes[node].question, row)];
    return steps;
}

/* decision_induction.c. Builds the nodes of a graph whose material and features are set. At each
 * node, `breadth` questions are followed to the end, so 1 is greedy. Returns false if the graph
 * would need more than DECISIONS_MAX nodes. */
bool decision_grow(Arena *arena, DecisionGraph *graph, int breadth);
void decision_drop_unused_features(DecisionGraph *graph);

typedef struct {
    Random random;
    double effort;               /* that is left, in approximate operations */
    const float *measure_prices; /* in nodes, for each use of a measure, by its index */
} Rewiring;

/* decision_rewiring.c. One sweep of a local search for a smaller graph with the same verdicts. */
void decision_rewire(DecisionGraph *graph, Rewiring *rewiring);

/* decision_code.c and decision_text.c: as Method.write_c and Method.describe, of a GraphModel. */
void decision_write_c(const void *forest, const char *stem, CWriter *c);
void decision_describe(const void *forest, Glossary *glossary, Node *concept);

#endif
