/* Learning curves as SVG: errors against examples shown, both on logarithmic scales. Zero errors
 * are drawn one tick below 1. All the charts of a file have the same scales. */
#include "compiler/fit/compare/comparison.h"

#include "compiler/support/plot.h"
#include "runtime/memory.h"

#include <stdlib.h>

static const char *const ticks[] = {"0",    "1",  "10",  "100",  "1k", "10k",
                                    "100k", "1M", "10M", "100M", "1G", "10G"};

typedef struct {
    const MethodComparison *comparison;
    int across, up; /* the greatest power of ten on each axis */
    int chart_count;
    FILE *out;
} ChartLayout;

static bool starts_chart(const MethodComparison *comparison, int i)
{
    return i == 0 || comparison->rows[i].concept != comparison->rows[i - 1].concept;
}

static int power_for(int least, double value)
{
    return (int)fmax(least, ceil(log10(value + 1)));
}

static void measure(ChartLayout *layout)
{
    for (int i = 0; i < layout->comparison->count; i++) {
        const Training *training = layout->comparison->rows[i].training;
        layout->chart_count += starts_chart(layout->comparison, i);
        if (training) {
            layout->across = power_for(layout->across, (double)training->report.shown);
            layout->up = power_for(layout->up, training->example_count);
        }
    }
}

static PlotPoint dot_of(const ChartLayout *layout, double shown, double wrong)
{
    return (PlotPoint){(log10(fmax(shown, 10)) - 1) / (layout->across - 1),
                       (wrong > 0 ? log10(wrong) + 1 : 0) / (layout->up + 1)};
}

static void print_curve(const ChartLayout *layout, const ComparisonRow *row, int number)
{
    const LearningCurve *curve = row->training->curve;
    PlotPoint dots[CURVE_MAX];
    for (int i = 0; i < curve->count; i++)
        dots[i] = dot_of(layout, (double)curve->points[i].shown,
                         curve->points[i].wrong[row->training->output]);
    plot_curve(layout->out, number, row->method, dots, curve->count);
}

static void print_legend(const ChartLayout *layout)
{
    const MethodComparison *comparison = layout->comparison;
    const char **names = memory_new((size_t)comparison->count, sizeof *names);
    int drawn = 0;
    for (int i = 0; i == 0 || (i < comparison->count && !starts_chart(comparison, i)); i++)
        if (comparison->rows[i].training)
            names[drawn++] = comparison->rows[i].method;
    plot_legend(layout->out, names, drawn);
    free(names);
}

/* Draws the curves of one concept, and returns the first row of the next. */
static int print_chart(const ChartLayout *layout, int chart, int first)
{
    const MethodComparison *comparison = layout->comparison;
    plot_begin_chart(layout->out, chart, comparison->rows[first].concept,
                     (PlotAxis){"examples shown", layout->across, ticks + 2},
                     (PlotAxis){"errors", layout->up + 2, ticks});
    int i = first, drawn = 0;
    do {
        if (comparison->rows[i].training)
            print_curve(layout, &comparison->rows[i], drawn++);
    } while (++i < comparison->count && !starts_chart(comparison, i));
    plot_end_chart(layout->out);
    return i;
}

void comparison_print_svg(const MethodComparison *comparison, FILE *out)
{
    ChartLayout layout = {comparison, .across = 2, .up = 1, .out = out};
    measure(&layout);
    plot_begin(out, "Learning curves", layout.chart_count);
    print_legend(&layout);
    for (int chart = 0, first = 0; chart < layout.chart_count; chart++)
        first = print_chart(&layout, chart, first);
    plot_end(out);
}
