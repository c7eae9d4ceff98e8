/* Checks an action or a note. Each clause gets the defaults of the slots that it does not mention,
 * the `provided` and `leaving` conditions, and the `always` and `afterwards` effects. A clause that
 * can never hold is left out. */
#include "compiler/front/variables.h"

#include <string.h>

/* The parts of one clause. Each may be NULL. */
typedef struct {
    const Node *when, *gathering, *then;
} ClauseParts;

typedef struct {
    Checker *checker;
    Symbol *symbol;
    const Node *rule;
    Signature *signature;
    Action *action;
    Clause *clauses;
    int text_count;
    ClauseParts *texts;
} ActionCheck;

static void add_part(ActionCheck *check, const Node *part)
{
    Checker *checker = check->checker;
    bool gathers = part->kind == NODE_CHAIN || part->kind == NODE_GATHERING;
    if (check->symbol->kind == SYMBOL_NOTE && part->kind != NODE_GATHERING &&
        part->kind != NODE_PROVIDED && (part->kind != NODE_WHEN || check->text_count))
        checker_error(checker, part->span, NULL,
                      "a note has one 'when', perhaps a 'gathering', and nothing else");
    if (!gathers && part->kind != NODE_WHEN && part->kind != NODE_THEN)
        return;
    if (part->kind == NODE_WHEN || !check->text_count) {
        if (!checker_within_limit(checker, part->span, check->text_count, CLAUSE_MAX, "an action",
                                  "clauses"))
            return;
        ARENA_PUSH(checker->arena, check->texts, check->text_count, (ClauseParts){0});
    }
    ClauseParts *text = &check->texts[check->text_count - 1];
    const Node **place = gathers                   ? &text->gathering
                         : part->kind == NODE_THEN ? &text->then
                                                   : &text->when;
    if (*place)
        checker_error(checker, part->span, gathers ? NULL : "separate effects with commas",
                      "this clause already %s", gathers ? "gathers a set" : "has a 'then'");
    *place = part;
}

static int slot_named(ActionCheck *check, const Node *name)
{
    const char *names[SLOT_MAX];
    for (int i = 0; i < check->signature->slot_count; i++)
        names[i] = check->signature->slots[i].name;
    return checker_choose(check->checker, name, "slot", names, check->signature->slot_count);
}

static void find_set_slot(ActionCheck *check)
{
    check->action->set_slot = -1;
    const Node *first = NULL;
    for (int i = 0; !first && i < check->text_count; i++)
        first = check->texts[i].gathering;
    if (!first)
        return;
    check->action->set_slot = slot_named(check, first->name);
    for (int i = 0; check->action->set_slot >= 0 && i < check->text_count; i++) {
        const ClauseParts *text = &check->texts[i];
        if (!text->gathering || strcmp(text->gathering->name->text, first->name->text) != 0)
            checker_error(check->checker,
                          (text->gathering ? text->gathering
                           : text->when    ? text->when
                                           : text->then)
                              ->span,
                          "an action has at most one slot that holds a set",
                          "every clause of '%s' must gather '%s'", check->symbol->name,
                          first->name->text);
    }
}

static void check_chain(ActionCheck *check, VariableScope *scope, const Node *node, Clause *clause)
{
    Chain chain = {slot_named(check, node->left), slot_named(check, node->right), node->value,
                   node->body != NULL};
    if (chain.from < 0 || chain.to < 0)
        return;
    int set = check->action->set_slot;
    if (chain.from == chain.to || chain.from == set || chain.to == set)
        checker_error(check->checker, node->span, NULL, "a chain needs three different slots");
    variables_give_sort(scope, scope->locals[chain.from], SORT_SQUARE, node->left->span);
    variables_give_sort(scope, scope->locals[chain.to], SORT_SQUARE, node->right->span);
    clause->gathering = GATHER_CHAIN;
    clause->chain = chain;
}

/* Rejects chains with an explosive number of routes. A hop that could land or gather anywhere would
 * give a move for every ordering of the squares. One that needs no piece to jump would give a move
 * for every path across the board. */
