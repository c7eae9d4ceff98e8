#include "compiler/compact/audit.h"

#include "compiler/compact/frame.h"
#include "compiler/jit/jit.h"
#include "compiler/prove/interpreter.h"
#include "compiler/scope/solution.h"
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
    const Survey *survey;
    const Engine *engine; /* of the structure */
    const Host *host;
    const Verdicts *proved; /* of the space that is being checked */
    uint64_t unit_size;
    uint64_t sampled[UNITS_MAX][2]; /* by unit and verdict: 1 plus an index, or 0 */
    Recall recall;
    atomic_flag reported;
    bool sound;
} Audit;

static bool complain(Audit *audit, const Word *state, bool holds, const char *other)
{
    PositionText text;
    position_write(rules_current(audit->survey->rules), state, 1, text);
    if (!atomic_flag_test_and_set(&audit->reported))
        host_report(audit->host, (Diagnostic){.hint = "a 'symmetry' rule of the game may not hold"},
                    "the structural form of '%s' says %s, and %s does not, of %s",
                    audit->survey->program->targets[audit->survey->target]->name,
                    holds ? "true" : "false", other, text);
    return false;
}

static bool agrees_with_proof(Audit *audit, const Word *state, bool *holds)
{
    int target = audit->survey->target;
    *holds = engine_rules(audit->engine)->recognizers[target].test(state);
    return *holds == rules_current(audit->survey->rules)->recognizers[target].test(state) ||
           complain(audit, state, *holds, "the compiled proof");
}

static bool agrees_with_proved(Audit *audit, const Word *state, uint64_t index, bool *holds)
{
    *holds = engine_rules(audit->engine)->recognizers[audit->survey->target].test(state);
    return *holds == verdicts_has(audit->proved->instances, index) ||
           complain(audit, state, *holds, "the compiled proof");
}

/* A unit starts at a random place in its stretch of indices, and samples the first of each verdict.
 */
static bool audit_unit(void *context, uint64_t unit)
{
    Audit *audit = context;
    const Rules *rules = rules_current(audit->survey->rules);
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
    const Program *program = audit->survey->program;
    Verdict slow = VERDICT_TRUE;
    State state;
    for (int i = 0; i < 2 * UNITS_MAX && slow != VERDICT_UNKNOWN; i++) {
        bool holds = i % 2;
        if (!audit->sampled[i / 2][holds])
            continue;
        space_state(&audit->proved->space, audit->sampled[i / 2][holds] - 1, state);
        slow = interpreter_test_recalling(
            &audit->recall, program, rules_current(audit->survey->rules),
            program->targets[audit->survey->target], state, INTERPRETER_BUDGET);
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
    audit->sound =
        space_parallel_for(space, (ParallelLoop){audit->host, "checking", audit->survey->threads,
                                                 units, audit_unit, audit}) &&
        audit_sample(audit);
    return audit->sound;
}

/* The census took its verdicts with the help of symmetry, so they are not used here. */
static bool audit_spaces(Audit *audit, const Extent *extent)
{
    Survey survey = *audit->survey;
    survey.only_instances = survey.no_symmetry = true;
    audit->sound = true;
    verdicts_each(&survey, extent, audit_space, audit);
    return audit->sound;
}

/* The proof of a `forces` or `suffers` is a table, which was solved with the help of symmetry. */
static bool audit_tables(const Survey *survey, const Host *host)
{
    Arena arena = {0};
    Program alone = *survey->program;
    alone.targets += survey->target;
    alone.target_count = 1;
    bool sound = solution_install_checked(&arena, &alone, host);
    arena_free(&arena);
    return sound;
}

static bool audit_flagged(Audit *audit, const Census *census)
{
    bool holds;
    for (int i = 0; i < census->count; i++)
        for (int j = 0; j < census->lineups[i]->flagged_count; j++)
            if (!agrees_with_proof(audit, census->lineups[i]->flagged[j].state, &holds))
                return false;
    return true;
}

bool audit_structure(const Survey *survey, const Extent *extent, const Census *census,
                     Structure structure, const Host *host)
{
    Engine *engine = jit_open(
        frame_install(census->arena, survey->program, census->concept, structure), PART_TEST, host);
    Audit audit = {survey, engine, host, .reported = ATOMIC_FLAG_INIT};
    bool sound = engine && audit_tables(survey, host) && audit_flagged(&audit, census) &&
                 audit_spaces(&audit, extent);
    recall_free(&audit.recall);
    engine_close(engine);
    return sound;
}
