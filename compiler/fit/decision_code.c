/* A decision graph in C. The few nodes that most rows visit are branches, which are fast. The
 * others are a table, which is small, and whose walk computes only the terms that it reaches. */
#include "compiler/fit/decision.h"

enum { BRANCHES_MAX = 8 };

typedef struct {
    CWriter *c;
    const char *stem;
    const DecisionGraph *graph;
    bool *is_branch; /* by node */
    int *places;     /* in the table, by node; 0 for one that is not there */
    int entry_count;
} GraphLayout;

/* Repeatedly takes the most visited node that a branch leads to, up to BRANCHES_MAX of them. */
static void choose_branches(GraphLayout *layout)
{
    const DecisionGraph *graph = layout->graph;
    bool *reached = ARENA_ARRAY(layout->c->arena, bool, graph->count);
    reached[graph->root] = true;
    for (int taken = 0; taken < BRANCHES_MAX; taken++) {
        int best = DECISION_FALSE;
        for (int node = DECISION_FIRST; node < graph->count; node++)
            if (reached[node] && !layout->is_branch[node] &&
                graph->nodes[node].visits > graph->nodes[best].visits)
                best = node;
        if (best != DECISION_FALSE)
            layout->is_branch[best] = reached[graph->nodes[best].next[0]] =
                reached[graph->nodes[best].next[1]] = true;
    }
}

/* The table holds every other node, and each branch that one of those leads back to. */
static void place_entries(GraphLayout *layout)
{
    const DecisionGraph *graph = layout->graph;
    bool *reached = ARENA_ARRAY(layout->c->arena, bool, graph->count);
    layout->entry_count = DECISION_FIRST;
    layout->places[DECISION_TRUE] = DECISION_TRUE;
    for (int node = graph->root; node >= DECISION_FIRST; node--)
        if (reached[node] || !layout->is_branch[node]) {
            layout->places[node] = layout->entry_count++;
            reached[graph->nodes[node].next[0]] = reached[graph->nodes[node].next[1]] = true;
        }
}

static void write_tables(const GraphLayout *layout)
{
    const DecisionGraph *graph = layout->graph;
    size_t count = (size_t)layout->entry_count;
    uint32_t *terms = ARENA_ARRAY(layout->c->arena, uint32_t, 3 * graph->feature_count);
    uint32_t *questions = ARENA_ARRAY(layout->c->arena, uint32_t, 3 * count),
             *next = ARENA_ARRAY(layout->c->arena, uint32_t, 2 * count);
    for (size_t i = 1; i < (size_t)graph->feature_count; i++) {
        terms[3 * i] = (uint32_t)graph->features[i].measure->index + 1;
        terms[3 * i + 1] = (uint32_t)graph->features[i].a;
        terms[3 * i + 2] = (uint32_t)graph->features[i].b;
    }
    for (int i = DECISION_FIRST; i < graph->count; i++) {
        const Decision *node = &graph->nodes[i];
        size_t place = (size_t)layout->places[i];
        if (!place)
            continue;
        questions[3 * place] = node->question.left;
        questions[3 * place + 1] = node->question.right;
        questions[3 * place + 2] = (uint32_t)(node->question.margin + MEASURE_VALUE_MAX);
        next[2 * place] = (uint32_t)layout->places[node->next[0]];
        next[2 * place + 1] = (uint32_t)layout->places[node->next[1]];
    }
    c_table(layout->c, "terms", (CTable){terms, 3 * (size_t)graph->feature_count});
    c_table(layout->c, "questions", (CTable){questions, 3 * count});
    c_table(layout->c, "next", (CTable){next, 2 * count});
    c_line(layout->c, "size_t node;");
}

static bool is_in_table(const GraphLayout *layout, int node)
{
    return node >= DECISION_FIRST && !layout->is_branch[node];
}

static void write_jump(const GraphLayout *layout, int node)
{
    if (is_in_table(layout, node)) {
        c_line(layout->c, "node = %d;", layout->places[node]);
        c_line(layout->c, "goto walk;");
    } else if (node >= DECISION_FIRST) {
        c_line(layout->c, "goto node_%d;", node);
    } else {
        c_line(layout->c, "return %s;", node ? "true" : "false");
    }
}

