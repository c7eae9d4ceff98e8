/* The shortest line has only the conditions that the lesson's other rows demand. But a rare motif
 * will meet thousands of times as many other rows, and then needs the rest of its definition.
 *
 * A near miss of a condition is another row that fails only that condition of the line. If nearly
 * all the examples meet a further condition, and the near misses of every condition often fail it,
 * then it is no accident, and does not follow from the line. Such conditions are added for as long
 * as the false matches that they are expected to prevent outweigh the examples that they may lose.
 */
#include "compiler/motif/line_search.h"

#include <math.h>

enum { EXAMPLES_PER_LOSS = 90 }; /* a condition may lose one in so many, as some labels are wrong */

/* We assume a motif of this frequency, and a line that would wrongly cover so many of another set
 * of rows as large as the lesson's. */
static const double FREQUENCY = 0.003, FIRST_FALSE_MATCHES = 2;

/* A condition must exclude a good share of the near misses, and pay for more than its own cost. */
static const double PASS_RATE_MAX = 0.6, EVIDENCE_BITS = 10;

/* A simple condition is more likely part of the definition. Its value halves every so many bits. */
static const double HALVING_BITS = 5;

typedef struct {
    Word *windows;
    int row_count;
} NearMisses;

typedef struct {
    const LineSearch *s;
    int set_count;
    NearMisses sets[CONJUNCTION_MAX]; /* of each first condition, that meet the added ones */
    double false_matches;             /* expected */
    Word *covered;                    /* the line's windows */
    int examples;                     /* in those */
} Tightening;

static int count_meeting(const LineSearch *s, const Word *windows, int condition)
{
    const RowGroup *others = &s->columns->others;
    int count = 0;
    for (int word = 0; word < row_group_plane_words(others, 0); word++) {
        Word rows = 0;
        EACH_PLANE (at, others, word)
            if (windows[at])
                rows |= windows[at] & *columns_other_word(s->columns, condition, at);
        count += word_count_bits(rows);
    }
    return count;
}

/* An estimate of the share of false matches that would meet the condition. */
static double pass_rate(const Tightening *t, int condition)
{
    double sum = 0;
    for (const NearMisses *set = t->sets; set < t->sets + t->set_count; set++)
        sum += (count_meeting(t->s, set->windows, condition) + 1.0) / (set->row_count + 1);
    return sum / t->set_count;
}

/* The expected gain in precision, less the loss in recall. It is 0 without enough evidence. */
static double value_of(const Tightening *t, int condition)
{
    const LineSearch *s = t->s;
    int least = t->examples - t->examples / EXAMPLES_PER_LOSS;
    if (s->supports[condition] < least)
        return 0;
    int kept = row_group_count_both(&s->columns->examples, columns_examples(s->columns, condition),
                                    t->covered);
    if (kept < least)
        return 0;
    double rate = pass_rate(t, condition), cost = s->columns->costs[condition];
    if (rate > PASS_RATE_MAX || -t->examples * log2(rate) < EVIDENCE_BITS + cost)
        return 0;
    double precision = t->false_matches * (1 - rate) / s->total.others / FREQUENCY;
    double recall = (t->examples - kept + 1.0) / s->total.examples;
    return (precision - recall) * exp2(-cost / HALVING_BITS);
}

/* -1 if none has any value. */
static int best_condition(const Tightening *t)
{
    int best = -1;
    double most = 0;
    for (int i = 0; i < t->s->columns->count; i++) {
        double value = value_of(t, i);
        if (value > most) {
            most = value;
            best = i;
        }
    }
    return best;
}

static void add_condition(Tightening *t, int condition)
{
    const LineSearch *s = t->s;
    t->false_matches *= pass_rate(t, condition);
    for (NearMisses *set = t->sets; set < t->sets + t->set_count; set++) {
        for (int w = s->example_words; w < s->words; w++)
            set->windows[w] &= *columns_other_word(s->columns, condition, w);
        set->row_count = row_group_count(&s->columns->others, set->windows);
    }
}

static Coverage coverage_of(const LineSearch *s, Conjunction line)
{
    return line_search_evaluate(s, line, s->scratch).coverage;
}

/* Does one other condition of the line imply this one, on the lesson's rows? */
static bool is_implied(const LineSearch *s, Conjunction line, int index)
{
    for (int i = 0; i < line.count; i++)
        if (i != index &&
            coverage_of(s, (Conjunction){1, {line.conditions[i]}}).others ==
                coverage_of(s, (Conjunction){2, {line.conditions[i], line.conditions[index]}})
                    .others)
            return true;
    return false;
}

/* A condition goes if it excludes no other row any more, and either loses examples or is implied.
 */
static Conjunction drop_superseded(const LineSearch *s, Conjunction line)
{
    for (int i = line.count - 1; i >= 0; i--) {
        Coverage with = coverage_of(s, line),
                 without = coverage_of(s, conjunction_without(line, i));
        if (without.others == with.others &&
            (without.examples > with.examples || is_implied(s, line, i)))
            line = conjunction_without(line, i);
    }
    return line;
}

Conjunction line_search_tighten(const LineSearch *s, Conjunction line)
{
    Arena arena = {0};
    Tightening t = {s, line.count, .false_matches = FIRST_FALSE_MATCHES,
                    .covered = ARENA_ARRAY(&arena, Word, s->words)};
    t.examples = line_search_evaluate(s, line, t.covered).coverage.examples;
    for (int i = 0; i < line.count; i++) {
        Word *windows = ARENA_ARRAY(&arena, Word, s->words);
        line_search_evaluate(s, conjunction_without(line, i), windows);
        for (int w = 0; w < s->words; w++)
            windows[w] &= ~t.covered[w];
        t.sets[i] = (NearMisses){windows, row_group_count(&s->columns->others, windows)};
    }
    for (int best;
         line.count > 0 && line.count < CONJUNCTION_MAX && (best = best_condition(&t)) >= 0;) {
        add_condition(&t, best);
        line = conjunction_with(line, best);
        t.examples = line_search_evaluate(s, line, t.covered).coverage.examples;
    }
    arena_free(&arena);
    return drop_superseded(s, line);
}
