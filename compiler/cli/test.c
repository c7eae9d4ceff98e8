/* `wyl test`: a line of verdicts for each position. */
#include "compiler/cli/commands.h"

#include "compiler/cli/terms.h"
#include "compiler/interp/interpreter.h"
#include "runtime/cli/common.h"
#include "runtime/read/decoders.h"

typedef struct {
    const Program *program;
    FixpointCache *fixpoints;
} Slow;

static Verdict interpret(const void *context, const Rules *rules, int target, const Word *state)
{
    const Slow *slow = context;
    return interpreter_test_cached(slow->fixpoints, slow->program, rules,
                                   slow->program->targets[target], state, INTERPRETER_BUDGET);
}

static Status run(Call *call)
{
    Strings positions = cli_but_first(call->operands);
    bool slow = cli_flag(call, "slow");
    unsigned parts =
        (slow ? INTERPRETER_PARTS : PART_TEST) | (cli_test_reads(positions) ? READ_PARTS : 0);
    const Program *program = cli_load_also(call);
    if (program && program->algebra)
        return cli_terms_test(call, program);
    if (!program || !cli_start(call, program, parts))
        return STATUS_ERROR;
    FixpointCache fixpoints = {0};
    Judge judge = {.rules = engine_source(call->engine),
                   .concept_count = program->target_count,
                   .decoders = &all_decoders,
                   .verdict = slow ? interpret : NULL,
                   .context = &(Slow){program, &fixpoints}};
    Status status = cli_test(judge, positions);
    fixpoint_cache_free(&fixpoints);
    return status;
}

const Command test_command = {
    .name = "test",
    .summary = TEST_SUMMARY,
    .usage = "CONCEPT [POSITION...] [--also CONCEPT]... [--slow]",
    .details = "Prints true, false or unknown for each position, a line each, and error for a\n"
               "bad one. With several concepts, tabs part their verdicts.\n"
               "With no POSITION it reads standard input, and answers each line as it comes.",
    .example = "wyl test chess/knight_fork '4k3/1q6/3N4/8/8/8/8/6K1 b - -'",
    .options =
        (const Option[]){{"also", 'a', "CONCEPT", "test this concept too, in a further column"},
                         {"slow", 0, NULL, "use the test interpreter, not the recognizer"},
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .takes_terms = true,
    .run = run,
};
