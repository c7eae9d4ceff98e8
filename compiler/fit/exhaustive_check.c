#include "compiler/fit/exhaustive_check.h"

#include "compiler/fit/compiled_form.h"
#include "compiler/fit/solved_concepts.h"
#include "compiler/interp/interpreter.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <stdatomic.h>
#include <string.h>

/* From each unit of work, the interpreter gets one position of each verdict. The proof runs again
 * on so many, with no pruning and no swap of colours: all of a space of three pieces on 64 squares.
 */
enum { UNITS_MAX = 512, UNIT_MIN = 64, PROVED_AGAIN = 576 };

typedef struct {
    const Enumeration *enumeration;
    const Engine *engine; /* of the structure */
    const Host *host;
    const Verdicts *proved; /* of the space that is being checked */
    uint64_t unit_size;
    uint64_t sampled[UNITS_MAX][2]; /* by unit and verdict: 1 plus an index, or 0 */
    FixpointCache fixpoints;
    atomic_flag reported;
    bool sound;
} Audit;

static bool complain(Audit *audit, const Word *state, bool holds, const char *other)
{
    PositionText text;
    position_write(rules_current(audit->enumeration->rules), state, 1, text);
    if (!atomic_flag_test_and_set(&audit->reported))
        host_report(audit->host, (Diagnostic){.hint = "a 'symmetry' rule of the game may not hold"},
                    "the structural form of '%s' says %s, and %s does not, of %s",
                    audit->enumeration->program->targets[audit->enumeration->target]->name,
                    holds ? "true" : "false", other, text);
    return false;
}

static bool agrees_with_proof(Audit *audit, const Word *state, bool *holds)
{
    int target = audit->enumeration->target;
    *holds = engine_rules(audit->engine)->recognizers[target].test(state);
    return *holds == rules_current(audit->enumeration->rules)->recognizers[target].test(state) ||
           complain(audit, state, *holds, "the compiled proof");
}

static bool agrees_with_proved(Audit *audit, const Word *state, uint64_t index, bool *holds)
{
    *holds = engine_rules(audit->engine)->recognizers[audit->enumeration->target].test(state);
    return *holds == verdicts_has(audit->proved->instances, index) ||
           complain(audit, state, *holds, "the compiled proof");
}

/* A unit starts at a random place in its stretch of indices, and samples the first of each verdict.
 */
static bool audit_unit(void *context, uint64_t unit)
{
    Audit *audit = context;
    const Rules *rules = rules_current(audit->enumeration->rules);
    const Space *space = &audit->proved->space;
    uint64_t size = audit->unit_size, place = random_at(unit) % size;
    bool holds;
    State state;
    for (uint64_t left = size; left > 0; left--, place = place + 1 < size ? place + 1 : 0) {
        uint64_t index = unit * size + place;
        if (index >= space->size || !space_state(space, index, state) || rules->invalid(state))
            continue;
        bool agrees = size - left < PROVED_AGAIN ? agrees_with_proof(audit, state, &holds)
                                                 : agrees_with_proved(audit, state, index, &holds);
        if (!agrees)
            return false;
        if (!audit->sampled[unit][holds])
            audit->sampled[unit][holds] = index + 1;
    }
    return true;
}

/* On one thread, so that what it recalls of a recursive concept serves every position. It stops
 * where its budget runs out, since the next position is likely to cost as much. */
static bool audit_sample(Audit *audit)
{
    const Program *program = audit->enumeration->program;
    Verdict slow = VERDICT_TRUE;
    State state;
    for (int i = 0; i < 2 * UNITS_MAX && slow != VERDICT_UNKNOWN; i++) {
        bool holds = i % 2;
        if (!audit->sampled[i / 2][holds])
            continue;
        space_state(&audit->proved->space, audit->sampled[i / 2][holds] - 1, state);
        slow = interpreter_test_cached(
            &audit->fixpoints, program, rules_current(audit->enumeration->rules),
            program->targets[audit->enumeration->target], state, INTERPRETER_BUDGET);
        if (slow == (holds ? VERDICT_FALSE : VERDICT_TRUE))
            return complain(audit, state, holds, "the test interpreter");
    }
    return true;
}

static bool audit_space(void *context, const Verdicts *proved)
{
    Audit *audit = context;
    const Space *space = &proved->space;
    audit->proved = proved;
    audit->unit_size = space->size / UNITS_MAX + UNIT_MIN;
    uint64_t units = (space->size + audit->unit_size - 1) / audit->unit_size;
    memset(audit->sampled, 0, sizeof audit->sampled);
    audit->sound = space_parallel_for(space, (ParallelLoop){audit->host, "checking",
                                                            audit->enumeration->threads, units,
                                                            audit_unit, audit}) &&
                   audit_sample(audit);
    return audit->sound;
}

/* The dataset took its verdicts with the help of symmetry, so they are not used here. */
static bool audit_spaces(Audit *audit, const Scope *scope)
{
    Enumeration enumeration = *audit->enumeration;
    enumeration.only_instances = enumeration.no_symmetry = true;
    audit->sound = true;
    verdicts_each(&enumeration, scope, audit_space, audit);
    return audit->sound;
}

/* The proof of a `forces` or `suffers` is a table, which was solved with the help of symmetry. */
static bool audit_tables(const Enumeration *enumeration, const Host *host)
{
    Arena arena = {0};
    Program alone = *enumeration->program;
    alone.targets += enumeration->target;
    alone.target_count = 1;
    bool sound = solved_concepts_install_checked(&arena, &alone, host);
    arena_free(&arena);
    return sound;
}

static bool audit_flagged(Audit *audit, const Dataset *dataset)
{
    bool holds;
    for (int i = 0; i < dataset->count; i++)
        for (int j = 0; j < dataset->materials[i]->flagged_count; j++)
            if (!agrees_with_proof(audit, dataset->materials[i]->flagged[j].state, &holds))
                return false;
    return true;
}

bool exhaustive_check(const Enumeration *enumeration, const Scope *scope, const Dataset *dataset,
                      CompiledForm structure, const Host *host)
{
    Engine *engine = solved_concepts_open(
        compiled_form_install(dataset->arena, enumeration->program, dataset->concept, structure),
        PART_TEST, host);
    Audit audit = {enumeration, engine, host, .reported = ATOMIC_FLAG_INIT};
    bool sound = engine && audit_tables(enumeration, host) && audit_flagged(&audit, dataset) &&
                 audit_spaces(&audit, scope);
    fixpoint_cache_free(&audit.fixpoints);
    engine_close(engine);
    return sound;
}
