#include "compiler/verify/verification.h"

#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/read/decoders.h"
#include "runtime/state.h"
#include "runtime/tasks/tester.h"
#include "runtime/terminal.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNIT_SIZE = 1 << 12,
    SCOPE_OFFERS = 200 * 1000, /* at most about so many indices of a scope go to the sample */
    INPUT_BUDGET = 2 * CROSSCHECK_SECOND,
    BUDGET_PER_POSITION = 20, /* that a long input adds */
    RANDOM_BUDGET = CROSSCHECK_SECOND
};

typedef struct {
    const Verification *job;
    const Program *program;
    Verdicts *generated; /* by target, for the space that is being verified; NULL for a file */
    FixpointCache fixpoints;
    Crosscheck crosscheck;
    uint64_t *reference_differences; /* by target */
    atomic_bool failed;              /* a position was past a limit */
    PositionSample *sample;          /* of the input; only the main thread uses it */
} Verifier;

/* Positions that wait to be compared. */
typedef struct {
    Verifier *verifier;
    const Game *game;
    int count;
    Word *states;
    int move_numbers[BLOCK_SIZE];
    char *path; /* NULL for positions of a scope */
    Place places[BLOCK_SIZE];
    Word *block;
    bool with_lines; /* some concept is about played moves, so a batch ends with its record */
    const PlayedLine *line; /* NULL, or the record of all the positions */
    int line_index;         /* of the first position */
    bool has_last;
    State last; /* the last position that a file gave */
} PositionBatch;

static Verdict compare(const PositionBatch *batch, int target, int index, const Word *block_hits)
{
    Verifier *verifier = batch->verifier;
    const Rules *rules = rules_current(verifier->job->rules);
    const Concept *concept = verifier->program->targets[target];
    const Verdicts *generated = verifier->generated ? &verifier->generated[target] : NULL;
    const Word *state = state_nth(batch->game, batch->states, index);
    Verdict fast = recognizer_verdict(&rules->recognizers[target], state);
    if (fast == VERDICT_UNKNOWN)
        return fast;
    bool alone = fast == VERDICT_TRUE;
    bool in_block = block_hits ? *block_hits >> index & 1 : alone;
    bool listed =
        generated ? verdicts_has(generated->instances, space_index(&generated->space, state, NULL))
                  : alone;
    Verdict slow = interpreter_test_cached(&verifier->fixpoints, verifier->program, rules, concept,
                                           state, INTERPRETER_BUDGET);
    if (alone == in_block && alone == listed && slow != (alone ? VERDICT_FALSE : VERDICT_TRUE))
        return slow;
    PositionText text;
    position_write(rules, state, batch->move_numbers[index], text);
    fprintf(verifier->job->out, "%s\t%s: slow %s, fast %s, block %s%s\n", text, concept->name,
            verdict_name(slow), alone ? "true" : "false", in_block ? "true" : "false",
            !generated ? ""
            : listed   ? ", generated"
                       : ", not generated");
    verifier->job->counts[target].differences++;
    return slow;
}

/* For a concept about played moves. A difference is named by its place, since it depends on the
 * whole record. */
static Verdict compare_in_line(const PositionBatch *batch, int target, int index)
{
    Verifier *verifier = batch->verifier;
    const Rules *rules = rules_current(verifier->job->rules);
    const Concept *concept = verifier->program->targets[target];
    int at = batch->line_index + index;
    Verdict fast = recognizer_line_verdict(&rules->recognizers[target], batch->line, at);
    if (fast == VERDICT_UNKNOWN)
        return fast;
    Verdict slow = interpreter_test_line_cached(&verifier->fixpoints, verifier->program, rules,
                                                concept, batch->line, at, INTERPRETER_BUDGET);
    if (slow == fast || slow == VERDICT_UNKNOWN)
        return slow;
    PositionText text;
    position_write(rules, state_nth(batch->game, batch->states, index), batch->move_numbers[index],
                   text);
    fprintf(verifier->job->out, "%s\t%s: slow %s, fast %s, ", text, concept->name,
            verdict_name(slow), verdict_name(fast));
    const Place *place = &batch->places[index];
    terminal_print_line(verifier->job->out, "at %s:%" PRIu64 ", ply %d", place->path, place->line,
                        place->ply);
    verifier->job->counts[target].differences++;
    return slow;
}

