/* The description has two parts: the conditions of the rule, and then the labels of the rows, given
 * which of them the rule covers. Lines are added one at a time, each by a beam search and then a
 * local search that swaps and drops conditions. */
#include "compiler/motif/rule_search.h"

#include "runtime/arena.h"
#include "runtime/protected_call.h"

#include <math.h>
#include <string.h>

enum {
    BEAM_WIDTH = 10,
    EXTENSIONS_KEPT = 8 * BEAM_WIDTH,
    CHILDREN_MAX = 4, /* of one line in the beam */
    STALE_ROUNDS = 2, /* the beam search ends after so many without a better line */
    POLISH_ROUNDS = 3,
    SIMILAR_PERCENT = 5 /* lines that differ in so few windows are not both kept */
};

static const double LINE_BITS = 4, CONDITION_BITS = 5;
/* In the beam, wrongly covered rows count for less, since later conditions may exclude them. */
static const double BEAM_DISCOUNT = 0.8;

typedef struct {
    const ConditionColumns *columns;
    Arena arena;
    int example_words, words;
    const Word *rows;
    Coverage total;
    double *log_factorials;
    Word *open;       /* the windows of the rows that the other lines do not cover */
    Coverage covered; /* by those lines */
    Word *scratch;
    int *live_words, *live_rows; /* for find_extensions */
    double *least_bits;          /* likewise */
} Search;

typedef struct {
    Conjunction conditions;
    Coverage coverage; /* of open rows */
    double rule_bits, bits;
} Candidate;

typedef struct {
    double bits;
    int parent, condition;
} Extension;

static int plane_words(const RowGroup *group, int plane)
{
    return group->plane_starts[plane + 1] - group->plane_starts[plane];
}

static int row_words(const RowGroup *group)
{
    return group->plane_count ? plane_words(group, 0) : 0;
}

#define EACH_PLANE(at, group, word)                                                                \
    for (int plane = 0, at; plane < (group)->plane_count && (word) < plane_words(group, plane) &&  \
                            ((at) = (group)->plane_starts[plane] + (word), true);                  \
         plane++)

int row_group_count_both(const RowGroup *group, const Word *column, const Word *mask)
{
    int count = 0;
    for (int word = 0; word < row_words(group); word++) {
        Word rows = 0;
        EACH_PLANE (at, group, word)
            rows |= column[at] & mask[at];
        count += __builtin_popcountll(rows);
    }
    return count;
}

int row_group_count(const RowGroup *group, const Word *column)
{
    return row_group_count_both(group, column, column);
}

static Coverage coverage_of(const ConditionColumns *columns, const Word *column)
{
    return (Coverage){row_group_count(&columns->examples, column),
                      row_group_count(&columns->others, column)};
}

static Search search_open(const ConditionColumns *columns, const Word *rows)
{
    Search s = {columns, .example_words = row_group_end(&columns->examples),
                .words = row_group_end(&columns->others), .rows = rows,
                .total = coverage_of(columns, rows)};
    int count = s.total.examples + s.total.others;
    s.log_factorials = ARENA_ARRAY(&s.arena, double, count + 1);
    for (int i = 1; i <= count; i++)
        s.log_factorials[i] = s.log_factorials[i - 1] + log2(i);
    s.open = arena_copy(&s.arena, rows, (size_t)s.words * sizeof(Word));
    s.scratch = ARENA_ARRAY(&s.arena, Word, (BEAM_WIDTH + 1) * s.words);
    s.live_words = ARENA_ARRAY(&s.arena, int, s.words);
    s.live_rows = ARENA_ARRAY(&s.arena, int, s.words);
    s.least_bits = ARENA_ARRAY(&s.arena, double, s.total.examples + 1);
    return s;
}

static const Word *example_part(const Search *s, int condition)
{
    return s->columns->example_bits + (size_t)condition * (size_t)s->example_words;
}

static const Word *other_part(const Search *s, int condition)
{
    return s->columns->other_bits + (size_t)condition * (size_t)(s->words - s->example_words);
}

/* The bits that say which `some` of `all` rows are exceptions. */
static double subset_bits(const Search *s, int all, int some)
{
    const double *logs = s->log_factorials;
    return logs[all] - logs[some] - logs[all - some] + log2(some + 1);
}

/* The bits that give all labels, if a line covers so many open rows. */
static double label_bits(const Search *s, Coverage line)
{
    int examples = s->covered.examples + line.examples, others = s->covered.others + line.others;
    return subset_bits(s, examples + others, others) +
           subset_bits(s, s->total.examples + s->total.others - examples - others,
                       s->total.examples - examples);
}

static double condition_bits(const Search *s, int condition)
{
    return CONDITION_BITS + s->columns->costs[condition];
}

