/* The themes of rows that are given as strings. */
#include "compiler/api/api.h"

#include "compiler/support/parallel_for.h"
#include "runtime/scan/scan.h"

#include <stdatomic.h>
#include <string.h>

enum { ROWS_PER_TURN = 32, ROWS_PER_THREAD_MIN = 512 };

/* NULL after an error. */
static const Engine *tagging_engine(ApiCall *call, WylProgram *program)
{
    return api_require_game(call, program) && api_require_concepts(call, program)
               ? api_engine(call, program, API_TAG_PARTS)
               : NULL;
}

typedef struct {
    const WylProgram *program;
    const Host *host;
    bool skip_bad;
    LineBuffer *buffer;
    Tagger tagger;
} RowTagger;

/* False if the row is bad, or some verdict is unknown. */
static bool tag_row(RowTagger *t, const char *position, const char *moves, bool is_puzzle)
{
    const Rules *rules = t->tagger.rules;
    ErrorText error;
    if (!(is_puzzle ? line_buffer_read_puzzle(t->buffer, rules, position, moves, &error)
                    : line_buffer_read(t->buffer, rules, position, &error)))
        return !t->skip_bad &&
               report_error(t->host, "bad %s: %s", is_puzzle ? "puzzle" : "position", error.text);
    Limit limit = tagger_run(&t->tagger, &t->buffer->line, is_puzzle);
    return !limit ||
           host_report(
               t->host, (Diagnostic){.severity = t->skip_bad ? SEVERITY_WARNING : SEVERITY_ERROR},
               "'%s' is unknown at ply %d: %s", wyl_concept_name(t->program, t->tagger.at.concept),
               t->tagger.at.ply, limit_message(limit));
}

/* The program keeps one tagger's memory, since allocating it costs more than tagging a row. */
static RowTagger first_tagger(ApiCall *call, WylProgram *program, bool skip_bad)
{
    if (!program->themes)
        program->themes = ARENA_ARRAY(&program->arena, Theme, wyl_concept_count(program));
    return (RowTagger){program, call->host, skip_bad, &program->line, {.themes = program->themes}};
}

typedef struct {
    const char *position, *moves;
    int *plies;
} PuzzleRequest;

static WylStatus tag_puzzle(ApiCall *call, WylProgram *program, const void *arguments)
{
    const PuzzleRequest *request = arguments;
    for (int i = 0; i < wyl_concept_count(program); i++)
        request->plies[i] = WYL_NO_PLY;
    const Engine *engine = tagging_engine(call, program);
    if (!engine)
        return WYL_ERROR;
    RowTagger t = first_tagger(call, program, false);
    t.tagger.rules = engine_rules(engine);
    if (!tag_row(&t, request->position, request->moves, true))
        return WYL_ERROR;
    for (int i = 0; i < t.tagger.theme_count; i++)
        request->plies[t.tagger.themes[i].concept] = t.tagger.themes[i].ply;
    return WYL_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): tag_puzzle writes through it. */
WylStatus wyl_tag_puzzle(WylProgram *program, const char *position, const char *moves, int *plies)
{
    return api_run_on(program, tag_puzzle, &(PuzzleRequest){position, moves, plies});
}

typedef struct {
    const char *positions, *moves;
    int count;
    bool skip_bad;
    int threads;
    uint8_t *verdicts;
} PackedRequest;

typedef struct {
    const PackedRequest *request;
    const Engine *engine;
    const char *const *positions, *const *moves;
    RowTagger *taggers; /* one for each thread */
    atomic_llong next;  /* the first row that no thread has taken */
    atomic_bool failed;
} PackedJob;

static void tag_packed_row(PackedJob *job, RowTagger *t, size_t row)
{
    size_t width = (size_t)wyl_concept_count(t->program);
    uint8_t *verdicts = job->request->verdicts + row * width;
    t->tagger.rules = engine_rules(job->engine);
    bool ok = tag_row(t, job->positions[row], job->moves[row], *job->moves[row]);
    memset(verdicts, ok ? WYL_FALSE : WYL_INVALID, width);
    for (int i = 0; ok && i < t->tagger.theme_count; i++)
        verdicts[t->tagger.themes[i].concept] = WYL_TRUE;
    if (!ok && !t->skip_bad)
        job->failed = true;
}

static bool tag_share(void *context, uint64_t thread)
{
    PackedJob *job = context;
    RowTagger t = job->taggers[thread];
    long long count = job->request->count, first;
    while (!task_cancelled() && (first = atomic_fetch_add(&job->next, ROWS_PER_TURN)) < count)
        for (long long row = first; row < first + ROWS_PER_TURN && row < count; row++)
            tag_packed_row(job, &t, (size_t)row);
    return true;
}

/* Errors are delivered in order, so only rows that give none are shared among threads. */
static int count_threads(const PackedRequest *request)
{
    int useful = request->skip_bad ? request->count / ROWS_PER_THREAD_MIN : 1;
    int wanted = useful <= 1 ? 1 : request->threads ? request->threads : scan_default_threads();
    return useful > 1 && useful < wanted ? useful : wanted;
}

static void tag_on_threads(ApiCall *call, PackedJob *job, int threads)
{
    RowTagger first = *job->taggers;
    job->taggers = ARENA_ARRAY(call->arena, RowTagger, threads);
    for (int i = 0; i < threads; i++) {
        job->taggers[i] = first;
        job->taggers[i].buffer = api_line_buffer(call);
        job->taggers[i].tagger.themes =
            ARENA_ARRAY(call->arena, Theme, wyl_concept_count(first.program));
    }
    parallel_for((ParallelLoop){.units = (uint64_t)threads,
                                .threads = threads,
                                .work = tag_share,
                                .context = job,
                                .host = &(Host){0}});
}

static WylStatus tag_packed(ApiCall *call, WylProgram *program, const void *arguments)
{
    const PackedRequest *request = arguments;
    const Engine *engine = api_check_range(call, "--jobs", request->threads, 0, SCAN_THREADS_MAX)
                               ? tagging_engine(call, program)
                               : NULL;
    if (!engine)
        return WYL_ERROR;
    RowTagger first = first_tagger(call, program, request->skip_bad);
    PackedJob job = {request, engine, api_unpack(call, &request->positions, request->count),
                     api_unpack(call, &request->moves, request->count), .taggers = &first};
    int threads = count_threads(request);
    if (threads > 1)
        tag_on_threads(call, &job, threads);
    else
        tag_share(&job, 0);
    return api_status(!job.failed);
}

/* NOLINTBEGIN(readability-non-const-parameter): tag_packed writes the verdicts. */
WylStatus wyl_tag_packed(WylProgram *program, const char *positions, const char *moves, int count,
                         bool skip_bad, int threads, uint8_t *verdicts)
{
    return api_run_on(
        program, tag_packed,
        &(PackedRequest){positions, moves, count > 0 ? count : 0, skip_bad, threads, verdicts});
}
/* NOLINTEND(readability-non-const-parameter) */
