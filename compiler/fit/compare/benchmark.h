/* Times a concept's recognizers on a seeded sample of a dataset's positions. */
#ifndef WYL_FIT_COMPARE_BENCHMARK_H
#define WYL_FIT_COMPARE_BENCHMARK_H

#include "compiler/fit/dataset.h"
#include "runtime/host.h"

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
