/* `wyl verify`: both forms of each recognizer against the test interpreter, a block at a time. */
#include "compiler/cli/commands.h"

#include "compiler/prove/interpreter.h"
#include "runtime/notation/position.h"
#include "runtime/read/unpack.h"
#include "runtime/scan/block.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint64_t verdicts[VERDICT_UNKNOWN + 1]; /* how often the interpreter gave each */
    uint64_t differences;
} Tally;

typedef struct {
    const Program *program;
    const Engine *engine;
    Tally *tallies; /* by target */
    int count;      /* of the positions that wait below */
    Word *states;
    int move_numbers[BLOCK_SIZE];
    Word *block;
} Verifier;

static Word *state_at(const Verifier *verifier, int index)
{
    return verifier->states + (ptrdiff_t)index * verifier->program->domain->game.state_words;
}

static void compare(Verifier *verifier, int target, int index, bool in_block)
{
    const Rules *rules = engine_rules(verifier->engine);
    const Concept *concept = verifier->program->targets[target];
    const Word *state = state_at(verifier, index);
    bool alone = rules->recognizers[target].test(state);
    Verdict slow = interpreter_test(verifier->program, rules, concept, state, INTERPRETER_BUDGET);
    verifier->tallies[target].verdicts[slow]++;
    if (alone == in_block && slow != (alone ? VERDICT_FALSE : VERDICT_TRUE))
        return;
    PositionText text;
    position_write(rules, state, verifier->move_numbers[index], text);
    printf("%s\t%s: slow %s, fast %s, block %s\n", text, concept->name,
           interpreter_verdict_name(slow), alone ? "true" : "false", in_block ? "true" : "false");
    verifier->tallies[target].differences++;
}

static void compare_waiting(Verifier *verifier)
{
    const Rules *rules = engine_rules(verifier->engine);
    if (verifier->count == 0)
        return;
    block_fill(rules->game, verifier->block, verifier->states, verifier->count);
    for (int target = 0; target < rules->recognizer_count; target++) {
        Word hits = rules->recognizers[target].test_block(verifier->block);
        for (int i = 0; i < verifier->count; i++)
            compare(verifier, target, i, hits >> i & 1);
    }
    verifier->count = 0;
}

static bool on_position(void *context, const Sighting *sighting)
{
    Verifier *verifier = context;
    state_copy(&verifier->program->domain->game, state_at(verifier, verifier->count),
               sighting->state);
    verifier->move_numbers[verifier->count++] = sighting->move_number;
    if (verifier->count == BLOCK_SIZE)
        compare_waiting(verifier);
    return !ferror(stdout);
}

static bool verify_file(Verifier *verifier, const char *path)
{
    Visitor visitor = {.position = on_position, .context = verifier};
    bool sound = read_file(engine_rules(verifier->engine), path, unpack_stream, &visitor, stderr);
    compare_waiting(verifier);
    return sound;
}

/* True if the definitions agreed throughout. */
static bool summarize(const Verifier *verifier)
{
    bool agreed = true;
    fflush(stdout);
    for (int i = 0; i < verifier->program->target_count; i++) {
        const Tally *tally = &verifier->tallies[i];
        fprintf(
            stderr,
            "%s: %" PRIu64 " true, %" PRIu64 " false, %" PRIu64 " unknown; %" PRIu64 " differ\n",
            verifier->program->targets[i]->name, tally->verdicts[VERDICT_TRUE],
            tally->verdicts[VERDICT_FALSE], tally->verdicts[VERDICT_UNKNOWN], tally->differences);
        agreed &= tally->differences == 0;
    }
    return agreed;
}

static Status run(Call *call)
{
    const Program *program = cli_load_concepts(call, call->operands.items, 1);
    if (!program ||
        !cli_start(call, program, READ_PARTS | INTERPRETER_PARTS | PART_TEST | PART_BLOCKS))
        return STATUS_ERROR;
    const Game *game = &program->domain->game;
    Verifier verifier = {
        .program = program,
        .engine = call->engine,
        .tallies = ARENA_ARRAY(&call->arena, Tally, program->target_count),
        .states = arena_alloc(&call->arena, BLOCK_SIZE * state_size(game)),
        .block = block_new(game),
    };
    bool sound = call->operands.count > 1 || verify_file(&verifier, "-");
    for (int i = 1; i < call->operands.count; i++)
        sound &= verify_file(&verifier, call->operands.items[i]);
    free(verifier.block);
    Status verdict = summarize(&verifier) ? STATUS_OK : STATUS_NO;
    return sound ? verdict : STATUS_ERROR;
}

const Command verify_command = {
    .name = "verify",
    .summary = "compare a concept's recognizers with the test interpreter",
    .usage = "CONCEPT [FILE...]",
    .details = "Tests every position in the files, or in standard input, in three ways: with the\n"
               "test interpreter, with the recognizer for one position, and with the one for\n"
               "blocks. Prints each position on which they differ, and then exits with 1.",
    .example = "wyl verify chess/skewer games.pgn",
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
