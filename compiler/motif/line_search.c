#include "compiler/motif/line_search.h"

#include <math.h>
#include <string.h>

enum {
    BEAM_WIDTH = 10,
    EXTENSIONS_KEPT = 8 * BEAM_WIDTH,
    CHILDREN_MAX = 4, /* of one line in the beam */
    STALE_ROUNDS = 2, /* the beam search ends after so many without a better line */
    POLISH_ROUNDS = 3,
    BATCH_SIZE = 16,
    PREFETCHED_WORDS = 12,
    FEW_OTHERS = 200, /* so few rows say too little to pass over the extensions outside the beam */
    SIMILAR_PERCENT = 5 /* lines that differ in so few windows are not both kept */
};

static const double LINE_BITS = 10;
static const float CONDITION_BITS = 5, REPEAT_BITS = 3; /* for one that an earlier line has */

typedef struct {
    double bits;
    int parent, condition;
} Extension;

typedef struct {
    int condition, examples;
} Hopeful;

LineSearch line_search_open(RuleSearch search)
{
    const ConditionColumns *columns = search.columns;
    const Word *rows = search.rows;
    LineSearch s = {columns,
                    .example_words = row_group_end(&columns->examples),
                    .words = row_group_end(&columns->others),
                    .rows = rows,
                    .total = columns_coverage(columns, rows),
                    .promising = search.promising};
    int count = s.total.examples + s.total.others + 1;
    s.logs = ARENA_ARRAY(&s.arena, double, count + 1);
    s.log_factorials = ARENA_ARRAY(&s.arena, double, count + 1);
    for (int i = 1; i <= count; i++) {
        s.logs[i] = log2(i);
        s.log_factorials[i] = s.log_factorials[i - 1] + s.logs[i];
    }
    s.open = arena_copy(&s.arena, rows, (size_t)s.words * sizeof(Word));
    s.supports = ARENA_ARRAY(&s.arena, int, columns->count);
    s.costs = ARENA_ARRAY(&s.arena, float, columns->count);
    s.scratch = ARENA_ARRAY(&s.arena, Word, (BEAM_WIDTH + 1) * s.words);
    s.live_words = ARENA_ARRAY(&s.arena, int, s.words);
    s.live_rows = ARENA_ARRAY(&s.arena, int, s.words);
    s.least_bits = ARENA_ARRAY(&s.arena, double, s.total.examples + 1);
    return s;
}

/* The bits that say which `some` of `all` rows are exceptions. */
static double subset_bits(const LineSearch *s, int all, int some)
{
    const double *logs = s->log_factorials;
    return logs[all] - logs[some] - logs[all - some] + s->logs[some + 1];
}

double line_search_label_bits(const LineSearch *s, Coverage line)
{
    int examples = s->covered.examples + line.examples, others = s->covered.others + line.others;
    return s->penalty * line.others + subset_bits(s, examples + others, others) +
           subset_bits(s, s->total.examples + s->total.others - examples - others,
                       s->total.examples - examples);
}

ScoredLine line_search_evaluate(const LineSearch *s, Conjunction line, Word *windows)
{
    ScoredLine scored = {line, .rule_bits = LINE_BITS};
    memcpy(windows, s->open, (size_t)s->words * sizeof(Word));
    for (int i = 0; i < line.count; i++) {
        const Word *examples = columns_examples(s->columns, line.conditions[i]);
        for (int w = 0; w < s->example_words; w++)
            windows[w] &= examples[w];
        for (int w = s->example_words; w < s->words; w++)
            windows[w] &= *columns_other_word(s->columns, line.conditions[i], w);
        scored.rule_bits += s->costs[line.conditions[i]];
    }
    scored.coverage = columns_coverage(s->columns, windows);
    scored.bits = scored.rule_bits + line_search_label_bits(s, scored.coverage);
    return scored;
}

static ScoredLine evaluate(const LineSearch *s, Conjunction line)
{
    return line_search_evaluate(s, line, s->scratch);
}

static void close_rows(const RowGroup *group, const Word *covered, Word *open)
{
    for (int word = 0; word < row_group_plane_words(group, 0); word++) {
        Word rows = 0;
        EACH_PLANE (at, group, word)
            rows |= covered[at];
        EACH_PLANE (at, group, word)
            open[at] &= ~rows;
    }
}

