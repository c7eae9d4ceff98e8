#include "compiler/fit/compiled_form.h"

#include "compiler/fit/solved_concepts.h"
#include "compiler/interp/interpreter.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <stdatomic.h>
#include <string.h>

/* The interpreter gets one position of each verdict from each unit of work. The proof runs again,
 * without pruning or swapping colours, on PROVED_AGAIN positions of each unit. That is every
 * position of three pieces on 64 squares. */
enum { UNITS_MAX = 512, UNIT_MIN = 64, PROVED_AGAIN = 576 };

typedef struct {
    const Enumeration *enumeration;
    const Engine *engine; /* of the compiled form */
    const Host *host;
    const Verdicts *proved; /* of the space that is being checked */
    uint64_t unit_size;
    uint64_t sampled[UNITS_MAX][2]; /* by unit and verdict: 1 plus an index, or 0 */
    FixpointCache fixpoints;
    atomic_flag reported;
    bool ok;
} ExhaustiveCheck;

static bool report_difference(ExhaustiveCheck *check, const Word *state, bool holds,
                              const char *other)
{
    PositionText text;
    position_write(rules_current(check->enumeration->rules), state, 1, text);
    if (!atomic_flag_test_and_set(&check->reported))
        host_report(check->host, (Diagnostic){.hint = "a 'symmetry' rule of the game may not hold"},
                    "the structural form of '%s' says %s, and %s does not, of %s",
                    check->enumeration->program->targets[check->enumeration->target]->name,
                    holds ? "true" : "false", other, text);
    return false;
}

static bool prove(const ExhaustiveCheck *check, const Word *state)
{
    const Enumeration *enumeration = check->enumeration;
    return rules_current(enumeration->rules)->recognizers[enumeration->target].test(state);
}

static bool agrees_with_proof(ExhaustiveCheck *check, const Word *state, bool proved)
{
    bool holds = engine_rules(check->engine)->recognizers[check->enumeration->target].test(state);
    return holds == proved || report_difference(check, state, holds, "the compiled proof");
}

/* A unit starts at a random place in its range of indices, and samples the first of each verdict.
 */
static bool check_unit(void *context, uint64_t unit)
{
    ExhaustiveCheck *check = context;
    const Rules *rules = rules_current(check->enumeration->rules);
    const Space *space = &check->proved->space;
    uint64_t size = check->unit_size, place = random_at(unit) % size;
    SpaceCursor cursor = {.space = space};
    State state;
    for (uint64_t left = size; left > 0; left--, place = place + 1 < size ? place + 1 : 0) {
        uint64_t index = unit * size + place;
        if (index >= space->size || !space_cursor_state(&cursor, index, state) ||
            rules->invalid(state))
            continue;
        bool holds = size - left < PROVED_AGAIN ? prove(check, state)
                                                : verdicts_has(check->proved->instances, index);
        if (!agrees_with_proof(check, state, holds))
            return false;
        if (!check->sampled[unit][holds])
            check->sampled[unit][holds] = index + 1;
    }
    return true;
}

/* Runs on one thread, so that all positions share the cached fixpoints of recursive concepts. It
 * stops once the interpreter's budget runs out, since the next position is likely to cost as much.
 */
static bool check_sample(ExhaustiveCheck *check)
{
    const Program *program = check->enumeration->program;
    Verdict slow = VERDICT_TRUE;
    State state;
    for (int i = 0; i < 2 * UNITS_MAX && slow != VERDICT_UNKNOWN; i++) {
        bool holds = i % 2;
        if (!check->sampled[i / 2][holds])
            continue;
        space_state(&check->proved->space, check->sampled[i / 2][holds] - 1, state);
        slow = interpreter_test_cached(
            &check->fixpoints, program, rules_current(check->enumeration->rules),
            program->targets[check->enumeration->target], state, INTERPRETER_BUDGET);
        if (slow == (holds ? VERDICT_FALSE : VERDICT_TRUE))
            return report_difference(check, state, holds, "the test interpreter");
    }
    return true;
}

static bool check_space(void *context, const Verdicts *proved)
{
    ExhaustiveCheck *check = context;
    const Space *space = &proved->space;
    check->proved = proved;
    check->unit_size = space->size / UNITS_MAX + UNIT_MIN;
    uint64_t units = (space->size + check->unit_size - 1) / check->unit_size;
    memset(check->sampled, 0, sizeof check->sampled);
    check->ok = space_parallel_for(space, (ParallelLoop){check->host, "checking",
                                                         check->enumeration->threads, units,
                                                         check_unit, check}) &&
                check_sample(check);
    return check->ok;
}

/* The dataset is folded by symmetry, so its verdicts are not used here. */
static bool check_spaces(ExhaustiveCheck *check, const Scope *scope)
{
    Enumeration enumeration = *check->enumeration;
    enumeration.only_instances = enumeration.no_symmetry = true;
    check->ok = true;
    verdicts_each(&enumeration, scope, check_space, check);
    return check->ok;
}

/* The proof of a `forces` or `suffers` is a table, which was solved with the help of symmetry. */
static bool check_tables(const Enumeration *enumeration, const Host *host)
{
    Arena arena = {0};
    Program alone = *enumeration->program;
    alone.targets += enumeration->target;
    alone.target_count = 1;
    bool ok = solved_concepts_install(&arena, &alone, true, host);
    arena_free(&arena);
    return ok;
}

static bool check_flagged(ExhaustiveCheck *check, const Dataset *dataset)
{
    for (int i = 0; i < dataset->count; i++)
        for (int j = 0; j < dataset->materials[i]->flagged_count; j++) {
            const Word *state = dataset->materials[i]->flagged[j].state;
            if (!agrees_with_proof(check, state, prove(check, state)))
                return false;
        }
    return true;
}

bool exhaustive_check(const Enumeration *enumeration, const Scope *scope, const Dataset *dataset,
                      CompiledForm form, const Host *host)
{
    Engine *engine = solved_concepts_open(
        compiled_form_install(dataset->arena, enumeration->program, dataset->concept, form),
        PART_TEST, host);
    engine_close_on_limit(engine);
    ExhaustiveCheck check = {enumeration, engine, host, .reported = ATOMIC_FLAG_INIT};
    bool ok = engine && check_tables(enumeration, host) && check_flagged(&check, dataset) &&
              check_spaces(&check, scope);
    fixpoint_cache_free(&check.fixpoints);
    engine_close(engine);
    return ok;
}
