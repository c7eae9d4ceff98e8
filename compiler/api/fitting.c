#include "compiler/api/fitting.h"

#include "compiler/fit/memo_form.h"
#include "compiler/fit/method_trained.h"
#include "runtime/choice.h"

#include <limits.h>

enum { METHODS_MAX = 32 };

_Static_assert((int)WYL_HIDDEN_MAX == HIDDEN_MAX, "libwyl.h states this limit");

const Method *fitting_find_method(ApiCall *call, const char *name)
{
    const char *names[METHODS_MAX] = {NULL};
    for (int i = 0; methods[i]; i++)
        names[i] = methods[i]->name;
    int choice = 0;
    return choice_parse(call->host, "method", name, names, &choice) ? methods[choice] : NULL;
}

bool fitting_choose_method(ApiCall *call, const char *name, const char *order,
                           const Method **method)
{
    *method = name ? fitting_find_method(call, name) : order ? &rules_method : NULL;
    if (name && !*method)
        return false;
    return !order || *method == &rules_method || api_misuse(call, "--order is for --method rules");
}

bool fitting_read_training(ApiCall *call, WylTraining training, FitOptions *options)
{
    options->terms = training.with_terms;
    options->seed = training.seed;
    options->hidden = training.hidden;
    options->steps = training.steps;
    return api_check_range(call, "--seed", training.seed, 0, INT_MAX) &&
           api_check_range(call, "--hidden", training.hidden, 0, HIDDEN_MAX) &&
           api_check_range(call, "--steps", training.steps, 0, INT_MAX);
}

static const Engine *open_engine(const FitRequest *request, int target, const Scope *scope)
{
    ApiCall *call = request->call;
    const Program *plain = request->program->checked;
    const Program *program =
        request->for_check ? memo_forms_install(call->arena, plain, plain->targets[target], scope)
                           : plain;
    return program == plain ? api_engine(call, request->program, request->parts)
                            : api_temporary_engine(call, program, request->parts);
}

bool fitting_take_dataset(const FitRequest *request, Arena *arena, int target, Fitting *fitting)
{
    ApiCall *call = request->call;
    const Program *program = request->program->checked;
    bool is_stated = !scope_option_is_given(request->scope);
    *fitting = (Fitting){0};
    if (!scope_option_admits(call, program->targets[target]) ||
        !scope_option_read(call, request->scope, program, target, &fitting->scope))
        return false;
    if (is_stated && fitting->scope.count == 0)
        return true;
    ErrorText error;
    if (!dataset_admits(&fitting->scope, &error))
        return report_error(call->host, "%s", error.text);
    const Engine *engine = open_engine(request, target, &fitting->scope);
    if (!engine)
        return false;
    fitting->enumeration =
        (Enumeration){program, engine_source(engine), .target = target, .host = call->host};
    if (request->for_check)
        fitting->enumeration.proved = proved_spaces_new(arena);
    fitting->dataset = dataset_take(arena, &fitting->enumeration, &fitting->scope, is_stated);
    return true;
}

const Fitting *fitting_take_all(const FitRequest *request, FitOptions *options)
{
    ApiCall *call = request->call;
    int count = wyl_concept_count(request->program);
    if (count > OUTPUT_MAX) {
        report_error(call->host, "at most %d concepts can be trained together, not %d", OUTPUT_MAX,
                     count);
        return NULL;
    }
    Fitting *fittings = ARENA_ARRAY(call->arena, Fitting, count);
    SharedTraining *shared = options->shared_training = ARENA_NEW(call->arena, SharedTraining);
    *shared = (SharedTraining){count, ARENA_ARRAY(call->arena, const Dataset *, count), NULL};
    for (int i = 0; i < count; i++) {
        if (!fitting_take_dataset(request, call->arena, i, &fittings[i]))
            return NULL;
        if (!(shared->datasets[i] = fittings[i].dataset)) {
            api_misuse(call, "training needs a scope, since '%s' states no material",
                       wyl_concept_name(request->program, i));
            return NULL;
        }
    }
    return fittings;
}

bool fitting_fit(Fitting *fitting, const Method *method, const FitOptions *options,
                 const Host *host)
{
    Fit *fit = &fitting->fit;
    const char *name = fitting->dataset->concept->name;
    ErrorText error;
    if (method && !method_fit(fit, method, fitting->dataset, options, &error))
        return report_error(host, "the method '%s' cannot fit '%s': %s", method->name, name,
                            error.text);
    if (!method && !method_choose(fit, fitting->dataset, options, &error))
        return report_error(host, "no method can fit '%s': %s", name, error.text);
    const char *shortfall = trained_is(fit->method) ? trained_shortfall(fit) : NULL;
    if (shortfall)
        report_warning(host, "on '%s', the method '%s' %s; exceptions make it exact: %zu", name,
                       fit->method->name, shortfall, fit->exception_count);
    return true;
}
