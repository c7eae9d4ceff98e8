/* Grows a decision graph from the top down. Before a set of rows gets a node of its own, each
 * finished node is tried on it, and one that is right on all of them is shared. Otherwise the rows
 * are split by the question that best separates a sample of them. If the effort allows, the few
 * best questions are each followed greedily to the end, and the cheapest wins. */
#include "compiler/fit/decision.h"

#include "compiler/fit/shuffle.h"
#include "runtime/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    SAMPLE_MAX = 256,    /* of the rows of each verdict, to find the best questions */
    RESAMPLE_MAX = 8192, /* and to rank those */
    SHORTLIST = 12,
    DIFFERENCES = 2 * MEASURE_VALUE_MAX + 1,
    SHARING_WINDOW = 4096, /* how many of the latest nodes are tried */
    TOO_MANY = -1
};

/* Rows by verdict, each kind in random order, so that the first few are a fair sample. */
typedef struct {
    Square *rows[2];
    size_t count[2];
} RowSet;

typedef struct {
    Question question;
    double impurity;
} RatedQuestion;

typedef struct {
    int count;
    RatedQuestion best[SHORTLIST]; /* the purest first */
} Shortlist;

typedef struct {
    DecisionGraph *graph;
    size_t width; /* of a row */
    double work;
    uint8_t sample[FEATURES_MAX][2][SAMPLE_MAX];
    uint8_t least[FEATURES_MAX], most[FEATURES_MAX];
} Induction;

static bool is_right_on(Induction *induction, int node, const RowSet *set)
{
    for (size_t i = 0; i < set->count[0] || i < set->count[1]; i++) {
        induction->work += 60;
        for (int verdict = 0; verdict < 2; verdict++)
            if (i < set->count[verdict] &&
                decision_follow(induction->graph, node,
                                set->rows[verdict] + i * induction->width) != verdict)
                return false;
    }
    return true;
}

/* An existing node that is right on all these rows, or -1. */
static int find_shared(Induction *induction, const RowSet *set)
{
    if (!set->count[0] || !set->count[1])
        return set->count[1] ? DECISION_TRUE : DECISION_FALSE;
    int count = induction->graph->count;
    for (int node = count > SHARING_WINDOW + DECISION_FIRST ? count - SHARING_WINDOW
                                                            : DECISION_FIRST;
         node < count; node++)
        if (is_right_on(induction, node, set))
            return node;
    return -1;
}

/* Kearns and Mansour's measure, which needs no weights for verdicts that are sampled unequally. */
static double impurity(const size_t below[2], const size_t all[2])
{
    return sqrt((double)below[0] * (double)below[1]) +
           sqrt((double)(all[0] - below[0]) * (double)(all[1] - below[1]));
}

static void shortlist_offer(Shortlist *list, RatedQuestion candidate)
{
    int place = list->count;
    list->count += list->count < SHORTLIST;
    for (; place > 0 && candidate.impurity < list->best[place - 1].impurity; place--)
        if (place < SHORTLIST)
            list->best[place] = list->best[place - 1];
    if (place < SHORTLIST)
        list->best[place] = candidate;
}