void line_search_apply(LineSearch *s, const Disjunction *rule, int skipped)
{
    const ConditionColumns *columns = s->columns;
    memcpy(s->open, s->rows, (size_t)s->words * sizeof(Word));
    s->covered = (Coverage){0, 0};
    s->bits = 0;
    for (int i = 0; i < columns->count; i++)
        s->costs[i] = CONDITION_BITS + columns->costs[i];
    for (int i = 0; i < rule->count; i++) {
        if (i == skipped)
            continue;
        ScoredLine added = evaluate(s, rule->lines[i]);
        s->covered.examples += added.coverage.examples;
        s->covered.others += added.coverage.others;
        s->bits += added.rule_bits;
        for (int j = 0; j < rule->lines[i].count; j++)
            s->costs[rule->lines[i].conditions[j]] = REPEAT_BITS;
        close_rows(&columns->examples, s->scratch, s->open);
        close_rows(&columns->others, s->scratch, s->open);
    }
    for (int i = 0; i < columns->count; i++)
        s->supports[i] =
            row_group_count_both(&columns->examples, columns_examples(columns, i), s->open);
}

/* Lists the words of the other rows in which `windows` has a bit, grouped by their word of rows. */
static int list_live_words(const LineSearch *s, const Word *windows)
{
    int count = 0;
    for (int word = 0; word < row_group_plane_words(&s->columns->others, 0); word++)
        EACH_PLANE (at, &s->columns->others, word)
            if (windows[at]) {
                s->live_words[count] = at;
                s->live_rows[count++] = word;
            }
    return count;
}

/* The bits of the labels if the condition is added. It stops counting once they reach `limit`. */
static double count_live(const LineSearch *s, int live_count, int condition, double limit,
                         Coverage *covered)
{
    double bits = s->least_bits[covered->examples];
    for (int i = 0; i < live_count && bits < limit;) {
        Word rows = 0;
        for (int word = s->live_rows[i]; i < live_count && s->live_rows[i] == word; i++)
            rows |= *columns_other_word(s->columns, condition, s->live_words[i]) &
                    s->scratch[s->live_words[i]];
        covered->others += word_count_bits(rows);
        bits = line_search_label_bits(s, *covered);
    }
    return bits;
}

static void keep_extension(Extension *best, int count, Extension extension)
{
    int at = count - 1;
    for (; at > 0 && best[at - 1].bits > extension.bits; at--)
        best[at] = best[at - 1];
    best[at] = extension;
}

/* Lists the next conditions whose examples leave them a chance to save `room` bits. Reading the
 * other part of a column is what takes most time, so its first words are prefetched. */
static int list_hopefuls(const LineSearch *s, int *next, int most, double room, int live_count,
                         Hopeful *hopefuls)
{
    const ConditionColumns *columns = s->columns;
    int count = 0, i = *next;
    for (; i < columns->count && count < BATCH_SIZE; i++) {
        if (s->costs[i] + s->least_bits[s->supports[i] < most ? s->supports[i] : most] >= room)
            continue;
        int examples =
            row_group_count_both(&columns->examples, columns_examples(columns, i), s->scratch);
        if (s->costs[i] + s->least_bits[examples] >= room)
            continue;
        hopefuls[count++] = (Hopeful){i, examples};
        for (int k = 0; k < live_count && k < PREFETCHED_WORDS; k++)
            __builtin_prefetch(columns_other_word(columns, i, s->live_words[k]));
    }
    *next = i;
    return count;
}

/* Merges the line's best extensions by one condition into `best`, which is sorted. A condition is
 * dropped as soon as a bound shows that it cannot enter. */
static void find_extensions(const LineSearch *s, Conjunction line, int parent, double discount,
                            Extension *best, int count)
{
    ScoredLine scored = evaluate(s, line);
    if (scored.coverage.others == 0 || line.count == CONJUNCTION_MAX)
        return;
    int live_count = list_live_words(s, s->scratch), most = scored.coverage.examples;
    for (int examples = 0; examples <= most; examples++)
        s->least_bits[examples] =
            examples < 2 ? INFINITY : line_search_label_bits(s, (Coverage){examples, 0});
    for (int next = 0; next < s->columns->count;) {
        Hopeful hopefuls[BATCH_SIZE];
        int listed = list_hopefuls(s, &next, most, best[count - 1].bits - scored.rule_bits,
                                   live_count, hopefuls);
        for (const Hopeful *h = hopefuls; h < hopefuls + listed; h++) {
            Coverage covered = {h->examples, 0};
            double least = s->least_bits[h->examples],
                   base = scored.rule_bits + s->costs[h->condition] + least;
            double limit = least + (best[count - 1].bits - base) / discount;
            double bits = count_live(s, live_count, h->condition, limit, &covered);
            if (bits < limit && covered.others < scored.coverage.others)
                keep_extension(best, count,
                               (Extension){base + discount * (bits - least), parent, h->condition});
        }
    }
}

