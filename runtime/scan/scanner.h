/* The state of a scan. scan.c schedules its jobs and prints their findings, worker.c tests the
 * positions of one job, and decisions.c runs the scan's decider. This header is private to those.
 */
#ifndef WYL_RUNTIME_SCAN_SCANNER_H
#define WYL_RUNTIME_SCAN_SCANNER_H

#include "runtime/scan/findings.h"
#include "runtime/scan/input.h"
#include "runtime/scan/scan.h"

#include <pthread.h>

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

    pthread_mutex_t lock; /* guards the next nine, `Job.done` and the tallies */
    pthread_cond_t progress;
    uint64_t printed, matches;
    uint64_t decided; /* the jobs that the decider has seen */
    size_t large_bytes;
    bool deciding;
    bool printing, stopped, any_kept;
    Limit fatal; /* a limit that ended a thread, and so the scan */

    Word *undecided_states; /* belongs to the thread whose job the decider is to see next */

    /* These belong to whichever thread is printing the oldest job. */
    ReadProgress read; /* its host is forward_diagnostic */
    int write_error;
    bool failed;    /* an error was reported */
    bool aborted;   /* by an error that ends the scan */
    bool skips_bad; /* the errors of this job are to be warnings */
} Scanner;

typedef struct {
    Limit limit;
    int concept;
} Failure;

/* What the decider said of the positions of one job. */
typedef struct {
    uint8_t *verdicts; /* as for ScanDecider */
    size_t count;      /* of positions; 0 if it did not see the job */
    size_t waiting;    /* the last of those, which it has yet to see */
    size_t used;       /* the first of those, which the worker has dealt with */
    bool is_last;      /* it will decide no more */
} Decisions;

typedef struct {
    Scanner *scanner;
    Job *job;
    const Rules *rules;
    Replay *replay;
    int concept_count;
    Word *block, *hits;
    Word *decided; /* by concept, the states of the batch at hand that have the decider's verdict */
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
    Decisions decisions;
} Worker;

static inline bool scanner_is_over(const Scanner *s)
{
    return s->write_error || s->aborted || (s->scan->stop && *s->scan->stop) || task_cancelled();
}

/* Any other limit concerns one position, and the scan goes on. */
static inline Limit scanner_protect_position(ProtectedFunction *function, void *context)
{
    Limit limit = protected_call(function, context);
    if (limit == LIMIT_MEMORY)
        limit_raise(limit);
    return limit;
}

/* If a job has found too much, waits until it is the oldest, and prints its findings. */
void scanner_enforce_budget(Scanner *s, Job *job);

/* Prints the findings so far if it is their turn, and finds out whether the scan has ended. */
void scanner_print_early(Worker *w);

/* The callbacks that test a chunk's positions, and add what they find to the worker's job. */
ReplayCallbacks worker_callbacks(Worker *w);

/* Waits for the job's turn, and has the decider, if there is one, see all its positions. */
void decisions_make(Worker *w);

/* For one concept and the job's next `count` positions, the mask of those with this verdict. */
Word decisions_select(const Worker *w, int concept, int count, Verdict verdict);

#endif
