#include "compiler/support/plot.h"

#include "runtime/memory.h"

enum { WIDTH = 300, HEIGHT = 170, LEFT = 52, TOP = 34, BELOW = 46, RIGHT = 18, LEGEND = 30 };
enum {
    CHART_WIDTH = LEFT + WIDTH + RIGHT,
    CHART_HEIGHT = TOP + HEIGHT + BELOW,
    CHARTS_PER_ROW = 2
};

/* Okabe and Ito's colours, which the colour-blind can tell apart. */
static const char *colour_of(int curve)
{
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"};
    return colours[(size_t)curve % COUNT_OF(colours)];
}

void plot_begin(FILE *out, const char *title, int chart_count)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" "
            "viewBox=\"0 0 %1$d %2$d\" font-family=\"sans-serif\" font-size=\"11\">\n"
            "<title>%3$s</title>\n<rect width=\"%1$d\" height=\"%2$d\" fill=\"#fff\"/>\n",
            (chart_count < CHARTS_PER_ROW ? chart_count : CHARTS_PER_ROW) * CHART_WIDTH,
            LEGEND + (chart_count + CHARTS_PER_ROW - 1) / CHARTS_PER_ROW * CHART_HEIGHT, title);
}

void plot_end(FILE *out)
{
    fputs("</svg>\n", out);
}

void plot_legend(FILE *out, const PlotCurve *curves, int count)
{
    fputs("<text y=\"20\" font-weight=\"bold\">", out);
    for (int i = 0; i < count; i++)
        fprintf(out, "<tspan dx=\"14\" fill=\"%s\">%s</tspan>", colour_of(curves[i].colour),
                curves[i].name);
    fputs("</text>\n", out);
}

static void print_curve(FILE *out, const PlotCurve *curve)
{
    fprintf(out, "<polyline fill=\"none\" stroke-width=\"2\" stroke=\"%s\" points=\"",
            colour_of(curve->colour));
    for (int i = 0; i < curve->count; i++)
        fprintf(out, "%s%.0f,%.0f", i ? " " : "", WIDTH * curve->points[i].across,
                HEIGHT - HEIGHT * curve->points[i].up);
    fprintf(out, "\"><title>%s</title></polyline>\n", curve->name);
}

static void print_label(FILE *out, double x, double y, const char *anchor, const char *text)
{
    fprintf(out, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
}

void plot_chart(FILE *out, int chart, const char *title, PlotAxis across, PlotAxis up,
                const PlotCurve *curves, int count)
{
    int left = chart % CHARTS_PER_ROW * CHART_WIDTH + LEFT, row = chart / CHARTS_PER_ROW;
    fprintf(out, "<g transform=\"translate(%d %d)\">\n", left, LEGEND + row * CHART_HEIGHT + TOP);
    for (int i = 0; i < across.tick_count; i++) {
        double x = (double)WIDTH * i / (across.tick_count - 1);
        fprintf(out, "<path stroke=\"#ddd\" d=\"M%.0f 0v%d\"/>", x, HEIGHT);
        print_label(out, x, HEIGHT + 15, "middle", across.ticks[i]);
    }
    for (int i = 0; i < up.tick_count; i++) {
        double y = HEIGHT - (double)HEIGHT * i / (up.tick_count - 1);
        fprintf(out, "<path stroke=\"#ddd\" d=\"M0 %.0fh%d\"/>", y, WIDTH);
        print_label(out, -6, y + 4, "end", up.ticks[i]);
    }
    print_label(out, WIDTH / 2.0, HEIGHT + 31, "middle", across.name);
    print_label(out, -6, -12, "end", up.name);
    fprintf(out, "<text x=\"%d\" y=\"-12\" text-anchor=\"middle\" font-weight=\"bold\">%s</text>\n",
            WIDTH / 2, title);
    for (int i = 0; i < count; i++)
        print_curve(out, &curves[i]);
    fputs("</g>\n", out);
}
