/* Line charts as SVG, two to a row. Text is printed as it is, so it must hold no markup. */
#ifndef WYL_SUPPORT_PLOT_H
#define WYL_SUPPORT_PLOT_H

#include <stdio.h>

/* Its ticks, at least two, are evenly spaced from one end to the other. */
typedef struct {
    const char *name;
    int tick_count;
    const char *const *ticks;
} PlotAxis;

/* A point. Each coordinate runs from 0 to 1 along its axis. */
typedef struct {
    double across, up;
} PlotPoint;

typedef struct {
    const char *name;
    int colour, count; /* colours are numbered from 0 */
    const PlotPoint *points;
} PlotCurve;

void plot_begin(FILE *out, const char *title, int chart_count);
void plot_end(FILE *out);

/* Prints the legend, which all charts share. */
void plot_legend(FILE *out, const PlotCurve *curves, int count);

/* Charts count from 0. */
void plot_chart(FILE *out, int chart, const char *title, PlotAxis across, PlotAxis up,
                const PlotCurve *curves, int count);

#endif
