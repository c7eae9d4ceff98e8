/* A scan's decider sees the jobs one at a time, in order. Each job is replayed once to collect its
 * positions, and the worker then replays it as usual, taking the verdicts in the same order. */
#include "runtime/scan/scanner.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <string.h>

enum { DECISION_BATCH = 1 << 15 }; /* positions */

/* False if the decider has finished, or the scan has. */
static bool await_turn(Worker *w)
{
    Scanner *s = w->scanner;
    pthread_mutex_lock(&s->lock);
    while (s->deciding && !s->fatal && s->decided != w->job->number)
        pthread_cond_wait(&s->progress, &s->lock);
    w->finished |= s->stopped;
    s->deciding &= !s->stopped;
    bool deciding = s->deciding;
    pthread_cond_broadcast(&s->progress);
    pthread_mutex_unlock(&s->lock);
    return deciding;
}

static void end_turn(Scanner *s, bool goes_on)
{
    pthread_mutex_lock(&s->lock);
    s->decided++;
    s->deciding &= goes_on;
    pthread_cond_broadcast(&s->progress);
    pthread_mutex_unlock(&s->lock);
}

static void decide_waiting(Worker *w)
{
    Decisions *decisions = &w->decisions;
    ScanDecider *decider = w->scanner->scan->decider;
    size_t width = (size_t)w->concept_count;
    if (decisions->waiting == 0)
        return;
    decisions->verdicts = memory_resize(decisions->verdicts, decisions->count, width);
    uint8_t *verdicts = decisions->verdicts + (decisions->count - decisions->waiting) * width;
    memset(verdicts, VERDICT_UNKNOWN, decisions->waiting * width);
    decisions->is_last |=
        !decider->decide(decider, w->scanner->undecided_states, decisions->waiting, verdicts);
    decisions->waiting = 0;
}

static void collect_positions(void *context, const Word *states, int count)
{
    Worker *w = context;
    const Scanner *s = w->scanner;
    Decisions *decisions = &w->decisions;
    if (decisions->waiting + (size_t)count > DECISION_BATCH)
        decide_waiting(w);
    memcpy(state_nth(s->game, s->undecided_states, decisions->waiting), states,
           (size_t)count * state_size(s->game));
    decisions->waiting += (size_t)count;
    decisions->count += (size_t)count;
}

static void ignore_problem(void *context, const Problem *problem)
{
    (void)context;
    (void)problem;
}

void decisions_make(Worker *w)
{
    Scanner *s = w->scanner;
    w->decisions = (Decisions){.verdicts = w->decisions.verdicts};
    if (!s->scan->decider || !await_turn(w))
        return;
    if (!s->undecided_states)
        s->undecided_states = memory_resize(NULL, DECISION_BATCH, state_size(s->game));
    ReplayCallbacks callbacks = worker_callbacks(w);
    callbacks.positions = collect_positions;
    callbacks.problem = ignore_problem;
    callbacks.prefilter = NULL;
    replay_chunk(w->replay, w->rules, &w->job->chunk, &callbacks);
    decide_waiting(w);
    end_turn(s, !w->decisions.is_last);
}

Word decisions_select(const Worker *w, int concept, int count, Verdict verdict)
{
    size_t width = (size_t)w->concept_count;
    const uint8_t *next = w->decisions.verdicts + w->decisions.used * width + concept;
    Word mask = 0;
    for (int i = 0; i < count; i++, next += width)
        mask |= (Word)(*next == verdict) << i;
    return mask;
}
