/* The themes of each record of some files, or of one puzzle. */
#include "compiler/api/api.h"

#include "compiler/interp/interpreter.h"
#include "runtime/choice.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/format_score.h"
#include "runtime/scan/formats.h"

enum { TAG_PARTS = READ_PARTS | PART_FIND | PART_TEST };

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
        call, program, options->slow ? READ_PARTS | PART_FIND | INTERPRETER_PARTS : TAG_PARTS);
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
                 .test = {options->slow ? interpret : NULL, program->checked}};
    if (options->score)
        return api_status(score_run(&scan));
    scan.format = json ? &format_themes_json : &format_themes_csv;
    return api_status(!scan_run(&scan).failed);
}

WylStatus wyl_tag(WylProgram *program, const char *const *paths, int path_count,
                  const WylTagOptions *options)
{
    return api_run_on(program, tag_files,
                      &(TagRequest){API_OR_DEFAULTS(options), paths, path_count});
}

typedef struct {
    const char *position, *moves;
    int *plies;
} PuzzleRequest;

static WylStatus tag_puzzle(ApiCall *call, WylProgram *program, const void *arguments)
{
    const PuzzleRequest *request = arguments;
    int count = wyl_concept_count(program);
    for (int i = 0; i < count; i++)
        request->plies[i] = WYL_NO_PLY;
    const Engine *engine = api_require_game(call, program) && api_require_concepts(call, program)
                               ? api_engine(call, program, TAG_PARTS)
                               : NULL;
    if (!engine)
        return WYL_ERROR;
    Tagger tagger = {engine_rules(engine), .themes = ARENA_ARRAY(call->arena, Theme, count)};
    LineBuffer *buffer = api_line_buffer(call);
    ErrorText error;
    if (!line_buffer_read_puzzle(buffer, tagger.rules, request->position, request->moves, &error))
        return api_status(report_error(call->host, "bad puzzle: %s", error.text));
    Limit limit = tagger_run(&tagger, &buffer->line, true);
    if (limit)
        return api_status(report_error(call->host, "'%s' is unknown at ply %d: %s",
                                       wyl_concept_name(program, tagger.at.concept), tagger.at.ply,
                                       limit_message(limit)));
    for (int i = 0; i < tagger.theme_count; i++)
        request->plies[tagger.themes[i].concept] = tagger.themes[i].ply;
    return WYL_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): tag_puzzle writes through it. */
WylStatus wyl_tag_puzzle(WylProgram *program, const char *position, const char *moves, int *plies)
{
    return api_run_on(program, tag_puzzle, &(PuzzleRequest){position, moves, plies});
}