/* The comparison of one concept on the positions of a batch. */
typedef struct {
    const PositionBatch *batch;
    int target, index;
    bool has_hits; /* as in a scan, there are none for a deep concept or a block past a limit */
    Word hits;
    Verdict verdict;
} BatchComparison;

static void test_block(void *context)
{
    BatchComparison *task = context;
    const Rules *rules = rules_current(task->batch->verifier->job->rules);
    task->hits = rules->recognizers[task->target].test_block(task->batch->block);
}

static void compare_one(void *context)
{
    BatchComparison *task = context;
    const PositionBatch *batch = task->batch;
    if (batch->line && batch->verifier->program->targets[task->target]->needs_line)
        task->verdict = compare_in_line(batch, task->target, task->index);
    else
        task->verdict =
            compare(batch, task->target, task->index, task->has_hits ? &task->hits : NULL);
}

/* A position past a limit is an error, and counts as unknown. */
static Verdict compare_within_limits(BatchComparison *task)
{
    const PositionBatch *batch = task->batch;
    Limit limit = protected_call(compare_one, task);
    if (!limit)
        return task->verdict;
    const Verification *job = batch->verifier->job;
    tester_report_limit(rules_current(job->rules),
                        state_nth(batch->game, batch->states, task->index),
                        batch->path ? &batch->places[task->index] : NULL, limit, job->host);
    batch->verifier->failed = true;
    return VERDICT_UNKNOWN;
}

static void compare_waiting(PositionBatch *batch)
{
    const Rules *rules = rules_current(batch->verifier->job->rules);
    if (batch->count == 0)
        return;
    block_fill(rules->game, batch->block, batch->states, batch->count);
    Word instances = 0;
    for (int target = 0; target < rules->recognizer_count; target++) {
        BatchComparison task = {batch, .target = target};
        task.has_hits =
            !rules->recognizers[target].deep && !rules_protect(rules, test_block, &task);
        uint64_t counts[VERDICT_UNKNOWN + 1] = {0};
        for (int i = 0; i < batch->count; i++) {
            task.index = i;
            Verdict verdict = compare_within_limits(&task);
            instances |= (Word)(verdict == VERDICT_TRUE) << i;
            counts[verdict]++;
        }
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            batch->verifier->job->counts[target].verdicts[i] += counts[i];
    }
    for (int i = 0; i < batch->count && !batch->verifier->generated; i++)
        crosscheck_offer(&batch->verifier->crosscheck, rules, batch->verifier->sample,
                         state_nth(batch->game, batch->states, i),
                         instances >> i & 1 ? SAMPLE_INSTANCE : SAMPLE_ORDINARY);
    batch->count = 0;
}

static PositionBatch batch_begin(Verifier *verifier)
{
    const Game *game = &verifier->program->domain->game;
    return (PositionBatch){verifier, game, .states = memory_new(BLOCK_SIZE, state_size(game)),
                           .block = block_new(game)};
}

static void batch_add(PositionBatch *batch, const Word *state, int move_number)
{
    state_copy(batch->game, state_nth(batch->game, batch->states, batch->count), state);
    batch->move_numbers[batch->count++] = move_number;
    if (batch->count == BLOCK_SIZE)
        compare_waiting(batch);
}

static void batch_end(PositionBatch *batch)
{
    compare_waiting(batch);
    free(batch->states);
    free(batch->block);
    free(batch->path);
}

