#include "compiler/compact/audit.h"

#include "compiler/compact/frame.h"
#include "compiler/compact/shuffle.h"
#include "compiler/jit/jit.h"
#include "compiler/prove/interpreter.h"
#include "compiler/scope/crew.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdatomic.h>

/* The interpreter gets a position and an instance from each unit of work. */
enum { UNITS_MAX = 512, UNIT_MIN = 64 };

typedef struct {
    const Survey *survey;
    const Engine *engine; /* of the structure */
    FILE *errors;
    Space space;
    uint64_t unit_size;
    atomic_flag reported;
} Audit;

static bool complain(Audit *audit, const Word *state, bool holds, const char *other)
{
    PositionText text;
    position_write(rules_current(audit->survey->rules), state, 1, text);
    if (!atomic_flag_test_and_set(&audit->reported))
        fprintf(audit->errors,
                "wyl: error: the structural form of '%s' says %s, and %s does not, of %s\n"
                "  hint: a 'symmetry' rule of the game may not hold\n",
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

static bool agrees_with_interpreter(Audit *audit, const Word *state, bool holds)
{
    const Program *program = audit->survey->program;
    Verdict slow =
        interpreter_test(program, rules_current(audit->survey->rules),
                         program->targets[audit->survey->target], state, INTERPRETER_BUDGET);
    return slow != (holds ? VERDICT_FALSE : VERDICT_TRUE) ||
           complain(audit, state, holds, "the test interpreter");
}

/* A unit starts at a random place in its stretch of indices, and samples the first of each verdict.
 */
static bool audit_unit(void *context, uint64_t unit)
{
    Audit *audit = context;
    const Rules *rules = rules_current(audit->survey->rules);
    uint64_t size = audit->unit_size, place = shuffle_number(unit) % size;
    bool sampled[2] = {false, false}, holds;
    State state;
    for (uint64_t left = size; left > 0; left--, place = place + 1 < size ? place + 1 : 0) {
        uint64_t index = unit * size + place;
        if (index >= audit->space.size || !space_state(&audit->space, index, state) ||
            rules->invalid(state))
            continue;
        if (!agrees_with_proof(audit, state, &holds) ||
            (!sampled[holds] && !agrees_with_interpreter(audit, state, holds)))
            return false;
        sampled[holds] = true;
    }
    return true;
}

static bool audit_spaces(Audit *audit, const Extent *extent)
{
    for (int i = 0; i < 2 * extent->count; i++) {
        space_open(&audit->space, &audit->survey->program->domain->game, &extent->materials[i / 2],
                   i % 2);
        audit->unit_size = audit->space.size / UNITS_MAX + UNIT_MIN;
        uint64_t units = (audit->space.size + audit->unit_size - 1) / audit->unit_size;
        if (!crew_run((Crew){"checking", &audit->space, audit->survey->threads, units, audit_unit,
                             audit}))
            return false;
    }
    return true;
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
                     Structure structure, FILE *errors)
{
    Engine *engine =
        jit_open(frame_install(census->arena, survey->program, census->concept, structure),
                 PART_TEST, errors);
    Audit audit = {survey, engine, errors, .reported = ATOMIC_FLAG_INIT};
    bool sound = engine && audit_flagged(&audit, census) && audit_spaces(&audit, extent);
    engine_close(engine);
    return sound;
}
