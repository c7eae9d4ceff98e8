/* Every method on the same concepts, side by side. */
#include "compiler/api/fitting.h"
#include "compiler/fit/compare/comparison.h"
#include "compiler/fit/compiled_form.h"
#include "runtime/choice.h"

#include <string.h>
#include <time.h>

typedef struct {
    ApiCall *call;
    const Program *program;
    const WylCompareOptions *options;
    FitOptions fit_options;
    MethodComparison comparison;
} CompareJob;

static bool is_wanted(const CompareJob *job, const Method *method)
{
    const WylCompareOptions *options = job->options;
    for (int i = 0; i < options->method_count; i++)
        if (strcmp(options->methods[i], method->name) == 0)
            return true;
    return !options->method_count && (method != &shared_method || job->program->target_count > 1);
}

static bool check_methods(ApiCall *call, const WylCompareOptions *options)
{
    for (int i = 0; i < options->method_count; i++)
        if (!fitting_find_method(call, options->methods[i]))
            return false;
    return true;
}

static ComparisonRow *add_row(CompareJob *job, const Dataset *dataset, const char *method)
{
    MethodComparison *comparison = &job->comparison;
    ComparisonRow row = {dataset->concept->name, method, .figures = {NAN, NAN, NAN, NAN, NAN}};
    ARENA_PUSH(job->call->arena, comparison->rows, comparison->count, row);
    return &comparison->rows[comparison->count - 1];
}

/* The number of examples after which the learning curve stays at zero errors. */
static double examples_needed(const Training *training)
{
    const LearningCurve *curve = training->curve;
    int point = curve->count;
    while (point > 0 && curve->points[point - 1].wrong[training->output] == 0)
        point--;
    return point < curve->count ? (double)curve->points[point].shown : NAN;
}

static void fill_row(ComparisonRow *row, const Fit *fit, double seconds)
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

/* A method that cannot fit the dataset gets the reason as its remark. False after an error. */
static bool try_method(CompareJob *job, const Benchmark *benchmark, const Dataset *dataset,
                       const Method *method)
{
    ComparisonRow *row = add_row(job, dataset, method->name);
    const Program *program = job->program;
    if (method != &proof_method) {
        Fit fit;
        ErrorText error;
        clock_t began = clock();
        if (!method_fit(&fit, method, dataset, &job->fit_options, &error)) {
            row->remark = arena_format(dataset->arena, "%s", error.text);
            return true;
        }
        fill_row(row, &fit, (double)(clock() - began) / CLOCKS_PER_SEC);
        program = compiled_form_install(dataset->arena, program, dataset->concept,
                                        compiled_form_of(&fit));
    }
    return benchmark_time(benchmark, program, &row->figures[FIGURE_SPEED], job->call->host);
}

static bool try_methods(CompareJob *job, const Fitting *fitting)
{
    const Benchmark *benchmark = benchmark_new(&fitting->enumeration, fitting->dataset);
    if (!benchmark)
        return report_error(job->call->host, "the scope has no valid position");
    for (const Method *const *method = methods; *method; method++)
        if (is_wanted(job, *method) && !try_method(job, benchmark, fitting->dataset, *method))
            return false;
    if (is_wanted(job, &proof_method))
        add_row(job, fitting->dataset, "interpreter")->figures[FIGURE_SPEED] =
            benchmark_time_interpreter(benchmark);
    return true;
}

static bool compare_all(CompareJob *job, WylProgram *program)
{
    FitRequest request = {job->call, program, job->options->scope, .parts = EXHAUSTIVE_CHECK_PARTS};
    const Fitting *fittings = fitting_take_all(&request, &job->fit_options);
    for (int i = 0; fittings && i < job->program->target_count; i++)
        if (!try_methods(job, &fittings[i]))
            return false;
    return fittings;
}

static WylStatus compare(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylCompareOptions *options = arguments;
    CompareJob job = {call, program->checked, options, .fit_options = {.curve = true}};
    Destination picture = api_destination(call, options->curves, OUTPUT_PICTURE, job.program);
    int csv = false;
    if (!choice_parse(call->host, "format", options->format, (const char *[]){"text", "csv", NULL},
                      &csv) ||
        !check_methods(call, options) ||
        !fitting_read_training(call, options->training, &job.fit_options) ||
        !api_require_game(call, program) || !api_require_concepts(call, program) ||
        !output_check(call->arena, &picture, call->host) || !compare_all(&job, program))
        return WYL_ERROR;
    (csv ? comparison_print_csv : comparison_print_text)(&job.comparison,
                                                         api_stream(call, options->stream));
    if (!picture.path)
        return WYL_OK;
    Output output;
    comparison_print_svg(&job.comparison, output_open(&output, &picture));
    return api_status(output_commit(&output, call->host));
}

WylStatus wyl_compare(WylProgram *program, const WylCompareOptions *options)
{
    return api_run_on(program, compare, API_OR_DEFAULTS(options));
}