/* A place's path lasts only for this call, so a batch has one path, and a copy of it. */
static bool on_position(void *context, const RecordPosition *position)
{
    PositionBatch *batch = context;
    if (!batch->path || strcmp(batch->path, position->place.path) != 0) {
        compare_waiting(batch);
        free(batch->path);
        batch->path = memory_check(strdup(position->place.path));
    }
    batch->places[batch->count] = position->place;
    batch->places[batch->count].path = batch->path;
    state_copy(batch->game, batch->last, position->state);
    batch->has_last = true;
    batch->line = batch->with_lines ? position->line : NULL;
    if (batch->line && batch->count == 0)
        batch->line_index = record_position_index(position);
    batch_add(batch, position->state, position->move_number);
    if (batch->line && record_position_index(position) == batch->line->move_count)
        compare_waiting(batch);
    return !ferror(batch->verifier->job->out);
}

/* A move that was rejected may be legal, and missing from the compiled rules. */
static void on_error(void *context, const Place *place)
{
    (void)place;
    PositionBatch *batch = context;
    if (batch->has_last)
        sample_offer(batch->verifier->sample, batch->last, SAMPLE_URGENT);
    batch->has_last = false;
}

static bool verify_file(Verifier *verifier, const char *path)
{
    PositionBatch batch = batch_begin(verifier);
    batch.with_lines = rules_need_lines(rules_current(verifier->job->rules));
    PositionVisitor visitor = {on_position, on_error, &batch, .with_lines = batch.with_lines};
    bool ok = read_file(rules_current(verifier->job->rules), path, &all_decoders, &visitor,
                        verifier->job->host);
    batch_end(&batch);
    return ok;
}

static bool verify_unit(void *context, uint64_t unit)
{
    Verifier *verifier = context;
    const Space *space = &verifier->generated->space;
    const Rules *rules = rules_current(verifier->job->rules);
    PositionBatch batch = batch_begin(verifier);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size; i++)
        if (space_state(space, i, state) && !rules->invalid(state))
            batch_add(&batch, state, 1);
    batch_end(&batch);
    return !ferror(verifier->job->out);
}

/* A FixpointCache serves one thread, and only a reachability game touches it. */
static int threads_for(const Program *program)
{
    for (int i = 0; i < program->concept_count; i++)
        if (program->concepts[i]->reachability)
            return 1;
    return 0;
}

static bool is_generated(const Verifier *verifier, uint64_t index)
{
    for (int i = 0; i < verifier->program->target_count; i++)
        if (verdicts_has(verifier->generated[i].instances, index))
            return true;
    return false;
}

/* Offers the sample one random index out of every `stride`. Positions that the compiled rules
 * call invalid are offered too, since they may be wrong about that. */
static void sample_space(Verifier *verifier, uint64_t stride)
{
    const Space *space = &verifier->generated->space;
    State state;
    for (uint64_t first = 0; first < space->size; first += stride) {
        uint64_t index = first + random_at(first) % stride;
        if (index < space->size && space_state(space, index, state))
            crosscheck_offer(&verifier->crosscheck, rules_current(verifier->job->rules),
                             verifier->sample, state,
                             is_generated(verifier, index) ? SAMPLE_INSTANCE : SAMPLE_ORDINARY);
    }
}

static void verify_space(Verifier *verifier, const Scope *scope, const Material *material, int side)
{
    const Program *program = verifier->program;
    Verdicts *generated = verifier->generated =
        memory_new((size_t)program->target_count, sizeof *generated);
    for (int i = 0; i < program->target_count; i++)
        verdicts_find(&generated[i],
                      &(Enumeration){program, verifier->job->rules, i, .only_instances = true,
                                     .host = verifier->job->host},
                      material, side);
    space_parallel_for(&generated->space,
                       (ParallelLoop){verifier->job->host, "verifying", threads_for(program),
                                      generated->space.size / UNIT_SIZE + 1, verify_unit,
                                      verifier});
    sample_space(verifier, (uint64_t)scope->size / SCOPE_OFFERS + 1);
    for (int i = 0; i < program->target_count; i++)
        verdicts_free(&generated[i]);
    free(generated);
    verifier->generated = NULL;
}

