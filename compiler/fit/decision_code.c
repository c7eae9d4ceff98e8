/* A decision graph in C. The few nodes that most rows visit are branches, which are fast. The
 * others are a table, which is small, and which works out only the terms that it comes to. */
#include "compiler/fit/decision.h"

enum { BRANCHES_MAX = 8 };

typedef struct {
    Arena *arena;
    const char *stem;
    FILE *out;
    const Decisions *graph;
    bool *is_branch; /* by node */
    int *places;     /* in the table, by node; 0 for one that is not there */
    int entry_count;
} Coder;

/* Takes the most visited node that a branch leads to, for as long as there is room. */
static void choose_branches(Coder *coder)
{
    const Decisions *graph = coder->graph;
    bool *reached = ARENA_ARRAY(coder->arena, bool, graph->count);
    reached[graph->root] = true;
    for (int taken = 0; taken < BRANCHES_MAX; taken++) {
        int best = DECISION_FALSE;
        for (int node = DECISION_FIRST; node < graph->count; node++)
            if (reached[node] && !coder->is_branch[node] &&
                graph->nodes[node].visits > graph->nodes[best].visits)
                best = node;
        if (best != DECISION_FALSE)
            coder->is_branch[best] = reached[graph->nodes[best].next[0]] =
                reached[graph->nodes[best].next[1]] = true;
    }
}

/* The table has each other node, and each branch that one of those leads back to. */
static void place_entries(Coder *coder)
{
    const Decisions *graph = coder->graph;
    bool *reached = ARENA_ARRAY(coder->arena, bool, graph->count);
    coder->entry_count = DECISION_FIRST;
    coder->places[DECISION_TRUE] = DECISION_TRUE;
    for (int node = graph->root; node >= DECISION_FIRST; node--)
        if (reached[node] || !coder->is_branch[node]) {
            coder->places[node] = coder->entry_count++;
            reached[graph->nodes[node].next[0]] = reached[graph->nodes[node].next[1]] = true;
        }
}

static void print_tables(const Coder *coder)
{
    const Decisions *graph = coder->graph;
    size_t count = (size_t)coder->entry_count;
    uint32_t *terms = ARENA_ARRAY(coder->arena, uint32_t, 3 * graph->feature_count);
    uint32_t *questions = ARENA_ARRAY(coder->arena, uint32_t, 3 * count),
             *next = ARENA_ARRAY(coder->arena, uint32_t, 2 * count);
    for (size_t i = 1; i < (size_t)graph->feature_count; i++) {
        terms[3 * i] = (uint32_t)graph->features[i].measure->index + 1;
        terms[3 * i + 1] = (uint32_t)graph->features[i].a;
        terms[3 * i + 2] = (uint32_t)graph->features[i].b;
    }
    for (int i = DECISION_FIRST; i < graph->count; i++) {
        const Decision *node = &graph->nodes[i];
        size_t place = (size_t)coder->places[i];
        if (!place)
            continue;
        questions[3 * place] = node->question.left;
        questions[3 * place + 1] = node->question.right;
        questions[3 * place + 2] = (uint32_t)(node->question.margin + MEASURE_VALUE_MAX);
        next[2 * place] = (uint32_t)coder->places[node->next[0]];
        next[2 * place + 1] = (uint32_t)coder->places[node->next[1]];
    }
    array_print((Array){terms, 3 * (size_t)graph->feature_count}, coder->out, "terms");
    array_print((Array){questions, 3 * count}, coder->out, "questions");
    array_print((Array){next, 2 * count}, coder->out, "next");
    fputs("    size_t node;\n", coder->out);
}

static void print_value(const Coder *coder, const Measure *measure, const char *a, const char *b)
{
    bool single = measure->query.parameter_count == 1;
    fprintf(coder->out, "%s(%s%s%s)", terms_c_name(coder->arena, measure, coder->stem), a,
            single ? "" : ", ", single ? "" : b);
}

static void print_feature(const Coder *coder, int index)
{
    Feature feature = coder->graph->features[index];
    print_value(coder, feature.measure, arena_format(coder->arena, "at[%d]", feature.a),
                arena_format(coder->arena, "at[%d]", feature.b));
}