static void check_hop(ActionCheck *check, VariableScope *scope, const Clause *clause)
{
    Bits connected = {0};
    bits_add(&connected, clause->chain.from);
    for (int count = 0; count < bits_count(&connected);) {
        count = bits_count(&connected);
        binding_connect_squares(scope, clause->when, &connected);
    }
    const Variable *over = clause->slots[check->action->set_slot];
    int loose = bits_has(&connected, clause->chain.to) ? check->action->set_slot : clause->chain.to;
    if (!bits_has(&connected, loose))
        checker_error(check->checker, clause->span, "a hop reads like 'from -dir-> over -dir-> to'",
                      "nothing relates '%s' to '%s', so this chain has too many routes",
                      clause->slots[loose]->name, clause->slots[clause->chain.from]->name);
    else if (!binding_occupies(clause->when, over))
        checker_error(check->checker, clause->span, "say 'enemy at' or 'any at' of it",
                      "'%s' need not hold a piece, so this chain has too many routes", over->name);
}

static const Formula *default_of(VariableScope *scope, Local *slot, const Node *value)
{
    if (!values_is_constant(scope->checker, value)) {
        values_of(scope->checker, value);
        checker_error(scope->checker, value->span, NULL, "a slot's default must be a constant");
    }
    Values values = values_of(scope->checker, value);
    if (!values.has_sort || !variables_ok(scope))
        return formula_truth(scope, value->span, false);
    variables_give_sort(scope, slot, values.sort, value->span);
    return formula_equal(scope, value->span, variables_term_of(slot),
                         variables_term(scope, value, values.sort));
}

static const Formula *check_when(ActionCheck *check, VariableScope *scope, const Node *node,
                                 Span span)
{
    const Formula *when =
        node && node->body ? condition_check(scope, node->body) : formula_truth(scope, span, true);
    const Node *slots = check->rule->left;
    for (int i = 0; i < slots->count; i++)
        if (slots->items[i]->body && !scope->locals[i]->uses && i != check->action->set_slot)
            when = formula_both(scope, when,
                                default_of(scope, scope->locals[i], slots->items[i]->body));
    if (formula_is_false(when))
        return when;
    binding_bind(scope, when);
    for (int i = 0; i < slots->count && variables_ok(scope); i++) {
        const Local *slot = scope->locals[i];
        if (slot->access == ACCESS_VALUE && !binding_constrains(when, &slot->variable))
            binding_report_unbound(scope, slot, node ? span : slot->variable.span);
    }
    return when;
}

static bool has_label(const Node *when, const Node *label)
{
    return when && when->name && strcmp(when->name->text, label->text) == 0;
}

/* The clause's own variables stay outermost, where the reference evaluator looks for them. */
static const Formula *with_condition(VariableScope *scope, const Formula *when, const Formula *more)
{
    if (when->kind != FORMULA_EXISTS || formula_is_false(more))
        return formula_both(scope, when, more);
    Formula *narrowed = formula_new(scope, *when);
    narrowed->body = formula_both(scope, when->body, more);
    return narrowed;
}

static const Formula *add_provisos(ActionCheck *check, VariableScope *scope, const Node *node,
                                   const Formula *when)
{
    NODE_EACH (part, check->rule)
        if (part->kind == NODE_PROVIDED && !formula_is_false(when) &&
            (!part->name || has_label(node, part->name)))
            when =
                with_condition(scope, when, condition_check_whole(scope, part->body, part->span));
    return when;
}

static void check_proviso_label(ActionCheck *check, const Node *label)
{
    const char *labels[CLAUSE_MAX];
    int count = 0;
    for (int i = 0; i < check->text_count; i++) {
        const Node *name = check->texts[i].when ? check->texts[i].when->name : NULL;
        if (name && (i == 0 || !has_label(check->texts[i - 1].when, name)))
            labels[count++] = name->text;
    }
    checker_choose(check->checker, label, "clause", labels, count);
}

static void add_effects(VariableScope *scope, const Node *list, EffectList *effects)
{
    int first = effects->count;
    NODE_EACH (node, list)
        if (scope->summary.size <= FORMULA_SIZE_MAX)
            effect_check(scope, node, effects);
    for (int i = first; i < effects->count; i++)
        effects->items[i].afterwards = list->kind == NODE_AFTERWARDS;
}

static void check_outcome(ActionCheck *check, VariableScope *scope, const Node *then,
                          Clause *clause)
{
    EffectList effects = {0};
    Junction leaving = {scope, FORMULA_AND, .span = clause->span};
    scope->in_effect = true;
    if (then)
        add_effects(scope, then, &effects);
    NODE_EACH (part, check->rule)
        if (part->kind == NODE_ALWAYS)
            add_effects(scope, part, &effects);
        else if (part->kind == NODE_LEAVING)
            formula_add(&leaving, condition_check_whole(scope, part->body, part->span));
    NODE_EACH (part, check->rule)
        if (part->kind == NODE_AFTERWARDS)
            add_effects(scope, part, &effects);
    clause->effects = effects.items;
    clause->effect_count = effects.count;
    clause->leaving = formula_join(&leaving);
}

