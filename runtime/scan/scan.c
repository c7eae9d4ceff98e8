/* Threads take chunks from one chunker, in turn, into a ring of jobs. Whichever finishes the oldest
 * job prints it, and all the finished ones after it. Memory is bounded three ways: by the ring, by
 * a budget for the text in it, and by a job that has found too much waiting until it can print. */
#include "runtime/scan/scan.h"

#include "runtime/block.h"
#include "runtime/cpu_count.h"
#include "runtime/memory.h"
#include "runtime/scan/findings.h"
#include "runtime/scan/input.h"
#include "runtime/state.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_THREADS_MAX = 24,
    JOBS_PER_THREAD = 2,
    SPARE_JOBS = 4,
    FINDINGS_BUDGET = 12 << 20,   /* bytes, for all jobs */
    LARGE_CHUNK_BUDGET = 8 << 20, /* bytes, for chunks larger than CHUNK_SIZE */
    THREAD_WORK_MIN = 1 << 14     /* bytes of text */
};

typedef struct {
    uint64_t number;
    Chunk chunk;
    ChunkPart part;
    Findings findings;
    ChunkTotals totals;
    bool done;
} Job;

typedef struct {
    Scan guarded; /* `scan` with a guarded format; first, so that a Match leads here */
    const Scan *scan;
    const Game *game;
    Job *jobs;
    size_t job_count;

    pthread_mutex_t reading; /* guards the next five, and is taken before `lock` */
    ScanInput input;
    uint64_t taken;
    pthread_t *helpers;
    int helper_count, helpers_wanted;

    pthread_mutex_t lock; /* guards the next seven, `Job.done` and the tallies */
    pthread_cond_t progress;
    uint64_t printed, matches;
    size_t large_bytes;
    bool printing, stopped, any_kept;
    Limit fatal; /* a limit that ended a thread, and so the scan */

    /* These belong to whichever thread is printing the oldest job. */
    ReadProgress read; /* its host is forward_diagnostic */
    int write_error;
    bool failed;  /* an error was reported */
    bool aborted; /* by an error that ends the scan */
} Scanner;

typedef struct {
    Limit limit;
    int concept;
} Failure;

typedef struct {
    Scanner *scanner;
    Job *job;
    const Rules *rules;
    Replay *replay;
    int concept_count;
    Word *block, *hits;
    Word undecided;               /* the states of the batch at hand that lack some verdict */
    Failure failures[BLOCK_SIZE]; /* why each does */
    bool *concepts;
    uint64_t matches, *tallies;
    bool any_kept; /* by the filter */
    Tagger tagger;
    void *explainer; /* from the scan's hooks */
    MatchProof *proofs;
    uint64_t last_game; /* of this job's last match */
    bool finished;      /* nothing more that it finds would be printed */
} Worker;

static size_t large_bytes(const Job *job)
{
    return job->chunk.capacity > CHUNK_SIZE ? job->chunk.capacity : 0;
}

static bool is_over(const Scanner *s)
{
    return s->write_error || s->aborted || (s->scan->stop && *s->scan->stop);
}

/* Other threads have read ahead, but nothing is said of input after the last match. */
static void forward_diagnostic(void *context, const Diagnostic *diagnostic)
{
    Scanner *s = context;
    const Host *host = s->scan->host;
    if (is_over(s))
        return;
    s->failed |= diagnostic->severity == SEVERITY_ERROR;
    if (host->diagnostic)
        host->diagnostic(host->context, diagnostic);
}

/* Any other limit concerns one position, and the scan goes on. */
static Limit protect_position(ProtectedFunction *function, void *context)
{
    Limit limit = protected_call(function, context);
    if (limit == LIMIT_MEMORY)
        limit_raise(limit);
    return limit;
}

static void call_format(void *context)
{
    const Match *match = context;
    match->scan->format->match(match);
}

static void print_match(const Match *guarded)
{
    const Scanner *s = (const Scanner *)guarded->scan;
    Match match = *guarded;
    match.scan = s->scan;
    Limit limit = is_over(s) ? LIMIT_NONE : protect_position(call_format, &match);
    if (limit)
        problem_report(s->read.host, &match.at.place, SEVERITY_ERROR, limit_message(limit));
}

