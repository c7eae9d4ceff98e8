/* Learning curves as SVG: errors against examples shown, both on scales of powers of ten. No errors
 * at all are drawn a step below 1. All the charts of a file have the same scales. */
#include "compiler/compare/comparison.h"

#include "runtime/memory.h"

enum { WIDTH = 300, HEIGHT = 170, LEFT = 52, TOP = 34, BELOW = 46, RIGHT = 18, LEGEND = 30 };
enum { CHART_WIDTH = LEFT + WIDTH + RIGHT, CHART_HEIGHT = TOP + HEIGHT + BELOW, ABREAST = 2 };

/* Okabe and Ito's colours, which the colour-blind can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"};
static const char *const powers[] = {"1",  "10",  "100",  "1k", "10k", "100k",
                                     "1M", "10M", "100M", "1G", "10G"};

typedef struct {
    const Comparison *comparison;
    int across, up; /* the greatest power of ten on each axis */
    int chart_count;
    FILE *out;
} Sheet;

static bool opens_chart(const Comparison *comparison, int i)
{
    return i == 0 || comparison->entrants[i].concept != comparison->entrants[i - 1].concept;
}

static int power_for(int least, double value)
{
    return (int)fmax(least, ceil(log10(value + 1)));
}

static void measure(Sheet *sheet)
{
    for (int i = 0; i < sheet->comparison->count; i++) {
        const Training *training = sheet->comparison->entrants[i].training;
        sheet->chart_count += opens_chart(sheet->comparison, i);
        if (training) {
            sheet->across = power_for(sheet->across, (double)training->report.shown);
            sheet->up = power_for(sheet->up, training->exercise_count);
        }
    }
}

static double x_of(const Sheet *sheet, double shown)
{
    return WIDTH * (log10(fmax(shown, 10)) - 1) / (sheet->across - 1);
}

static double y_of(const Sheet *sheet, double wrong)
{
    return HEIGHT - HEIGHT * (wrong > 0 ? log10(wrong) + 1 : 0) / (sheet->up + 1);
}

static void print_label(FILE *out, double x, double y, const char *anchor, const char *text)
{
    fprintf(out, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
}

static void print_axes(const Sheet *sheet, const char *title)
{
    FILE *out = sheet->out;
    for (int power = 1; power <= sheet->across; power++) {
        double x = x_of(sheet, pow(10, power));
        fprintf(out, "<path stroke=\"#ddd\" d=\"M%.0f 0v%d\"/>", x, HEIGHT);
        print_label(out, x, HEIGHT + 15, "middle", powers[power]);
    }
    for (int power = -1; power <= sheet->up; power++) {
        double y = y_of(sheet, pow(10, power));
        fprintf(out, "<path stroke=\"#ddd\" d=\"M0 %.0fh%d\"/>", y, WIDTH);
        print_label(out, -6, y + 4, "end", power < 0 ? "0" : powers[power]);
    }
    print_label(out, WIDTH / 2.0, HEIGHT + 31, "middle", "examples shown");
    print_label(out, -6, -12, "end", "errors");
    fprintf(out, "<text x=\"%d\" y=\"-12\" text-anchor=\"middle\" font-weight=\"bold\">%s</text>\n",
            WIDTH / 2, title);
}

static void print_curve(const Sheet *sheet, const Entrant *entrant, const char *colour)
{
    const Curve *curve = entrant->training->curve;
    fprintf(sheet->out, "<polyline fill=\"none\" stroke-width=\"2\" stroke=\"%s\" points=\"",
            colour);
    for (int i = 0; i < curve->count; i++)
        fprintf(sheet->out, "%s%.0f,%.0f", i ? " " : "",
                x_of(sheet, (double)curve->points[i].shown),
                y_of(sheet, curve->points[i].wrong[entrant->training->output]));
    fprintf(sheet->out, "\"><title>%s</title></polyline>\n", entrant->method);
}

static void print_key(const Sheet *sheet)
{
    const Comparison *comparison = sheet->comparison;
    fputs("<text y=\"20\" font-weight=\"bold\">", sheet->out);
    for (int i = 0, drawn = 0; i == 0 || (i < comparison->count && !opens_chart(comparison, i));
         i++)
        if (comparison->entrants[i].training)
            fprintf(sheet->out, "<tspan dx=\"14\" fill=\"%s\">%s</tspan>",
                    colours[drawn++ % COUNT_OF(colours)], comparison->entrants[i].method);
    fputs("</text>\n", sheet->out);
}

/* Draws the entrants of one concept, and gives the first of the next. */
static int print_chart(const Sheet *sheet, int chart, int first)
{
    const Comparison *comparison = sheet->comparison;
    fprintf(sheet->out, "<g transform=\"translate(%d %d)\">\n",
            chart % ABREAST * CHART_WIDTH + LEFT, LEGEND + chart / ABREAST * CHART_HEIGHT + TOP);
    print_axes(sheet, comparison->entrants[first].concept);
    int i = first, drawn = 0;
    do {
        const Entrant *entrant = &comparison->entrants[i];
        if (!entrant->training)
            continue;
        print_curve(sheet, entrant, colours[drawn++ % COUNT_OF(colours)]);
    } while (++i < comparison->count && !opens_chart(comparison, i));
    fputs("</g>\n", sheet->out);
    return i;
}

void comparison_print_svg(const Comparison *comparison, FILE *out)
{
    Sheet sheet = {comparison, .across = 2, .up = 1, .out = out};
    measure(&sheet);
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" "
        "viewBox=\"0 0 %1$d %2$d\" font-family=\"sans-serif\" font-size=\"11\">\n"
        "<title>Learning curves</title>\n<rect width=\"%1$d\" height=\"%2$d\" fill=\"#fff\"/>\n",
        (sheet.chart_count < ABREAST ? sheet.chart_count : ABREAST) * CHART_WIDTH,
        LEGEND + (sheet.chart_count + ABREAST - 1) / ABREAST * CHART_HEIGHT);
    print_key(&sheet);
    for (int chart = 0, first = 0; chart < sheet.chart_count; chart++)
        first = print_chart(&sheet, chart, first);
    fputs("</svg>\n", out);
}