/* Also writes the open windows that the line covers. */
static Candidate evaluate(const Search *s, Conjunction line, Word *windows)
{
    Candidate candidate = {line, .rule_bits = LINE_BITS};
    memcpy(windows, s->open, (size_t)s->words * sizeof(Word));
    for (int i = 0; i < line.count; i++) {
        const Word *examples = example_part(s, line.conditions[i]);
        const Word *others = other_part(s, line.conditions[i]);
        for (int w = 0; w < s->example_words; w++)
            windows[w] &= examples[w];
        for (int w = s->example_words; w < s->words; w++)
            windows[w] &= others[w - s->example_words];
        candidate.rule_bits += condition_bits(s, line.conditions[i]);
    }
    candidate.coverage = coverage_of(s->columns, windows);
    candidate.bits = candidate.rule_bits + label_bits(s, candidate.coverage);
    return candidate;
}

static Conjunction with(Conjunction line, int condition)
{
    line.conditions[line.count++] = condition;
    return line;
}

static Conjunction without(Conjunction line, int index)
{
    line.conditions[index] = line.conditions[--line.count];
    return line;
}

/* Lists the words of the other rows in which `windows` has a bit, grouped by their word of rows. */
static int list_live_words(const Search *s, const Word *windows)
{
    int count = 0;
    for (int word = 0; word < row_words(&s->columns->others); word++)
        EACH_PLANE (at, &s->columns->others, word)
            if (windows[at]) {
                s->live_words[count] = at;
                s->live_rows[count++] = word;
            }
    return count;
}

static int count_live(const Search *s, int live_count, const Word *windows, int condition)
{
    const Word *column = other_part(s, condition);
    int count = 0;
    for (int i = 0; i < live_count;) {
        Word rows = 0;
        for (int word = s->live_rows[i]; i < live_count && s->live_rows[i] == word; i++)
            rows |= column[s->live_words[i] - s->example_words] & windows[s->live_words[i]];
        count += rows ? __builtin_popcountll(rows) : 0;
    }
    return count;
}

static void keep_extension(Extension *best, int count, Extension extension)
{
    int at = count - 1;
    for (; at > 0 && best[at - 1].bits > extension.bits; at--)
        best[at] = best[at - 1];
    best[at] = extension;
}

/* Merges the line's best extensions by one condition into `best`, which is sorted. */
static void find_extensions(const Search *s, Conjunction line, int parent, double discount,
                            Extension *best, int count)
{
    Word *windows = s->scratch;
    Candidate candidate = evaluate(s, line, windows);
    if (candidate.coverage.others == 0 || line.count == CONJUNCTION_MAX)
        return;
    int live_count = list_live_words(s, windows);
    for (int examples = 0; examples <= candidate.coverage.examples; examples++)
        s->least_bits[examples] = label_bits(s, (Coverage){examples, 0});
    for (int i = 0; i < s->columns->count; i++) {
        Coverage covered = {
            row_group_count_both(&s->columns->examples, example_part(s, i), windows), 0};
        double least = s->least_bits[covered.examples];
        double bits = candidate.rule_bits + condition_bits(s, i) + least;
        if (covered.examples < 2 || bits >= best[count - 1].bits)
            continue;
        covered.others = count_live(s, live_count, windows, i);
        if (covered.others == candidate.coverage.others)
            continue;
        bits += discount * (label_bits(s, covered) - least);
        if (bits < best[count - 1].bits)
            keep_extension(best, count, (Extension){bits, parent, i});
    }
}

static Candidate drop_conditions(const Search *s, Candidate line)
{
    Candidate best = line;
    for (int i = 0; i < line.conditions.count; i++) {
        Candidate shorter = evaluate(s, without(line.conditions, i), s->scratch);
        if (shorter.bits < best.bits)
            best = shorter;
    }
    return best.conditions.count < line.conditions.count ? drop_conditions(s, best) : best;
}

/* Replaces `line` by the best extension of `base`, if that is shorter. */
static bool improve(const Search *s, Candidate *line, Conjunction base)
{
    Extension best = {line->bits - 1e-6, .condition = -1};
    find_extensions(s, base, 0, 1, &best, 1);
    if (best.condition >= 0)
        *line = evaluate(s, with(base, best.condition), s->scratch);
    return best.condition >= 0;
}

static Candidate polish(const Search *s, Candidate line)
{
    bool changed = true;
    for (int round = 0; changed && round < POLISH_ROUNDS; round++) {
        line = drop_conditions(s, line);
        changed = false;
        for (int i = 0; i < line.conditions.count; i++)
            changed |= improve(s, &line, without(line.conditions, i));
        changed |= improve(s, &line, line.conditions);
    }
    return drop_conditions(s, line);
}

static bool are_similar(const Search *s, const Word *a, const Word *b)
{
    int different = 0, either = 0;
    for (int w = 0; w < s->words; w++) {
        different += __builtin_popcountll(a[w] ^ b[w]);
        either += __builtin_popcountll(a[w] | b[w]);
    }
    return 100 * different <= SIMILAR_PERCENT * either;
}