/* Slots keep the sorts that earlier clauses gave them. */
static VariableScope *open_clause(ActionCheck *check, const ClauseParts *text, Clause *clause)
{
    VariableScope *scope = variables_begin(check->checker, check->symbol->kind);
    clause->span = text->when ? text->when->span : check->symbol->span;
    clause->slots = variables_declare_all(scope, check->rule->left);
    for (int i = 0; i < check->signature->slot_count; i++)
        if (check->action->clause_count || i == check->action->set_slot)
            variables_give_sort(scope, scope->locals[i],
                                condition_slot_sort(&check->signature->slots[i]), clause->span);
    if (text->gathering && text->gathering->kind == NODE_CHAIN) {
        check_chain(check, scope, text->gathering, clause);
    } else if (text->gathering) {
        clause->gathering = GATHER_WHERE;
        scope->locals[check->action->set_slot]->access = ACCESS_NONE;
    }
    return scope;
}

static void keep_clause(ActionCheck *check, const VariableScope *scope, Clause clause)
{
    clause.variable_count = scope->count;
    for (int i = 0; i < check->signature->slot_count; i++)
        check->signature->slots[i].sort =
            i == check->action->set_slot ? SORT_SQUARES : clause.slots[i]->sort;
    ARENA_PUSH(check->checker->arena, check->clauses, check->action->clause_count, clause);
    check->action->clauses = check->clauses;

    InlineSummary *summary = &check->symbol->summary;
    summary->size += scope->summary.size;
    summary->reads_flags |= scope->summary.reads_flags;
}

static void check_clause(ActionCheck *check, const ClauseParts *text)
{
    if (text->when && text->when->name && inherit_drops(check->checker, text->when->name))
        return;
    Clause clause = {0};
    VariableScope *scope = open_clause(check, text, &clause);
    clause.label = text->when && text->when->name ? text->when->name->text : NULL;
    clause.when = check_when(check, scope, text->when, clause.span);
    clause.when = add_provisos(check, scope, text->when, clause.when);
    if (formula_is_false(clause.when))
        return;
    if (clause.gathering == GATHER_WHERE)
        clause.members = effect_select(scope, text->gathering->name, text->gathering->body);
    if (check->action->set_slot >= 0)
        scope->locals[check->action->set_slot]->access = ACCESS_MEMBERS;
    check_outcome(check, scope, text->then, &clause);
    variables_end(scope);
    if (clause.gathering == GATHER_CHAIN && variables_ok(scope))
        check_hop(check, scope, &clause);
    if (variables_ok(scope))
        keep_clause(check, scope, clause);
}

static void name_slots(ActionCheck *check)
{
    Signature *signature = check->signature;
    NODE_EACH (slot, check->rule->left) {
        if (!checker_within_limit(check->checker, slot->span, signature->slot_count, SLOT_MAX,
                                  checker_noun(check->symbol), "slots"))
            return;
        snprintf(signature->slots[signature->slot_count++].name, NAME_SIZE, "%s", slot->name->text);
    }
}

void action_check(Checker *checker, Symbol *symbol)
{
    int failures = checker->failures;
    bool is_note = symbol->kind == SYMBOL_NOTE;
    ActionCheck check = {
        checker, symbol, symbol->rule,
        .signature = (is_note ? checker->game->notes : checker->game->actions) + symbol->index,
        .action = (is_note ? checker->domain->notes : checker->domain->actions) + symbol->index};
    check.action->signature = check.signature;
    check.action->span = symbol->span;

    name_slots(&check);
    NODE_EACH (part, check.rule)
        if (checker->failures == failures)
            add_part(&check, part);
    if (!check.text_count)
        ARENA_PUSH(checker->arena, check.texts, check.text_count, (ClauseParts){0});
    find_set_slot(&check);
    NODE_EACH (part, check.rule)
        if (part->kind == NODE_PROVIDED && part->name)
            check_proviso_label(&check, part->name);
    if (checker->failures != failures)
        return;
    for (int i = 0; i < check.text_count; i++)
        check_clause(&check, &check.texts[i]);
    if (checker->failures == failures && !check.action->clause_count)
        checker_error(checker, symbol->span,
                      "a game that extends this one can drop it with 'without'",
                      "no clause of '%s' can ever hold", symbol->name);
}
