/* Chooses what to verify, in a game or in a domain of terms, and prints the totals. */
#include "compiler/api/scope_option.h"
#include "compiler/api/terms.h"
#include "compiler/verify/verification.h"

/* With no scope and no file, the material that a lone concept states is the scope. Failing that,
 * the default path is read. */
static bool choose_inputs(ApiCall *call, const WylVerifyOptions *options, Verification *inputs)
{
    const Program *program = inputs->program;
    bool has_scope = scope_option_is_given(options->scope);
    if (program->algebra ? has_scope : options->random)
        return api_misuse(call, "a scope is for games, and --random for terms");
    bool states_scope = !program->algebra && !options->path_count && program->target_count == 1;
    if (!api_check_range(call, "--random", options->random, 0, WYL_RANDOM_MAX) ||
        ((has_scope || states_scope) &&
         !scope_option_read(call, options->scope, program, 0, &inputs->scope)))
        return false;
    if (has_scope || inputs->scope.count || options->path_count || options->random)
        return true;
    inputs->paths = &options->default_path;
    inputs->path_count = 1;
    return options->default_path ||
           api_misuse(call, "there is nothing to verify; give a scope or a file");
}

static WylStatus verify(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylVerifyOptions *options = arguments;
    const Program *checked = program->checked;
    Verification job = {checked,
                        .paths = options->paths,
                        .path_count = options->path_count,
                        .out = api_stream(call, options->stream),
                        .summary = api_stream(call, options->summary),
                        .counts = ARENA_ARRAY(call->arena, VerdictCounts, checked->target_count),
                        .host = call->host};
    if (!api_require_concepts(call, program) || !choose_inputs(call, options, &job))
        return WYL_ERROR;
    unsigned game_parts = VERIFICATION_PARTS | (job.scope.count ? VERDICTS_PARTS : 0) |
                          (api_needs_lines(program) ? PART_FIND : 0);
    const Engine *engine = api_engine(call, program, checked->algebra ? PART_TEST : game_parts);
    if (!engine)
        return WYL_ERROR;
    job.rules = engine_source(engine);
    bool ok = checked->algebra ? terms_verify(&job, options->random)
                               : verification_run(&job, call->arena);
    fflush(job.out);
    bool agreed = verification_summarize(checked, job.counts, job.summary);
    return !ok ? WYL_ERROR : agreed ? WYL_OK : WYL_NO;
}

WylStatus wyl_verify(WylProgram *program, const WylVerifyOptions *options)
{
    return api_run_on(program, verify, API_OR_DEFAULTS(options));
}
