/* `wyl verify`: both forms of each recognizer against the test interpreter, a block at a time.
 * The interpreter runs on the compiled rules, so a sample of the positions is also compared with
 * the reference evaluator. */
#include "compiler/cli/commands.h"

#include "compiler/cli/scope.h"
#include "compiler/cli/terms.h"
#include "compiler/enumerate/verdicts.h"
#include "compiler/interp/interpreter.h"
#include "compiler/verify/crosscheck.h"
#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/read/decoders.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    UNIT_SIZE = 1 << 12,
    SCOPE_OFFERS = 200 * 1000, /* at most about so many indices of a scope go to the sample */
    INPUT_BUDGET = 2 * CROSSCHECK_SECOND,
    BUDGET_PER_POSITION = 20, /* that a long input adds */
    RANDOM_BUDGET = CROSSCHECK_SECOND
};

typedef struct {
    const Program *program;
    const Engine *engine;
    Tally *tallies;      /* by target */
    Verdicts *generated; /* by target, for the space that is being verified; NULL for a file */
    FixpointCache fixpoints;
    Crosscheck crosscheck;
    uint64_t *reference_differences; /* by target */
    atomic_bool failed;              /* a position was past a limit */
    Sample *sample;                  /* of the input; only the main thread uses it */
} Verifier;

/* Positions that wait to be compared. */
typedef struct {
    Verifier *verifier;
    int count;
    Word *states;
    int move_numbers[BLOCK_SIZE];
    Word *block;
    bool has_last;
    State last; /* the last position that a file gave */
} Batch;

static Word *state_at(const Batch *batch, int index)
{
    return batch->states + (ptrdiff_t)index * batch->verifier->program->domain->game.state_words;
}

static Verdict compare(const Batch *batch, int target, int index, const Word *block_hits)
{
    Verifier *verifier = batch->verifier;
    const Rules *rules = engine_rules(verifier->engine);
    const Concept *concept = verifier->program->targets[target];
    const Verdicts *generated = verifier->generated ? &verifier->generated[target] : NULL;
    const Word *state = state_at(batch, index);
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
    printf("%s\t%s: slow %s, fast %s, block %s%s\n", text, concept->name, verdict_name(slow),
           alone ? "true" : "false", in_block ? "true" : "false",
           !generated ? ""
           : listed   ? ", generated"
                      : ", not generated");
    verifier->tallies[target].differences++;
    return slow;
}

/* The comparison of one concept on the positions of a batch. */
typedef struct {
    const Batch *batch;
    int target, index;
    bool has_hits; /* as in a scan, there are none for a deep concept or a block past a limit */
    Word hits;
    Verdict verdict;
} Task;

static void test_block(void *context)
{
    Task *task = context;
    const Rules *rules = engine_rules(task->batch->verifier->engine);
    task->hits = rules->recognizers[task->target].test_block(task->batch->block);
}

static void compare_one(void *context)
{
    Task *task = context;
    task->verdict =
        compare(task->batch, task->target, task->index, task->has_hits ? &task->hits : NULL);
}

/* A position past a limit is an error, and counts as unknown. */
static Verdict compare_within_limits(Task *task)
{
    const Batch *batch = task->batch;
    Limit limit = protected_call(compare_one, task);
    if (!limit)
        return task->verdict;
    PositionText text;
    position_write(engine_rules(batch->verifier->engine), state_at(batch, task->index),
                   batch->move_numbers[task->index], text);
    cli_error("position '%s': %s", text, limit_message(limit));
    batch->verifier->failed = true;
    return VERDICT_UNKNOWN;
}

static void compare_waiting(Batch *batch)
{
    const Rules *rules = engine_rules(batch->verifier->engine);
    if (batch->count == 0)
        return;
    block_fill(rules->game, batch->block, batch->states, batch->count);
    Word instances = 0;
    for (int target = 0; target < rules->recognizer_count; target++) {
        Task task = {batch, .target = target};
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
            batch->verifier->tallies[target].verdicts[i] += counts[i];
    }
    for (int i = 0; i < batch->count && !batch->verifier->generated; i++)
        crosscheck_offer(&batch->verifier->crosscheck, rules, batch->verifier->sample,
                         state_at(batch, i),
                         instances >> i & 1 ? SAMPLE_INSTANCE : SAMPLE_ORDINARY);
    batch->count = 0;
}

