/* Moves are compared by what they lead to, since the image of a direction need not be declared. */
#include "compiler/verify/lint.h"

#include "compiler/enumerate/symmetry.h"
#include "compiler/support/hash_table.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <xxhash.h>

typedef struct {
    Arena *arena;
    const Rules *rules;
    SquareMap map;
} SymmetryCheck;

/* Bit n is for goal n. */
static unsigned goals_of(const Rules *rules, const Word *state, const Move *last)
{
    unsigned goals = 0;
    for (int goal = 0; goal < rules->game->goal_count + rules->game->has_win; goal++)
        goals |= (unsigned)rules->in_goal(state, last, goal) << goal;
    return goals;
}

/* A hash of a move's action, of the state after it, and of that state's goals. With a `map`, the
 * state's image is hashed instead. */
static uint64_t outcome_of(const Rules *rules, const SquareMap *map, const Word *state,
                           const Move *move)
{
    State next, image;
    rules->apply(state, move, next);
    if (map)
        symmetry_apply(rules->game, map->of, next, image);
    uint64_t goals = rules->invalid(next) ? 0 : goals_of(rules, next, move);
    return XXH64(map ? image : next, state_size(rules->game), goals * ACTION_MAX + move->action);
}

/* One of a state's moves whose image is not among the moves of the state's image; or NULL. */
static const Move *unmatched_move(const SymmetryCheck *check, const Word *state,
                                  const MoveList *moves, const Word *image, const MoveList *others)
{
    const Rules *rules = check->rules;
    Arena arena = {0};
    HashTable outcomes = {0};
    for (int i = 0; i < others->count; i++) {
        Move *other = &others->items[i];
        hash_table_set(&arena, &outcomes, outcome_of(rules, NULL, image, other), other);
    }
    const Move *unmatched = NULL;
    for (int i = 0; i < moves->count && !unmatched; i++)
        if (!hash_table_get(&outcomes, outcome_of(rules, &check->map, state, &moves->items[i])))
            unmatched = &moves->items[i];
    arena_free(&arena);
    return unmatched;
}

static const char *describe_difference(const SymmetryCheck *check, const Word *state,
                                       const char *has, const Word *image, const char *lacks)
{
    PositionText texts[2];
    position_format(check->rules->game, state, 1, texts[0]);
    position_format(check->rules->game, image, 1, texts[1]);
    return arena_format(check->arena, "\"%s\" %s, but its image \"%s\" %s", texts[0], has, texts[1],
                        lacks);
}

static const char *goal_difference(const SymmetryCheck *check, const Word *state, const Word *image)
{
    const Rules *rules = check->rules;
    unsigned only_here = goals_of(rules, state, NULL) & ~goals_of(rules, image, NULL);
    if (!only_here)
        return NULL;
    const char *goal = rules->game->goals[__builtin_ctz(only_here)];
    return describe_difference(check, state, arena_format(check->arena, "is in goal %s", goal),
                               image, "is not");
}

static const char *move_difference(const SymmetryCheck *check, const Word *state,
                                   const MoveList *moves, const Word *image, const MoveList *others)
{
    const Move *move = unmatched_move(check, state, moves, image, others);
    if (!move)
        return NULL;
    MoveText text;
    move_write(check->rules, state, move, text);
    return describe_difference(check, state, arena_format(check->arena, "has the move %s", text),
                               image, "has no move with a like result and goals");
}

/* Each map is its own inverse, so the state is also the image of its image. */
const char *symmetry_difference(Arena *arena, const Rules *rules, Transform transform,
                                const Word *state, const MoveList *moves)
{
    SymmetryCheck check = {arena, rules, space_map(rules->game, transform)};
    State image, settled;
    symmetry_apply(rules->game, check.map.of, state, image);
    rules->settle(image, settled);
    if (!state_equal(rules->game, image, settled))
        return describe_difference(&check, state, "keeps its flags", settled, "cannot");
    if (rules->invalid(image))
        return describe_difference(&check, state, "is valid", image, "is not");

    MoveList others = {0};
    moves_legal(&others, rules, image);
    const char *found = goal_difference(&check, state, image);
    found = found ? found : goal_difference(&check, image, state);
    found = found ? found : move_difference(&check, state, moves, image, &others);
    found = found ? found : move_difference(&check, image, &others, state, moves);
    moves_free(&others);
    return found;
}
