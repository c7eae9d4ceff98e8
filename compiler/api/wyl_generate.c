/* Every instance of a concept in a scope. */
#include "compiler/api/scope_option.h"
#include "compiler/enumerate/verdicts.h"
#include "runtime/notation/position.h"
#include "runtime/scan/scan.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
    FILE *out;
    bool counting;
    uint64_t count;
} InstanceList;

static bool list_instances(void *context, const Verdicts *verdicts)
{
    InstanceList *list = context;
    const Space *space = &verdicts->space;
    list->count += verdicts->instance_count;
    if (list->counting)
        return true;
    State state;
    PositionText text;
    VERDICTS_EACH (index, space, verdicts->instances) {
        space_state(space, index, state);
        size_t length = position_format(space->game, state, 1, text);
        text[length] = '\n';
        fwrite(text, 1, length + 1, list->out);
    }
    return !ferror(list->out);
}

static bool list_table(void *context, const Verdicts *verdicts)
{
    const InstanceList *list = context;
    const Space *space = &verdicts->space;
    MaterialText material;
    fprintf(list->out, "%s\t%s\t%" PRIu64 "\t%" PRIu64 "\n",
            material_write(space->game, &space->material, material),
            space->game->sides[space->side], verdicts->valid_count, verdicts->instance_count);
    return !ferror(list->out);
}

static bool check_options(ApiCall *call, const WylProgram *program,
                          const WylGenerateOptions *options)
{
    int count = wyl_concept_count(program), shards = options->shard_count;
    if (!api_check_range(call, "--jobs", options->threads, 0, SCAN_THREADS_MAX) ||
        !api_check_range(call, "N of --shard I/N", shards, 0, WYL_SHARDS_MAX) ||
        !api_check_range(call, "I of --shard I/N", options->shard, shards > 0, shards) ||
        !api_require_game(call, program) || !api_require_concepts(call, program))
        return false;
    return count == 1 ||
           report_error(call->host, "'%s' has %d concepts; name one, as in '%s:%s'", program->name,
                        count, program->name, wyl_concept_name(program, 0));
}

static WylStatus generate(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylGenerateOptions *options = arguments;
    Destination file = api_destination(call, options->output, OUTPUT_POSITIONS, program->checked);
    Scope scope;
    if (!check_options(call, program, options) || !output_check(call->arena, &file, call->host) ||
        !scope_option_admits(call, program->checked->targets[0]) ||
        !scope_option_read(call, options->scope, program->checked, 0, &scope))
        return WYL_ERROR;
    if (!scope_option_is_given(options->scope) && scope.count == 0)
        return api_status(api_misuse(call,
                                     "'%s' states no material, so it needs --pieces or --material",
                                     wyl_concept_name(program, 0)));
    const Engine *engine = api_engine(call, program, VERDICTS_PARTS);
    if (!engine)
        return WYL_ERROR;
    Enumeration enumeration = {program->checked,
                               engine_source(engine),
                               .threads = options->threads,
                               .shard = options->shard ? options->shard - 1 : 0,
                               .shard_count = options->shard_count,
                               .only_instances = !options->tally,
                               .host = call->host};
    Output output;
    InstanceList list = {output_open(&output, &file), options->count, 0};
    /* A stream gets each part when it is done, but a terminal shows the progress meanwhile. */
    if (!file.path && !isatty(fileno(file.stream)))
        list.out = file.stream;
    verdicts_each(&enumeration, &scope, options->tally ? list_table : list_instances, &list);
    if (options->count && !options->tally)
        fprintf(list.out, "%" PRIu64 "\n", list.count);
    return api_status(output_commit(&output, call->host));
}

WylStatus wyl_generate(WylProgram *program, const WylGenerateOptions *options)
{
    return api_run_on(program, generate, API_OR_DEFAULTS(options));
}
