/* Scans files, for a named format or for the caller's callback. */
#include "compiler/api/api.h"

#include "compiler/api/match_visitor.h"
#include "compiler/explain/match_formats.h"
#include "compiler/recall/self_training.h"
#include "compiler/support/embedded.h"
#include "runtime/choice.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/formats.h"
#include "runtime/state.h"

#include <inttypes.h>

static const char *const format_names[] = {"text", "fen",     "json",  "csv", "pgn",
                                           "html", "puzzles", "study", NULL};
static const struct {
    const ScanFormat *format;
    ProofDetail detail;
    bool needs_concept;
} formats[] = {{&format_text, DETAIL_OUTCOME, false},    {&format_fen, DETAIL_NONE, false},
               {&format_json, DETAIL_SOLUTION, false},   {&format_csv, DETAIL_FIRST_MOVE, false},
               {&format_pgn, DETAIL_OUTCOME, true},      {&format_html, DETAIL_NOTES, true},
               {&format_puzzles, DETAIL_SOLUTION, true}, {&format_study, DETAIL_SOLUTION, true}};

typedef struct {
    const WylScanOptions *options;
    const char *const *paths;
    int path_count;
    uint64_t *count;
    bool lists_all; /* every position matches */
} ScanRequest;

/* The scanner's threads run ahead, and know nothing of what is dropped or where the scan stops. So
 * its matches go through deliver_match, which counts them, unless they are merely to be counted. */
typedef struct {
    Scan scan; /* first, so that a Match leads here */
    const WylScanOptions *options;
    const ScanFormat *printer; /* or NULL */
    ScanFormat delivery;
    ScanFilter filter;
    ProofDetail detail;
    uint64_t delivered;
    bool stop;
} ScanJob;

/* Where the loser is to move, the winner's tactic is already on the board. */
static void count_for_player(const ScanJob *job, const Match *match, int concept)
{
    const Game *game = rules_current(job->scan.rules)->game;
    const MatchProof *proof = &match->proofs[concept];
    WylPlayerCounts *counts = &job->options->player_counts[concept];
    int winner = state_side(game, match->at.state) != proof->defends;
    if (!filter_is_player(&job->filter, game, match->at.record, winner))
        counts->allowed++;
    else if (proof->defends || proof->outcome == OUTCOME_PLAYED)
        counts->found++;
    else
        counts->missed += proof->outcome == OUTCOME_MISSED;
}

static void deliver_match(const Match *match)
{
    ScanJob *job = (ScanJob *)match->scan;
    const WylScanOptions *options = job->options;
    for (int i = 0; i < job->scan.concept_count; i++) {
        if (options->concept_counts)
            options->concept_counts[i] += match->concepts[i];
        if (options->player_counts && match->concepts[i])
            count_for_player(job, match, i);
    }
    job->stop = ++job->delivered == (uint64_t)options->limit;
    if (job->printer)
        job->printer->match(match);
    else if (options->visit && !match_visit(match, options))
        job->stop = true;
}

/* What it takes to select and count the matches, whatever is printed of them. */
static ProofDetail detail_to_select(const WylScanOptions *options)
{
    return options->missed || options->player_counts ? DETAIL_OUTCOME
           : options->engine                         ? DETAIL_FIRST_MOVE
                                                     : DETAIL_NONE;
}

static bool check_options(ApiCall *call, const ScanRequest *request)
{
    const WylScanOptions *options = request->options;
    if (!options->engine && (options->unique || options->nodes || options->engine_timeout))
        return api_misuse(call, "%s needs --engine, as in --engine stockfish",
                          options->unique  ? "--unique"
                          : options->nodes ? "--nodes"
                                           : "--engine-timeout");
    if (request->lists_all && detail_to_select(options))
        return api_misuse(call, "--missed, --engine and a player's counts need a concept");
    if (options->player_counts && !(options->player && options->count_only && !options->visit))
        return api_misuse(call, "a player's counts need --player and --tally");
    return api_check_recall(call, options->recall) &&
           api_check_range(call, "--jobs", options->threads, 0, SCAN_THREADS_MAX) &&
           api_check_range(call, "--limit", options->limit, 0, INT_MAX) &&
           api_check_range(call, "--nodes", options->nodes, 0, INT_MAX) &&
           api_check_range(call, "--engine-timeout", options->engine_timeout, 0, INT_MAX) &&
           (request->path_count > 0 || api_misuse(call, "there is nothing to scan; give a path"));
}

static bool choose_format(ApiCall *call, const ScanRequest *request, ScanJob *job)
{
    const WylScanOptions *options = request->options;
    int index = 0;
    if (!choice_parse(call->host, "format", options->format, format_names, &index))
        return false;
    if (options->visit) {
        job->detail = options->no_proofs ? DETAIL_NONE : DETAIL_SOLUTION;
    } else if (!options->count_only) {
        job->printer = formats[index].format;
        job->delivery = *job->printer;
        bool is_bare = options->no_proofs && job->printer == &format_json;
        job->detail = is_bare ? DETAIL_NONE : formats[index].detail;
    }
    job->delivery.match = deliver_match;
    if (request->lists_all || job->detail < detail_to_select(options))
        job->detail = detail_to_select(options);
    return !(request->lists_all && job->printer && formats[index].needs_concept) ||
           api_misuse(call, "--format %s needs a concept", options->format);
}

static bool add_filter(ApiCall *call, ScanJob *job)
{
    const WylScanOptions *options = job->options;
    TagCondition *conditions = ARENA_ARRAY(call->arena, TagCondition, options->where_count);
    ErrorText error;
    for (int i = 0; i < options->where_count; i++)
        if (!filter_parse_condition(call->arena, options->where[i], &conditions[i], &error))
            return report_error(call->host, "bad --where '%s': %s", options->where[i], error.text);
    job->filter = (ScanFilter){filter_lower(call->arena, options->player),
                               filter_lower(call->arena, options->against),
                               options->player_counts != NULL, conditions, options->where_count};
    if (options->player || options->against || options->where_count)
        job->scan.filter = &job->filter;
    return true;
}