typedef struct {
    int count;
    Conjunction lines[BEAM_WIDTH];
} Beam;

/* The best extensions of the beam's lines that differ enough from one another. */
static Beam advance(const Search *s, const Beam *beam)
{
    Extension best[EXTENSIONS_KEPT];
    for (int i = 0; i < EXTENSIONS_KEPT; i++)
        best[i] = (Extension){INFINITY, .condition = -1};
    for (int i = 0; i < beam->count; i++)
        find_extensions(s, beam->lines[i], i, BEAM_DISCOUNT, best, EXTENSIONS_KEPT);
    Beam next = {0};
    int children[BEAM_WIDTH] = {0};
    for (int i = 0; i < EXTENSIONS_KEPT && best[i].condition >= 0 && next.count < BEAM_WIDTH; i++) {
        Conjunction line = with(beam->lines[best[i].parent], best[i].condition);
        Word *windows = s->scratch + (ptrdiff_t)(next.count + 1) * s->words;
        evaluate(s, line, windows);
        bool skip = line.count > 1 && children[best[i].parent] == CHILDREN_MAX;
        for (int j = 0; j < next.count && !skip; j++)
            skip = are_similar(s, windows, s->scratch + (ptrdiff_t)(j + 1) * s->words);
        children[best[i].parent] += !skip;
        if (!skip)
            next.lines[next.count++] = line;
    }
    return next;
}

static Candidate find_line(const Search *s)
{
    Candidate best = {.bits = INFINITY};
    Beam beam = {.count = 1};
    for (int stale = 0; beam.count > 0 && stale < STALE_ROUNDS; stale++) {
        beam = advance(s, &beam);
        for (int i = 0; i < beam.count; i++) {
            Candidate line = drop_conditions(s, evaluate(s, beam.lines[i], s->scratch));
            if (line.bits < best.bits) {
                best = line;
                stale = -1;
            }
        }
    }
    return isinf(best.bits) ? best : polish(s, best);
}

static void close_rows(const RowGroup *group, const Word *covered, Word *open)
{
    for (int word = 0; word < row_words(group); word++) {
        Word rows = 0;
        EACH_PLANE (at, group, word)
            rows |= covered[at];
        EACH_PLANE (at, group, word)
            open[at] &= ~rows;
    }
}

/* Leaves open the rows that no line covers, apart from the line `skipped`. */
static void apply_lines(Search *s, const Disjunction *rule, int skipped)
{
    memcpy(s->open, s->rows, (size_t)s->words * sizeof(Word));
    s->covered = (Coverage){0, 0};
    for (int i = 0; i < rule->count; i++) {
        if (i == skipped)
            continue;
        Coverage added = evaluate(s, rule->lines[i], s->scratch).coverage;
        s->covered.examples += added.examples;
        s->covered.others += added.others;
        close_rows(&s->columns->examples, s->scratch, s->open);
        close_rows(&s->columns->others, s->scratch, s->open);
    }
}

static bool pays(const Search *s, Candidate line)
{
    return line.bits < label_bits(s, (Coverage){0, 0});
}

/* Polishes each line in the light of the others, and drops those that do not pay. */
static void revise_lines(Search *s, Disjunction *rule)
{
    for (int i = 0; i < rule->count; i++) {
        apply_lines(s, rule, i);
        Candidate line = polish(s, evaluate(s, rule->lines[i], s->scratch));
        rule->lines[i] = line.conditions;
        if (!pays(s, line))
            rule->lines[i--] = rule->lines[--rule->count];
    }
}

static bool add_line(Search *s, Disjunction *rule)
{
    apply_lines(s, rule, -1);
    if (rule->count == DISJUNCTION_MAX || s->covered.examples == s->total.examples)
        return false;
    Candidate line = find_line(s);
    if (!pays(s, line))
        return false;
    rule->lines[rule->count++] = line.conditions;
    return true;
}

bool rule_search(const ConditionColumns *columns, const Word *rows, Disjunction *rule)
{
    Search s = search_open(columns, rows);
    revise_lines(&s, rule);
    int old_count = rule->count;
    while (!task_cancelled() && add_line(&s, rule))
        continue;
    if (rule->count > old_count && rule->count > 1)
        revise_lines(&s, rule);
    arena_free(&s.arena);
    return !task_cancelled();
}

void rule_specialize(const ConditionColumns *columns, const Word *rows, Conjunction *line)
{
    Search s = search_open(columns, rows);
    Candidate candidate = evaluate(&s, *line, s.scratch);
    while (improve(&s, &candidate, candidate.conditions))
        continue;
    *line = candidate.conditions;
    arena_free(&s.arena);
}

Coverage rule_coverage(const ConditionColumns *columns, const Word *rows, const Disjunction *rule)
{
    Search s = search_open(columns, rows);
    apply_lines(&s, rule, -1);
    arena_free(&s.arena);
    return s.covered;
}
