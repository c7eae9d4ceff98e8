/* A comparison as a table. */
#include "compiler/compare/comparison.h"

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

static void print_line(const Entrant *entrant, FILE *out)
{
    fprintf(out, "%-*s", METHOD_WIDTH, entrant->method);
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (isnan(entrant->figures[i]))
            fprintf(out, " %*s", FIGURE_WIDTH, "-");
        else
            fprintf(out, " %*.*f", FIGURE_WIDTH, columns[i].decimals, entrant->figures[i]);
    fprintf(out, entrant->remark ? "  %s\n" : "\n", entrant->remark);
}

void comparison_print_text(const Comparison *comparison, FILE *out)
{
    for (int i = 0; i < comparison->count; i++) {
        const Entrant *entrant = &comparison->entrants[i];
        if (i == 0 || entrant->concept != entrant[-1].concept) {
            fputs(i ? "\n" : "", out);
            print_heading(entrant->concept, out);
        }
        print_line(entrant, out);
    }
}

static void print_record(const Entrant *entrant, FILE *out)
{
    fprintf(out, "%s,%s,", entrant->concept, entrant->method);
    for (int i = 0; i < FIGURE_COUNT; i++)
        fprintf(out, isnan(entrant->figures[i]) ? "," : "%.*f,", columns[i].decimals,
                entrant->figures[i]);
    if (entrant->remark)
        csv_fwrite(out, entrant->remark, strlen(entrant->remark));
    fputc('\n', out);
}

void comparison_print_csv(const Comparison *comparison, FILE *out)
{
    fputs("concept,method,", out);
    for (int i = 0; i < FIGURE_COUNT; i++)
        fprintf(out, "%s,", columns[i].name);
    fputs("remark\n", out);
    for (int i = 0; i < comparison->count; i++)
        print_record(&comparison->entrants[i], out);
}
