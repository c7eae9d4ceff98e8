#include "compiler/cli/client.h"

#include <stdlib.h>

static void print_diagnostic(void *user, const WylDiagnostic *d)
{
    cli_host.diagnostic(user, &(Diagnostic){(Severity)d->severity, d->path, d->line, d->column,
                                            d->message, d->excerpt, d->hint});
}

WylContext *cli_cancellable_context(Call *call, bool (*cancelled)(void *user))
{
    WylOptions options = {print_diagnostic, cli_host.progress, .cancelled = cancelled,
                          .finish_in_background = true};
    if (!call->context)
        call->context = memory_check(wyl_open(&options));
    return call->context;
}

WylContext *cli_context(Call *call)
{
    return cli_cancellable_context(call, NULL);
}

WylProgram *cli_program(Call *call, int count)
{
    return wyl_load(cli_context(call), call->operands.items, count);
}

WylProgram *cli_concepts(Call *call, const char *const *names, int count)
{
    return wyl_load_in_game(cli_context(call), cli_value(call, "game"), names, count);
}

WylProgram *cli_program_and_also(Call *call)
{
    Strings also = cli_values(call, "also");
    const char **names = ARENA_ARRAY(&call->arena, const char *, also.count + 1);
    names[0] = call->operands.items[0];
    for (int i = 0; i < also.count; i++)
        names[i + 1] = also.items[i];
    return cli_concepts(call, names, also.count + 1);
}

bool cli_scope(const Call *call, WylScope *scope)
{
    Strings materials = cli_values(call, "material");
    *scope = (WylScope){0, materials.items, materials.count};
    bool ok = cli_number(call, "pieces", 0, SQUARE_MAX, &scope->pieces);
    if (cli_flag(call, "pieces") && scope->pieces == 0)
        scope->pieces = WYL_ZERO;
    return ok;
}

bool cli_training(const Call *call, WylTraining *training)
{
    training->with_terms = cli_flag(call, "with-terms");
    return cli_number(call, "seed", 0, INT_MAX, &training->seed) &&
           cli_number(call, "hidden", 1, WYL_HIDDEN_MAX, &training->hidden) &&
           cli_number(call, "steps", 1, INT_MAX, &training->steps);
}

bool cli_share(const Call *call, const char *option, double *share)
{
    const char *text = cli_value(call, option);
    char *end = NULL;
    *share = text ? strtod(text, &end) : 0;
    if (!text || (!*end && *share > 0 && *share <= 1))
        return true;
    cli_error("--%s must be above 0 and at most 1, as in 0.95, not '%s'", option, text);
    return false;
}

WylOutput cli_output(const Call *call, const char *option)
{
    return (WylOutput){cli_value(call, option), stdout, cli_flag(call, "force")};
}

Status cli_status(const Call *call, WylStatus status)
{
    return status == WYL_MISUSE ? cli_print_usage(call) : (Status)status;
}
