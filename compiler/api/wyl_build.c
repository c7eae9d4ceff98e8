/* A program or a library that needs only libc. */
#include "compiler/api/api.h"

#include "compiler/api/program_source.h"
#include "compiler/jit/jit.h"

static WylStatus build(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylBuildOptions *options = arguments;
    Destination file = api_destination(call, options->output, OUTPUT_PROGRAM, program->checked);
    if (!api_require_game(call, program) || !output_check(call->arena, &file, call->host))
        return WYL_ERROR;
    Output source, product;
    bool ok = source_print(program->checked, output_open(&source, &(Destination){0}), call->host);
    LinkRequest request = {.text = output_text(&source),
                           .compiler = host_compiler(call->host),
                           .shared = options->shared,
                           .portable = options->portable};
    ok = ok &&
         output_finish(&product, link_print(&request, output_open(&product, &file), call->host),
                       call->host);
    output_discard(&source);
    return api_status(ok);
}

WylStatus wyl_build(WylProgram *program, const WylBuildOptions *options)
{
    return api_run_on(program, build, API_OR_DEFAULTS(options));
}
