#include "compiler/teach/active_learning.h"

#include "compiler/explain/variation.h"
#include "compiler/interp/line_search.h"
#include "compiler/teach/relaxation.h"
#include "runtime/notation/position.h"
#include "runtime/read/decoders.h"

#include <inttypes.h>
#include <string.h>

enum {
    POOL_MAX = 200 * 1000,
    EVENTS_COMPARED = 8,
    POSITION_BUDGET = 200 * 1000,
    CHOICE_BUDGET = 6 * 1000 * 1000,
    POINTS_ONE_CONDITION = 120,
    POINTS_NEW_VALUE = 90,
    POINTS_SAME_GOAL = 30,
    POINTS_MATCH = 20
};

typedef struct {
    Arena arena;
    const PositionPool *pool;
    Prover prover;
    uint64_t spent;
    const Concept *concept;
    Bits seen[EVENTS_COMPARED][SLOT_MAX]; /* the values that the examples have */
    int points;
    const char *reason;
} Scoring;

typedef struct {
    PositionPool *pool;
    const Game *game;
} PoolReading;

static bool add_candidate(void *context, const RecordPosition *position)
{
    const PoolReading *reading = context;
    PositionPool *pool = reading->pool;
    struct PoolEntry candidate = {
        arena_copy(&pool->arena, position->state, state_size(reading->game)),
        arena_format(&pool->arena, "%s:%" PRIu64, position->place.path, position->place.line),
        false};
    ARENA_PUSH(&pool->arena, pool->candidates, pool->count, candidate);
    return pool->count < POOL_MAX;
}

bool pool_read(PositionPool *pool, const Rules *rules, const char *path, const Host *host)
{
    PoolReading reading = {pool, rules->game};
    PositionVisitor visitor = {.position = add_candidate, .context = &reading, .posed_only = true};
    return read_file(rules, path, &all_decoders, &visitor, host);
}

static void reset_budget(Scoring *scoring)
{
    scoring->spent += POSITION_BUDGET - scoring->prover.budget;
    scoring->prover.budget = POSITION_BUDGET;
    scoring->prover.exhausted = false;
}

static void score(Scoring *scoring, int points, const char *reason)
{
    int given = 0;
    for (int i = 0; i < scoring->pool->reason_count; i++)
        given += strcmp(scoring->pool->reasons[i], reason) == 0;
    points = points / (1 + given) + 1;
    if (points > scoring->points) {
        scoring->points = points;
        scoring->reason = reason;
    }
}

static void score_obstacle(void *scoring, bool is_slot, const char *reason)
{
    score(scoring, POINTS_ONE_CONDITION - !is_slot, reason);
}

static void score_failure(Scoring *scoring, const Line *line, const Word *state)
{
    Relaxation relaxation = {
        &scoring->arena, &scoring->prover, scoring->concept, line, {.state = state}};
    if (line->plies == 0 || !relaxation_holds_in_outline(&relaxation))
        return;
    score(scoring, POINTS_SAME_GOAL, "It reaches the same goal, but in another way.");
    relaxation_each_obstacle(&relaxation, score_obstacle, scoring);
}

/* Visits the pieces and directions in the first events of a proof. It records those of an example,
 * and scores any other position by those that no example has. */
static void compare_values(Scoring *scoring, const Word *state, bool example)
{
    const Rules *rules = scoring->prover.rules;
    const Game *game = rules->game;
    Arena scratch = {0};
    Variation variation = variation_of(&scratch, rules,
                                       proof_explain(&scratch, scoring->prover.program, rules,
                                                     scoring->concept, state, POSITION_BUDGET),
                                       NULL);
    for (int i = 0; i < variation.event_count && i < EVENTS_COMPARED; i++) {
        const Move *move = variation.events[i].move;
        const Signature *signature =
            &(variation.events[i].kind == EVENT_NOTE ? game->notes : game->actions)[move->action];
        for (int at = 0; at < signature->slot_count; at++) {
            const Slot *slot = &signature->slots[at];
            Name buffer;
            if (slot->sort != SORT_PIECE && slot->sort != SORT_DIRECTION)
                continue;
            int value = game_seen_by(game, state_side(game, state), slot->sort, move->slot[at]);
            if (example)
                bits_add(&scoring->seen[i][at], value);
            else if (!bits_has(&scoring->seen[i][at], value))
                score(scoring, slot->sort == SORT_PIECE ? POINTS_NEW_VALUE : POINTS_SAME_GOAL,
                      arena_format(&scoring->arena,
                                   "It matches, but no example has `%s: %s` in that `%s`.",
                                   slot->name, notation_value_name(game, slot->sort, value, buffer),
                                   signature->name));
        }
    }
    arena_free(&scratch);
}

static void score_position(Scoring *scoring, const Word *state)
{
    reset_budget(scoring);
    if (search_concept(&scoring->prover, scoring->concept, state) && !scoring->prover.exhausted) {
        score(scoring, POINTS_MATCH, "It matches.");
        compare_values(scoring, state, false);
        return;
    }
    for (int i = 0; i < scoring->concept->line_count; i++)
        score_failure(scoring, &scoring->concept->lines[i], state);
}

/* Records the values that the examples have. */
static void record_examples(Scoring *scoring)
{
    const Concept *taught = scoring->concept;
    for (int i = 0; i < taught->example_count; i++) {
        State state;
        if (position_read(scoring->prover.rules, taught->examples[i].position, state, NULL, NULL))
            compare_values(scoring, state, true);
    }
}

Offer pool_choose(PositionPool *pool, const Program *program, const Rules *rules,
                  const Concept *concept)
{
    Scoring scoring = {
        .pool = pool, .prover = {program, rules, .budget = POSITION_BUDGET}, .concept = concept};
    record_examples(&scoring);
    struct PoolEntry *best = NULL;
    int tried = 0;
    for (; tried < pool->count && scoring.spent < CHOICE_BUDGET &&
           scoring.points <= POINTS_ONE_CONDITION;
         tried++) {
        struct PoolEntry *candidate = &pool->candidates[pool->next];
        int before = scoring.points;
        pool->next = (pool->next + 1) % pool->count;
        if (!candidate->offered)
            score_position(&scoring, candidate->state);
        best = scoring.points > before ? candidate : best;
    }
    const char *reason = best ? arena_format(&pool->arena, "%s", scoring.reason) : NULL;
    if (best) {
        best->offered = true;
        ARENA_PUSH(&pool->arena, pool->reasons, pool->reason_count, reason);
    }
    arena_free(&scoring.arena);
    return (Offer){best, reason, tried};
}
