/* Shrinks a decision graph by local search. A sweep routes the rows from the root down. At each
 * node that few rows reach, it finds every question and pair of successors that is right on them,
 * and takes the cheapest. A node that thereby loses its last parent is dropped.
 *
 * Most changes save nothing, but they move rows between nodes, which lets later sweeps save more.
 * Every row keeps its verdict, and a node still leads only to earlier ones. */
#include "compiler/fit/decision.h"

#include "runtime/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    ROWS_MAX = 4096,     /* of a node that may change */
    CANDIDATES_MAX = 64, /* for its successors; a set of them is a word */
    SAMPLE_SIZE = 16,
    DIFFERENCES = 2 * MEASURE_VALUE_MAX + 1
};

typedef struct {
    int node;
    float price; /* in nodes: those that are needed only if it is, and its visits */
} Candidate;

typedef struct {
    Decision decision;
    float price;
} Option;

typedef struct {
    DecisionGraph *graph;
    Rewiring *rewiring;
    int parents[DECISIONS_MAX]; /* the edges to each node, from nodes that are needed */

    /* The rows that have reached a node are a linked list, of the length `visits`. */
    uint32_t first_row[DECISIONS_MAX], *next_row;

    /* For the current node. */
    int candidate_count, row_count;
    Candidate candidates[CANDIDATES_MAX]; /* the cheapest first */
    const Square *rows[ROWS_MAX];
    uint64_t right[ROWS_MAX]; /* by row: the candidates that give its verdict */
    uint8_t values[FEATURES_MAX][ROWS_MAX];
    uint8_t least[FEATURES_MAX], most[FEATURES_MAX];
} Sweep;

/* From 0 to 1. It is added to each price, so that the search does not stay in one place. */
static float noise(Sweep *sweep)
{
    return (float)random_below(&sweep->rewiring->random, 1024) / 1024;
}

/* Counts a node's edges in, or with -1 out, and those of the nodes that depend on them. Returns the
 * number of such nodes. */
static int count_edges(Sweep *sweep, int node, int change)
{
    int affected = 0;
    for (int i = 0; i < 2; i++) {
        int next = sweep->graph->nodes[node].next[i];
        sweep->parents[next] += change;
        if (next >= DECISION_FIRST && sweep->parents[next] == (change > 0))
            affected += 1 + count_edges(sweep, next, change);
    }
    return affected;
}

/* An estimate for half of the current node's rows, if they went to this one. */
static float price_visits(const Sweep *sweep, int node)
{
    const DecisionGraph *graph = sweep->graph;
    int count = MIN(sweep->row_count, SAMPLE_SIZE), steps = 0;
    for (int i = 0; i < count; i++)
        steps += decision_count_steps(graph, node, sweep->rows[i * sweep->row_count / count]);
    return (float)(graph->visit_price * steps * sweep->row_count / (2 * count + !count));
}

static void add_candidate(Sweep *sweep, int node)
{
    for (int i = 0; i < sweep->candidate_count; i++)
        if (sweep->candidates[i].node == node)
            return;
    Candidate candidate = {node, noise(sweep) + price_visits(sweep, node)};
    if (node >= DECISION_FIRST && sweep->parents[node] == 0) {
        count_edges(sweep, node, 1);
        candidate.price += (float)(1 + count_edges(sweep, node, -1));
    }
    int place = sweep->candidate_count++;
    for (; place > 0 && sweep->candidates[place - 1].price > candidate.price; place--)
        sweep->candidates[place] = sweep->candidates[place - 1];
    sweep->candidates[place] = candidate;
}

/* The verdicts and the node's successors, and then the nodes just before it. */
static void choose_candidates(Sweep *sweep, int node)
{
    sweep->candidate_count = 0;
    for (int i = 0; i < 2; i++) {
        add_candidate(sweep, i);
        add_candidate(sweep, sweep->graph->nodes[node].next[i]);
    }
    for (int other = node - 1; other >= 0 && sweep->candidate_count < CANDIDATES_MAX; other--)
        add_candidate(sweep, other);
}

