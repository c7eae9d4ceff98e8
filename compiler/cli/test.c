/* `wyl test`: a line of verdicts for each position. */
#include "compiler/cli/commands.h"

#include "compiler/prove/interpreter.h"
#include "runtime/read/unpack.h"
#include "runtime/state.h"

#include <string.h>

typedef struct {
    const Program *program;
    const Engine *engine;
    bool slow;
} Judge;

static Verdict verdict_of(const Judge *judge, int target, const Word *state)
{
    const Program *program = judge->program;
    const Rules *rules = engine_rules(judge->engine);
    if (judge->slow)
        return interpreter_test(program, rules, program->targets[target], state,
                                INTERPRETER_BUDGET);
    return rules->recognizers[target].test(state) ? VERDICT_TRUE : VERDICT_FALSE;
}

static void print_verdicts(const Judge *judge, const Word *state)
{
    int count = judge->program->target_count;
    for (int i = 0; i < count; i++) {
        fputs_unlocked(interpreter_verdict_name(verdict_of(judge, i, state)), stdout);
        putchar_unlocked(i + 1 < count ? '\t' : '\n');
    }
}

static bool test_operands(const Judge *judge, const char *const *positions, int count)
{
    bool sound = true;
    for (int i = 0; i < count; i++) {
        State state;
        if (cli_position(engine_rules(judge->engine), positions[i], state)) {
            print_verdicts(judge, state);
        } else {
            puts("error");
            sound = false;
        }
    }
    return sound;
}

static bool on_position(void *judge, const Sighting *sighting)
{
    print_verdicts(judge, sighting->state);
    return !ferror_unlocked(stdout);
}

static void on_refusal(void *judge, const Place *place)
{
    (void)judge, (void)place;
    puts("error");
}

/* Whoever feeds the input may be waiting for the answers so far. */
static void on_waiting(void *judge)
{
    (void)judge;
    fflush(stdout);
}

static bool test_input(Judge *judge)
{
    Visitor visitor = {
        .position = on_position, .refused = on_refusal, .waiting = on_waiting, .context = judge};
    return read_file(engine_rules(judge->engine), "-", unpack_stream, &visitor, stderr);
}

static Status run(Call *call)
{
    Strings operands = call->operands;
    Judge judge = {cli_load_also(call), NULL, cli_flag(call, "slow")};
    bool from_input =
        operands.count == 1 || (operands.count == 2 && strcmp(operands.items[1], "-") == 0);
    unsigned parts = (judge.slow ? INTERPRETER_PARTS : PART_TEST) | (from_input ? READ_PARTS : 0);
    if (!judge.program || !cli_start(call, judge.program, parts))
        return STATUS_ERROR;
    judge.engine = call->engine;
    bool sound = from_input ? test_input(&judge)
                            : test_operands(&judge, operands.items + 1, operands.count - 1);
    return sound ? STATUS_OK : STATUS_ERROR;
}

const Command test_command = {
    .name = "test",
    .summary = "say whether a concept is true of each position",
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
    .run = run,
};
