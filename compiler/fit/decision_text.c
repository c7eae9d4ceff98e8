/* Writes a decision graph as a concept. A chain of tests becomes one condition, and a node that
 * branches or is shared becomes a query of the pieces' squares. The compiler inlines queries but
 * not concepts, so the top of a very large graph is made of concepts. */
#include "compiler/fit/decision.h"

#include "compiler/fit/describe.h"

#include <stdlib.h>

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
    Glossary *glossary;
    const Terms *terms;
    const char **term_names; /* by index; NULL until a term is used */
    const DecisionGraph *graph;
    bool transposed;                     /* files and ranks are swapped in every test */
    const Node *columns[ROW_PIECES_MAX]; /* the variable for each piece's square */
    const char *roles_query;             /* the query that binds those variables */
    Subgraph *subgraphs;                 /* by node */
    int query_size_max, case_count;
} GraphSyntax;

/* Defines the term, after those that it calls, unless the glossary already has it. */
static const char *term_name(GraphSyntax *syntax, const Measure *measure)
{
    Arena *arena = syntax->arena;
    Glossary *glossary = syntax->glossary;
    const char **name = &syntax->term_names[measure->index];
    if (*name)
        return *name;
    bool unary = measure->query.parameter_count == 1;
    Meaning meaning = glossary_meaning(
        glossary->game, unary ? MEANING_NUMBER_OF_ONE : MEANING_NUMBER_OF_TWO, measure->values);
    *name = measure->built_in ? measure->query.name : glossary_find(glossary, meaning);
    if (*name)
        return *name;
    bool *needed = ARENA_ARRAY(arena, bool, syntax->terms->count);
    terms_mark(measure, needed);
    for (int i = 0; i < measure->index; i++)
        if (needed[i])
            term_name(syntax, syntax->terms->measures[i]);
    *name = glossary_new_name(glossary, meaning, measure->query.name);
    const Node *head =
        AST_CALL(arena, *name, ast_name(arena, "a"), unary ? NULL : ast_name(arena, "b"));
    const Node *body = describe_numeric_term(arena, measure, syntax->term_names, "");
    ast_append(arena, glossary->definitions, ast_define(arena, NODE_MEASURE, head, body));
    return *name;
}

static const Node *feature_call(GraphSyntax *syntax, Feature feature)
{
    const char *name =
        term_name(syntax, syntax->transposed ? feature.measure->transposed : feature.measure);
    bool unary = feature.measure->query.parameter_count == 1;
    return AST_CALL(syntax->arena, name, syntax->columns[feature.a],
                    unary ? NULL : syntax->columns[feature.b]);
}

/* The comparison that holds where the question has this answer. */
static const Node *comparison(GraphSyntax *syntax, Question question, bool answer)
{
    Arena *arena = syntax->arena;
    const Node *left = feature_call(syntax, syntax->graph->features[question.left]);
    const char *at_most = question.right || question.margin ? "<=" : "=";
    if (!question.right)
        return ast_compare(arena, left, answer ? ">" : at_most, ast_number(arena, question.margin));
    const Node *right = feature_call(syntax, syntax->graph->features[question.right]);
    int margin = question.margin + (question.margin < 0);
    if (margin)
        right = ast_binary(arena, margin < 0 ? NODE_SUBTRACT : NODE_ADD, right,
                           ast_number(arena, abs(margin)));
    const char *sign = question.margin < 0 ? (answer ? ">=" : "<") : (answer ? ">" : at_most);
    return ast_compare(arena, left, sign, right);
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

/* A call with the variables of some roles. `others` stands for each of the rest, unless NULL. */
static const Node *call_with_roles(const GraphSyntax *syntax, const char *name, uint32_t columns,
                                   const Node *others)
{
    const Node *arguments[ROW_PIECES_MAX];
    int count = syntax->graph->material_rows->count;
    for (int i = 0; i < count; i++)
        arguments[i] = columns >> i & 1 ? syntax->columns[i] : others;
    return ast_call(syntax->arena, name, arguments, (size_t)count);
}

static void define_subgraph(GraphSyntax *syntax, int node);

static const Node *subgraph_call(GraphSyntax *syntax, int node)
{
    const Subgraph *subgraph = &syntax->subgraphs[node];
    if (!subgraph->name)
        define_subgraph(syntax, node);
    return call_with_roles(syntax, subgraph->name, is_concept(syntax, node) ? 0 : subgraph->columns,
                           NULL);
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
    const Node *pieces =
        call_with_roles(syntax, syntax->roles_query, columns, ast_name(arena, "_"));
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
        syntax->glossary, 0, arena_format(arena, "case_%d", ++syntax->case_count));
    const Node *head = subgraph_call(syntax, node);
    if (rule)
        rule->name = head;
    else
        rule = ast_define(arena, NODE_QUERY, head, body);
    ast_append(arena, syntax->glossary->parts, rule);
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

static const Node *compare_on(Arena *arena, const char *axis, const Node *a, const char *sign,
                              const Node *b)
{
    return ast_compare(arena, AST_CALL(arena, axis, a), sign, AST_CALL(arena, axis, b));
}

/* Tells two like pieces apart: `a` comes before `b`, by rank and then by file. */
static const Node *in_board_order(Arena *arena, const Node *a, const Node *b)
{
    return ast_or(
        arena, compare_on(arena, "rank", a, "<", b),
        ast_and(arena, compare_on(arena, "rank", a, "=", b), compare_on(arena, "file", a, "<", b)));
}

static void define_roles_query(GraphSyntax *syntax, const Dataset *dataset)
{
    Arena *arena = syntax->arena;
    const MaterialRows *rows = syntax->graph->material_rows;
    const Node *body = describe_counts(syntax->glossary, dataset, rows);
    for (int i = 0; i < rows->count; i++) {
        RowColumn role = rows->columns[i];
        const Node *square = ast_name(arena, material_rows_piece_name(arena, rows, i));
        syntax->columns[i] = square;
        body = ast_and(arena, body,
                       ast_at(arena, role.plane == PLANE_OWN ? NODE_OWN : NODE_ENEMY,
                              rows->game->pieces[role.piece], square));
        if (role.ordinal)
            body = ast_and(
                arena, body,
                ast_on_new_line(arena, in_board_order(arena, syntax->columns[i - 1], square)));
    }
    syntax->roles_query = glossary_new_name(syntax->glossary, 0, "lineup");
    const Node *head = call_with_roles(syntax, syntax->roles_query, UINT32_MAX, NULL);
    ast_append(arena, syntax->glossary->parts, ast_define(arena, NODE_QUERY, head, body));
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
        const Node *side = feature_call(syntax, (Feature){syntax->terms->to_side, role, role});
        const Node *end = feature_call(syntax, (Feature){syntax->terms->to_end, role, role});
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
    GraphSyntax syntax = {glossary->arena, glossary, all->terms,
                          .term_names =
                              ARENA_ARRAY(glossary->arena, const char *, all->terms->count)};
    for (int i = 0; i < all->dataset->count; i++) {
        syntax.graph = &all->graphs[i];
        if (!syntax.graph->material_rows)
            continue;
        define_roles_query(&syntax, all->dataset);
        add_graph(&syntax, concept);
    }
}
