#include "compiler/verify/crosscheck.h"

#include "compiler/interp/interpreter.h"
#include "compiler/support/diagnostic.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

/* The examples come first, and then the near misses. NULL past the last. */
static const Example *example_at(const Concept *owner, int index)
{
    int near_miss = index - owner->example_count;
    if (near_miss < 0)
        return &owner->examples[index];
    return near_miss < owner->near_miss_count ? &owner->near_misses[near_miss] : NULL;
}

static bool has_verdict(const Concept *concept, int index, Verdict verdict, const Host *host)
{
    bool is_example = index < concept->example_count;
    if (verdict == (is_example ? VERDICT_TRUE : VERDICT_FALSE))
        return true;
    diagnostic_error(host, example_at(concept, index)->span, "'wyl explain' shows why",
                     "'%s' is %s of this %s", concept->name, verdict_name(verdict),
                     is_example ? "example" : "near miss");
    return false;
}

bool examples_replay(const Program *program, ExampleTest *test, const void *context,
                     const Host *host)
{
    bool ok = true;
    for (int target = 0; target < program->target_count; target++) {
        const Concept *concept = program->targets[target];
        Verdict verdict;
        for (int i = 0; example_at(concept, i); i++)
            ok &= test(context, concept, example_at(concept, i), &verdict, host) &&
                  has_verdict(concept, i, verdict, host);
    }
    return ok;
}

typedef struct {
    const Program *program;
    const Rules *rules;
} CompiledGame;

static bool interpret_example(const void *context, const Concept *concept, const Example *example,
                              Verdict *verdict, const Host *host)
{
    const CompiledGame *game = context;
    State state;
    ErrorText error;
    if (!position_read(game->rules, example->position, state, NULL, &error)) {
        diagnostic_error(host, example->span, NULL, "%s", error.text);
        return false;
    }
    *verdict = interpreter_test(game->program, game->rules, concept, state, INTERPRETER_BUDGET);
    return true;
}

bool examples_replay_in_game(const Program *program, const Rules *rules, const Host *host)
{
    return examples_replay(program, interpret_example, &(CompiledGame){program, rules}, host);
}

typedef struct {
    const char *name;
    const Host *host;
} DifferenceReport;

static void report_difference(void *context, int target, const char *position,
                              const char *difference)
{
    (void)target;
    const DifferenceReport *report = context;
    diagnostic_error(report->host, (Span){0}, difference,
                     "%s: the compiled code differs from the reference evaluator in \"%s\"",
                     report->name, position);
}

bool examples_crosscheck(const Program *program, const Rules *rules, int64_t budget,
                         const char *name, const Host *host)
{
    Crosscheck check;
    crosscheck_open(&check, program);
    check.report = report_difference;
    check.context = &(DifferenceReport){name, host};
    PositionSample *sample = sample_open(&check.reference);
    State state;
    for (int target = 0; target < program->target_count; target++) {
        const Example *example;
        for (int i = 0; (example = example_at(program->targets[target], i)); i++)
            if (position_parse(rules->game, example->position, state, NULL, NULL))
                sample_offer(sample, state, SAMPLE_URGENT);
    }
    crosscheck_offer_random(&check, rules, sample);
    crosscheck_sample(&check, rules, sample, budget);
    sample_close(sample);
    return check.differences == 0;
}