static Batch batch_begin(Verifier *verifier)
{
    const Game *game = &verifier->program->domain->game;
    return (Batch){verifier, .states = memory_new(BLOCK_SIZE, state_size(game)),
                   .block = block_new(game)};
}

static void batch_add(Batch *batch, const Word *state, int move_number)
{
    state_copy(&batch->verifier->program->domain->game, state_at(batch, batch->count), state);
    batch->move_numbers[batch->count++] = move_number;
    if (batch->count == BLOCK_SIZE)
        compare_waiting(batch);
}

static void batch_end(Batch *batch)
{
    compare_waiting(batch);
    free(batch->states);
    free(batch->block);
}

static bool on_position(void *context, const RecordPosition *position)
{
    Batch *batch = context;
    state_copy(&batch->verifier->program->domain->game, batch->last, position->state);
    batch->has_last = true;
    batch_add(batch, position->state, position->move_number);
    return !ferror(stdout);
}

/* A move that was refused may be legal, and missing from the compiled rules. */
static void on_refusal(void *context, const Place *place)
{
    (void)place;
    Batch *batch = context;
    if (batch->has_last)
        sample_offer(batch->verifier->sample, batch->last, SAMPLE_URGENT);
    batch->has_last = false;
}

static bool verify_file(Verifier *verifier, const char *path)
{
    Batch batch = batch_begin(verifier);
    PositionVisitor visitor = {.position = on_position, .refused = on_refusal, .context = &batch};
    bool sound =
        read_file(engine_rules(verifier->engine), path, &all_decoders, &visitor, &cli_host);
    batch_end(&batch);
    return sound;
}

