/* Learning curves as SVG: errors against examples shown, both on scales of powers of ten. No errors
 * at all are drawn a step below 1. All the charts of a file have the same scales. */
#include "compiler/fit/compare/comparison.h"

#include "compiler/support/plot.h"
#include "runtime/memory.h"

#include <stdlib.h>

static const char *const ticks[] = {"0",    "1",  "10",  "100",  "1k", "10k",
                                    "100k", "1M", "10M", "100M", "1G", "10G"};

typedef struct {
    const Comparison *comparison;
    int across, up; /* the greatest power of ten on each axis */
    int chart_count;
    FILE *out;
} Sheet;

static bool opens_chart(const Comparison *comparison, int i)
{
    return i == 0 || comparison->rows[i].concept != comparison->rows[i - 1].concept;
}

static int power_for(int least, double value)
{
    return (int)fmax(least, ceil(log10(value + 1)));
}

static void measure(Sheet *sheet)
{
    for (int i = 0; i < sheet->comparison->count; i++) {
        const Training *training = sheet->comparison->rows[i].training;
        sheet->chart_count += opens_chart(sheet->comparison, i);
        if (training) {
            sheet->across = power_for(sheet->across, (double)training->report.shown);
            sheet->up = power_for(sheet->up, training->exercise_count);
        }
    }
}

static Dot dot_of(const Sheet *sheet, double shown, double wrong)
{
    return (Dot){(log10(fmax(shown, 10)) - 1) / (sheet->across - 1),
                 (wrong > 0 ? log10(wrong) + 1 : 0) / (sheet->up + 1)};
}

static void print_curve(const Sheet *sheet, const ComparisonRow *row, int number)
{
    const Curve *curve = row->training->curve;
    Dot dots[CURVE_MAX];
    for (int i = 0; i < curve->count; i++)
        dots[i] = dot_of(sheet, (double)curve->points[i].shown,
                         curve->points[i].wrong[row->training->output]);
    plot_curve(sheet->out, number, row->method, dots, curve->count);
}

static void print_key(const Sheet *sheet)
{
    const Comparison *comparison = sheet->comparison;
    const char **names = memory_new((size_t)comparison->count, sizeof *names);
    int drawn = 0;
    for (int i = 0; i == 0 || (i < comparison->count && !opens_chart(comparison, i)); i++)
        if (comparison->rows[i].training)
            names[drawn++] = comparison->rows[i].method;
    plot_key(sheet->out, names, drawn);
    free(names);
}

/* Draws the entrants of one concept, and gives the first of the next. */
static int print_chart(const Sheet *sheet, int chart, int first)
{
    const Comparison *comparison = sheet->comparison;
    plot_begin_chart(sheet->out, chart, comparison->rows[first].concept,
                     (Axis){"examples shown", sheet->across, ticks + 2},
                     (Axis){"errors", sheet->up + 2, ticks});
    int i = first, drawn = 0;
    do {
        if (comparison->rows[i].training)
            print_curve(sheet, &comparison->rows[i], drawn++);
    } while (++i < comparison->count && !opens_chart(comparison, i));
    plot_end_chart(sheet->out);
    return i;
}

void comparison_print_svg(const Comparison *comparison, FILE *out)
{
    Sheet sheet = {comparison, .across = 2, .up = 1, .out = out};
    measure(&sheet);
    plot_begin(out, "Learning curves", sheet.chart_count);
    print_key(&sheet);
    for (int chart = 0, first = 0; chart < sheet.chart_count; chart++)
        first = print_chart(&sheet, chart, first);
    plot_end(out);
}
