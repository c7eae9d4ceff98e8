#include "compiler/explain/variation.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    const Rules *rules;
    Variation variation;
    int index; /* in the played line, of the position after the played moves so far */
} VariationBuilder;

Event variation_event(const Game *game, EventKind kind, const Word *state, const Move *move)
{
    Event event = {kind, state, move, -1, -1};
    if (kind != EVENT_NOTE) {
        const Roles *roles = &game->notation.roles[move->action];
        event.from = roles->from < 0 ? -1 : move->slot[roles->from];
        event.to = roles->to < 0 ? -1 : move->slot[roles->to];
        return event;
    }
    const Signature *note = &game->notes[move->action];
    for (int i = 0; i < note->slot_count && event.from < 0; i++)
        if (note->slots[i].sort == SORT_SQUARE) {
            event.from = event.to;
            event.to = move->slot[i];
        }
    return event;
}

const LineProof *variation_line(const Explanation *explanation)
{
    const LineProof *best = NULL;
    for (int i = 0; i < explanation->line_count; i++) {
        const LineProof *line = &explanation->lines[i];
        if (line->proof && (!best || line->proof->reached > best->proof->reached))
            best = line;
    }
    return best;
}

static void add(VariationBuilder *builder, EventKind kind, const Word *state, const Move *move)
{
    ARENA_PUSH(builder->arena, builder->variation.events, builder->variation.event_count,
               variation_event(builder->rules->game, kind, state, move));
}

static bool leads_to(const Rules *rules, const Proof *proof, const ProofCase *branch,
                     const Word *preferred)
{
    State next;
    rules->apply(proof->state, branch->move, next);
    return state_equal(rules->game, next, preferred);
}

static const ProofCase *main_case(const VariationBuilder *builder, const Proof *proof,
                                  const Word *preferred)
{
    if (proof->step->kind != STEP_FORALL)
        return proof->case_count ? &proof->cases[0] : NULL;
    const ProofCase *chosen = NULL;
    for (int i = 0; i < proof->case_count; i++) {
        const ProofCase *branch = &proof->cases[i];
        if (branch->kind != CASE_EXCUSED &&
            (!chosen || !proof->holds ||
             (preferred && leads_to(builder->rules, proof, branch, preferred))))
            chosen = branch;
    }
    return chosen;
}

static void follow_explanation(VariationBuilder *builder, const Explanation *explanation,
                               const Word *preferred);

static void follow_end(VariationBuilder *builder, const Proof *proof)
{
    if (proof->escape)
        add(builder, EVENT_REFUTATION, proof->state, proof->escape);
    for (int i = 0; proof->exchange && i < proof->exchange->move_count; i++)
        add(builder, EVENT_MOVE, proof->exchange->moves[i].state, &proof->exchange->moves[i].move);
    if (proof->inner && (proof->inner->verdict == VERDICT_TRUE || proof->inner->turn_count))
        follow_explanation(builder, proof->inner, NULL);
}

/* Adds the played moves up to an index. False if a null move is in the way. */
static bool follow_record(VariationBuilder *builder, const PlayedLine *line, int end)
{
    for (; builder->index < end; builder->index++) {
        const Move *move = &line->moves[builder->index];
        if (move->action == NULL_MOVE_ACTION)
            return false;
        add(builder, EVENT_MOVE, played_line_state(builder->rules->game, line, builder->index),
            move);
    }
    return true;
}

static void follow(VariationBuilder *builder, const Proof *proof, const Word *preferred)
{
    const ProofCase *branch = main_case(builder, proof, proof->step->ply == 0 ? preferred : NULL);
    StepKind kind = proof->step->kind;
    bool is_past = proof->line && proof->index < builder->index;
    if (proof->line &&
        !follow_record(builder, proof->line, proof->index + (kind == STEP_PLAYED && branch)))
        return;
    if (is_past && (step_is_move(kind) || !branch || !branch->rest))
        return;
    if (branch && branch->move && kind != STEP_PLAYED && !is_past)
        add(builder,
            kind == STEP_NOTE                      ? EVENT_NOTE
            : kind == STEP_FORALL && !proof->holds ? EVENT_REFUTATION
                                                   : EVENT_MOVE,
            proof->state, branch->move);
    if (branch && branch->rest)
        follow(builder, branch->rest, preferred);
    else
        follow_end(builder, proof);
}

static void follow_explanation(VariationBuilder *builder, const Explanation *explanation,
                               const Word *preferred)
{
    const LineProof *line = variation_line(explanation);
    for (int i = 0; i < explanation->turn_count; i++)
        add(builder, explanation->verdict == VERDICT_TRUE ? EVENT_MOVE : EVENT_REFUTATION,
            explanation->turns[i].state, &explanation->turns[i].move);
    if (line)
        follow(builder, line->proof, preferred);
}

Variation variation_of(Arena *arena, const Rules *rules, const Explanation *explanation,
                       const Word *preferred)
{
    VariationBuilder builder = {arena, rules, .index = explanation->index};
    follow_explanation(&builder, explanation, preferred);
    return builder.variation;
}

const char *variation_move(Arena *arena, const Rules *rules, const Word *state, const Move *move)
{
    MoveText text;
    return arena_format(arena, "%s", move_write(rules, state, move, text));
}

const char *variation_heading(Arena *arena, const Rules *rules, const Word *state,
                              const Variation *variation)
{
    const char *side = rules->game->sides[state_side(rules->game, state)];
    Text text = {.arena = arena};
    text_printf(&text, "%c%s to move", toupper((unsigned char)*side), side + 1);
    for (int i = 0, number = 0; i < variation->event_count; i++) {
        const Event *event = &variation->events[i];
        if (event->kind == EVENT_NOTE)
            continue;
        number++;
        text_printf(&text, "%s (%d) %s", number > 1 ? "" : ":", number,
                    variation_move(arena, rules, event->state, event->move));
    }
    return text.bytes;
}
