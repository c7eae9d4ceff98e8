/* The themes of each record of some files. */
#include "compiler/api/api.h"

#include "compiler/interp/interpreter.h"
#include "runtime/choice.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/format_score.h"
#include "runtime/scan/formats.h"
#include "runtime/terminal.h"

typedef struct {
    const WylTagOptions *options;
    const char *const *paths;
    int path_count;
} TagRequest;

static Verdict interpret(const void *context, const Rules *rules, int concept,
                         const PlayedLine *line, int index)
{
    const Program *program = context;
    return interpreter_test_line(program, rules, program->targets[concept], line, index,
                                 INTERPRETER_BUDGET);
}

static void print_plain_row(const TaggedRecord *record)
{
    FILE *out = record->scan->out;
    terminal_write(out, record->id, strlen(record->id));
    fputc_unlocked('\t', out);
    format_theme_names(record);
}

static const ScanFormat format_plain_row = {.record = print_plain_row};

static bool check_request(ApiCall *call, const WylProgram *program, const TagRequest *request)
{
    const WylTagOptions *options = request->options;
    if (options->score && options->format)
        return api_misuse(call, "--score prints a table, and takes no --format");
    return api_require_game(call, program) && api_require_concepts(call, program) &&
           api_check_range(call, "--jobs", options->threads, 0, SCAN_THREADS_MAX) &&
           (request->path_count > 0 || api_misuse(call, "there is nothing to tag; give a path"));
}

static WylStatus tag_files(ApiCall *call, WylProgram *program, const void *arguments)
{
    const TagRequest *request = arguments;
    const WylTagOptions *options = request->options;
    int json = false;
    if (!choice_parse(call->host, "format", options->format,
                      (const char *const[]){"csv", "json", NULL}, &json) ||
        !check_request(call, program, request))
        return WYL_ERROR;
    const Engine *engine = api_engine(
        call, program, options->slow ? READ_PARTS | PART_FIND | INTERPRETER_PARTS : API_TAG_PARTS);
    if (!engine)
        return WYL_ERROR;
    Scan scan = {.rules = engine_source(engine),
                 .concept_count = wyl_concept_count(program),
                 .names = api_concept_names(call, program->checked),
                 .paths = request->paths,
                 .path_count = request->path_count,
                 .decoders = &all_decoders,
                 .threads = options->threads,
                 .out = api_stream(call, options->stream),
                 .host = call->host,
                 .skips_bad = options->skip_bad,
                 .test = {options->slow ? interpret : NULL, program->checked}};
    if (options->score)
        return api_status(score_run(&scan));
    scan.format = options->plain ? &format_plain_row
                  : json         ? &format_themes_json
                                 : &format_themes_csv;
    return api_status(!scan_run(&scan).failed);
}

WylStatus wyl_tag(WylProgram *program, const char *const *paths, int path_count,
                  const WylTagOptions *options)
{
    return api_run_on(program, tag_files,
                      &(TagRequest){API_OR_DEFAULTS(options), paths, path_count});
}
