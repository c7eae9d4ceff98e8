#include "compiler/interp/step.h"

#include "runtime/memory.h"

#include <stdlib.h>

const Signature *step_signature(const Game *game, const Step *step)
{
    if (step->kind == STEP_NOTE)
        return &game->notes[step->index];
    return step_is_move(step->kind) && step->index >= 0 ? &game->actions[step->index] : NULL;
}

/* A move or an answer that is being matched against a step, slot by slot. */
typedef struct {
    LineSearch *attempt;
    const Step *step;
    const Signature *signature;
    SearchNode moment;
    const Move *move;
    WayVisitor visitor;
} Match;

static bool match_from(const Match *match, int slot);

bool step_is_wished(const LineSearch *attempt, SearchNode next)
{
    return !attempt->wish || state_equal(attempt->prover->rules->game, next.state, attempt->wish);
}

static bool visit_match(const Match *match)
{
    Prover *prover = match->attempt->prover;
    State room;
    SearchNode next = match->moment;
    if (match->step->kind == STEP_NOTE)
        prover_spend(prover, 1);
    else
        next = prover_play(prover, next, match->move, room);
    bool chosen = match->step->kind == STEP_EXISTS || match->step->kind == STEP_BEST;
    if (chosen && match->step->ply == 0 && !step_is_wished(match->attempt, next))
        return false;
    return !prover->exhausted && match->visitor.visit(match->visitor.context, match->move, next);
}

static bool is_allowed(const Match *match, int slot, int value)
{
    const SlotPattern *pattern = &match->step->slots[slot];
    if (!pattern->restricted)
        return true;
    const LineSearch *attempt = match->attempt;
    Sort sort = match->signature->slots[slot].sort;
    int seen = game_seen_by(attempt->prover->rules->game, attempt->side, sort, value);
    return bits_has(&pattern->values, seen);
}

/* Gives a slot's variable this value, if it can have it, and goes on to the next slot. */
static bool match_value(const Match *match, int slot, int value)
{
    const Variable *variable = match->step->slots[slot].variable;
    if (!variable)
        return match_from(match, slot + 1);
    int *bound = &match->attempt->values[variable->index];
    int before = *bound;
    if (before != UNBOUND && before != value)
        return false;
    *bound = value;
    bool ended = match_from(match, slot + 1);
    *bound = before;
    return ended;
}

static bool match_member(const Match *match, int slot)
{
    const SlotPattern *pattern = &match->step->slots[slot];
    if (!pattern->variable && !pattern->restricted)
        return match_from(match, slot + 1);
    BITS_EACH (square, &match->attempt->prover->rules->game->squares)
        if (bits_has(&match->move->set, square) && is_allowed(match, slot, square) &&
            match_value(match, slot, square))
            return true;
    return false;
}

static bool match_from(const Match *match, int slot)
{
    if (!match->signature || slot == match->signature->slot_count)
        return visit_match(match);
    if (match->signature->slots[slot].sort == SORT_SQUARES)
        return match_member(match, slot);
    int value = match->move->slot[slot];
    return is_allowed(match, slot, value) && match_value(match, slot, value);
}

bool step_each_fit(LineSearch *attempt, const Step *step, SearchNode moment, const Move *move,
                   WayVisitor visitor)
{
    if (step->index >= 0 && move->action != step->index)
        return false;
    const Signature *signature = step_signature(attempt->prover->rules->game, step);
    return match_from(&(Match){attempt, step, signature, moment, move, visitor}, 0);
}

static bool each_move_or_answer(LineSearch *attempt, const Step *step, SearchNode moment,
                                WayVisitor visitor)
{
    MoveList list = {0};
    prover_list(attempt->prover, moment.state, step->kind == STEP_NOTE ? step->index : LEGAL_MOVES,
                &list);
    if (step->kind == STEP_BEST)
        prover_keep_best(attempt->prover, outcome_after(attempt->concept, attempt->line, step),
                         moment, &list);
    bool ended = false;
    for (int i = 0; i < list.count && !ended; i++)
        ended = step_each_fit(attempt, step, moment, &list.items[i], visitor);
    moves_free(&list);
    return ended;
}

/* A `holds` step whose arguments are being given values. */
typedef struct {
    LineSearch *attempt;
    const Step *step;
    SearchNode moment;
    WayVisitor visitor;
    int count;
    uint16_t *arguments;
} Asking;

static bool ask_from(const Asking *asking, int argument)
{
    Prover *prover = asking->attempt->prover;
    if (argument == asking->count)
        return prover_spend(prover, 1) &&
               prover_holds(prover, asking->moment.state, asking->step->index, asking->arguments) &&
               asking->visitor.visit(asking->visitor.context, NULL, asking->moment);

    const Variable *variable = asking->step->arguments[argument];
    int *bound = &asking->attempt->values[variable->index];
    int before = *bound;
    Bits values = {0};
    if (before == UNBOUND)
        values = game_values(prover->rules->game, variable->sort);
    else
        bits_add(&values, before);

    bool ended = false;
    BITS_EACH (value, &values) {
        *bound = asking->arguments[argument] = (uint16_t)value;
        ended = ask_from(asking, argument + 1);
        if (ended || prover->exhausted)
            break;
    }
    *bound = before;
    return ended;
}

static bool each_argument_list(LineSearch *attempt, const Step *step, SearchNode moment,
                               WayVisitor visitor)
{
    int count = attempt->prover->program->conditions[step->index]->parameter_count;
    uint16_t *arguments = memory_new((size_t)count + 1, sizeof *arguments);
    bool ended = ask_from(&(Asking){attempt, step, moment, visitor, count, arguments}, 0);
    free(arguments);
    return ended;
}

bool step_each_way(LineSearch *attempt, const Step *step, SearchNode moment, WayVisitor visitor)
{
    Prover *prover = attempt->prover;
    if (step->kind == STEP_HOLDS)
        return each_argument_list(attempt, step, moment, visitor);
    if (step->kind != STEP_CONCEPT && step->kind != STEP_GOAL)
        return each_move_or_answer(attempt, step, moment, visitor);
    bool met = step->kind == STEP_GOAL
                   ? prover_in_goal(prover, attempt->concept->goals, step->index, moment)
                   : prover_asks(prover, step->concept, moment.state) != step->negated;
    return met && visitor.visit(visitor.context, NULL, moment);
}

bool step_excuses(LineSearch *attempt, const Step *step, SearchNode moment, const Move *move)
{
    if (step->unless < 0)
        return false;
    Outcome outcome = outcome_after(attempt->concept, attempt->line, step);
    State room;
    SearchNode after = prover_play(attempt->prover, moment, move, room);
    return prover_excuses(attempt->prover, outcome, step->unless, after);
}
