#include "compiler/cli/client.h"

#include "runtime/memory.h"

static void print_diagnostic(void *user, const WylDiagnostic *d)
{
    cli_host.diagnostic(user, &(Diagnostic){(Severity)d->severity, d->path, d->line, d->column,
                                            d->message, d->excerpt, d->hint});
}

WylContext *cli_context(Call *call)
{
    WylOptions options = {print_diagnostic, cli_host.progress, .finish_in_background = true};
    if (!call->context)
        call->context = memory_check(wyl_open(&options));
    return call->context;
}

WylProgram *cli_program(Call *call, int count)
{
    return wyl_load(cli_context(call), call->operands.items, count);
}

WylOutput cli_output(const Call *call, const char *option)
{
    return (WylOutput){cli_value(call, option), stdout, cli_flag(call, "force")};
}

Status cli_status(const Call *call, WylStatus status)
{
    return status == WYL_MISUSE ? cli_print_usage(call) : (Status)status;
}