static void print_jump(const Coder *coder, int node)
{
    if (node < DECISION_FIRST)
        fprintf(coder->out, "return %s;\n", node ? "true" : "false");
    else if (coder->is_branch[node])
        fprintf(coder->out, "goto node_%d;\n", node);
    else
        fprintf(coder->out, "{ node = %d; goto walk; }\n", coder->places[node]);
}

static void print_branch(const Coder *coder, int index)
{
    const Decision *node = &coder->graph->nodes[index];
    fprintf(coder->out, "node_%d:\n    if (", index);
    print_feature(coder, node->question.left);
    if (node->question.right) {
        fputs(" - ", coder->out);
        print_feature(coder, node->question.right);
    }
    fprintf(coder->out, " > %d)\n        ", node->question.margin);
    print_jump(coder, node->next[1]);
    fputs("    ", coder->out);
    print_jump(coder, node->next[0]);
}

static void print_guess(const Coder *coder, int material_rows)
{
    bool has_table = coder->entry_count > DECISION_FIRST;
    fprintf(coder->out, "static inline bool @i%s_guess_%d(const unsigned *at)\n{\n", coder->stem,
            material_rows);
    if (has_table)
        print_tables(coder);
    fputs("    (void)at;\n    ", coder->out);
    print_jump(coder, coder->graph->root);
    for (int node = coder->graph->root; node >= DECISION_FIRST; node--)
        if (coder->is_branch[node])
            print_branch(coder, node);
    if (has_table)
        fprintf(coder->out,
                "walk:\n"
                "    while (node >= %d) /* 0 and 1 are the verdicts */\n"
                "        node = next[2 * node + @i%s_ask(questions + 3 * node, terms, at)];\n"
                "    return node != 0;\n",
                DECISION_FIRST, coder->stem);
    fputs("}\n\n", coder->out);
}

static void print_asking(const Coder *coder, const Terms *terms, const bool *asked)
{
    fprintf(coder->out,
            "/* A term is a measure and two pieces. A question is two terms and a margin. */\n"
            "static inline bool @i%s_ask(const uint8_t *question, const uint8_t *terms, const "
            "unsigned *at)\n{\n"
            "    int difference = 0;\n"
            "    for (int i = 1; i >= 0; i--) {\n"
            "        const uint8_t *term = terms + 3 * question[i];\n"
            "        unsigned a = at[term[1]], b = at[term[2]];\n"
            "        int value = 0;\n"
            "        (void)a, (void)b;\n"
            "        switch (term[0]) {\n",
            coder->stem);
    for (int i = 0; i < terms->count; i++)
        if (asked[i]) {
            fprintf(coder->out, "        case %d: value = ", i + 1);
            print_value(coder, terms->measures[i], "a", "b");
            fputs("; break;\n", coder->out);
        }
    fprintf(coder->out,
            "        default: break;\n        }\n"
            "        difference = value - difference;\n    }\n"
            "    return difference > question[2] - %d;\n}\n\n",
            MEASURE_VALUE_MAX);
}

void decision_print(const void *forest, const char *stem, FILE *out)
{
    const Forest *all = forest;
    Arena *arena = all->dataset->arena;
    bool *asked = ARENA_ARRAY(arena, bool, all->terms->count),
         *needed = ARENA_ARRAY(arena, bool, all->terms->count);
    for (int i = 0; i < all->dataset->count; i++)
        for (int j = 1; j < all->graphs[i].feature_count; j++) {
            asked[all->graphs[i].features[j].measure->index] = true;
            terms_mark(all->graphs[i].features[j].measure, needed);
        }
    terms_print_c(arena, all->terms, needed, stem, out);
    print_asking(&(Coder){arena, stem, .out = out}, all->terms, asked);
    for (int i = 0; i < all->dataset->count; i++) {
        const Decisions *graph = &all->graphs[i];
        if (!graph->material_rows)
            continue;
        Coder coder = {arena,
                       stem,
                       out,
                       graph,
                       ARENA_ARRAY(arena, bool, graph->count),
                       .places = ARENA_ARRAY(arena, int, graph->count)};
        choose_branches(&coder);
        place_entries(&coder);
        print_guess(&coder, i);
    }
}
