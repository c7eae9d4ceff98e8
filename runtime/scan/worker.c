/* Tests the positions and records of one job, and notes its matches and problems. */
#include "runtime/scan/scanner.h"

#include "runtime/block.h"
#include "runtime/state.h"

#include <string.h>

/* Tests the wanted states one at a time, so that a limit costs only the state that passes it. */
static Word test_each(Worker *w, int concept, const Word *states, int count, Word wanted)
{
    RecognizerCall test = {&w->rules->recognizers[concept], .state = states};
    if (test.recognizer->needs_line)
        test.line = replay_line_of_batch(w->replay, &test.index);
    Word hits = 0;
    for (int i = 0; i < count && !task_cancelled();
         i++, test.index++, test.state += w->rules->game->state_words) {
        if (!(wanted >> i & 1))
            continue;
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

/* Has the decider given some verdict on the batch at hand? */
static bool is_decided(const Worker *w, int concept)
{
    return w->decisions.count > 0 && w->decided[concept];
}

static void test_all_concepts(void *context)
{
    const BlockTask *task = context;
    const Worker *w = task->worker;
    const Recognizer *recognizers = w->rules->recognizers;
    const RecognizerGroup *groups = w->rules->groups;
    int group_count = w->decisions.count ? 0 : w->rules->group_count;
    for (int i = 0; i < group_count; i++)
        groups[i].test(task->block, groups[i].places, w->hits);
    for (int i = 0; group_count == 0 && i < w->concept_count; i++)
        w->hits[i] =
            recognizers[i].deep || is_decided(w, i) ? 0 : recognizers[i].test_block(task->block);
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
    for (int i = 0; w->decisions.count > 0 && i < w->concept_count; i++)
        w->decided[i] = decisions_select(w, i, count, VERDICT_TRUE) |
                        decisions_select(w, i, count, VERDICT_FALSE);
    block_fill(rules->game, w->block, states, count);
    bool tested = test_block(w, w->block);
    Word any = 0;
    for (int i = 0; i < w->concept_count; i++) {
        if (is_decided(w, i))
            w->hits[i] = decisions_select(w, i, count, VERDICT_TRUE) |
                         test_each(w, i, states, count, ~w->decided[i]);
        else if (!tested || !is_tested_in_blocks(&rules->recognizers[i]))
            w->hits[i] = test_each(w, i, states, count, ~(Word)0);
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
    if (task_cancelled())
        return 0;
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
    scanner_enforce_budget(w->scanner, w->job);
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

static void add_match(Worker *w, int index)
{
    w->matches++;
    if (!w->scanner->scan->format || w->finished || task_cancelled())
        return;
    FoundMatch found = {w,
                        {replay_position(w->replay, index), .concepts = w->concepts,
                         .arena = &w->job->findings.arena}};
    if (!is_side_wanted(w->scanner, &found.draft.at))
        return;
    for (int i = 0; i < w->concept_count; i++)
        w->concepts[i] = w->hits[i] >> index & 1;
    Limit limit = scanner_protect_position(record_match, &found);
    if (limit) {
        Problem problem = {.place = found.draft.at.place};
        error_text_set(&problem.error, "%s", limit_message(limit));
        findings_add_problem(&w->job->findings, &problem);
    }
    if (w->scanner->scan->slow_matches || w->scanner->scan->stop)
        scanner_print_early(w);
    scanner_enforce_budget(w->scanner, w->job);
}

static void on_positions(void *context, const Word *states, int count)
{
    Worker *w = context;
    if (task_cancelled())
        return;
    w->undecided = 0;
    Word matches = recognize(w, states, count);
    w->decisions.used += (size_t)count;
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
    if (task_cancelled())
        return;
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
    scanner_enforce_budget(w->scanner, w->job);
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

ReplayCallbacks worker_callbacks(Worker *w)
{
    const Scan *scan = w->scanner->scan;
    if (scan->format && scan->format->record)
        return (ReplayCallbacks){.problem = on_problem, .context = w, .record = on_record};
    return (ReplayCallbacks){on_positions,
                             on_problem,
                             w,
                             can_prefilter(scan) && w->decisions.count == 0 ? any_match : NULL,
                             .with_lines = scan->concept_count &&
                                           rules_need_lines(rules_current(scan->rules)),
                             .skips = scan->filter || scan->slow_matches ? skips_item : NULL};
}
