/* Learning curves as SVG: errors against examples shown, both on logarithmic scales. Zero errors
 * are drawn one tick below 1. All the charts of a file have the same scales. */
#include "compiler/fit/compare/comparison.h"

#include "compiler/support/plot.h"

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

static PlotCurve curve_of(Arena *arena, const ChartLayout *layout, const ComparisonRow *row,
                          int colour)
{
    const LearningCurve *curve = row->training->curve;
    PlotPoint *points = ARENA_ARRAY(arena, PlotPoint, curve->count);
    for (int i = 0; i < curve->count; i++) {
        double shown = (double)curve->points[i].shown;
        double wrong = curve->points[i].wrong[row->training->output];
        points[i] = (PlotPoint){(log10(fmax(shown, 10)) - 1) / (layout->across - 1),
                                (wrong > 0 ? log10(wrong) + 1 : 0) / (layout->up + 1)};
    }
    return (PlotCurve){row->method, colour, curve->count, points};
}

/* Draws the curves of one concept, and returns the first row of the next. */
static int print_chart(const ChartLayout *layout, int chart, int first)
{
    const MethodComparison *comparison = layout->comparison;
    Arena arena = {0};
    PlotCurve *curves = NULL;
    int i = first, count = 0;
    do {
        if (comparison->rows[i].training)
            ARENA_PUSH(&arena, curves, count,
                       curve_of(&arena, layout, &comparison->rows[i], count));
    } while (++i < comparison->count && !starts_chart(comparison, i));
    if (chart == 0)
        plot_legend(layout->out, curves, count);
    plot_chart(layout->out, chart, comparison->rows[first].concept,
               (PlotAxis){"examples shown", layout->across, ticks + 2},
               (PlotAxis){"errors", layout->up + 2, ticks}, curves, count);
    arena_free(&arena);
    return i;
}

void comparison_print_svg(const MethodComparison *comparison, FILE *out)
{
    ChartLayout layout = {comparison, .across = 2, .up = 1, .out = out};
    measure(&layout);
    plot_begin(out, "Learning curves", layout.chart_count);
    for (int chart = 0, first = 0; chart < layout.chart_count; chart++)
        first = print_chart(&layout, chart, first);
    plot_end(out);
}
