/* A comparison as a table. */
#include "compiler/fit/compare/comparison.h"

#include <csv.h>
#include <string.h>

enum { METHOD_WIDTH = 11, FIGURE_WIDTH = 12 };

static const struct {
    const char *name;
    int decimals;
} columns[FIGURE_COUNT] = {[FIGURE_EXCEPTIONS] = {"exceptions", 0},
                           [FIGURE_EXAMPLES] = {"examples", 0},
                           [FIGURE_TRAINING] = {"training_ms", 1},
                           [FIGURE_BYTES] = {"bytes", 0},
                           [FIGURE_SPEED] = {"ns", 1}};

static void print_heading(const char *concept, FILE *out)
{
    fprintf(out, "%s\n%-*s", concept, METHOD_WIDTH, "method");
    for (int i = 0; i < FIGURE_COUNT; i++)
        fprintf(out, " %*s", FIGURE_WIDTH, columns[i].name);
    fputc('\n', out);
}

static void print_line(const ComparisonRow *row, FILE *out)
{
    fprintf(out, "%-*s", METHOD_WIDTH, row->method);
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (isnan(row->figures[i]))
            fprintf(out, " %*s", FIGURE_WIDTH, "-");
        else
            fprintf(out, " %*.*f", FIGURE_WIDTH, columns[i].decimals, row->figures[i]);
    fprintf(out, row->remark ? "  %s\n" : "\n", row->remark);
}

void comparison_print_text(const MethodComparison *comparison, FILE *out)
{
    for (int i = 0; i < comparison->count; i++) {
        const ComparisonRow *row = &comparison->rows[i];
        if (i == 0 || row->concept != row[-1].concept) {
            fputs(i ? "\n" : "", out);
            print_heading(row->concept, out);
        }
        print_line(row, out);
    }
}

static void print_record(const ComparisonRow *row, FILE *out)
{
    fprintf(out, "%s,%s,", row->concept, row->method);
    for (int i = 0; i < FIGURE_COUNT; i++)
        fprintf(out, isnan(row->figures[i]) ? "," : "%.*f,", columns[i].decimals, row->figures[i]);
    if (row->remark)
        csv_fwrite(out, row->remark, strlen(row->remark));
    fputc('\n', out);
}

void comparison_print_csv(const MethodComparison *comparison, FILE *out)
{
    fputs("concept,method,", out);
    for (int i = 0; i < FIGURE_COUNT; i++)
        fprintf(out, "%s,", columns[i].name);
    fputs("remark\n", out);
    for (int i = 0; i < comparison->count; i++)
        print_record(&comparison->rows[i], out);
}
