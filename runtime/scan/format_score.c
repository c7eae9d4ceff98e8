#include "runtime/scan/format_score.h"

#include "runtime/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Numbers of records, for one concept. */
typedef struct {
    uint64_t labelled, found, both;
} ThemeCounts;

typedef struct {
    Scan scan; /* first, so that a TaggedRecord leads here */
    ThemeCounts *counts;
    uint64_t scored, unscored; /* records with a Themes column, and without */
} ScoreScan;

enum { MEASURE_COUNT = 3 }; /* precision, recall and F1 */

/* Is the name one of these labels? They may be written as `a b`, `a,b` or `['a', 'b']`. */
static bool has_label(const char *labels, const char *name)
{
    static const char separators[] = " \t\r\n,;[]'\"";
    size_t length = strlen(name);
    for (const char *at = labels; (at = strstr(at, name)); at++)
        if ((at == labels || strchr(separators, at[-1])) && strchr(separators, at[length]))
            return true;
    return false;
}

static void count_record(const TaggedRecord *record)
{
    ScoreScan *score = (ScoreScan *)record->scan;
    score->scored += record->labels != NULL;
    score->unscored += record->labels == NULL;
    for (int i = 0, next = 0; record->labels && i < score->scan.concept_count; i++) {
        bool labelled = has_label(record->labels, score->scan.names[i]);
        bool found = next < record->theme_count && record->themes[next].concept == i;
        next += found;
        score->counts[i].labelled += labelled;
        score->counts[i].found += found;
        score->counts[i].both += labelled && found;
    }
}

static double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static int name_width(const Scan *scan)
{
    size_t width = strlen("concept");
    for (int i = 0; i < scan->concept_count; i++)
        if (strlen(scan->names[i]) > width)
            width = strlen(scan->names[i]);
    return (int)width;
}

/* Ends a row of the table with the means of `count` concepts' measures, or dashes for none. */
static void print_means(const double *sums, int count, FILE *out)
{
    for (int i = 0; i < MEASURE_COUNT; i++)
        if (count)
            fprintf(out, "  %9.3f", sums[i] / count);
        else
            fprintf(out, "  %9s", "-");
    fputc('\n', out);
}

/* A concept that is neither labelled nor found has no score, and is left out of the mean. */
static void print_table(const ScoreScan *score)
{
    const Scan *scan = &score->scan;
    int width = name_width(scan), measured = 0;
    double sums[MEASURE_COUNT] = {0};
    fprintf(scan->out, "%-*s  %9s  %9s  %9s  %9s\n", width, "concept", "rows", "precision",
            "recall", "F1");
    for (int i = 0; i < scan->concept_count; i++) {
        ThemeCounts n = score->counts[i];
        double measures[] = {ratio(n.both, n.found), ratio(n.both, n.labelled),
                             ratio(2 * n.both, n.found + n.labelled)};
        bool occurs = n.found || n.labelled;
        fprintf(scan->out, "%-*s  %9" PRIu64, width, scan->names[i], n.labelled);
        print_means(measures, occurs, scan->out);
        for (int m = 0; m < MEASURE_COUNT; m++)
            sums[m] += measures[m];
        measured += occurs;
    }
    fprintf(scan->out, "%-*s  %9" PRIu64, width, "mean", score->scored);
    print_means(sums, measured, scan->out);
}

bool score_run(const Scan *scan)
{
    static const ScanFormat format = {.record = count_record};
    ScoreScan score = {*scan,
                       .counts = memory_new((size_t)scan->concept_count, sizeof(ThemeCounts))};
    score.scan.format = &format;
    Cleanup cleanup;
    cleanup_push(&cleanup, free, score.counts);
    bool ok = !scan_run(&score.scan).failed;
    if (score.scored && score.unscored)
        report_warning(scan->host, "records with no Themes column were not scored: %" PRIu64,
                       score.unscored);
    if (score.scored)
        print_table(&score);
    else if (ok || score.unscored)
        ok = report_error(scan->host, "the input has no Themes column to score against");
    cleanup_remove(&cleanup);
    free(score.counts);
    return ok;
}
