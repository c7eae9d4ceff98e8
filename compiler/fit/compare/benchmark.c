/* Times are the processor's, for this thread. */
#include "compiler/fit/compare/benchmark.h"

#include "compiler/fit/solved_concepts.h"
#include "compiler/interp/interpreter.h"
#include "compiler/jit/system_compiler.h"
#include "compiler/support/clock.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <math.h>
#include <stdlib.h>

#define MOMENT_NS 4e7

enum { LAPS_MAX = 20, BETWEEN_LOOKS = 64 };

static Word *state_at(const Benchmark *benchmark, int i)
{
    return benchmark->states + i * benchmark->enumeration->program->domain->game.state_words;
}

static void set_up(const MaterialRows *material_rows, const Square *row, Word *state)
{
    const Game *game = material_rows->game;
    int side = material_rows->space.side;
    state_clear(game, state, side);
    for (int i = 0; i < material_rows->count; i++)
        state_put(game, state, game_seen_by(game, side, SORT_SQUARE, row[i]),
                  material_rows->roles[i].plane == PLANE_OWN ? side : !side,
                  material_rows->roles[i].piece);
}

const Benchmark *benchmark_lay(const Enumeration *enumeration, const Dataset *dataset)
{
    size_t rows = dataset_count_rows(dataset);
    if (rows == 0)
        return NULL;
    Benchmark *benchmark = ARENA_NEW(dataset->arena, Benchmark);
    benchmark->enumeration = enumeration;
    benchmark->states = arena_alloc(
        dataset->arena, BENCHMARK_LENGTH * state_size(&enumeration->program->domain->game));
    for (int i = 0; i < BENCHMARK_LENGTH; i++) {
        MaterialRows *const *material_rows = dataset->materials;
        size_t row = random_at((uint64_t)i) % rows;
        for (; row >= (*material_rows)->row_count; material_rows++)
            row -= (*material_rows)->row_count;
        set_up(*material_rows, material_rows_row(*material_rows, row), state_at(benchmark, i));
        benchmark->verdicts[i] = (*material_rows)->verdicts[row];
    }
    return benchmark;
}

static double now_ns(void)
{
    return (double)clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

/* The best lap counts. Gives the number of wrong answers. */
static int run_laps(const Benchmark *benchmark, bool (*test)(const Word *state), double *ns)
{
    int wrong = 0;
    double first = now_ns();
    *ns = INFINITY;
    for (int lap = 0; lap < LAPS_MAX && (lap == 0 || now_ns() - first < MOMENT_NS); lap++) {
        double began = now_ns();
        for (int i = 0; i < BENCHMARK_LENGTH; i++)
            wrong += test(state_at(benchmark, i)) != benchmark->verdicts[i];
        *ns = fmin(*ns, (now_ns() - began) / BENCHMARK_LENGTH);
    }
    return wrong;
}

bool benchmark_time(const Benchmark *benchmark, const Program *program, double *ns,
                    const Host *host)
{
    char usual[PATH_MAX];
    const char *compiler = host_compiler(host);
    if (!compiler)
        compiler = native_find_usual(usual) ? usual : "tcc";
    Host with_compiler = *host;
    with_compiler.compiler = compiler;
    Engine *engine = solved_concepts_open(program, PART_TEST, &with_compiler);
    if (!engine)
        return false;
    int target = benchmark->enumeration->target;
    int wrong = run_laps(benchmark, engine_rules(engine)->recognizers[target].test, ns);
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
                         state_at(benchmark, count++), INTERPRETER_BUDGET);
    while (count < BENCHMARK_LENGTH &&
           ((count > BETWEEN_LOOKS && count % BETWEEN_LOOKS) || now_ns() - began < MOMENT_NS));
    return (now_ns() - began) / count;
}