static void print_record(const TaggedRecord *guarded)
{
    const Scanner *s = (const Scanner *)guarded->scan;
    TaggedRecord record = *guarded;
    record.scan = s->scan;
    s->scan->format->record(&record);
}

/* Only for the oldest job. */
static void print_findings(Scanner *s, Job *job)
{
    FILE *out = s->scan->out;
    if (is_over(s))
        findings_forget(&job->findings);
    if (job->findings.length == 0)
        return;
    errno = 0;
    findings_print(&job->findings, &s->guarded, &s->read);
    s->aborted = job->findings.ends_scan;
    if (fflush(out) != 0 || ferror(out))
        s->write_error = errno ? errno : EIO;
}

static void retire(Scanner *s, Job *job)
{
    size_t large = large_bytes(job);
    pthread_mutex_unlock(&s->lock);
    print_findings(s, job);
    if (job->part.to == SIZE_MAX)
        progress_advance(&s->read, &job->chunk, job->totals);
    chunk_shrink(&job->chunk);
    pthread_mutex_lock(&s->lock);
    job->done = false;
    s->large_bytes -= large;
    s->stopped |= is_over(s);
    s->printed++;
    pthread_cond_broadcast(&s->progress);
}

static void finish_job(Scanner *s, Job *job)
{
    pthread_mutex_lock(&s->lock);
    job->done = true;
    if (!s->printing) {
        s->printing = true;
        while (s->jobs[s->printed % s->job_count].done)
            retire(s, &s->jobs[s->printed % s->job_count]);
        s->printing = false;
    }
    pthread_mutex_unlock(&s->lock);
}

static void enforce_budget(Scanner *s, Job *job)
{
    if (job->findings.weight < FINDINGS_BUDGET / s->job_count)
        return;
    pthread_mutex_lock(&s->lock);
    while (s->printed != job->number && !s->fatal)
        pthread_cond_wait(&s->progress, &s->lock);
    bool is_oldest = s->printed == job->number;
    pthread_mutex_unlock(&s->lock);
    if (is_oldest)
        print_findings(s, job);
    else
        findings_forget(&job->findings);
}

/* Tests the states one at a time, so that a limit costs only the state that passes it. */
static Word test_each(Worker *w, int concept, const Word *states, int count)
{
    RecognizerCall test = {&w->rules->recognizers[concept], .state = states};
    if (test.recognizer->needs_line)
        test.line = replay_line_of_batch(w->replay, &test.index);
    Word hits = 0;
    for (int i = 0; i < count; i++, test.index++, test.state += w->rules->game->state_words) {
        test.holds = false;
        Limit limit = protected_call(recognizer_call_run, &test);
        hits |= (Word)test.holds << i;
        if (limit) {
            w->failures[i] = (Failure){limit, concept};
            w->undecided |= (Word)1 << i;
        }
    }
    return hits;
}

typedef struct {
    const Worker *worker;
    const Word *block;
} BlockTask;

static void test_all_concepts(void *context)
{
    const BlockTask *task = context;
    const Worker *w = task->worker;
    const Recognizer *recognizers = w->rules->recognizers;
    if (w->rules->test_together)
        w->rules->test_together(task->block, w->hits);
    for (int i = 0; !w->rules->test_together && i < w->concept_count; i++)
        w->hits[i] = recognizers[i].deep ? 0 : recognizers[i].test_block(task->block);
}

/* Sets the hits of each concept that is not deep. False if some state passed a limit. */
static bool test_block(const Worker *w, const Word *block)
{
    return !rules_protect(w->rules, test_all_concepts, &(BlockTask){w, block});
}

static bool is_tested_in_blocks(const Recognizer *recognizer)
{
    return !recognizer->deep && !recognizer->needs_line;
}

static Word recognize(Worker *w, const Word *states, int count)
{
    const Rules *rules = w->rules;
    if (w->concept_count == 0)
        return ~(Word)0 >> (BLOCK_SIZE - count);
    block_fill(rules->game, w->block, states, count);
    bool tested = test_block(w, w->block);
    Word any = 0;
    for (int i = 0; i < w->concept_count; i++) {
        if (!tested || !is_tested_in_blocks(&rules->recognizers[i]))
            w->hits[i] = test_each(w, i, states, count);
        any |= w->hits[i];
        if (w->hits[i])
            w->tallies[i] += (uint64_t)__builtin_popcountll(w->hits[i]);
    }
    return any;
}