static bool verify_unit(void *context, uint64_t unit)
{
    Verifier *verifier = context;
    const Space *space = &verifier->generated->space;
    const Rules *rules = engine_rules(verifier->engine);
    Batch batch = batch_begin(verifier);
    State state;
    for (uint64_t i = unit * UNIT_SIZE; i < (unit + 1) * UNIT_SIZE && i < space->size; i++)
        if (space_state(space, i, state) && !rules->invalid(state))
            batch_add(&batch, state, 1);
    batch_end(&batch);
    return !ferror(stdout);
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
 * refuse are offered too, since they may be wrong about that. */
static void sample_space(Verifier *verifier, uint64_t stride)
{
    const Space *space = &verifier->generated->space;
    State state;
    for (uint64_t first = 0; first < space->size; first += stride) {
        uint64_t index = first + random_at(first) % stride;
        if (index < space->size && space_state(space, index, state))
            crosscheck_offer(&verifier->crosscheck, engine_rules(verifier->engine),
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
                      &(Enumeration){program, engine_source(verifier->engine), i,
                                     .only_instances = true, .host = &cli_host},
                      material, side);
    space_parallel_for(&generated->space,
                       (ParallelLoop){&cli_host, "verifying", threads_for(program),
                                      generated->space.size / UNIT_SIZE + 1, verify_unit,
                                      verifier});
    sample_space(verifier, (uint64_t)scope->size / SCOPE_OFFERS + 1);
    for (int i = 0; i < program->target_count; i++)
        verdicts_free(&generated[i]);
    free(generated);
    verifier->generated = NULL;
}

/* Every concept rests on the rules, so a difference in them counts against each. */
static void print_difference(void *context, int target, const char *position,
                             const char *difference)
{
    Verifier *verifier = context;
    printf("%s\t%s\n", position, difference);
    for (int i = 0; i < verifier->program->target_count; i++)
        verifier->reference_differences[i] += target < 0 || target == i;
}

static void print_count(const char *before, uint64_t count, const char *noun)
{
    fprintf(stderr, "%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_comparisons(const Crosscheck *check, uint64_t of_input, bool complete)
{
    fflush(stdout);
    print_count("reference evaluator: compared ", of_input, "position");
    fputs(complete ? " (every distinct one)" : " (a sample)", stderr);
    if (check->positions > of_input)
        print_count(", ", check->positions - of_input, "random position");
    print_count(" and ", check->verdicts, "verdict");
    if (check->abandoned)
        print_count("; gave up on ", check->abandoned, "position");
    fprintf(stderr, "; %" PRIu64 " differ\n", check->differences);
}

/* A search goes beyond the positions of a file. So unless those and all their verdicts could be
 * compared, random positions are compared as well. */
static void compare_with_reference(Verifier *verifier, bool read_files)
{
    Crosscheck *check = &verifier->crosscheck;
    const Rules *rules = engine_rules(verifier->engine);
    int targets = verifier->program->target_count;
    check->report = print_difference;
    check->context = verifier;
    crosscheck_sample(check, rules, verifier->sample,
                      INPUT_BUDGET + BUDGET_PER_POSITION * (int64_t)check->offered);
    uint64_t of_input = check->positions;
    bool complete = sample_is_complete(verifier->sample) && !check->abandoned;
    if (read_files && !check->differences &&
        (!complete || check->verdicts < of_input * (uint64_t)targets)) {
        Sample *random = sample_open(&check->reference);
        crosscheck_offer_random(check, rules, random);
        crosscheck_sample(check, rules, random, RANDOM_BUDGET);
        sample_close(random);
    }
    print_comparisons(check, of_input, complete);
    /* The two comparisons may have met the same positions, so their counts cannot be added. */
    for (int i = 0; i < targets; i++)
        if (verifier->tallies[i].differences < verifier->reference_differences[i])
            verifier->tallies[i].differences = verifier->reference_differences[i];
}

static Status run(Call *call)
{
    const Program *program = cli_load_concepts(call, call->operands.items, 1);
    if (program && (program->algebra ? cli_has_scope(call) : cli_flag(call, "random")))
        return cli_misuse(call, "a scope is for games, and --random for terms");
    if (program && program->algebra)
        return cli_terms_verify(call, program);
    bool has_files = call->operands.count > 1;
    Scope scope = {0};
    if (!program || ((cli_has_scope(call) || (!has_files && program->target_count == 1)) &&
                     !cli_scope(call, program, program->targets[0], &scope)))
        return STATUS_ERROR;
    unsigned parts =
        READ_PARTS | INTERPRETER_PARTS | CROSSCHECK_PARTS | (scope.count ? VERDICTS_PARTS : 0);
    if (!cli_start(call, program, parts))
        return STATUS_ERROR;
    Verifier verifier = {program, call->engine,
                         .tallies = ARENA_ARRAY(&call->arena, Tally, program->target_count)};
    verifier.reference_differences = ARENA_ARRAY(&call->arena, uint64_t, program->target_count);
    crosscheck_open(&verifier.crosscheck, program);
    verifier.sample = sample_open(&verifier.crosscheck.reference);
    for (int i = 0; i < 2 * scope.count; i++)
        verify_space(&verifier, &scope, &scope.materials[i / 2], i % 2);
    bool sound = has_files || scope.count || cli_has_scope(call) || verify_file(&verifier, "-");
    for (int i = 1; i < call->operands.count; i++)
        sound &= verify_file(&verifier, call->operands.items[i]);
    fixpoint_cache_free(&verifier.fixpoints);
    compare_with_reference(&verifier, has_files || !scope.count);
    sample_close(verifier.sample);
    Status verdict = cli_summarize(program, verifier.tallies) ? STATUS_OK : STATUS_NO;
    /* Miscompiled rules may be the very cause of an error in a file. */
    return (sound && !verifier.failed) || verifier.crosscheck.differences ? verdict : STATUS_ERROR;
}

const Command verify_command = {
    .name = "verify",
    .summary = "compare a concept's recognizers with the test interpreter",
    .usage = "CONCEPT [--pieces N | --material M | --random N] [FILE...]",
    .details = "Tests every position of the scope and of the files in three ways: with the test\n"
               "interpreter, with the recognizer for one position, and with the one for blocks.\n"
               "In a scope it also checks what generate lists. It compares the compiled rules\n"
               "and the verdicts with the reference evaluator too, on a sample if the positions\n"
               "are many. Prints each position that differs, and then exits with 1. With neither\n"
               "a scope nor a file, it takes the concept's own material, or else standard input.",
    .example = "wyl verify chess/skewer games.pgn\nwyl verify checkers/trap_in_2 --pieces 3",
    .options =
        (const Option[]){SCOPE_OPTIONS,
                         {"random", 0, "N", "in a domain of terms, test N seeded random terms"},
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .takes_terms = true,
    .run = run,
};
