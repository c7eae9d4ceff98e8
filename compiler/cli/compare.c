/* `wyl compare`: every method on the same concepts, side by side. */
#include "compiler/cli/commands.h"

#include "compiler/cli/fitting.h"
#include "compiler/cli/output.h"
#include "compiler/fit/compare/benchmark.h"
#include "compiler/fit/compare/comparison.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/fit/exhaustive_check.h"

#include <string.h>
#include <time.h>

typedef struct {
    Call *call;
    const Program *program;
    FitOptions advice;
    Comparison comparison;
} Meeting;

static bool is_wanted(const Meeting *meeting, const Method *method)
{
    Strings names = cli_values(meeting->call, "method");
    for (int i = 0; i < names.count; i++)
        if (strcmp(names.items[i], method->name) == 0)
            return true;
    return names.count == 0 && (method != &shared_method || meeting->program->target_count > 1);
}

static bool check_methods(const Call *call)
{
    Strings names = cli_values(call, "method");
    for (int i = 0; i < names.count; i++)
        if (!cli_find_method(names.items[i]))
            return false;
    return true;
}

static ComparisonRow *enter(Meeting *meeting, const Dataset *dataset, const char *method)
{
    Comparison *comparison = &meeting->comparison;
    ComparisonRow row = {dataset->concept->name, method, .figures = {NAN, NAN, NAN, NAN, NAN}};
    ARENA_PUSH(&meeting->call->arena, comparison->rows, comparison->count, row);
    return &comparison->rows[comparison->count - 1];
}

/* How many had been shown at the first point from which the curve stays at no error. */
static double examples_needed(const Training *training)
{
    const Curve *curve = training->curve;
    int point = curve->count;
    while (point > 0 && curve->points[point - 1].wrong[training->output] == 0)
        point--;
    return point < curve->count ? (double)curve->points[point].shown : NAN;
}

static void describe_fit(ComparisonRow *row, const Fit *fit, double seconds)
{
    double examples = (double)dataset_count_rows(fit->dataset);
    if (trained_is(fit->method)) {
        row->training = trained_training(fit);
        row->remark = trained_shortfall(fit);
        seconds = row->training->report.seconds;
        examples = examples_needed(row->training);
    }
    row->figures[FIGURE_EXCEPTIONS] = (double)fit->exception_count;
    row->figures[FIGURE_EXAMPLES] = fit->exception_count ? NAN : examples;
    row->figures[FIGURE_TRAINING] = 1000 * seconds;
    row->figures[FIGURE_BYTES] = (double)fit->cost.bytes;
}

/* A method that refuses has its cause as a remark. False after a message. */
static bool try_method(Meeting *meeting, const Benchmark *benchmark, const Dataset *dataset,
                       const Method *method)
{
    ComparisonRow *row = enter(meeting, dataset, method->name);
    const Program *program = meeting->program;
    if (method != &proof_method) {
        Fit fit;
        ErrorText cause;
        clock_t began = clock();
        if (!method_fit(&fit, method, dataset, &meeting->advice, &cause)) {
            row->remark = arena_format(dataset->arena, "%s", cause.text);
            return true;
        }
        describe_fit(row, &fit, (double)(clock() - began) / CLOCKS_PER_SEC);
        program = compiled_form_install(dataset->arena, program, dataset->concept,
                                        compiled_form_of(&fit));
    }
    return benchmark_time(benchmark, program, &row->figures[FIGURE_SPEED], &cli_host);
}

static bool try_methods(Meeting *meeting, const Fitting *fitting)
{
    const Benchmark *benchmark = benchmark_lay(&fitting->enumeration, fitting->dataset);
    if (!benchmark) {
        cli_error("the scope has no valid position");
        return false;
    }
    for (const Method *const *method = methods; *method; method++)
        if (is_wanted(meeting, *method) &&
            !try_method(meeting, benchmark, fitting->dataset, *method))
            return false;
    if (is_wanted(meeting, &proof_method))
        enter(meeting, fitting->dataset, "interpreter")->figures[FIGURE_SPEED] =
            benchmark_time_interpreter(benchmark);
    return true;
}

static bool hold(Meeting *meeting)
{
    const Fitting *fittings =
        cli_company(meeting->call, meeting->program, EXHAUSTIVE_CHECK_PARTS, &meeting->advice);
    for (int i = 0; fittings && i < meeting->program->target_count; i++)
        if (!try_methods(meeting, &fittings[i]))
            return false;
    return fittings;
}

static bool write_curves(const Comparison *comparison, const Destination *picture)
{
    Output output;
    comparison_print_svg(comparison, output_open(&output, picture));
    return output_commit(&output);
}

static Status run(Call *call)
{
    const char *curves = cli_value(call, "curves");
    Meeting meeting = {call, .advice = {.curve = true}};
    int csv = false;
    if (!cli_choice(call, "format", (const char *[]){"text", "csv", NULL}, &csv) ||
        !check_methods(call) || !cli_training(call, &meeting.advice))
        return STATUS_ERROR;
    meeting.program = cli_load_concepts(call, call->operands.items, call->operands.count);
    Destination picture = {curves, OUTPUT_PICTURE, .program = meeting.program};
    if (!meeting.program || !output_check(call, &picture) || !hold(&meeting))
        return STATUS_ERROR;
    (csv ? comparison_print_csv : comparison_print_text)(&meeting.comparison, stdout);
    return !curves || write_curves(&meeting.comparison, &picture) ? STATUS_OK : STATUS_ERROR;
}

const Command compare_command = {
    .name = "compare",
    .summary = "fit every method to concepts, and print how each did",
    .usage = "CONCEPT... [SCOPE] [--method M]... [--curves OUT.svg] [OPTION]...",
    .details = "Fits or trains each method of 'compile' on every position of the scope. The\n"
               "table gives the exceptions that it needs to be exact, the examples that it was\n"
               "shown until it needed none, the time that took, its size, and the time that its\n"
               "C takes for a position. With several concepts, one network also learns them all.",
    .example = "wyl compare checkers/trap --pieces 2\n"
               "wyl compare tictactoe/fork --pieces 9 --format csv --curves fork.svg",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "only this method; may be repeated"},
            TRAINING_OPTIONS,
            {"format", 0, "F", "text or csv"},
            {"curves", 0, "OUT.svg", "draw the learning curves here"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