static bool can_prefilter(const Scan *scan)
{
    for (int i = 0; i < scan->concept_count; i++)
        if (!is_tested_in_blocks(&rules_current(scan->rules)->recognizers[i]))
            return false;
    return scan->concept_count > 0;
}

static Word any_match(void *context, const Word *block)
{
    const Worker *w = context;
    if (!test_block(w, block))
        return ~(Word)0;
    Word any = 0;
    for (int i = 0; i < w->concept_count; i++)
        any |= w->hits[i];
    return any;
}

static void on_problem(void *context, const Problem *problem)
{
    Worker *w = context;
    if (w->finished)
        return;
    findings_add_problem(&w->job->findings, problem);
    enforce_budget(w->scanner, w->job);
}

static void add_unknown(Worker *w, Place place, Failure failure)
{
    Problem problem = {.place = place};
    error_text_set(&problem.error, "'%s' is unknown here: %s",
                   w->scanner->scan->names[failure.concept], limit_message(failure.limit));
    on_problem(w, &problem);
}

typedef struct {
    Worker *worker;
    MatchDraft draft;
} FoundMatch;

/* False if the match is dropped, which leaves nothing in the findings' arena. */
static bool prove_match(Worker *w, MatchDraft *draft)
{
    const Scan *scan = w->scanner->scan;
    if (!w->explainer)
        w->explainer = scan->hooks.open(scan);
    size_t size = (size_t)w->concept_count * sizeof(MatchProof);
    draft->proofs = memset(w->proofs, 0, size);
    draft->same_game = draft->at.place.game && draft->at.place.game == w->last_game;
    w->last_game = draft->at.place.game;
    if (!scan->hooks.prove(w->explainer, draft)) {
        findings_add_problem(&w->job->findings,
                             &(Problem){draft->at.place, SEVERITY_ERROR, draft->error, false});
        w->job->findings.ends_scan = w->finished = true;
    }
    if (w->finished || !memchr(draft->concepts, true, (size_t)w->concept_count))
        return false;
    draft->proofs = arena_copy(draft->arena, draft->proofs, size);
    return true;
}

static void record_match(void *context)
{
    FoundMatch *found = context;
    Worker *w = found->worker;
    const Scan *scan = w->scanner->scan;
    if (!scan->hooks.prove || prove_match(w, &found->draft))
        findings_add_match(&w->job->findings, scan, w->rules, &found->draft);
}

static bool is_side_wanted(const Scanner *s, const RecordPosition *position)
{
    const ScanFilter *filter = s->scan->filter;
    return !filter || filter->both_sides ||
           filter_is_player(filter, s->game, position->record,
                            state_side(s->game, position->state));
}

/* Prints the findings so far if it is their turn, and finds out whether the scan has ended. */
static void print_early(Worker *w)
{
    Scanner *s = w->scanner;
    pthread_mutex_lock(&s->lock);
    bool is_oldest = s->printed == w->job->number;
    w->finished |= s->stopped;
    pthread_mutex_unlock(&s->lock);
    if (is_oldest) {
        print_findings(s, w->job);
        w->finished |= is_over(s);
    }
}

static void add_match(Worker *w, int index)
{
    w->matches++;
    if (!w->scanner->scan->format || w->finished)
        return;
    FoundMatch found = {w,
                        {replay_position(w->replay, index), .concepts = w->concepts,
                         .arena = &w->job->findings.arena}};
    if (!is_side_wanted(w->scanner, &found.draft.at))
        return;
    for (int i = 0; i < w->concept_count; i++)
        w->concepts[i] = w->hits[i] >> index & 1;
    Limit limit = protect_position(record_match, &found);
    if (limit) {
        Problem problem = {.place = found.draft.at.place};
        error_text_set(&problem.error, "%s", limit_message(limit));
        findings_add_problem(&w->job->findings, &problem);
    }
    if (w->scanner->scan->slow_matches || w->scanner->scan->stop)
        print_early(w);
    enforce_budget(w->scanner, w->job);
}