static void close_explainer(void *explainer)
{
    explainer_close(explainer);
}

static void free_program(void *program)
{
    wyl_program_free(program);
}

/* A game's themes are the built-in concepts GAME/themes, if it has them. */
static bool add_themes(ApiCall *call, MatchExplainer *explainer)
{
    const char *name =
        arena_format(call->arena, "%s/themes", explainer->program->domain->game.name);
    if (!embedded_find(arena_format(call->arena, BUILT_IN_ROOT "%s" EXTENSION, name)))
        return true;
    WylProgram *themes = api_load(call, &name, 1);
    if (!themes)
        return false;
    api_defer(call, free_program, themes);
    const Engine *engine = api_engine(call, themes, READ_PARTS | PART_TEST);
    if (!engine)
        return false;
    explainer->themes = engine_source(engine);
    explainer->theme_names = api_concept_names(call, themes->checked);
    return true;
}

static bool add_explainer(ApiCall *call, const Program *program, ScanJob *job)
{
    const WylScanOptions *options = job->options;
    MatchExplainer *explainer = ARENA_NEW(call->arena, MatchExplainer);
    explainer->program = program;
    explainer->options =
        (ExplainerOptions){job->detail,
                           job->delivery.omits_repeats,
                           options->missed,
                           {options->engine, options->nodes ? options->nodes : WYL_DEFAULT_NODES,
                            options->engine_timeout},
                           options->unique};
    api_defer(call, close_explainer, explainer);
    return explainer_open(explainer, &job->scan) &&
           (job->printer != &format_puzzles || add_themes(call, explainer));
}

static bool allows_misses(const ScanRequest *request)
{
    return !request->lists_all && request->options->recall > 0 && request->options->recall < 1;
}

static void add_decider(ApiCall *call, const Program *program, ScanJob *job)
{
    Arena *arena = ARENA_NEW(call->arena, Arena);
    api_defer(call, arena_release, arena);
    job->scan.decider = self_training_open(arena, program, &job->scan, job->options->recall);
}

static bool prepare_scan(ApiCall *call, WylProgram *program, const ScanRequest *request,
                         ScanJob *job)
{
    const WylScanOptions *options = request->options;
    if (!choose_format(call, request, job) || !api_require_game(call, program) ||
        !(request->lists_all || api_require_concepts(call, program)) ||
        !check_options(call, request) || !add_filter(call, job))
        return false;
    bool trains = allows_misses(request) && self_training_may_pay(call->arena, program->checked);
    unsigned parts = SCAN_PARTS | (api_needs_lines(program) ? PART_FIND : 0) |
                     (trains ? PART_GATED | PART_BLOCKS : 0);
    const Engine *engine = api_engine(call, program, request->lists_all ? READ_PARTS : parts);
    if (!engine)
        return false;
    Scan *scan = &job->scan;
    scan->rules = engine_source(engine);
    scan->names = api_concept_names(call, program->checked);
    scan->concept_count = request->lists_all ? 0 : wyl_concept_count(program);
    if (job->printer || options->visit || job->detail || scan->filter || options->limit)
        scan->format = &job->delivery;
    else
        scan->tallies = options->concept_counts;
    if (options->visit || options->limit)
        scan->stop = &job->stop;
    if (trains)
        add_decider(call, program->checked, job);
    return add_explainer(call, program->checked, job);
}

/* A misspelt name or tag would otherwise pass for a search that found nothing. */
static void warn_of_omissions(ApiCall *call, const Scan *scan, ScanResult result)
{
    if (scan->filter && !result.any_kept && !result.failed)
        report_warning(call->host, "no game or row has the players and tags that were asked for");
    if (scan->explainer->unsolved)
        report_warning(call->host, "matches that have no solution are left out: %" PRIu64,
                       scan->explainer->unsolved);
}

static void report_recall(ApiCall *call, const Program *program, const ScanRequest *request,
                          const Scan *scan)
{
    for (int i = 0; i < scan->concept_count; i++) {
        RecallReport report = self_training_report(scan->decider, program, i);
        if (request->options->recall_estimates)
            request->options->recall_estimates[i] = report.recall;
        if (!report.why_exact)
            report_note(call->host, "the estimated recall of '%s' is %.3f, with about %.0f missed",
                        scan->names[i], report.recall, report.missed);
        else if (allows_misses(request))
            report_note(call->host, "'%s' stayed exact, since %s", scan->names[i],
                        report.why_exact);
    }
}

static WylStatus scan_files(ApiCall *call, WylProgram *program, const void *arguments)
{
    const ScanRequest *request = arguments;
    const WylScanOptions *options = request->options;
    ScanJob job = {.scan = {.paths = request->paths,
                            .path_count = request->path_count,
                            .decoders = &all_decoders,
                            .threads = options->threads,
                            .out = api_stream(call, options->stream),
                            .host = call->host,
                            .skips_bad = options->skip_bad},
                   .options = options};
    if (!prepare_scan(call, program, request, &job))
        return WYL_ERROR;
    ScanResult result = scan_run(&job.scan);
    warn_of_omissions(call, &job.scan, result);
    report_recall(call, program->checked, request, &job.scan);
    uint64_t count = job.scan.format ? job.delivered : result.matches;
    if (request->count)
        *request->count = count;
    return result.failed ? WYL_ERROR : count || request->lists_all ? WYL_OK : WYL_NO;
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
