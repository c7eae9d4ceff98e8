/* A track: seeded positions of a dataset, on which the ways to answer for its concept are timed. */
#ifndef WYL_FIT_COMPARE_BENCHMARK_H
#define WYL_FIT_COMPARE_BENCHMARK_H

#include "compiler/fit/dataset.h"
#include "runtime/host.h"

enum { BENCHMARK_LENGTH = 1 << 14 };

typedef struct {
    const Enumeration *enumeration;
    Word *states; /* one after another */
    bool verdicts[BENCHMARK_LENGTH];
} Benchmark;

/* It lies in the dataset's arena. NULL if the dataset has no position. */
const Benchmark *benchmark_lay(const Enumeration *enumeration, const Dataset *dataset);

/* Nanoseconds for a position, by the recognizer of this version of the enumeration's program. It is
 * built as WYL_CC says, or else by the system compiler if there is one. False after a message, if
 * it cannot be built or gives a wrong answer. */
bool benchmark_time(const Benchmark *benchmark, const Program *program, double *ns,
                    const Host *host);

/* The same by the test interpreter, on as many positions as it gets through in a moment. The
 * enumeration's rules need INTERPRETER_PARTS. */
double benchmark_time_interpreter(const Benchmark *benchmark);

#endif
