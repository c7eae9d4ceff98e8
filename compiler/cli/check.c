/* `wyl check`: all that can be found wrong with a file, and a view of each stage. */
#include "compiler/cli/commands.h"

#include "compiler/api/driver.h"
#include "compiler/cli/terms.h"
#include "compiler/front/print.h"
#include "compiler/interp/interpreter.h"
#include "compiler/support/diagnostic.h"
#include "compiler/verify/crosscheck.h"
#include "compiler/verify/lint.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

typedef enum {
    DUMP_NOTHING = -1,
    DUMP_SYNTAX,
    DUMP_PROGRAM,
    DUMP_GUARD,
    DUMP_PLAN,
    DUMP_IR,
    DUMP_C
} Dump;

static const char *const dump_names[] = {"syntax", "program", "guard", "plan", "ir", "c", NULL};

enum { ALL_PARTS = INTERPRETER_PARTS | CROSSCHECK_PARTS };

static bool dump(const Program *program, Dump stage)
{
    switch (stage) {
    case DUMP_NOTHING:
        break;
    case DUMP_SYNTAX:
        print_syntax(program, stdout);
        break;
    case DUMP_PROGRAM:
        print_program(program, stdout);
        break;
    case DUMP_GUARD:
        return driver_print_dump(program, STAGE_GUARD, stdout, &cli_host);
    case DUMP_PLAN:
        return driver_print_dump(program, STAGE_PLAN, stdout, &cli_host);
    case DUMP_IR:
        return driver_print_dump(program, STAGE_IR, stdout, &cli_host);
    case DUMP_C:
        return driver_print_unit(program, ALL_PARTS, stdout, &cli_host);
    }
    return true;
}

/* Is the named file the game's own, and not just one that uses it? */
static bool names_game(const Program *program)
{
    return program->target_count == 0 ||
           program->targets[0]->span.source == program->domain->source;
}

static bool replay(const Program *program, const Rules *rules, const Concept *concept,
                   const Example *example, Verdict wanted)
{
    State state;
    ErrorText cause;
    if (!position_read(rules, example->position, state, NULL, &cause)) {
        diagnostic_error(&cli_host, example->span, NULL, "%s", cause.text);
        return false;
    }
    Verdict verdict = interpreter_test(program, rules, concept, state, INTERPRETER_BUDGET);
    return cli_replayed(concept, example, verdict, wanted);
}

static bool replay_all(const Program *program, const Rules *rules, const Concept *concept)
{
    bool sound = true;
    for (int i = 0; i < concept->example_count; i++)
        sound &= replay(program, rules, concept, &concept->examples[i], VERDICT_TRUE);
    for (int i = 0; i < concept->near_miss_count; i++)
        sound &= replay(program, rules, concept, &concept->near_misses[i], VERDICT_FALSE);
    return sound;
}

static void report_difference(void *context, int target, const char *position,
                              const char *difference)
{
    (void)target;
    const char *name = context;
    diagnostic_error(&cli_host, (Span){0}, difference,
                     "%s: the compiled code differs from the reference evaluator in \"%s\"", name,
                     position);
}

static void offer_examples(Sample *sample, const Game *game, const Example *examples, int count)
{
    State state;
    for (int i = 0; i < count; i++)
        if (position_parse(game, examples[i].position, state, NULL, &(ErrorText){0}))
            sample_offer(sample, state, SAMPLE_URGENT);
}

/* Compares on the concepts' examples and near misses, and then on random positions. A game's own
 * file gets the larger budget, since a game has many files of concepts. */
static bool agrees_with_reference(const Program *program, const Rules *rules, const char *name)
{
    Crosscheck check;
    crosscheck_open(&check, program);
    check.report = report_difference;
    check.context = (void *)name;
    Sample *sample = sample_open(&check.reference);
    for (int i = 0; i < program->target_count; i++) {
        const Concept *concept = program->targets[i];
        offer_examples(sample, rules->game, concept->examples, concept->example_count);
        offer_examples(sample, rules->game, concept->near_misses, concept->near_miss_count);
    }
    crosscheck_offer_random(&check, rules, sample);
    crosscheck_sample(&check, rules, sample, CROSSCHECK_SECOND / (names_game(program) ? 1 : 2));
    sample_close(sample);
    return check.differences == 0;
}

static bool check_file(Call *call, const char *name, Dump stage)
{
    const Program *program = cli_load(call, &name, 1);
    if (program && program->algebra && stage > DUMP_SYNTAX && stage < DUMP_C) {
        cli_error("a domain of terms has only the stages syntax and c");
        return false;
    }
    if (!program || !dump(program, stage))
        return false;
    if (program->algebra)
        return cli_terms_check(call, program);
    const Rules *rules = cli_start(call, program, ALL_PARTS);
    if (!rules)
        return false;
    if (!agrees_with_reference(program, rules, name))
        return false;
    bool sound = !names_game(program) || lint_rules(program, &cli_host);
    for (int i = 0; i < program->target_count; i++)
        sound &= replay_all(program, rules, program->targets[i]);
    return sound;
}

static Status run(Call *call)
{
    int stage = DUMP_NOTHING;
    if (!cli_choice(call, "dump", dump_names, &stage))
        return STATUS_ERROR;
    bool sound = true;
    for (int i = 0; i < call->operands.count; i++)
        sound &= check_file(call, call->operands.items[i], stage);
    return sound ? STATUS_OK : STATUS_ERROR;
}

const Command check_command = {
    .name = "check",
    .summary = "report the errors in rules and concepts",
    .usage = "FILE.wyl... [--dump STAGE]",
    .details = "Reads and compiles each file, and replays the examples and near misses that its\n"
               "concepts keep. In a game it looks for a start that is not valid, an action that\n"
               "never gives a move, a symmetry that does not hold, and a move that breaks a\n"
               "`valid` rule. It compares the compiled code with the reference evaluator, on the\n"
               "examples and on random positions. It is silent if all is well.",
    .example = "wyl check fork.wyl\nwyl check chess/skewer --dump guard",
    .options =
        (const Option[]){{"dump", 0, "STAGE", "print syntax, program, guard, plan, ir or c"}, {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .takes_terms = true,
    .run = run,
};