static bool follow(const Sweep *sweep, int node, int row)
{
    while (node >= DECISION_FIRST) {
        const Decision *decision = &sweep->graph->nodes[node];
        Question question = decision->question;
        node = decision->next[sweep->values[question.left][row] >
                              sweep->values[question.right][row] + question.margin];
    }
    return node;
}

static void list_rows(Sweep *sweep, int node)
{
    sweep->row_count = (int)sweep->graph->nodes[node].visits;
    uint32_t row = sweep->first_row[node];
    for (int i = 0; i < sweep->row_count; i++, row = sweep->next_row[row])
        sweep->rows[i] = material_rows_row(sweep->graph->material_rows, row);
}

static void tabulate_rows(Sweep *sweep, int node)
{
    const DecisionGraph *graph = sweep->graph;
    memset(sweep->least, UINT8_MAX, sizeof sweep->least);
    memset(sweep->most, 0, sizeof sweep->most);
    for (int i = 0; i < sweep->row_count; i++) {
        for (int j = 0; j < graph->feature_count; j++) {
            uint8_t value = sweep->values[j][i] = (uint8_t)feature_value(
                graph->material_rows->game, graph->features[j], sweep->rows[i]);
            sweep->least[j] = MIN(sweep->least[j], value);
            sweep->most[j] = MAX(sweep->most[j], value);
        }
        bool verdict = follow(sweep, node, i);
        sweep->right[i] = 0;
        for (int j = 0; j < sweep->candidate_count; j++)
            sweep->right[i] |= (uint64_t)(follow(sweep, sweep->candidates[j].node, i) == verdict)
                               << j;
    }
    sweep->rewiring->effort -= 1000.0 * sweep->row_count;
}

/* `below` and `above` are the candidates that are right on all rows with either answer. */
static void offer(const Sweep *sweep, Option *best, Option option, uint64_t below, uint64_t above)
{
    if (!below || !above)
        return;
    Candidate no = sweep->candidates[__builtin_ctzll(below)];
    Candidate yes = sweep->candidates[__builtin_ctzll(above)];
    option.decision.next[0] = (uint16_t)no.node;
    option.decision.next[1] = (uint16_t)yes.node;
    option.price += no.price + (no.node == yes.node ? 0 : yes.price);
    if (option.price < best->price)
        *best = option;
}

static float feature_price(const Sweep *sweep, int feature)
{
    return feature ? sweep->rewiring->measure_prices[sweep->graph->features[feature].measure->index]
                   : 0;
}

/* Offers each margin between two features. Most pairs fail after a few rows. */
static void offer_pair(Sweep *sweep, Option *best, int left, int right)
{
    int lowest = sweep->least[left] - sweep->most[right];
    int count = sweep->most[left] - sweep->least[right] - lowest + 1;
    uint64_t at[DIFFERENCES], from[DIFFERENCES + 1];
    memset(at, UINT8_MAX, (size_t)count * sizeof *at);
    int row = 0;
    while (row < sweep->row_count &&
           (at[sweep->values[left][row] - sweep->values[right][row] - lowest] &= sweep->right[row]))
        row++;
    sweep->rewiring->effort -= 4 * row + 20;
    if (row < sweep->row_count)
        return;
    from[count] = UINT64_MAX;
    for (int i = count - 1; i >= 0; i--)
        from[i] = from[i + 1] & at[i];
    float price = 1 + feature_price(sweep, left) + feature_price(sweep, right) + noise(sweep);
    uint64_t below = UINT64_MAX;
    for (int i = 0; i + 1 < count; i++) {
        Question question = {(uint8_t)left, (uint8_t)right, (int8_t)(lowest + i)};
        below &= at[i];
        offer(sweep, best, (Option){{.question = question}, price}, below, from[i + 1]);
    }
}