static ScoredLine drop_conditions(const LineSearch *s, ScoredLine line)
{
    ScoredLine best = line;
    for (int i = 0; i < line.conditions.count; i++) {
        ScoredLine shorter = evaluate(s, conjunction_without(line.conditions, i));
        if (shorter.bits < best.bits)
            best = shorter;
    }
    return best.conditions.count < line.conditions.count ? drop_conditions(s, best) : best;
}

/* Replaces `line` by the best extension of `base`, if that is shorter. */
static bool improve(const LineSearch *s, ScoredLine *line, Conjunction base)
{
    Extension best = {line->bits - 1e-6, .condition = -1};
    find_extensions(s, base, 0, 1, &best, 1);
    if (best.condition >= 0)
        *line = evaluate(s, conjunction_with(base, best.condition));
    return best.condition >= 0;
}

ScoredLine line_search_polish(const LineSearch *s, Conjunction conditions)
{
    ScoredLine line = evaluate(s, conditions);
    bool changed = true;
    for (int round = 0; changed && round < POLISH_ROUNDS; round++) {
        line = drop_conditions(s, line);
        changed = false;
        for (int i = line.conditions.count - 1; i >= 0; i--)
            changed |= improve(s, &line, conjunction_without(line.conditions, i));
        changed |= improve(s, &line, line.conditions);
    }
    return drop_conditions(s, line);
}

ScoredLine line_search_specialize(const LineSearch *s, Conjunction conditions)
{
    ScoredLine line = evaluate(s, conditions);
    while (improve(s, &line, line.conditions))
        continue;
    return line;
}

static bool are_similar(const LineSearch *s, const Word *a, const Word *b)
{
    int different = 0, either = 0;
    for (int w = 0; w < s->words; w++) {
        different += word_count_bits(a[w] ^ b[w]);
        either += word_count_bits(a[w] | b[w]);
    }
    return 100 * different <= SIMILAR_PERCENT * either;
}

typedef struct {
    int count;
    Conjunction lines[BEAM_WIDTH];
} Beam;

/* The best extensions of the beam's lines that differ enough from one another. */
static Beam advance(const LineSearch *s, const Beam *beam, double discount)
{
    Extension best[EXTENSIONS_KEPT];
    for (int i = 0; i < EXTENSIONS_KEPT; i++)
        best[i] = (Extension){INFINITY, .condition = -1};
    for (int i = 0; i < beam->count; i++)
        find_extensions(s, beam->lines[i], i, discount, best, EXTENSIONS_KEPT);
    for (int i = 0; s->promising && s->total.others < FEW_OTHERS && i < EXTENSIONS_KEPT; i++)
        if (best[i].condition >= 0)
            words_add(s->promising, best[i].condition);
    Beam next = {0};
    int children[BEAM_WIDTH] = {0};
    for (int i = 0; i < EXTENSIONS_KEPT && best[i].condition >= 0 && next.count < BEAM_WIDTH; i++) {
        Conjunction line = conjunction_with(beam->lines[best[i].parent], best[i].condition);
        Word *windows = s->scratch + (ptrdiff_t)(next.count + 1) * s->words;
        bool skip = line.count > 1 && children[best[i].parent] == CHILDREN_MAX;
        if (!skip)
            line_search_evaluate(s, line, windows);
        for (int j = 0; j < next.count && !skip; j++)
            skip = are_similar(s, windows, s->scratch + (ptrdiff_t)(j + 1) * s->words);
        if (skip)
            continue;
        children[best[i].parent]++;
        if (s->promising)
            words_add(s->promising, best[i].condition);
        next.lines[next.count++] = line;
    }
    return next;
}

ScoredLine line_search_find(const LineSearch *s, double discount)
{
    ScoredLine best = {.bits = INFINITY};
    Beam beam = {.count = 1};
    for (int stale = 0; beam.count > 0 && stale < STALE_ROUNDS; stale++) {
        beam = advance(s, &beam, discount);
        for (int i = 0; i < beam.count; i++) {
            ScoredLine line = drop_conditions(s, evaluate(s, beam.lines[i]));
            if (line.bits < best.bits) {
                best = line;
                stale = -1;
            }
        }
    }
    return isinf(best.bits) ? best : line_search_polish(s, best.conditions);
}
