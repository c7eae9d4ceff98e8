#include "compiler/explain/variation.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    const Rules *rules;
    Variation variation;
} Teller;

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

static void add(Teller *teller, EventKind kind, const Word *state, const Move *move)
{
    ARENA_PUSH(teller->arena, teller->variation.events, teller->variation.event_count,
               variation_event(teller->rules->game, kind, state, move));
}

static bool leads_to(const Rules *rules, const Proof *proof, const Case *met, const Word *wish)
{
    State next;
    rules->apply(proof->state, met->move, next);
    return state_equal(rules->game, next, wish);
}

static const Case *main_case(const Teller *teller, const Proof *proof, const Word *wish)
{
    if (proof->step->kind != STEP_FORALL)
        return proof->case_count ? &proof->cases[0] : NULL;
    const Case *chosen = NULL;
    for (int i = 0; i < proof->case_count; i++) {
        const Case *met = &proof->cases[i];
        if (met->kind != CASE_EXCUSED &&
            (!chosen || !proof->holds || (wish && leads_to(teller->rules, proof, met, wish))))
            chosen = met;
    }
    return chosen;
}

static void follow_explanation(Teller *teller, const Explanation *explanation, const Word *wish);

static void follow_end(Teller *teller, const Proof *proof)
{
    if (proof->escape)
        add(teller, EVENT_REFUTATION, proof->state, proof->escape);
    for (int i = 0; proof->reckoning && i < proof->reckoning->move_count; i++)
        add(teller, EVENT_MOVE, proof->reckoning->moves[i].state, &proof->reckoning->moves[i].move);
    if (proof->inner && (proof->inner->verdict == VERDICT_TRUE || proof->inner->turn_count))
        follow_explanation(teller, proof->inner, NULL);
}

static void follow(Teller *teller, const Proof *proof, const Word *wish)
{
    const Case *met = main_case(teller, proof, proof->step->ply == 0 ? wish : NULL);
    StepKind kind = proof->step->kind;
    if (met && met->move)
        add(teller,
            kind == STEP_NOTE                      ? EVENT_NOTE
            : kind == STEP_FORALL && !proof->holds ? EVENT_REFUTATION
                                                   : EVENT_MOVE,
            proof->state, met->move);
    if (met && met->rest)
        follow(teller, met->rest, wish);
    else
        follow_end(teller, proof);
}

static void follow_explanation(Teller *teller, const Explanation *explanation, const Word *wish)
{
    const LineProof *line = variation_line(explanation);
    for (int i = 0; i < explanation->turn_count; i++)
        add(teller, explanation->verdict == VERDICT_TRUE ? EVENT_MOVE : EVENT_REFUTATION,
            explanation->turns[i].state, &explanation->turns[i].move);
    if (line)
        follow(teller, line->proof, wish);
}

Variation variation_of(Arena *arena, const Rules *rules, const Explanation *explanation,
                       const Word *wish)
{
    Teller teller = {arena, .rules = rules};
    follow_explanation(&teller, explanation, wish);
    return teller.variation;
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
