#include "compiler/cli/fitting.h"

#include "compiler/fit/method_trained.h"

enum { METHODS_MAX = 32 };

const Method *cli_find_method(const char *name)
{
    const char *names[METHODS_MAX] = {NULL};
    for (int i = 0; methods[i]; i++)
        names[i] = methods[i]->name;
    int choice;
    return cli_parse_choice("method", name, names, &choice) ? methods[choice] : NULL;
}

bool cli_method(const Call *call, const Method **method)
{
    const char *name = cli_value(call, "method");
    bool ordered = cli_flag(call, "order");
    *method = name ? cli_find_method(name) : ordered ? &rules_method : NULL;
    if (name && !*method)
        return false;
    if (ordered && *method != &rules_method)
        cli_misuse(call, "--order is for --method rules");
    return !ordered || *method == &rules_method;
}

bool cli_training(const Call *call, FitOptions *advice)
{
    advice->terms = cli_flag(call, "with-terms");
    return cli_number(call, "seed", 0, INT_MAX, &advice->seed) &&
           cli_number(call, "hidden", 1, HIDDEN_MAX, &advice->hidden) &&
           cli_number(call, "steps", 1, INT_MAX, &advice->steps);
}

bool cli_training_for(const Call *call, const Method *method, FitOptions *advice)
{
    if (!cli_training(call, advice))
        return false;
    if ((advice->hidden || advice->steps) && !trained_is_network(method))
        cli_misuse(call, "--hidden and --steps are for --method backprop, arp or shared");
    else if ((advice->terms || cli_flag(call, "seed")) && !(method && trained_is(method)))
        cli_misuse(call, "--with-terms and --seed are for a --method that is trained");
    else
        return true;
    return false;
}

bool cli_dataset(Call *call, Arena *arena, const Program *program, int target, unsigned parts,
                 Fitting *fitting)
{
    *fitting = (Fitting){0};
    ErrorText cause;
    if (!cli_scope(call, program, program->targets[target], &fitting->scope))
        return false;
    if (fitting->scope.count == 0 && !cli_has_scope(call))
        return true;
    if (!dataset_admits(&fitting->scope, &cause)) {
        cli_error("%s", cause.text);
        return false;
    }
    if (!call->engine && !cli_start(call, program, parts))
        return false;
    fitting->enumeration =
        (Enumeration){program, engine_source(call->engine), .target = target, .host = &cli_host};
    fitting->dataset =
        dataset_take(arena, &fitting->enumeration, &fitting->scope, !cli_has_scope(call));
    return true;
}

const Fitting *cli_company(Call *call, const Program *program, unsigned parts, FitOptions *advice)
{
    int count = program->target_count;
    if (count > OUTPUT_MAX) {
        cli_error("at most %d concepts can be trained together, not %d", OUTPUT_MAX, count);
        return NULL;
    }
    Fitting *fittings = ARENA_ARRAY(&call->arena, Fitting, count);
    SharedTraining *company = advice->company = ARENA_NEW(&call->arena, SharedTraining);
    *company = (SharedTraining){count, ARENA_ARRAY(&call->arena, const Dataset *, count), NULL};
    for (int i = 0; i < count; i++) {
        if (!cli_dataset(call, &call->arena, program, i, parts, &fittings[i]))
            return NULL;
        if (!(company->datasets[i] = fittings[i].dataset)) {
            cli_misuse(call, "training needs a scope, since '%s' states no material",
                       program->targets[i]->name);
            return NULL;
        }
    }
    return fittings;
}

static void warn_of_shortfall(const Fit *fit)
{
    const char *shortfall = trained_is(fit->method) ? trained_shortfall(fit) : NULL;
    if (shortfall)
        fprintf(stderr, "%s: warning: on '%s', the method '%s' %s; exceptions make it exact: %zu\n",
                CLI_PROGRAM, fit->dataset->concept->name, fit->method->name, shortfall,
                fit->exception_count);
}

bool cli_fit(const Call *call, const Method *method, FitOptions advice, Fitting *fitting)
{
    advice.order = cli_value(call, "order");
    const Dataset *dataset = fitting->dataset;
    ErrorText cause;
    if (method ? method_fit(&fitting->fit, method, dataset, &advice, &cause)
               : method_choose(&fitting->fit, dataset, &advice, &cause)) {
        warn_of_shortfall(&fitting->fit);
        return true;
    }
    if (method)
        cli_error("the method '%s' cannot fit '%s': %s", method->name, dataset->concept->name,
                  cause.text);
    else
        cli_error("no method can fit '%s': %s", dataset->concept->name, cause.text);
    return false;
}
