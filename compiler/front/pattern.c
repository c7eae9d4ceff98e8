/* Checks the pattern of a step: the name of an action or a note, or `any`, and what its slots must
 * hold. */
#include "compiler/front/line.h"

#include <string.h>

static SlotPattern check_slot(VariableScope *scope, bool *constrained, const Node *node, Sort sort)
{
    SlotPattern slot = {0};
    const Node *name = node->kind == NODE_IN ? node->left : node;
    bool blank = name->kind == NODE_NAME && !strcmp(name->text, "_");
    Local *local = blank ? NULL : variables_variable(scope, name);
    if (local && local->variable.index < VARIABLE_MAX) {
        variables_give_sort(scope, local, sort, name->span);
        constrained[local->variable.index] = true;
        slot.variable = &local->variable;
    }
    if (node->kind == NODE_IN && !local && !blank)
        checker_error(scope->checker, name->span, NULL, "expected a variable before 'in'");
    slot.restricted = node->kind == NODE_IN || (!local && !blank);
    if (slot.restricted)
        slot.values =
            values_of_sort(scope->checker, node->kind == NODE_IN ? node->right : node, sort);
    return slot;
}

static void check_named(VariableScope *scope, bool *constrained, const Node *pattern, Step *step)
{
    Checker *checker = scope->checker;
    bool is_note = step->kind == STEP_NOTE;
    Symbol *symbol = checker_expect(checker, is_note ? SYMBOL_NOTE : SYMBOL_ACTION, pattern->name,
                                    is_note ? "note" : "action");
    if (!symbol || !checker_require(checker, symbol, pattern->span))
        return;
    step->index = symbol->index;
    const Signature *signature =
        (is_note ? checker->game->notes : checker->game->actions) + step->index;
    NODE_EACH (pair, pattern) {
        int slot = condition_slot(checker, signature, pattern, pair);
        if (slot >= 0)
            step->slots[slot] = check_slot(scope, constrained, pair->body,
                                           condition_slot_sort(&signature->slots[slot]));
    }
}

/* The index of the slot that a pair names, or -1. */
static int find_slot(const Signature *signature, const Node *pair)
{
    for (int i = 0; i < signature->slot_count; i++)
        if (!strcmp(signature->slots[i].name, pair->name->text))
            return i;
    return -1;
}

static bool has_slots(const Signature *signature, const Node *pattern)
{
    NODE_EACH (pair, pattern)
        if (find_slot(signature, pair) < 0)
            return false;
    return true;
}

static void report_no_action(Checker *checker, const Node *pattern)
{
    const Game *game = checker->game;
    NODE_EACH (pair, pattern) {
        Suggestion suggestion = {.typed = pair->name->text};
        bool known = false;
        for (int i = 0; i < game->action_count; i++) {
            known |= find_slot(&game->actions[i], pair) >= 0;
            for (int slot = 0; slot < game->actions[i].slot_count; slot++)
                suggestion_offer(&suggestion, game->actions[i].slots[slot].name);
        }
        if (!known) {
            checker_error(checker, pair->name->span, suggestion_hint(checker->arena, &suggestion),
                          "no action has a slot '%s'", pair->name->text);
            return;
        }
    }
    checker_error(checker, pattern->span, NULL, "no one action has all of these slots");
}

static bool sorts_agree(Checker *checker, const Signature *a, const Signature *b, const Node *pair)
{
    Sort first = condition_slot_sort(&a->slots[find_slot(a, pair)]);
    Sort second = condition_slot_sort(&b->slots[find_slot(b, pair)]);
    if (first != second)
        checker_error(checker, pair->name->span, "name the action in place of 'any'",
                      "the slot '%s' holds a %s in '%s', but a %s in '%s'", pair->name->text,
                      values_noun(first), a->name, values_noun(second), b->name);
    return first == second;
}

Bits pattern_actions(Checker *checker, const Node *pattern)
{
    const Signature *signatures = checker->game->actions, *first = NULL;
    Bits actions = {0};
    for (int i = 0; i < checker->symbol_count; i++) {
        Symbol *action = checker->symbols[i];
        if (action->kind != SYMBOL_ACTION || action->dropped)
            continue;
        if (!checker_require(checker, action, pattern->span))
            return (Bits){0};
        if (!has_slots(&signatures[action->index], pattern))
            continue;
        first = first ? first : &signatures[action->index];
        NODE_EACH (pair, pattern)
            if (!sorts_agree(checker, first, &signatures[action->index], pair))
                return (Bits){0};
        bits_add(&actions, action->index);
    }
    if (!first)
        report_no_action(checker, pattern);
    return actions;
}

static void check_any(VariableScope *scope, bool *constrained, const Node *pattern, Step *step)
{
    Checker *checker = scope->checker;
    Bits actions = pattern_actions(checker, pattern);
    if (!bits_count(&actions))
        return;
    SlotPattern **slots = ARENA_ARRAY(checker->arena, SlotPattern *, ACTION_MAX);
    BITS_EACH (action, &actions)
        slots[action] = ARENA_ARRAY(checker->arena, SlotPattern, SLOT_MAX);
    const Signature *first = &checker->game->actions[bits_next(&actions, 0)];
    NODE_EACH (pair, pattern) {
        Sort sort =
            condition_slot_sort(&first->slots[condition_slot(checker, first, pattern, pair)]);
        SlotPattern slot = check_slot(scope, constrained, pair->body, sort);
        BITS_EACH (action, &actions)
            slots[action][find_slot(&checker->game->actions[action], pair)] = slot;
    }
    step->action_slots = (const SlotPattern *const *)slots;
}

/* Where a game has one action, naming it is the same as `any`. A concept keeps that meaning in a
 * game that adds actions. */
void pattern_check(VariableScope *scope, bool *constrained, const Node *pattern, Step *step)
{
    step->index = -1;
    if (pattern->name &&
        (step->kind == STEP_NOTE || !inherit_is_sole_action(scope->checker, pattern->name)))
        check_named(scope, constrained, pattern, step);
    else if (step->kind == STEP_NOTE)
        checker_error(scope->checker, pattern->span, NULL, "'note' needs the name of a note");
    else if (pattern->count > 0)
        check_any(scope, constrained, pattern, step);
}

static bool slots_name(const SlotPattern *slots, const Variable *variable)
{
    for (int i = 0; slots && i < SLOT_MAX; i++)
        if (slots[i].variable == variable)
            return true;
    return false;
}

bool step_names(const Step *step, const Variable *variable)
{
    for (int i = 0; i < step->argument_count; i++)
        if (step->arguments[i] == variable)
            return true;
    for (int i = 0; step->action_slots && i < ACTION_MAX; i++)
        if (slots_name(step->action_slots[i], variable))
            return true;
    return slots_name(step->slots, variable);
}