static void on_positions(void *context, const Word *states, int count)
{
    Worker *w = context;
    w->undecided = 0;
    Word matches = recognize(w, states, count);
    for (Word rest = matches | w->undecided; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        if (w->undecided >> index & 1)
            add_unknown(w, replay_position(w->replay, index).place, w->failures[index]);
        if (matches >> index & 1)
            add_match(w, index);
    }
}

/* A record with an unknown verdict is reported and left out, since its themes may be incomplete. */
static void on_record(void *context, const RecordPosition *posed)
{
    Worker *w = context;
    Tagger *tagger = &w->tagger;
    tagger->rules = w->rules;
    Limit limit = tagger_run(tagger, posed->line, posed->record->kind == RECORD_PUZZLE);
    if (limit) {
        Place place = posed->place;
        place.ply = tagger->at.ply;
        add_unknown(w, place, (Failure){limit, tagger->at.concept});
        return;
    }
    findings_add_record(&w->job->findings, posed, tagger->themes, tagger->theme_count);
    enforce_budget(w->scanner, w->job);
}

static bool skips_item(void *context, const ReaderItem *item)
{
    Worker *w = context;
    const Scanner *s = w->scanner;
    size_t offset = (size_t)(item->at - w->job->chunk.text);
    if (w->finished || offset < w->job->part.from || offset >= w->job->part.to)
        return true;
    if (!s->scan->filter || !item->has_record)
        return false;
    bool kept = filter_keeps_record(s->scan->filter, s->game, &item->record);
    w->any_kept |= kept;
    return !kept;
}

static ReplayCallbacks callbacks_of(Worker *w)
{
    const Scan *scan = w->scanner->scan;
    if (scan->format && scan->format->record)
        return (ReplayCallbacks){.problem = on_problem, .context = w, .record = on_record};
    return (ReplayCallbacks){on_positions,
                             on_problem,
                             w,
                             can_prefilter(scan) ? any_match : NULL,
                             .with_lines = scan->concept_count &&
                                           rules_need_lines(rules_current(scan->rules)),
                             .skips = scan->filter || scan->slow_matches ? skips_item : NULL};
}

static bool wait_for_free_job(Scanner *s)
{
    pthread_mutex_lock(&s->lock);
    while (!s->fatal &&
           (s->taken - s->printed == s->job_count || s->large_bytes > LARGE_CHUNK_BUDGET))
        pthread_cond_wait(&s->progress, &s->lock);
    bool stopped = s->stopped;
    pthread_mutex_unlock(&s->lock);
    return !stopped;
}

static void *work(void *context);

/* Threads start only as work arrives. If one cannot start, the others do its share. */
static void add_helper(Scanner *s)
{
    if (s->helper_count < s->helpers_wanted &&
        pthread_create(&s->helpers[s->helper_count], NULL, work, s) == 0)
        s->helper_count++;
}

/* The chunker is unusable after a limit, so the scan stops before another thread can reach it. */
static void abandon_reading(void *context)
{
    Scanner *s = context;
    pthread_mutex_lock(&s->lock);
    s->stopped = true;
    pthread_mutex_unlock(&s->lock);
    pthread_mutex_unlock(&s->reading);
}

static Job *take_job(Scanner *s)
{
    pthread_mutex_lock(&s->reading);
    Cleanup cleanup;
    cleanup_push(&cleanup, abandon_reading, s);
    Job *job = &s->jobs[s->taken % s->job_count];
    if (wait_for_free_job(s) && scan_input_next(&s->input, &job->chunk, &job->part)) {
        job->number = s->taken++;
        pthread_mutex_lock(&s->lock);
        s->large_bytes += large_bytes(job);
        pthread_mutex_unlock(&s->lock);
        if (job->chunk.length >= THREAD_WORK_MIN || job->number > SPARE_JOBS ||
            job->part.to != SIZE_MAX)
            add_helper(s);
    } else {
        job = NULL;
    }
    cleanup_remove(&cleanup);
    pthread_mutex_unlock(&s->reading);
    return job;
}