static void take_sample(Induction *induction, const RowSet *set, const size_t size[2])
{
    const DecisionGraph *graph = induction->graph;
    for (int i = 0; i < graph->feature_count; i++) {
        uint8_t least = UINT8_MAX, most = 0;
        for (int verdict = 0; verdict < 2; verdict++)
            for (size_t row = 0; row < size[verdict]; row++) {
                uint8_t value =
                    (uint8_t)feature_value(graph->material_rows->game, graph->features[i],
                                           set->rows[verdict] + row * induction->width);
                induction->sample[i][verdict][row] = value;
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
        induction->least[i] = least;
        induction->most[i] = most;
    }
}

/* Offers the best margin between two features. */
static void compare_features(Induction *induction, int left, int right, const size_t size[2],
                             Shortlist *list)
{
    int lowest = induction->least[left] - induction->most[right],
        highest = induction->most[left] - induction->least[right];
    uint16_t histogram[2][DIFFERENCES];
    for (int verdict = 0; verdict < 2; verdict++) {
        memset(histogram[verdict], 0, sizeof(uint16_t) * (size_t)(highest - lowest + 1));
        for (size_t row = 0; row < size[verdict]; row++)
            histogram[verdict][induction->sample[left][verdict][row] -
                               induction->sample[right][verdict][row] - lowest]++;
    }
    RatedQuestion best = {.impurity = INFINITY};
    size_t below[2] = {0, 0};
    for (int margin = lowest; margin < highest; margin++) {
        if (!histogram[0][margin - lowest] && !histogram[1][margin - lowest])
            continue;
        below[0] += histogram[0][margin - lowest];
        below[1] += histogram[1][margin - lowest];
        if (below[0] + below[1] < size[0] + size[1] && impurity(below, size) < best.impurity)
            best = (RatedQuestion){{(uint8_t)left, (uint8_t)right, (int8_t)margin},
                                   impurity(below, size)};
    }
    if (best.impurity < INFINITY)
        shortlist_offer(list, best);
    induction->work += 3 * (double)(size[0] + size[1]) + 100;
}

static Shortlist rank_again(Induction *induction, const RowSet *set, const Shortlist *first)
{
    size_t size[2] = {MIN(set->count[0], RESAMPLE_MAX), MIN(set->count[1], RESAMPLE_MAX)};
    Shortlist list = {0};
    for (int i = 0; i < first->count; i++) {
        size_t below[2] = {0, 0};
        for (int verdict = 0; verdict < 2; verdict++)
            for (size_t row = 0; row < size[verdict]; row++)
                below[verdict] += !decision_ask(induction->graph, first->best[i].question,
                                                set->rows[verdict] + row * induction->width);
        shortlist_offer(&list, (RatedQuestion){first->best[i].question, impurity(below, size)});
        induction->work += 10 * (double)(size[0] + size[1]);
    }
    return list;
}

/* Each question leaves some rows on either side. There is none if no feature separates the
 * sample. */
static Shortlist find_questions(Induction *induction, const RowSet *set)
{
    size_t size[2] = {MIN(set->count[0], SAMPLE_MAX), MIN(set->count[1], SAMPLE_MAX)};
    take_sample(induction, set, size);
    Shortlist list = {0};
    for (int right = 0; right < induction->graph->feature_count; right++)
        for (int left = right + 1; left < induction->graph->feature_count; left++)
            if (induction->least[left] < induction->most[left] &&
                (!right || induction->least[right] < induction->most[right]))
                compare_features(induction, left, right, size, &list);
    return size[0] < set->count[0] || size[1] < set->count[1] ? rank_again(induction, set, &list)
                                                              : list;
}

static void split(Induction *induction, const RowSet *set, Question question, RowSet parts[2])
{
    size_t width = induction->width;
    for (int verdict = 0; verdict < 2; verdict++) {
        Square *rows = set->rows[verdict];
        size_t below = 0;
        for (size_t i = 0; i < set->count[verdict]; i++)
            if (!decision_ask(induction->graph, question, rows + i * width))
                shuffle_swap(rows + below++ * width, rows + i * width, width);
        parts[0].rows[verdict] = rows;
        parts[0].count[verdict] = below;
        parts[1].rows[verdict] = rows + below * width;
        parts[1].count[verdict] = set->count[verdict] - below;
        induction->work += 20 * (double)set->count[verdict];
    }
}

static int grow(Induction *induction, const RowSet *set, int breadth);

/* The larger part goes first, since its nodes may serve the smaller. */
static int grow_node(Induction *induction, const RowSet *set, Question question, int breadth)
{
    DecisionGraph *graph = induction->graph;
    RowSet parts[2];
    split(induction, set, question, parts);
    int larger = parts[1].count[0] + parts[1].count[1] > parts[0].count[0] + parts[0].count[1];
    Decision node = {.question = question};
    for (int i = 0; i < 2; i++) {
        int next = grow(induction, &parts[larger ^ i], breadth);
        if (next == TOO_MANY || graph->count == DECISIONS_MAX)
            return TOO_MANY;
        node.next[larger ^ i] = (uint16_t)next;
    }
    if (node.next[0] == node.next[1])
        return node.next[0];
    graph->nodes[graph->count] = node;
    return graph->count++;
}

static double price_visits(const Induction *induction, const RowSet *set, int node)
{
    const DecisionGraph *graph = induction->graph;
    double visits = 0;
    for (int verdict = 0; verdict < 2 && graph->visit_price > 0; verdict++)
        for (size_t i = 0; i < set->count[verdict]; i++)
            visits += decision_count_steps(graph, node, set->rows[verdict] + i * induction->width);
    return visits * graph->visit_price;
}

/* The nodes that a greedy graph adds if it starts with this question, and the price of its visits.
 * Works on a copy, because splitting reorders the rows, and the first few must stay a fair sample.
 */
static double price_question(Induction *induction, const RowSet *set, Question question)
{
    RowSet copy = *set;
    for (int verdict = 0; verdict < 2; verdict++) {
        size_t size = set->count[verdict] * induction->width * sizeof(Square);
        copy.rows[verdict] = memcpy(memory_check(malloc(size)), set->rows[verdict], size);
    }
    int before = induction->graph->count;
    int node = grow_node(induction, &copy, question, 1);
    double price = node == TOO_MANY
                       ? INFINITY
                       : induction->graph->count - before + price_visits(induction, set, node);
    induction->graph->count = before;
    free(copy.rows[0]);
    free(copy.rows[1]);
    return price;
}

static int grow(Induction *induction, const RowSet *set, int breadth)
{
    if (task_cancelled())
        return TOO_MANY;
    int shared = find_shared(induction, set);
    if (shared >= 0)
        return shared;
    Shortlist list = find_questions(induction, set);
    if (list.count == 0) {
        induction->graph->is_exact = false;
        return set->count[1] > set->count[0];
    }
    int best = 0;
    double least = INFINITY;
    for (int i = 0; breadth > 1 && i < breadth && i < list.count && least >= 2; i++) {
        double price = price_question(induction, set, list.best[i].question);
        if (price < least) {
            least = price;
            best = i;
        }
    }
    return grow_node(induction, set, list.best[best].question, breadth);
}

static bool grow_root(Induction *induction, int breadth)
{
    const MaterialRows *material = induction->graph->material_rows;
    size_t size = induction->width * sizeof(Square);
    RowSet set = {{memory_new(material->row_count - material->instance_count + 1, size + 1),
                   memory_new(material->instance_count + 1, size + 1)},
                  {0}};
    for (size_t row = 0; row < material->row_count; row++) {
        int verdict = material->verdicts[row];
        memcpy(set.rows[verdict] + set.count[verdict]++ * induction->width,
               material_rows_row(material, row), size);
    }
    for (int verdict = 0; verdict < 2; verdict++)
        shuffle_rows(set.rows[verdict], set.count[verdict], induction->width);
    induction->graph->count = DECISION_FIRST;
    induction->graph->root = grow(induction, &set, breadth);
    free(set.rows[0]);
    free(set.rows[1]);
    return induction->graph->root != TOO_MANY;
}

static uint8_t keep_feature(DecisionGraph *graph, const Feature *all, uint8_t *places,
                            uint8_t feature)
{
    if (feature && !places[feature]) {
        places[feature] = (uint8_t)graph->feature_count;
        graph->features[graph->feature_count++] = all[feature];
    }
    return places[feature];
}

void decision_drop_unused_features(DecisionGraph *graph)
{
    Feature all[FEATURES_MAX];
    uint8_t places[FEATURES_MAX] = {0};
    memcpy(all, graph->features, sizeof all);
    graph->feature_count = 1;
    for (int node = graph->count - 1; node >= DECISION_FIRST; node--) {
        Question *question = &graph->nodes[node].question;
        question->left = keep_feature(graph, all, places, question->left);
        question->right = keep_feature(graph, all, places, question->right);
    }
}

bool decision_grow(Arena *arena, DecisionGraph *graph, int breadth)
{
    Induction *induction = memory_new(1, sizeof *induction);
    induction->graph = graph;
    induction->width = (size_t)graph->material_rows->count;
    graph->nodes = ARENA_ARRAY(arena, Decision, DECISIONS_MAX);
    graph->is_exact = true;
    bool grown = grow_root(induction, breadth);
    graph->work = induction->work;
    free(induction);
    return grown;
}
