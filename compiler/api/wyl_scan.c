/* Scans files, for a named format or for the caller's callback. */
#include "compiler/api/api.h"

#include "compiler/explain/match_formats.h"
#include "runtime/choice.h"
#include "runtime/memory.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/format_json.h"
#include "runtime/scan/formats.h"

#include <stdlib.h>

static const char *const format_names[] = {"text", "fen", "json", "csv", "pgn", "html", NULL};
static const ScanFormat *const formats[] = {&format_text, &format_fen, &format_json,
                                            &format_csv,  &format_pgn, &format_html};

typedef struct {
    const WylScanOptions *options;
    const char *const *paths;
    int path_count;
    uint64_t *count;
    bool lists_all; /* every position matches */
} ScanRequest;

typedef struct {
    Scan scan; /* first, so that a Match leads here */
    const WylScanOptions *options;
    uint64_t visited;
    bool stop;
} CallbackScan;

static const char *string_field(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static WylProof proof_of(const json_t *proof)
{
    const json_t *played = json_object_get(proof, "played");
    return (WylProof){string_field(proof, "concept"), string_field(proof, "claim"),
                      string_field(proof, "first_move"),
                      json_is_boolean(played) ? (WylVerdict)json_is_true(played) : WYL_UNKNOWN};
}

/* A match is read from its JSON object, so that the two cannot differ. */
static void visit_match(const Match *match)
{
    CallbackScan *scan = (CallbackScan *)match->scan;
    const Place *place = &match->at.place;
    json_t *object = format_json_object(match, place->path);
    json_t *concepts = json_object_get(object, "concepts"),
           *proofs = json_object_get(object, "proofs");
    json_t *tags = json_object_get(object, "tags"), *puzzle = json_object_get(object, "puzzle");
    size_t count = json_array_size(concepts);
    const char **names = memory_new(count, sizeof *names);
    WylProof *proof_items = memory_new(count, sizeof *proof_items);
    for (size_t i = 0; i < count; i++) {
        names[i] = json_string_value(json_array_get(concepts, i));
        proof_items[i] = proof_of(json_array_get(proofs, i));
    }
    WylTag *tag_items = memory_new(json_object_size(tags), sizeof *tag_items);
    int tag_count = 0;
    for (void *at = json_object_iter(tags); at; at = json_object_iter_next(tags, at))
        tag_items[tag_count++] =
            (WylTag){json_object_iter_key(at), json_string_value(json_object_iter_value(at))};

    WylMatch result = {
        .file = string_field(object, "file"),
        .line = place->line,
        .position = match->position,
        .concepts = names,
        .proofs = proofs ? proof_items : NULL,
        .concept_count = (int)count,
        .game = place->game,
        .ply = place->ply,
        .next_move = string_field(object, "next_move"),
        .tags = tag_items,
        .tag_count = tag_count,
        .puzzle_id = string_field(puzzle, "id"),
        .puzzle_rating = string_field(puzzle, "rating"),
        .puzzle_themes = string_field(puzzle, "themes"),
        .puzzle_url = string_field(puzzle, "url"),
    };
    scan->stop = !scan->options->visit(scan->options->user, &result);
    free(names);
    free(proof_items);
    free(tag_items);
    json_decref(object);
}

/* The threads count ahead of the callback, which may stop them, so its matches are counted here. */
static void count_and_visit(const Match *match)
{
    CallbackScan *scan = (CallbackScan *)match->scan;
    scan->visited++;
    for (int i = 0; scan->options->concept_counts && i < scan->scan.concept_count; i++)
        scan->options->concept_counts[i] += match->concepts[i];
    visit_match(match);
}

static const ScanFormat format_callback = {.match = count_and_visit};

static bool choose_format(ApiCall *call, const ScanRequest *request, Scan *scan)
{
    const WylScanOptions *options = request->options;
    int index = 0;
    if (!choice_parse(call->host, "format", options->format, format_names, &index))
        return false;
    scan->format = options->visit ? &format_callback : options->count_only ? NULL : formats[index];
    if (request->lists_all && (scan->format == &format_pgn || scan->format == &format_html))
        return api_misuse(call, "--format %s needs a concept", options->format);
    return true;
}

static void close_explainer(void *explainer)
{
    explainer_close(explainer);
}

static void add_concepts(ApiCall *call, const Program *program, const WylScanOptions *options,
                         Scan *scan)
{
    scan->names = api_concept_names(call, program);
    scan->concept_count = program->target_count;
    scan->tallies = options->visit ? NULL : options->concept_counts;
    if (!scan->format || scan->format == &format_fen || (options->visit && options->no_proofs))
        return;
    MatchExplainer *explainer = ARENA_NEW(call->arena, MatchExplainer);
    explainer_open(explainer, program, scan->format == &format_html, scan);
    api_defer(call, close_explainer, explainer);
}

static WylStatus scan_files(ApiCall *call, WylProgram *program, const void *arguments)
{
    const ScanRequest *request = arguments;
    const WylScanOptions *options = request->options;
    CallbackScan job = {.scan = {.paths = request->paths,
                                 .path_count = request->path_count,
                                 .decoders = &all_decoders,
                                 .threads = options->threads,
                                 .out = api_stream(call, options->stream),
                                 .stop = &job.stop,
                                 .host = call->host},
                        .options = options};
    if (!choose_format(call, request, &job.scan) || !api_require_game(call, program) ||
        !(request->lists_all || api_require_concepts(call, program)) ||
        !api_check_range(call, "--jobs", options->threads, 0, SCAN_THREADS_MAX) ||
        !(request->path_count > 0 || api_misuse(call, "there is nothing to scan; give a path")))
        return WYL_ERROR;
    unsigned parts = SCAN_PARTS | (api_needs_lines(program) ? PART_FIND : 0);
    const Engine *engine = api_engine(call, program, request->lists_all ? READ_PARTS : parts);
    if (!engine)
        return WYL_ERROR;
    job.scan.rules = engine_source(engine);
    if (!request->lists_all)
        add_concepts(call, program->checked, options, &job.scan);
    ScanResult result = scan_run(&job.scan);
    if (request->count)
        *request->count = options->visit ? job.visited : result.matches;
    return result.failed ? WYL_ERROR : result.matches || request->lists_all ? WYL_OK : WYL_NO;
}

WylStatus wyl_scan(WylProgram *program, const char *const *paths, int path_count,
                   const WylScanOptions *options, uint64_t *count)
{
    return api_run_on(program, scan_files,
                      &(ScanRequest){API_OR_DEFAULTS(options), paths, path_count, count, false});
}

WylStatus wyl_positions(WylProgram *program, const char *const *paths, int path_count,
                        const WylScanOptions *options, uint64_t *count)
{
    return api_run_on(program, scan_files,
                      &(ScanRequest){API_OR_DEFAULTS(options), paths, path_count, count, true});
}