static void write_branch(const GraphLayout *layout, int index)
{
    CWriter *c = layout->c;
    const Feature *features = layout->graph->features;
    const Decision *node = &layout->graph->nodes[index];
    const char *value = terms_c_feature(c, features[node->question.left], layout->stem);
    if (node->question.right)
        value = C_TEXT(c, "%s - %s", value,
                       terms_c_feature(c, features[node->question.right], layout->stem));
    c_unindented(c, "node_%d:", index);
    c_open(c, "if (%s > %d)", value, node->question.margin);
    write_jump(layout, node->next[1]);
    c_close(c);
    write_jump(layout, node->next[0]);
}

static void write_predictor(const GraphLayout *layout, int number)
{
    CWriter *c = layout->c;
    bool has_table = layout->entry_count > DECISION_FIRST;
    method_open_predictor(c, layout->stem, number);
    if (has_table)
        write_tables(layout);
    c_line(c, "(void)at;");
    write_jump(layout, layout->graph->root);
    for (int node = layout->graph->root; node >= DECISION_FIRST; node--)
        if (layout->is_branch[node])
            write_branch(layout, node);
    if (has_table) {
        c_unindented(c, "walk:");
        c_comment(c, "0 and 1 are the verdicts.");
        c_control(c, "while (node >= %d)", DECISION_FIRST);
        c_line(c, "node = next[2 * node + %s_ask(questions + 3 * node, terms, at)];", layout->stem);
        c_line(c, "return node != 0;");
    }
    c_close(c);
}

static void write_ask_function(CWriter *c, const Terms *terms, const bool *asked, const char *stem)
{
    c_comment(c, "A term is a measure and two pieces. A question is two terms and a margin.");
    c_open(c,
           "static inline bool %s_ask(const uint8_t *question, const uint8_t *terms, const "
           "unsigned *at)",
           stem);
    c_line(c, "int difference = 0;");
    c_open(c, "for (int i = 1; i >= 0; i--)");
    c_line(c, "const uint8_t *term = terms + 3 * question[i];");
    c_line(c, "unsigned a = at[term[1]], b = at[term[2]];");
    c_line(c, "int value = 0;");
    c_line(c, "(void)a, (void)b;");
    c_open(c, "switch (term[0])");
    for (int i = 0; i < terms->count; i++)
        if (asked[i])
            c_line(c, "case %d: value = %s; break;", i + 1,
                   terms_c_call(c, terms->measures[i], stem, "a", "b"));
    c_line(c, "default: break;");
    c_close(c);
    c_line(c, "difference = value - difference;");
    c_close(c);
    c_line(c, "return difference > question[2] - %d;", MEASURE_VALUE_MAX);
    c_close(c);
}

void decision_write_c(const void *forest, const char *stem, CWriter *c)
{
    const GraphModel *all = forest;
    bool *asked = ARENA_ARRAY(c->arena, bool, all->terms->count);
    bool *needed = ARENA_ARRAY(c->arena, bool, all->terms->count);
    for (int i = 0; i < all->dataset->count; i++)
        for (int j = 1; j < all->graphs[i].feature_count; j++) {
            asked[all->graphs[i].features[j].measure->index] = true;
            terms_mark(all->graphs[i].features[j].measure, needed);
        }
    terms_write_c(c, all->terms, needed, stem);
    write_ask_function(c, all->terms, asked, stem);
    for (int i = 0; i < all->dataset->count; i++) {
        const DecisionGraph *graph = &all->graphs[i];
        if (!graph->material_rows)
            continue;
        GraphLayout layout = {c, stem, graph, ARENA_ARRAY(c->arena, bool, graph->count),
                              .places = ARENA_ARRAY(c->arena, int, graph->count)};
        choose_branches(&layout);
        place_entries(&layout);
        write_predictor(&layout, i);
    }
}
