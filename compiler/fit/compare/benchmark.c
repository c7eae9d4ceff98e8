/* Times are this thread's CPU time. */
#include "compiler/fit/compare/comparison.h"

#include "compiler/fit/solved_concepts.h"
#include "compiler/interp/interpreter.h"
#include "compiler/jit/system_compiler.h"
#include "compiler/support/clock.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <math.h>

#define MEASURE_NS 4e7

enum { PASSES_MAX = 20, CLOCK_INTERVAL = 64 };

static void set_up(const MaterialRows *material_rows, const Square *row, Word *state)
{
    const Game *game = material_rows->game;
    int side = material_rows->space.side;
    state_clear(game, state, side);
    for (int i = 0; i < material_rows->count; i++)
        state_put(game, state, game_seen_by(game, side, SORT_SQUARE, row[i]),
                  material_rows->columns[i].plane == PLANE_OWN ? side : !side,
                  material_rows->columns[i].piece);
}

const Benchmark *benchmark_new(const Enumeration *enumeration, const Dataset *dataset)
{
    size_t rows = dataset_count_rows(dataset);
    if (rows == 0)
        return NULL;
    Benchmark *benchmark = ARENA_NEW(dataset->arena, Benchmark);
    benchmark->enumeration = enumeration;
    benchmark->game = &enumeration->program->domain->game;
    benchmark->states = arena_alloc(dataset->arena, BENCHMARK_LENGTH * state_size(benchmark->game));
    for (int i = 0; i < BENCHMARK_LENGTH; i++) {
        MaterialRows *const *material_rows = dataset->materials;
        size_t row = random_at((uint64_t)i) % rows;
        for (; row >= (*material_rows)->row_count; material_rows++)
            row -= (*material_rows)->row_count;
        set_up(*material_rows, material_rows_row(*material_rows, row),
               state_nth(benchmark->game, benchmark->states, i));
        benchmark->verdicts[i] = (*material_rows)->verdicts[row];
    }
    return benchmark;
}

static double now_ns(void)
{
    return (double)clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

/* Keeps the time of the fastest pass. Returns the number of wrong answers. */
static int run_passes(const Benchmark *benchmark, bool (*test)(const Word *state), double *ns)
{
    int wrong = 0;
    double first = now_ns();
    *ns = INFINITY;
    for (int pass = 0; pass < PASSES_MAX && (pass == 0 || now_ns() - first < MEASURE_NS); pass++) {
        double began = now_ns();
        for (int i = 0; i < BENCHMARK_LENGTH; i++)
            wrong +=
                test(state_nth(benchmark->game, benchmark->states, i)) != benchmark->verdicts[i];
        *ns = fmin(*ns, (now_ns() - began) / BENCHMARK_LENGTH);
    }
    return wrong;
}

bool benchmark_time(const Benchmark *benchmark, const Program *program, double *ns,
                    const Host *host)
{
    char found[PATH_MAX];
    const char *compiler = host_compiler(host);
    if (!compiler)
        compiler = system_compiler_find_default(found) ? found : "tcc";
    Host with_compiler = *host;
    with_compiler.compiler = compiler;
    Engine *engine = solved_concepts_open(program, PART_TEST, &with_compiler);
    engine_close_on_limit(engine);
    if (!engine)
        return false;
    int target = benchmark->enumeration->target;
    int wrong = run_passes(benchmark, engine_rules(engine)->recognizers[target].test, ns);
    engine_close(engine);
    if (wrong)
        host_report(host, (Diagnostic){.hint = "a 'symmetry' rule of the game may not hold"},
                    "two forms of '%s' disagree", program->targets[target]->name);
    return !wrong;
}

double benchmark_time_interpreter(const Benchmark *benchmark)
{
    const Enumeration *enumeration = benchmark->enumeration;
    double began = now_ns();
    int count = 0;
    do
        interpreter_test(enumeration->program, rules_current(enumeration->rules),
                         enumeration->program->targets[enumeration->target],
                         state_nth(benchmark->game, benchmark->states, count++),
                         INTERPRETER_BUDGET);
    while (count < BENCHMARK_LENGTH &&
           ((count > CLOCK_INTERVAL && count % CLOCK_INTERVAL) || now_ns() - began < MEASURE_NS));
    return (now_ns() - began) / count;
}
