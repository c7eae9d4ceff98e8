#include "compiler/teach/active_learning.h"

#include "compiler/explain/variation.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/step.h"
#include "runtime/cli/frame.h"
#include "runtime/notation/position.h"
#include "runtime/read/decoders.h"

#include <inttypes.h>
#include <string.h>

enum {
    POOL_MAX = 200 * 1000,
    EVENTS_COMPARED = 8,
    POSITION_BUDGET = 200 * 1000,
    CHOICE_BUDGET = 6 * 1000 * 1000,
    WEIGHT_ONE_CONDITION = 120,
    WEIGHT_NEW_VALUE = 90,
    WEIGHT_SAME_GOAL = 30,
    WEIGHT_MATCH = 20
};

typedef struct {
    Arena arena;
    const Pool *pool;
    Prover prover;
    uint64_t spent;
    const Concept *concept;
    Bits seen[EVENTS_COMPARED][SLOT_MAX]; /* the values that the examples have */
    int weight;
    const char *reason;
} Judge;

typedef struct {
    Pool *pool;
    const Game *game;
} Filling;

static bool add_candidate(void *context, const RecordPosition *position)
{
    const Filling *filling = context;
    Pool *pool = filling->pool;
    struct Candidate candidate = {
        arena_copy(&pool->arena, position->state, state_size(filling->game)),
        arena_format(&pool->arena, "%s:%" PRIu64, position->place.path, position->place.line),
        false};
    ARENA_PUSH(&pool->arena, pool->candidates, pool->count, candidate);
    return pool->count < POOL_MAX;
}

bool doubt_read(Pool *pool, const Rules *rules, const char *path)
{
    Filling filling = {pool, rules->game};
    PositionVisitor visitor = {.position = add_candidate, .context = &filling, .posed_only = true};
    return read_file(rules, path, &all_decoders, &visitor, &cli_host);
}

static void refill(Judge *judge)
{
    judge->spent += POSITION_BUDGET - judge->prover.budget;
    judge->prover.budget = POSITION_BUDGET;
    judge->prover.exhausted = false;
}

/* Does the line hold, with these steps in place of its own? */
static bool holds_with(Judge *judge, const Line *line, const Step *steps, int count,
                       const Word *state)
{
    Line changed = *line;
    changed.steps = steps;
    changed.step_count = count;
    LineSearch attempt = line_search_begin(&judge->prover, judge->concept, &changed, state);
    bool holds =
        line_search_rest(&attempt, 0, (SearchNode){.state = state}) && !judge->prover.exhausted;
    line_search_end(&attempt);
    return holds;
}

static bool is_condition(const Line *line, int at)
{
    return !step_is_move(line->steps[at].kind) && at + 1 < line->step_count;
}

/* With any move for each move, and no conditions. */
static bool holds_in_outline(Judge *judge, Step *steps, const Line *line, const Word *state)
{
    int count = 0;
    for (int i = 0; i < line->step_count; i++)
        if (!is_condition(line, i)) {
            steps[count] = line->steps[i];
            steps[count].index = step_is_move(steps[count].kind) ? -1 : steps[count].index;
            memset(steps[count++].slots, 0, sizeof steps->slots);
        }
    return holds_with(judge, line, steps, count, state);
}

/* Without one slot of a step, or without the whole step if `slot` is negative. */
static bool holds_without(Judge *judge, Step *steps, const Line *line, int at, int slot,
                          const Word *state)
{
    memcpy(steps, line->steps, (size_t)line->step_count * sizeof *steps);
    if (slot >= 0)
        steps[at].slots[slot] = (SlotPattern){0};
    else
        memmove(&steps[at], &steps[at + 1], (size_t)(line->step_count - at - 1) * sizeof *steps);
    return holds_with(judge, line, steps, line->step_count - (slot < 0), state);
}

static void weigh(Judge *judge, int weight, const char *reason)
{
    int given = 0;
    for (int i = 0; i < judge->pool->reason_count; i++)
        given += strcmp(judge->pool->reasons[i], reason) == 0;
    weight = weight / (1 + given) + 1;
    if (weight > judge->weight) {
        judge->weight = weight;
        judge->reason = reason;
    }
}