/* Every concept depends on the rules, so a difference in them counts against each. */
static void print_difference(void *context, int target, const char *position,
                             const char *difference)
{
    Verifier *verifier = context;
    fprintf(verifier->job->out, "%s\t%s\n", position, difference);
    for (int i = 0; i < verifier->program->target_count; i++)
        verifier->reference_differences[i] += target < 0 || target == i;
}

static void print_count(const char *before, uint64_t count, const char *noun, FILE *out)
{
    fprintf(out, "%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_comparisons(const Crosscheck *check, uint64_t of_input, bool complete, FILE *out)
{
    print_count("reference evaluator: compared ", of_input, "position", out);
    fputs(complete ? " (every distinct one)" : " (a sample)", out);
    if (check->positions > of_input)
        print_count(", ", check->positions - of_input, "random position", out);
    print_count(" and ", check->verdicts, "verdict", out);
    if (check->abandoned)
        print_count("; gave up on ", check->abandoned, "position", out);
    fprintf(out, "; %" PRIu64 " differ\n", check->differences);
}

/* A search goes beyond the positions of a file. So unless those and all their verdicts could be
 * compared, random positions are compared as well. */
static void compare_with_reference(Verifier *verifier, bool read_files)
{
    Crosscheck *check = &verifier->crosscheck;
    const Rules *rules = rules_current(verifier->job->rules);
    int targets = verifier->program->target_count;
    check->report = print_difference;
    check->context = verifier;
    crosscheck_sample(check, rules, verifier->sample,
                      INPUT_BUDGET + BUDGET_PER_POSITION * (int64_t)check->offered);
    uint64_t of_input = check->positions;
    bool complete = sample_is_complete(verifier->sample) && !check->abandoned;
    if (read_files && !check->differences &&
        (!complete || check->verdicts < of_input * (uint64_t)targets)) {
        PositionSample *random = sample_open(&check->reference);
        crosscheck_offer_random(check, rules, random);
        crosscheck_sample(check, rules, random, RANDOM_BUDGET);
        sample_close(random);
    }
    fflush(verifier->job->out);
    print_comparisons(check, of_input, complete, verifier->job->summary);
    /* The two comparisons may have met the same positions, so their counts cannot be added. */
    for (int i = 0; i < targets; i++)
        if (verifier->job->counts[i].differences < verifier->reference_differences[i])
            verifier->job->counts[i].differences = verifier->reference_differences[i];
}

static void free_verifier(void *context)
{
    Verifier *verifier = context;
    fixpoint_cache_free(&verifier->fixpoints);
    sample_close(verifier->sample);
}

bool verification_run(const Verification *job, Arena *arena)
{
    const Program *program = job->program;
    Verifier verifier = {
        job, program, .reference_differences = ARENA_ARRAY(arena, uint64_t, program->target_count)};
    crosscheck_open(&verifier.crosscheck, program);
    verifier.sample = sample_open(&verifier.crosscheck.reference);
    Cleanup cleanup;
    cleanup_push(&cleanup, free_verifier, &verifier);
    for (int i = 0; i < 2 * job->scope.count; i++)
        verify_space(&verifier, &job->scope, &job->scope.materials[i / 2], i % 2);
    bool ok = true;
    for (int i = 0; i < job->path_count; i++)
        ok &= verify_file(&verifier, job->paths[i]);
    compare_with_reference(&verifier, job->path_count || !job->scope.count);
    cleanup_remove(&cleanup);
    free_verifier(&verifier);
    return (ok && !verifier.failed) || verifier.crosscheck.differences;
}

bool verification_summarize(const Program *program, const VerdictCounts *counts, FILE *out)
{
    bool agreed = true;
    for (int i = 0; i < program->target_count; i++, counts++) {
        fprintf(out,
                "%s: %" PRIu64 " true, %" PRIu64 " false, %" PRIu64 " unknown; %" PRIu64
                " differ\n",
                program->targets[i]->name, counts->verdicts[VERDICT_TRUE],
                counts->verdicts[VERDICT_FALSE], counts->verdicts[VERDICT_UNKNOWN],
                counts->differences);
        agreed &= counts->differences == 0;
    }
    return agreed;
}
