/* Writes a decision graph as a concept. A chain of tests becomes one condition, and a node that
 * branches or is shared becomes a query of the pieces' squares. The compiler inlines queries but
 * not concepts, so the top of a very large graph is made of concepts. */
#include "compiler/fit/decision.h"

#include "compiler/fit/feature_text.h"

/* In tests, after inlining. A graph larger than the first is cut into queries of the second
 * size. */
enum { INLINED_GRAPH_MAX = 400, INLINED_QUERY_MAX = 48 };

/* A node of the graph, with all that it leads to. */
typedef struct {
    int uses, size;
    uint32_t columns; /* a bit for each role that it tests */
    const char *name; /* of its query or concept, once that is defined */
} Subgraph;

typedef struct {
    Arena *arena;
    FeatureSyntax features;
    const DecisionGraph *graph;
    bool transposed;     /* files and ranks are swapped in every test */
    Subgraph *subgraphs; /* by node */
    int query_size_max, case_count;
} GraphSyntax;

static const Node *feature_call(GraphSyntax *syntax, Feature feature)
{
    feature.measure = syntax->transposed ? feature.measure->transposed : feature.measure;
    return feature_text_call(&syntax->features, feature);
}

/* The comparison that holds where the question has this answer. */
static const Node *comparison(GraphSyntax *syntax, Question question, bool answer)
{
    const Feature *features = syntax->graph->features;
    const Node *left = feature_call(syntax, features[question.left]);
    const Node *right = question.right ? feature_call(syntax, features[question.right]) : NULL;
    return feature_text_compare(syntax->arena, left, right, question.margin, answer);
}

static uint32_t roles_of(const DecisionGraph *graph, Question question)
{
    Feature left = graph->features[question.left], right = graph->features[question.right];
    return 1U << left.a | 1U << left.b | (right.measure ? 1U << right.a | 1U << right.b : 0);
}

/* The answer that leads straight to this verdict, or -1. */
static int answer_for(const Decision *node, int verdict)
{
    return node->next[1] == verdict ? 1 : node->next[0] == verdict ? 0 : -1;
}

static bool is_concept(const GraphSyntax *syntax, int node)
{
    return syntax->subgraphs[node].size > syntax->query_size_max;
}

static void define_subgraph(GraphSyntax *syntax, int node);

static const Node *subgraph_call(GraphSyntax *syntax, int node)
{
    const Subgraph *subgraph = &syntax->subgraphs[node];
    if (!subgraph->name)
        define_subgraph(syntax, node);
    return feature_text_with_columns(&syntax->features, subgraph->name,
                                     is_concept(syntax, node) ? 0 : subgraph->columns, NULL);
}

static const Node *node_condition(GraphSyntax *syntax, int index, bool in_conjunction);

/* What follows a test: inline if it is unshared and needs no parentheses, or else a call. */
static const Node *successor_condition(GraphSyntax *syntax, int index, bool in_conjunction)
{
    const Decision *node = &syntax->graph->nodes[index];
    bool is_last = node->next[0] < DECISION_FIRST && node->next[1] < DECISION_FIRST;
    bool fits = !in_conjunction || answer_for(node, DECISION_FALSE) >= 0;
    return is_last || (fits && syntax->subgraphs[index].uses == 1)
               ? node_condition(syntax, index, in_conjunction)
               : subgraph_call(syntax, index);
}

static const Node *node_condition(GraphSyntax *syntax, int index, bool in_conjunction)
{
    Arena *arena = syntax->arena;
    const Decision *node = &syntax->graph->nodes[index];
    int fails = answer_for(node, DECISION_FALSE), succeeds = answer_for(node, DECISION_TRUE);
    const Node *branches[2] = {NULL, NULL};
    for (int answer = 0; answer < 2; answer++) {
        const Node *test = comparison(syntax, node->question, answer);
        if (answer == fails || answer == succeeds) {
            branches[answer] = answer == succeeds ? test : NULL;
            continue;
        }
        bool needs_test = succeeds != !answer || in_conjunction; /* `a or not a, b` is `a or b` */
        const Node *rest = successor_condition(syntax, node->next[answer], needs_test);
        branches[answer] = needs_test ? ast_and(arena, test, ast_on_new_line(arena, rest)) : rest;
    }
    int first = succeeds >= 0 ? succeeds : fails != 1;
    return ast_or(arena, branches[first], ast_on_new_line(arena, branches[!first]));
}

