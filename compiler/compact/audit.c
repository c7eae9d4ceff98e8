#include "compiler/compact/audit.h"

#include "compiler/compact/frame.h"
#include "compiler/jit/jit.h"
#include "compiler/prove/interpreter.h"
#include "compiler/scope/crew.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/state.h"

#include <stdatomic.h>
#include <string.h>

/* From each unit of work, the interpreter gets one position of each verdict, and the proof runs
 * again on so many. That is all of them in a space of three pieces on 64 squares. */
enum { UNITS_MAX = 512, UNIT_MIN = 64, PROVED_AGAIN = 576 };

typedef struct {
    const Survey *survey;
    const Engine *engine; /* of the structure */
    FILE *errors;
    Space space;
    const Lineup *lineup;  /* of that space */
    const SquareMap *view; /* that leads to the lineup's own space, or NULL */
    uint64_t unit_size;
    uint64_t sampled[UNITS_MAX][2]; /* by unit and verdict: 1 plus an index, or 0 */
    Recall recall;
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

static bool agrees_with_census(Audit *audit, const Word *state, uint64_t index, bool *holds)
{
    *holds = engine_rules(audit->engine)->recognizers[audit->survey->target].test(state);
    if (audit->view)
        index = space_index(&audit->lineup->space, state, audit->view);
    return *holds == verdicts_has(audit->lineup->instances, index) ||
           complain(audit, state, *holds, "the compiled proof");
}

/* A unit starts at a random place in its stretch of indices, and samples the first of each verdict.
 */
static bool audit_unit(void *context, uint64_t unit)
{
    Audit *audit = context;
    const Rules *rules = rules_current(audit->survey->rules);
    uint64_t size = audit->unit_size, place = random_at(unit) % size;
    bool holds;
    State state;
    for (uint64_t left = size; left > 0; left--, place = place + 1 < size ? place + 1 : 0) {
        uint64_t index = unit * size + place;
        if (index >= audit->space.size || !space_state(&audit->space, index, state) ||
            rules->invalid(state))
            continue;
        bool agrees = size - left < PROVED_AGAIN ? agrees_with_proof(audit, state, &holds)
                                                 : agrees_with_census(audit, state, index, &holds);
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
        space_state(&audit->space, audit->sampled[i / 2][holds] - 1, state);
        slow = interpreter_test_recalling(
            &audit->recall, program, rules_current(audit->survey->rules),
            program->targets[audit->survey->target], state, INTERPRETER_BUDGET);
        if (slow == (holds ? VERDICT_FALSE : VERDICT_TRUE))
            return complain(audit, state, holds, "the test interpreter");
    }
    return true;
}

static bool audit_spaces(Audit *audit, const Extent *extent, const Census *census)
{
    const Game *game = &census->program->domain->game;
    SquareMap view = space_map(game, game->view);
    for (int i = 0; i < 2 * extent->count; i++) {
        space_open(&audit->space, game, &extent->materials[i / 2], i % 2);
        audit->lineup = census_find(census, &audit->space);
        if (!audit->lineup)
            continue; /* no position is valid */
        audit->view = audit->lineup->space.side != audit->space.side ? &view : NULL;
        audit->unit_size = audit->space.size / UNITS_MAX + UNIT_MIN;
        uint64_t units = (audit->space.size + audit->unit_size - 1) / audit->unit_size;
        memset(audit->sampled, 0, sizeof audit->sampled);
        if (!crew_run((Crew){"checking", &audit->space, audit->survey->threads, units, audit_unit,
                             audit}) ||
            !audit_sample(audit))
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
    bool sound = engine && audit_flagged(&audit, census) && audit_spaces(&audit, extent, census);
    recall_free(&audit.recall);
    engine_close(engine);
    return sound;
}
