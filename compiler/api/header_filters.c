#include "compiler/api/header_filters.h"

#include "compiler/recall/batch_training.h"
#include "runtime/read/decoders.h"

#include <inttypes.h>

bool header_filters_check(ApiCall *call, const WylProgram *program,
                          const WylCompileOptions *options)
{
    if (!api_check_recall(call, options->recall))
        return false;
    if (options->train_count > 0 && options->recall == 0)
        return api_misuse(call, "--train needs --recall, as in --recall 0.95");
    if (options->train_count <= 0 && options->recall > 0 && options->recall < 1)
        return api_misuse(call, "--recall needs --train, with a file of games or positions");
    return options->train_count <= 0 || wyl_is_game(program) ||
           api_misuse(call, "--train and --recall are for games, not for terms");
}

/* The recall is rounded down, so that it never seems to reach what it does not. */
static const char *describe(Arena *arena, const BatchResult *result, double recall)
{
    int permille = result->found * 1000 / result->tested;
    return arena_format(arena,
                        "Its filter was trained for a recall of %g, on %" PRIu64
                        " positions with %" PRIu64 " instances.\n"
                        "On those held out, it found %d of %d instances (%d.%d%%), and searched "
                        "%.1f%% of the positions.",
                        recall, result->positions, result->instances, result->found, result->tested,
                        permille / 10, permille % 10, 100 * result->searched_share);
}

static HeaderFilter take_result(ApiCall *call, const char *name, BatchResult result, double recall)
{
    if (result.why_exact) {
        report_note(call->host, "'%s' stays exact, since %s", name, result.why_exact);
        return (HeaderFilter){0};
    }
    if (result.found < recall * result.tested)
        report_warning(call->host,
                       "'%s' finds only %d of %d held-out instances; train it on more positions, "
                       "or for a higher recall",
                       name, result.found, result.tested);
    else
        report_note(call->host, "'%s' finds %d of %d held-out instances", name, result.found,
                    result.tested);
    return (HeaderFilter){result.filter, describe(call->arena, &result, recall)};
}

bool header_filters_train(ApiCall *call, WylProgram *program, const Program *prepared,
                          const WylCompileOptions *options, HeaderOptions *header)
{
    if (options->train_count <= 0 || options->recall == 1)
        return true;
    const Engine *engine = api_engine(call, program, READ_PARTS | PART_TEST | PART_GATED);
    if (!engine)
        return false;
    BatchTraining *training =
        batch_training_open(call->arena, prepared, engine_source(engine), options->recall);
    for (int i = 0; i < options->train_count; i++)
        if (!batch_training_read(training, options->train[i], &all_decoders, call->host))
            return false;
    HeaderFilter *filters = ARENA_ARRAY(call->arena, HeaderFilter, prepared->target_count);
    for (int i = 0; i < prepared->target_count; i++)
        filters[i] = take_result(call, prepared->targets[i]->name,
                                 batch_training_finish(training, i), options->recall);
    header->filters = filters;
    return true;
}
