/* The report of `wyl compare`. It takes the measurements of each fitting method on each concept,
 * and prints them as text, CSV or SVG. It assumes that its strings need no escaping: each is a name
 * from the rules or one of wyl's own phrases. */
#ifndef WYL_FIT_COMPARE_COMPARISON_H
#define WYL_FIT_COMPARE_COMPARISON_H

#include "compiler/fit/method_trained.h"

#include <math.h>

typedef enum {
    FIGURE_EXCEPTIONS,
    FIGURE_EXAMPLES,
    FIGURE_TRAINING,
    FIGURE_BYTES,
    FIGURE_SPEED,
    FIGURE_COUNT
} Figure;

typedef struct {
    const char *concept, *method;
    double figures[FIGURE_COUNT]; /* NAN where there is none */
    const char *remark;           /* may be NULL */
    const Training *training;     /* NULL for a method that is not trained */
} ComparisonRow;

/* The rows of one concept are adjacent. */
typedef struct {
    int count;
    ComparisonRow *rows;
} MethodComparison;

void comparison_print_text(const MethodComparison *comparison, FILE *out);
void comparison_print_csv(const MethodComparison *comparison, FILE *out);

/* A chart for each concept, with the learning curve of each trained method. */
void comparison_print_svg(const MethodComparison *comparison, FILE *out);

/* benchmark.c: times a concept's recognizers on a seeded sample of a dataset's positions. */

enum { BENCHMARK_LENGTH = 1 << 14 };

typedef struct {
    const Enumeration *enumeration;
    const Game *game;
    Word *states; /* one after another */
    bool verdicts[BENCHMARK_LENGTH];
} Benchmark;

/* It is allocated in the dataset's arena. NULL if the dataset has no position. */
const Benchmark *benchmark_new(const Enumeration *enumeration, const Dataset *dataset);

/* Nanoseconds for a position, by the recognizer of this version of the enumeration's program. It is
 * built as WYL_CC says, or else by the system compiler if there is one. Reports an error and
 * returns false if it cannot be built or gives a wrong answer. */
bool benchmark_time(const Benchmark *benchmark, const Program *program, double *ns,
                    const Host *host);

/* The same by the test interpreter, on as many positions as it can test in about 40 ms. The
 * enumeration's rules need INTERPRETER_PARTS. */
double benchmark_time_interpreter(const Benchmark *benchmark);

#endif