/* A node that needs no question gets the same successor twice. */
static void rewire(Sweep *sweep, int node)
{
    Decision *decision = &sweep->graph->nodes[node];
    count_edges(sweep, node, -1);
    list_rows(sweep, node);
    choose_candidates(sweep, node);
    tabulate_rows(sweep, node);
    Option best = {*decision, INFINITY};
    uint64_t always = UINT64_MAX;
    for (int row = 0; row < sweep->row_count; row++)
        always &= sweep->right[row];
    offer(sweep, &best, (Option){*decision, 0}, always, always);
    for (int left = 1; left < sweep->graph->feature_count; left++)
        for (int right = 0; right < left && sweep->least[left] < sweep->most[left]; right++)
            if (!right || sweep->least[right] < sweep->most[right])
                offer_pair(sweep, &best, left, right);
    best.decision.visits = decision->visits;
    *decision = best.decision;
    count_edges(sweep, node, 1);
}

static void add_row(Sweep *sweep, int node, uint32_t row)
{
    sweep->next_row[row] = sweep->first_row[node];
    sweep->first_row[node] = row;
    sweep->graph->nodes[node].visits++;
}

static void pass_rows_on(Sweep *sweep, int node)
{
    DecisionGraph *graph = sweep->graph;
    const Decision *decision = &graph->nodes[node];
    for (uint32_t i = 0, row = sweep->first_row[node], next; i < decision->visits;
         i++, row = next) {
        const Square *squares = material_rows_row(graph->material_rows, row);
        next = sweep->next_row[row];
        add_row(sweep, decision->next[decision_ask(graph, decision->question, squares)], row);
    }
    sweep->rewiring->effort -= 30.0 * decision->visits;
}

/* Copies the nodes that are needed from this one down, in a random depth-first order, and returns
 * its new number. `numbers` has 0 for a node that is not copied yet. */
static int renumber(Sweep *sweep, const Decision *old, int *numbers, int node)
{
    if (node < DECISION_FIRST || numbers[node])
        return node < DECISION_FIRST ? node : numbers[node];
    Decision decision = old[node];
    int first = (int)random_below(&sweep->rewiring->random, 2);
    for (int i = 0; i < 2; i++)
        decision.next[first ^ i] =
            (uint16_t)renumber(sweep, old, numbers, decision.next[first ^ i]);
    if (decision.next[0] == decision.next[1])
        return numbers[node] = decision.next[0];
    sweep->graph->nodes[sweep->graph->count] = decision;
    return numbers[node] = sweep->graph->count++;
}

static void drop_unused_nodes(Sweep *sweep)
{
    DecisionGraph *graph = sweep->graph;
    Decision *old = memory_new((size_t)graph->count, sizeof *old);
    int *numbers = memory_new((size_t)graph->count, sizeof *numbers);
    memcpy(old, graph->nodes, (size_t)graph->count * sizeof *old);
    graph->count = DECISION_FIRST;
    graph->root = renumber(sweep, old, numbers, graph->root);
    free(numbers);
    free(old);
}

void decision_rewire(DecisionGraph *graph, Rewiring *rewiring)
{
    if (graph->root < DECISION_FIRST || rewiring->effort <= 0)
        return;
    Sweep *sweep = memory_new(1, sizeof *sweep);
    sweep->graph = graph;
    sweep->rewiring = rewiring;
    sweep->next_row = memory_new(graph->material_rows->row_count, sizeof *sweep->next_row);
    for (int node = 0; node < graph->count; node++)
        graph->nodes[node].visits = 0;
    for (uint32_t row = 0; row < graph->material_rows->row_count; row++)
        add_row(sweep, graph->root, row);
    sweep->parents[graph->root] = 1;
    count_edges(sweep, graph->root, 1);
    for (int node = graph->root; node >= DECISION_FIRST; node--) {
        if (sweep->parents[node] > 0 && graph->nodes[node].visits <= ROWS_MAX &&
            rewiring->effort > 0)
            rewire(sweep, node);
        pass_rows_on(sweep, node);
    }
    drop_unused_nodes(sweep);
    free(sweep->next_row);
    free(sweep);
}
