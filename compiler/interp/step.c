#include "compiler/interp/step.h"

#include "compiler/interp/line_search.h"
#include "compiler/interp/played_step.h"
#include "runtime/memory.h"

#include <stdlib.h>

const Signature *step_signature(const Game *game, const Step *step)
{
    if (step->kind == STEP_NOTE)
        return &game->notes[step->index];
    bool moves = step_is_move(step->kind) || step->kind == STEP_PLAYED;
    return moves && step->index >= 0 ? &game->actions[step->index] : NULL;
}

/* A move or an answer that is being matched against a step, slot by slot. */
typedef struct {
    LineSearch *search;
    const Step *step;
    const Signature *signature;
    const SlotPattern *slots;
    SearchNode node;
    const Move *move;
    StepVisitor visitor;
} StepMatch;

static bool match_from(const StepMatch *match, int slot);

bool step_allows_first_state(const LineSearch *search, SearchNode next)
{
    return !search->first_state ||
           state_equal(search->prover->rules->game, next.state, search->first_state);
}

static bool visit_match(const StepMatch *match)
{
    Prover *prover = match->search->prover;
    State buffer;
    SearchNode next = match->node;
    if (match->step->kind == STEP_NOTE)
        prover_spend(prover, 1);
    else if (match->step->kind == STEP_PLAYED)
        next = played_step_forward(prover->rules->game, next);
    else
        next = prover_play(prover, next, match->move, buffer);
    bool chosen = match->step->kind == STEP_EXISTS || match->step->kind == STEP_BEST;
    if (chosen && match->step->ply == 0 && !step_allows_first_state(match->search, next))
        return false;
    return !prover->exhausted && match->visitor.visit(match->visitor.context, match->move, next);
}

static bool is_allowed(const StepMatch *match, int slot, int value)
{
    const SlotPattern *pattern = &match->slots[slot];
    if (!pattern->restricted)
        return true;
    const LineSearch *search = match->search;
    Sort sort = match->signature->slots[slot].sort;
    int seen = game_seen_by(search->prover->rules->game, search->side, sort, value);
    return bits_has(&pattern->values, seen);
}

/* Gives a slot's variable this value, if it can have it, and goes on to the next slot. */
static bool match_value(const StepMatch *match, int slot, int value)
{
    const Variable *variable = match->slots[slot].variable;
    if (!variable)
        return match_from(match, slot + 1);
    int *bound = &match->search->values[variable->index];
    int before = *bound;
    if (before != UNBOUND && before != value)
        return false;
    *bound = value;
    bool ended = match_from(match, slot + 1);
    *bound = before;
    return ended;
}

static bool match_member(const StepMatch *match, int slot)
{
    const SlotPattern *pattern = &match->slots[slot];
    if (!pattern->variable && !pattern->restricted)
        return match_from(match, slot + 1);
    BITS_EACH (square, &match->search->prover->rules->game->squares)
        if (bits_has(&match->move->set, square) && is_allowed(match, slot, square) &&
            match_value(match, slot, square))
            return true;
    return false;
}

static bool match_from(const StepMatch *match, int slot)
{
    if (slot == match->signature->slot_count)
        return visit_match(match);
    if (match->signature->slots[slot].sort == SORT_SQUARES)
        return match_member(match, slot);
    int value = match->move->slot[slot];
    return is_allowed(match, slot, value) && match_value(match, slot, value);
}

bool step_each_match(LineSearch *search, const Step *step, SearchNode node, const Move *move,
                     StepVisitor visitor)
{
    const Game *game = search->prover->rules->game;
    const Signature *signature =
        (step->kind == STEP_NOTE ? game->notes : game->actions) + move->action;
    const SlotPattern *slots = step_slots(step, move->action);
    return slots &&
           match_from(&(StepMatch){search, step, signature, slots, node, move, visitor}, 0);
}

static bool each_move_or_answer(LineSearch *search, const Step *step, SearchNode node,
                                StepVisitor visitor)
{
    MoveList list = {0};
    prover_list(search->prover, node.state, step->kind == STEP_NOTE ? step->index : LEGAL_MOVES,
                &list);
    if (step->kind == STEP_BEST)
        prover_keep_best(search->prover, outcome_after(search->concept, search->line, step), node,
                         &list);
    bool ended = false;
    for (int i = 0; i < list.count && !ended; i++)
        ended = step_each_match(search, step, node, &list.items[i], visitor);
    moves_free(&list);
    return ended;
}

/* A `holds` step whose arguments are being given values. */
typedef struct {
    LineSearch *search;
    const Step *step;
    SearchNode node;
    StepVisitor visitor;
    int condition, count;
    uint16_t *arguments;
} ConditionCall;

static bool bind_from(const ConditionCall *call, int argument)
{
    Prover *prover = call->search->prover;
    if (argument == call->count)
        return prover_spend(prover, 1) &&
               prover_holds(prover, call->node.state, call->condition, call->arguments) &&
               call->visitor.visit(call->visitor.context, NULL, call->node);

    const Variable *variable = call->step->arguments[argument];
    int *bound = &call->search->values[variable->index];
    int before = *bound;
    Bits values = {0};
    if (before == UNBOUND)
        values = played_step_candidates(call->search, call->step, call->node, variable);
    else
        bits_add(&values, before);

    bool ended = false;
    BITS_EACH (value, &values) {
        *bound = call->arguments[argument] = (uint16_t)value;
        ended = bind_from(call, argument + 1);
        if (ended || prover->exhausted)
            break;
    }
    *bound = before;
    return ended;
}

static bool each_argument_list(LineSearch *search, const Step *step, SearchNode node,
                               StepVisitor visitor)
{
    bool other_side = state_side(search->prover->rules->game, node.state) != search->side;
    int condition = step_condition_index(step, other_side);
    int count = search->prover->program->conditions[condition]->parameter_count;
    uint16_t *arguments = memory_new((size_t)count + 1, sizeof *arguments);
    bool ended =
        bind_from(&(ConditionCall){search, step, node, visitor, condition, count, arguments}, 0);
    free(arguments);
    return ended;
}

static bool concept_holds(Prover *prover, const Concept *concept, SearchNode node)
{
    return concept->needs_line ? search_concept_at(prover, concept, node)
                               : prover_test_concept(prover, concept, node.state);
}

bool step_each_solution(LineSearch *search, const Step *step, SearchNode node, StepVisitor visitor)
{
    Prover *prover = search->prover;
    if (step->kind >= STEP_PLAYED)
        return played_step_each_solution(search, step, node, visitor);
    if (step->kind == STEP_HOLDS)
        return each_argument_list(search, step, node, visitor);
    if (step->kind != STEP_CONCEPT && step->kind != STEP_GOAL)
        return each_move_or_answer(search, step, node, visitor);
    bool met = step->kind == STEP_GOAL
                   ? prover_in_goal(prover, search->concept->goals, step->index, node)
                   : concept_holds(prover, step->concept, node) != step->negated;
    return met && visitor.visit(visitor.context, NULL, node);
}

bool step_excuses(LineSearch *search, const Step *step, SearchNode node, const Move *move)
{
    if (step->unless < 0)
        return false;
    Outcome outcome = outcome_after(search->concept, search->line, step);
    State buffer;
    SearchNode after = prover_play(search->prover, node, move, buffer);
    return prover_excuses(search->prover, outcome, step->unless, after);
}
