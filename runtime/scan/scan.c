/* Threads take chunks from one chunker, in turn, into a ring of jobs. Whichever finishes the oldest
 * job prints it, and all the finished ones after it. Memory is bounded three ways: by the ring, by
 * a budget for the text in it, and by a job that has found too much waiting until it can print. */
#include "runtime/scan/scanner.h"

#include "runtime/block.h"
#include "runtime/cpu_count.h"
#include "runtime/memory.h"
#include "runtime/task_thread.h"

#include <errno.h>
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

static size_t large_bytes(const Job *job)
{
    return job->chunk.capacity > CHUNK_SIZE ? job->chunk.capacity : 0;
}

/* Other threads have read ahead, but nothing is said of input after the last match. */
static void forward_diagnostic(void *context, const Diagnostic *diagnostic)
{
    Scanner *s = context;
    const Host *host = s->scan->host;
    if (scanner_is_over(s))
        return;
    Diagnostic forwarded = *diagnostic;
    if (s->skips_bad && forwarded.severity == SEVERITY_ERROR)
        forwarded.severity = SEVERITY_WARNING;
    s->failed |= forwarded.severity == SEVERITY_ERROR;
    if (host->diagnostic)
        host->diagnostic(host->context, &forwarded);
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
    Limit limit = scanner_is_over(s) ? LIMIT_NONE : scanner_protect_position(call_format, &match);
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
    if (scanner_is_over(s))
        findings_forget(&job->findings);
    if (job->findings.length == 0)
        return;
    s->skips_bad = s->scan->skips_bad && !job->chunk.failed && !job->findings.ends_scan;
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
    s->stopped |= scanner_is_over(s);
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

void scanner_enforce_budget(Scanner *s, Job *job)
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

void scanner_print_early(Worker *w)
{
    Scanner *s = w->scanner;
    pthread_mutex_lock(&s->lock);
    bool is_oldest = s->printed == w->job->number;
    w->finished |= s->stopped;
    pthread_mutex_unlock(&s->lock);
    if (is_oldest) {
        print_findings(s, w->job);
        w->finished |= scanner_is_over(s);
    }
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

static void work(void *context);

/* Threads start only as work arrives. If one cannot start, the others do its share. */
static void add_helper(Scanner *s)
{
    if (s->helper_count < s->helpers_wanted &&
        task_thread_start(&s->helpers[s->helper_count], work, s))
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
    w->decided = memory_new((size_t)w->concept_count, sizeof(Word));
    w->concepts = memory_new((size_t)w->concept_count, sizeof(bool));
    w->tallies = memory_new((size_t)w->concept_count, sizeof(uint64_t));
    w->tagger.themes = memory_new((size_t)w->concept_count, sizeof(Theme));
    w->proofs = memory_new((size_t)w->concept_count, sizeof(MatchProof));
    w->tagger.test = s->scan->test;
    while ((w->job = take_job(s))) {
        w->rules = rules_current(s->scan->rules);
        w->last_game = 0;
        decisions_make(w);
        ReplayCallbacks callbacks = worker_callbacks(w);
        w->job->totals = replay_chunk(w->replay, w->rules, &w->job->chunk, &callbacks);
        finish_job(s, w->job);
    }
    add_counts(w);
}

static void work(void *context)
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
    free(w.decisions.verdicts);
    free(w.proofs);
    free(w.block);
    free(w.hits);
    free(w.decided);
    free(w.concepts);
    free(w.tallies);
    free(w.tagger.themes);
}

int scan_default_threads(void)
{
    int count = cpu_count();
    return count < DEFAULT_THREADS_MAX ? count : DEFAULT_THREADS_MAX;
}

/* A worker may wait long for the others, so a caller that must listen for a cancellation is none.
 */
static void run_first_worker(Scanner *s)
{
    pthread_t worker;
    if (task_is_cancellable() && task_thread_start(&worker, work, s))
        task_thread_join(worker);
    else
        work(s);
}

static void run_threads(Scanner *s, int threads)
{
    s->job_count = threads > 1 ? (size_t)threads * JOBS_PER_THREAD + SPARE_JOBS : 1;
    s->jobs = memory_new(s->job_count, sizeof(Job));
    s->input.threads = threads;
    s->helpers_wanted = threads - 1;
    s->helpers = memory_new((size_t)threads, sizeof(pthread_t));
    run_first_worker(s);
    pthread_mutex_lock(&s->reading);
    s->helpers_wanted = 0;
    pthread_mutex_unlock(&s->reading);
    for (int i = 0; i < s->helper_count; i++)
        task_thread_join(s->helpers[i]);
    for (size_t i = 0; i < s->job_count; i++) {
        chunk_free(&s->jobs[i].chunk);
        findings_free(&s->jobs[i].findings);
    }
    scan_input_close(&s->input);
    free(s->undecided_states);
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
                 .deciding = scan->decider != NULL,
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
