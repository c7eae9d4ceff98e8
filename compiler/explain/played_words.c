#include "compiler/explain/played_words.h"

#include "compiler/explain/phrase.h"
#include "runtime/state.h"

#include <stdlib.h>

enum { SKIPPED_MAX = 8 }; /* of a longer run of moves, only the length is given */

static const char *count_plies(Arena *arena, int count)
{
    return arena_format(arena, "%d %s", count, count == 1 ? "ply" : "plies");
}

const char *played_words_skipped(Arena *arena, const Rules *rules, const Proof *proof,
                                 const ProofCase *branch)
{
    int end = branch->rest ? branch->rest->index : proof->index;
    if (end - proof->index > SKIPPED_MAX)
        return count_plies(arena, end - proof->index);
    Text text = {.arena = arena};
    for (int i = proof->index; i < end; i++) {
        const Move *move = &proof->line->moves[i];
        const Word *state = played_line_state(rules->game, proof->line, i);
        text_separate(&text, " ");
        text_add(&text, move->action == NULL_MOVE_ACTION
                            ? "--"
                            : variation_move(arena, rules, state, move));
    }
    return text_string(&text);
}

static const char *describe_played(Arena *arena, const Rules *rules, const Proof *proof)
{
    if (!proof->line || proof->index == proof->line->move_count)
        return "no further move was played";
    const Move *move = &proof->line->moves[proof->index];
    const char *mover = rules->game->sides[state_side(rules->game, proof->state)];
    if (move->action == NULL_MOVE_ACTION)
        return arena_format(arena, "%s made a null move", mover);
    if (proof->case_count == 0)
        return arena_format(arena, "%s played %s, which does not fit", mover,
                            variation_move(arena, rules, proof->state, move));
    return arena_format(arena, "%s played %s", mover,
                        phrase_move(arena, rules, proof->state, move));
}

static const char *describe_back(Arena *arena, const Proof *proof)
{
    const char *plies = count_plies(arena, proof->step->plies);
    if (proof->index < proof->step->plies)
        return arena_format(arena, "the record does not go back %s", plies);
    return arena_format(arena, "the line starts %s earlier", plies);
}

static const char *describe_later(Arena *arena, const Rules *rules, const Proof *proof)
{
    const char *moves =
        proof->case_count ? played_words_skipped(arena, rules, proof, proof->cases) : "";
    return *moves ? arena_format(arena, "play went on with %s", moves) : "";
}

static const char *describe_gain(Arena *arena, const Proof *proof, const char *side)
{
    int plies = proof->step->plies;
    if (plies > proof->index)
        return describe_back(arena, proof);
    const char *period = plies == SINCE_POSED
                             ? "since the start"
                             : arena_format(arena, "over the last %s", count_plies(arena, plies));
    if (proof->gain == 0)
        return arena_format(arena, "%s has gained nothing %s", side, period);
    return arena_format(arena, "%s has %s %d in material %s", side,
                        proof->gain > 0 ? "gained" : "lost", abs(proof->gain), period);
}

const char *played_words(Arena *arena, const Rules *rules, const Proof *proof, int side)
{
    bool is_so = (proof->case_count > 0) != proof->step->negated;
    switch (proof->step->kind) {
    case STEP_PLAYED:
        return describe_played(arena, rules, proof);
    case STEP_BACK:
        return describe_back(arena, proof);
    case STEP_LATER:
        return describe_later(arena, rules, proof);
    case STEP_POSED:
        return is_so ? "this is the starting position" : "this is not the starting position";
    case STEP_ENDED:
        return is_so ? "the record ends here" : "the record goes on";
    default:
        return describe_gain(arena, proof, rules->game->sides[side]);
    }
}
