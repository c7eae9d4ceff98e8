/* A decision graph in C. The few nodes that most rows visit are branches, which are fast. The
 * others are a table, which is small. */
#include "compiler/fit/decision.h"

#include <sys/param.h>

enum { BRANCHES_MAX = 8 };

/* An entry of a table is two terms, a margin and two successors, each in as few bytes as the model
 * allows, the lowest first. From its lowest bits up, a term is two columns and a measure's number.
 */
typedef struct {
    int column_bits, term_bytes, next_bytes;
    int *numbers; /* by measure; from 1, or 0 for one that no node asks */
} EntryFormat;

typedef struct {
    CWriter *c;
    const char *stem;
    const DecisionGraph *graph;
    bool *is_branch; /* by node */
    int *places;     /* in the table, by node; 0 for one that is not there */
    int entry_count;
    const EntryFormat *format;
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

static int encode_term(const EntryFormat *format, Feature feature)
{
    int bits = format->column_bits;
    return feature.measure
               ? (format->numbers[feature.measure->index] << bits | feature.b) << bits | feature.a
               : 0;
}

static int entry_bytes(const EntryFormat *format)
{
    return 2 * format->term_bytes + 1 + 2 * format->next_bytes;
}

static uint32_t *put_field(uint32_t *bytes, int value, int size)
{
    for (int i = 0; i < size; i++)
        *bytes++ = (uint32_t)value >> 8 * i & UINT8_MAX;
    return bytes;
}

static void write_table(const GraphLayout *layout)
{
    const DecisionGraph *graph = layout->graph;
    const EntryFormat *format = layout->format;
    uint32_t *table = ARENA_ARRAY(layout->c->arena, uint32_t, graph->count * entry_bytes(format));
    uint32_t *end = table;
    for (int i = graph->root; i >= DECISION_FIRST; i--) {
        if (!layout->places[i])
            continue;
        Question question = graph->nodes[i].question;
        end =
            put_field(end, encode_term(format, graph->features[question.left]), format->term_bytes);
        end = put_field(end, encode_term(format, graph->features[question.right]),
                        format->term_bytes);
        end = put_field(end, question.margin + MEASURE_VALUE_MAX, 1);
        for (int answer = 0; answer < 2; answer++)
            end = put_field(end, layout->places[graph->nodes[i].next[answer]], format->next_bytes);
    }
    c_table(layout->c, "table", (CTable){table, (size_t)(end - table)});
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
        write_table(layout);
    c_line(c, "(void)at;");
    write_jump(layout, layout->graph->root);
    for (int node = layout->graph->root; node >= DECISION_FIRST; node--)
        if (layout->is_branch[node])
            write_branch(layout, node);
    if (has_table) {
        c_unindented(c, "walk:");
        c_line(c, "return %s_walk(table, node, at);", layout->stem);
    }
    c_close(c);
}

/* The value of the field that the pointer `bytes` points to. */
static const char *field(CWriter *c, const char *bytes, int size)
{
    const char *value = C_TEXT(c, "%s[0]", bytes);
    for (unsigned i = 1, weight = 256; i < (unsigned)size; i++, weight *= 256)
        value = C_TEXT(c, "%s + %uu * %s[%u]", value, weight, bytes, i);
    return value;
}

/* The measures share most of their work, so computing all of them costs no more than a mispredicted
 * jump to one, and takes less code. */
static void write_term(CWriter *c, const Terms *terms, const EntryFormat *format, const char *stem)
{
    int bits = format->column_bits;
    c_line(c, "unsigned term = %s;", field(c, "entry", format->term_bytes));
    c_line(c, "unsigned a = at[term & %1$d], b = at[term >> %2$d & %1$d];", (1 << bits) - 1, bits);
    c_open_initializer(c, "const int values[]");
    c_line(c, "0,");
    for (int i = 0; i < terms->count; i++)
        if (format->numbers[i])
            c_line(c, "%s,", terms_c_call(c, terms->measures[i], stem, "a", "b"));
    c_close_initializer(c);
    c_line(c, "(void)a, (void)b;");
    c_line(c, "excess = values[term >> %d] - excess;", 2 * bits);
}

static void write_walk(CWriter *c, const Terms *terms, const EntryFormat *format, const char *stem)
{
    c_comment(
        c,
        "Nodes 0 and 1 are the verdicts. Each other has two terms, a margin and two successors.");
    c_open(c, "static inline bool %s_walk(const uint8_t *table, size_t node, const unsigned *at)",
           stem);
    c_open(c, "while (node >= %d)", DECISION_FIRST);
    c_line(c, "const uint8_t *entry = table + %d * (node - %d);", entry_bytes(format),
           DECISION_FIRST);
    c_line(c, "int excess = 0; /* of the second term over the first */");
    c_open(c, "for (int i = 0; i < 2; i++, entry += %d)", format->term_bytes);
    write_term(c, terms, format, stem);
    c_close(c);
    c_line(c, "entry += %d - excess > entry[0] ? %d : 1;", MEASURE_VALUE_MAX,
           1 + format->next_bytes);
    c_line(c, "node = %s;", field(c, "entry", format->next_bytes));
    c_close(c);
    c_line(c, "return node != 0;");
    c_close(c);
}

static int count_bytes(int value)
{
    return value > UINT16_MAX ? 3 : value > UINT8_MAX ? 2 : 1;
}

static EntryFormat choose_format(Arena *arena, const GraphModel *all)
{
    EntryFormat format = {.numbers = ARENA_ARRAY(arena, int, all->terms->count)};
    int last_node = 0, measure_count = 0;
    for (const DecisionGraph *graph = all->graphs; graph < all->graphs + all->dataset->count;
         graph++) {
        last_node = MAX(last_node, graph->root);
        for (int i = 1; i < graph->feature_count; i++) {
            format.numbers[graph->features[i].measure->index] = 1;
            while (graph->material_rows->count > 1 << format.column_bits)
                format.column_bits++;
        }
    }
    for (int i = 0; i < all->terms->count; i++)
        format.numbers[i] = format.numbers[i] ? ++measure_count : 0;
    format.term_bytes = count_bytes(measure_count << 2 * format.column_bits);
    format.next_bytes = count_bytes(last_node);
    return format;
}

void decision_write_c(const void *forest, const char *stem, CWriter *c)
{
    const GraphModel *all = forest;
    EntryFormat format = choose_format(c->arena, all);
    bool *needed = ARENA_ARRAY(c->arena, bool, all->terms->count);
    for (int i = 0; i < all->terms->count; i++)
        if (format.numbers[i])
            terms_mark(all->terms->measures[i], needed);
    terms_write_c(c, all->terms, needed, stem);
    write_walk(c, all->terms, &format, stem);
    for (int i = 0; i < all->dataset->count; i++) {
        const DecisionGraph *graph = &all->graphs[i];
        if (!graph->material_rows)
            continue;
        GraphLayout layout = {c,
                              stem,
                              graph,
                              ARENA_ARRAY(c->arena, bool, graph->count),
                              ARENA_ARRAY(c->arena, int, graph->count),
                              .format = &format};
        choose_branches(&layout);
        place_entries(&layout);
        write_predictor(&layout, i);
    }
}