static void weigh_step(Judge *judge, Step *steps, const Line *line, int at, const Word *state)
{
    const Step *step = &line->steps[at];
    const Signature *signature = step_signature(judge->prover.rules->game, step);
    const char *text = proof_step_text(&judge->arena, step);
    for (int slot = 0; signature && slot < signature->slot_count; slot++)
        if ((step->slots[slot].variable || step->slots[slot].restricted) &&
            holds_without(judge, steps, line, at, slot, state))
            weigh(judge, WEIGHT_ONE_CONDITION,
                  arena_format(&judge->arena, "It fails only by `%s` in `%s`.",
                               signature->slots[slot].name, text));
    if (is_condition(line, at) && holds_without(judge, steps, line, at, -1, state))
        weigh(judge, WEIGHT_ONE_CONDITION - 1,
              arena_format(&judge->arena, "It fails only by `%s`.", text));
}

static void weigh_failure(Judge *judge, Step *steps, const Line *line, const Word *state)
{
    if (line->plies == 0 || !holds_in_outline(judge, steps, line, state))
        return;
    weigh(judge, WEIGHT_SAME_GOAL, "It reaches the same goal, but in another way.");
    for (int at = 0; at < line->step_count; at++)
        weigh_step(judge, steps, line, at, state);
}

/* Goes through the pieces and directions of a proof's first events. An example's are remembered,
 * and any other position is weighed by those that are new. */
static void compare_values(Judge *judge, const Word *state, bool example)
{
    const Rules *rules = judge->prover.rules;
    const Game *game = rules->game;
    Arena scratch = {0};
    Variation variation = variation_of(&scratch, rules,
                                       proof_explain(&scratch, judge->prover.program, rules,
                                                     judge->concept, state, POSITION_BUDGET),
                                       NULL);
    for (int i = 0; i < variation.event_count && i < EVENTS_COMPARED; i++) {
        const Move *move = variation.events[i].move;
        const Signature *signature =
            &(variation.events[i].kind == EVENT_NOTE ? game->notes : game->actions)[move->action];
        for (int at = 0; at < signature->slot_count; at++) {
            const Slot *slot = &signature->slots[at];
            Name room;
            if (slot->sort != SORT_PIECE && slot->sort != SORT_DIRECTION)
                continue;
            int value = game_seen_by(game, state_side(game, state), slot->sort, move->slot[at]);
            if (example)
                bits_add(&judge->seen[i][at], value);
            else if (!bits_has(&judge->seen[i][at], value))
                weigh(judge, slot->sort == SORT_PIECE ? WEIGHT_NEW_VALUE : WEIGHT_SAME_GOAL,
                      arena_format(&judge->arena,
                                   "It matches, but no example has `%s: %s` in that `%s`.",
                                   slot->name, proof_value_name(game, slot->sort, value, room),
                                   signature->name));
        }
    }
    arena_free(&scratch);
}

static void weigh_position(Judge *judge, Step *steps, const Word *state)
{
    refill(judge);
    if (search_concept(&judge->prover, judge->concept, state) && !judge->prover.exhausted) {
        weigh(judge, WEIGHT_MATCH, "It matches.");
        compare_values(judge, state, false);
        return;
    }
    for (int i = 0; i < judge->concept->line_count; i++)
        weigh_failure(judge, steps, &judge->concept->lines[i], state);
}

/* Gives room for the steps of any line. */
static Step *study_concept(Judge *judge)
{
    const Concept *taught = judge->concept;
    for (int i = 0; i < taught->example_count; i++) {
        State state;
        ErrorText cause;
        if (position_read(judge->prover.rules, taught->examples[i].position, state, NULL, &cause))
            compare_values(judge, state, true);
    }
    int steps = 0;
    for (int i = 0; i < taught->line_count; i++)
        steps += taught->lines[i].step_count;
    return ARENA_ARRAY(&judge->arena, Step, steps);
}

Doubt doubt_choose(Pool *pool, const Program *program, const Rules *rules, const Concept *concept)
{
    Judge judge = {
        .pool = pool, .prover = {program, rules, .budget = POSITION_BUDGET}, .concept = concept};
    Step *steps = study_concept(&judge);
    struct Candidate *best = NULL;
    int tried = 0;
    for (;
         tried < pool->count && judge.spent < CHOICE_BUDGET && judge.weight <= WEIGHT_ONE_CONDITION;
         tried++) {
        struct Candidate *candidate = &pool->candidates[pool->next];
        int before = judge.weight;
        pool->next = (pool->next + 1) % pool->count;
        if (!candidate->offered)
            weigh_position(&judge, steps, candidate->state);
        best = judge.weight > before ? candidate : best;
    }
    const char *reason = best ? arena_format(&pool->arena, "%s", judge.reason) : NULL;
    if (best) {
        best->offered = true;
        ARENA_PUSH(&pool->arena, pool->reasons, pool->reason_count, reason);
    }
    arena_free(&judge.arena);
    return (Doubt){best, reason, tried};
}