static void add_counts(const Worker *w)
{
    Scanner *s = w->scanner;
    pthread_mutex_lock(&s->lock);
    s->matches += w->matches;
    s->any_kept |= w->any_kept;
    for (int i = 0; s->scan->tallies && i < w->concept_count; i++)
        s->scan->tallies[i] += w->tallies[i];
    pthread_mutex_unlock(&s->lock);
}

static void run_jobs(void *context)
{
    Worker *w = context;
    Scanner *s = w->scanner;
    w->replay = replay_open(s->game);
    w->block = block_new(s->game);
    w->hits = memory_new((size_t)w->concept_count, sizeof(Word));
    w->concepts = memory_new((size_t)w->concept_count, sizeof(bool));
    w->tallies = memory_new((size_t)w->concept_count, sizeof(uint64_t));
    w->tagger.themes = memory_new((size_t)w->concept_count, sizeof(Theme));
    w->proofs = memory_new((size_t)w->concept_count, sizeof(MatchProof));
    w->tagger.test = s->scan->test;
    ReplayCallbacks callbacks = callbacks_of(w);
    while ((w->job = take_job(s))) {
        w->rules = rules_current(s->scan->rules);
        w->last_game = 0;
        w->job->totals = replay_chunk(w->replay, w->rules, &w->job->chunk, &callbacks);
        finish_job(s, w->job);
    }
    add_counts(w);
}

static void *work(void *context)
{
    Scanner *s = context;
    Worker w = {.scanner = s, .concept_count = s->scan->concept_count};
    Limit limit = protected_call(run_jobs, &w);
    if (limit) {
        pthread_mutex_lock(&s->lock);
        s->fatal = limit;
        s->stopped = true;
        pthread_cond_broadcast(&s->progress);
        pthread_mutex_unlock(&s->lock);
    }
    if (w.replay)
        replay_close(w.replay);
    if (w.explainer)
        s->scan->hooks.close(w.explainer);
    free(w.proofs);
    free(w.block);
    free(w.hits);
    free(w.concepts);
    free(w.tallies);
    free(w.tagger.themes);
    return NULL;
}

int scan_default_threads(void)
{
    int count = cpu_count();
    return count < DEFAULT_THREADS_MAX ? count : DEFAULT_THREADS_MAX;
}

static void run_threads(Scanner *s, int threads)
{
    s->job_count = threads > 1 ? (size_t)threads * JOBS_PER_THREAD + SPARE_JOBS : 1;
    s->jobs = memory_new(s->job_count, sizeof(Job));
    s->helpers_wanted = threads - 1;
    s->helpers = memory_new((size_t)threads, sizeof(pthread_t));
    work(s);
    pthread_mutex_lock(&s->reading);
    s->helpers_wanted = 0;
    pthread_mutex_unlock(&s->reading);
    for (int i = 0; i < s->helper_count; i++)
        pthread_join(s->helpers[i], NULL);
    for (size_t i = 0; i < s->job_count; i++) {
        chunk_free(&s->jobs[i].chunk);
        findings_free(&s->jobs[i].findings);
    }
    scan_input_close(&s->input);
    free(s->jobs);
    free(s->helpers);
}

ScanResult scan_run(const Scan *scan)
{
    static const ScanFormat guard = {.match = print_match, .record = print_record};
    Scanner s = {.guarded = *scan,
                 .scan = scan,
                 .game = rules_current(scan->rules)->game,
                 .input.scan = scan,
                 .reading = PTHREAD_MUTEX_INITIALIZER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .progress = PTHREAD_COND_INITIALIZER,
                 .read.host = &(Host){.diagnostic = forward_diagnostic, .context = &s}};
    s.guarded.format = &guard;
    if (scan->format && scan->format->begin)
        scan->format->begin(scan);
    run_threads(&s, scan->threads ? scan->threads : scan_default_threads());
    if (s.fatal)
        limit_raise(s.fatal);
    if (scan->format && scan->format->end)
        scan->format->end(scan);
    if (s.write_error) {
        fflush(scan->out);
        report_error(scan->host, "cannot write the results: %s", strerror(s.write_error));
        clearerr(scan->out);
    }
    return (ScanResult){s.matches, s.failed || s.write_error, s.any_kept};
}