/* Adds a line that applies a test of these roles, unless it is NULL, and continues at a node. */
static void add_line(GraphSyntax *syntax, Node *concept, const Node *test, uint32_t columns,
                     int node)
{
    Arena *arena = syntax->arena;
    columns |= is_concept(syntax, node) ? 0 : syntax->subgraphs[node].columns;
    const Node *pieces = feature_text_with_columns(&syntax->features, syntax->features.pieces_query,
                                                   columns, ast_name(arena, "_"));
    describe_add_line(arena, concept);
    ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, ast_and(arena, pieces, test)));
    if (node != DECISION_TRUE)
        ast_append(arena, concept, ast_unary(arena, NODE_HOLDS, subgraph_call(syntax, node)));
}

static Node *unnamed_concept(GraphSyntax *syntax, const Decision *node)
{
    Node *concept = ast_node(syntax->arena, NODE_CONCEPT);
    for (int answer = 0; answer < 2; answer++)
        if (node->next[answer] != DECISION_FALSE)
            add_line(syntax, concept, comparison(syntax, node->question, answer),
                     roles_of(syntax->graph, node->question), node->next[answer]);
    return concept;
}

/* The body is built first, so that a subgraph is numbered and defined after those that it calls. */
static void define_subgraph(GraphSyntax *syntax, int node)
{
    Arena *arena = syntax->arena;
    Node *rule =
        is_concept(syntax, node) ? unnamed_concept(syntax, &syntax->graph->nodes[node]) : NULL;
    const Node *body = rule ? NULL : node_condition(syntax, node, false);
    syntax->subgraphs[node].name = glossary_new_name(
        syntax->features.glossary, 0, arena_format(arena, "case_%d", ++syntax->case_count));
    const Node *head = subgraph_call(syntax, node);
    if (rule)
        rule->name = head;
    else
        rule = ast_define(arena, NODE_QUERY, head, body);
    ast_append(arena, syntax->features.glossary->parts, rule);
}

/* One pass is enough, since a node comes after its successors. */
static void measure_subgraphs(GraphSyntax *syntax)
{
    const DecisionGraph *graph = syntax->graph;
    Subgraph *all = syntax->subgraphs = ARENA_ARRAY(syntax->arena, Subgraph, graph->count);
    for (int i = DECISION_FIRST; i < graph->count; i++) {
        Subgraph *no = &all[graph->nodes[i].next[0]], *yes = &all[graph->nodes[i].next[1]];
        no->uses++;
        yes->uses++;
        all[i].columns = no->columns | yes->columns | roles_of(graph, graph->nodes[i].question);
        int size = no->size + yes->size + 1;
        all[i].size = size > INLINED_GRAPH_MAX ? INLINED_GRAPH_MAX + 1 : size;
    }
    syntax->query_size_max =
        all[graph->root].size > INLINED_GRAPH_MAX ? INLINED_QUERY_MAX : INLINED_GRAPH_MAX;
}

/* Where positions are reduced by the diagonal symmetry, the graph covers one half of the board. A
 * second line covers the other half, by the same tests with files and ranks swapped. */
static void add_graph(GraphSyntax *syntax, Node *concept)
{
    const MaterialRows *rows = syntax->graph->material_rows;
    const Node *halves[2] = {NULL, NULL};
    syntax->transposed = false;
    if (rows->folds_diagonal) {
        int role = rows->pivot;
        const Node *side =
            feature_call(syntax, (Feature){syntax->features.terms->to_side, role, role});
        const Node *end =
            feature_call(syntax, (Feature){syntax->features.terms->to_end, role, role});
        halves[0] = ast_compare(syntax->arena, side, "<=", end);
        halves[1] = ast_compare(syntax->arena, side, ">", end);
    }
    for (int i = 0; i <= rows->folds_diagonal; i++) {
        syntax->transposed = i;
        measure_subgraphs(syntax);
        add_line(syntax, concept, halves[i], (uint32_t)rows->folds_diagonal << rows->pivot,
                 syntax->graph->root);
    }
}

void decision_describe(const void *forest, Glossary *glossary, Node *concept)
{
    const GraphModel *all = forest;
    GraphSyntax syntax = {glossary->arena, .features = feature_text_open(glossary, all->terms)};
    for (int i = 0; i < all->dataset->count; i++) {
        syntax.graph = &all->graphs[i];
        if (!syntax.graph->material_rows)
            continue;
        ast_append(syntax.arena, glossary->parts,
                   feature_text_define_pieces(&syntax.features, all->dataset,
                                              syntax.graph->material_rows, "lineup"));
        add_graph(&syntax, concept);
    }
}
