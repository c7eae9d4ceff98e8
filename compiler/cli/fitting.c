#include "compiler/cli/fitting.h"

enum { METHODS_MAX = 32 };

bool cli_method(const Call *call, const Method **method)
{
    const char *names[METHODS_MAX] = {NULL};
    for (int i = 0; methods[i]; i++)
        names[i] = methods[i]->name;
    int choice = -1;
    if (!cli_choice(call, "method", names, &choice))
        return false;
    bool ordered = cli_flag(call, "order");
    *method = choice >= 0 ? methods[choice] : ordered ? &rules_method : NULL;
    if (ordered && *method != &rules_method)
        cli_misuse(call, "--order is for --method rules");
    return !ordered || *method == &rules_method;
}

bool cli_census(Call *call, Arena *arena, const Program *program, int target, unsigned parts,
                Fitting *fitting)
{
    *fitting = (Fitting){0};
    Cause cause;
    if (!cli_scope(call, program, program->targets[target], &fitting->extent))
        return false;
    if (fitting->extent.count == 0 && !cli_has_scope(call))
        return true;
    if (!census_admits(&fitting->extent, &cause)) {
        cli_error("%s", cause.text);
        return false;
    }
    if (!call->engine && !cli_start(call, program, parts))
        return false;
    fitting->survey = (Survey){program, engine_source(call->engine), .target = target};
    fitting->census = census_take(arena, &fitting->survey, &fitting->extent, !cli_has_scope(call));
    return true;
}

bool cli_fit(const Call *call, const Method *method, Fitting *fitting)
{
    Advice advice = {.order = cli_value(call, "order")};
    const Census *census = fitting->census;
    Cause cause;
    if (method ? method_fit(&fitting->fit, method, census, &advice, &cause)
               : method_choose(&fitting->fit, census, &advice, &cause))
        return true;
    if (method)
        cli_error("the method '%s' cannot fit '%s': %s", method->name, census->concept->name,
                  cause.text);
    else
        cli_error("no method can fit '%s': %s", census->concept->name, cause.text);
    return false;
}
