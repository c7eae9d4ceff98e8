/* Checks one effect. The slots of its clause are in scope, and any other variable is local to
 * it. */
#include "compiler/front/variables.h"

static Term slot_or_constant(VariableScope *scope, const Node *node, Sort sort)
{
    Local *local = variables_variable(scope, node);
    if (local && local->implicit) {
        variables_give_sort(scope, local, sort, node->span);
        if (!binding_report_misspelt(scope, local, true))
            checker_error(scope->checker, node->span, "make it a slot of the action",
                          "'%s' is neither a slot nor a constant", node->text);
    }
    return variables_term(scope, node, sort);
}

Selection effect_select(VariableScope *scope, const Node *name, const Node *where)
{
    Local *square = variables_declare(scope, name);
    variables_give_sort(scope, square, SORT_SQUARE, name->span);
    const Formula *condition = condition_check_whole(scope, where, name->span);
    square->hidden = true;
    return (Selection){&square->variable, condition};
}

void effect_require_described(VariableScope *scope, const Variable *variable, const Node *name,
                              const Node *where, const Formula *condition)
{
    Local local = {*variable, .has_sort = true, .uses = where != NULL};
    if (!variables_ok(scope) || formula_is_false(condition) ||
        binding_constrains(condition, variable) || binding_report_misspelt(scope, &local, true))
        return;
    if (where)
        binding_report_unbound(scope, &local, name->span);
    checker_error(scope->checker, name->span, "make it a slot, or describe it after 'where'",
                  "'%s' is neither a slot nor a constant", name->text);
}

/* A new variable, which `where` must give its values. */
static Selection select_described(VariableScope *scope, const Node *name, const Node *where)
{
    Selection selection = effect_select(scope, name, where);
    effect_require_described(scope, selection.variable, name, where, selection.condition);
    return selection;
}

/* Within `where`, the name of the set slot means each member. */
static Selection select_members(VariableScope *scope, const Local *slot, const Node *name,
                                const Node *where)
{
    Selection selection = effect_select(scope, name, where);
    Term member = {TERM_VARIABLE, SORT_SQUARE, .variable = selection.variable};
    const Formula *within = formula_equal(scope, name->span, member, variables_term_of(slot));
    selection.condition = formula_both(scope, within, selection.condition);
    return selection;
}

static Selection select_squares(VariableScope *scope, const Node *target, const Node *where)
{
    Checker *checker = scope->checker;
    const Local *slot = target->kind == NODE_NAME ? variables_find(scope, target->text) : NULL;
    if (slot && slot->access == ACCESS_MEMBERS)
        return select_members(scope, slot, target, where);
    if (!slot && target->kind == NODE_NAME && !values_is_constant(checker, target) &&
        !values_is_set(checker, target))
        return select_described(scope, target, where);

    Local *square = variables_fresh(scope, target->span, SORT_SQUARE);
    square->implicit = false;
    const Formula *within = variables_is_set(scope, target)
                                ? formula_in(scope, target->span, variables_term_of(square),
                                             values_of_sort(checker, target, SORT_SQUARE))
                                : formula_equal(scope, target->span, variables_term_of(square),
                                                variables_term(scope, target, SORT_SQUARE));
    const Formula *condition = condition_check_whole(scope, where, target->span);
    return (Selection){&square->variable, formula_both(scope, within, condition)};
}

static void check_put(VariableScope *scope, const Node *occupant, Effect *effect)
{
    Checker *checker = scope->checker;
    const Node *piece = condition_owner(occupant) == OWNER_ANY ? occupant : occupant->body;
    effect->owner = occupant->kind == NODE_ENEMY ? OWNER_ENEMY : OWNER_OWN;
    effect->piece = piece ? slot_or_constant(scope, piece, SORT_PIECE)
                          : (Term){TERM_CONSTANT, SORT_PIECE, .value = PIECE_NONE + 1};
    if (!piece && game_piece_planes(checker->game))
        checker_error(checker, occupant->span,
                      "'convert SQUARE' takes over the piece that is there",
                      "say which kind of piece to put");
    if (effect->piece.kind == TERM_CONSTANT && effect->piece.value == PIECE_NONE)
        checker_error(checker, occupant->span, "write 'remove SQUARE'", "'none' cannot be put");
}

static void check_assignment(VariableScope *scope, const Node *node, Effect *effect)
{
    const Symbol *counter = number_counter(scope, node->left, &effect->owner);
    scope->names_dropped |= !counter;
    effect->index = counter ? counter->index : 0;
    scope->assigned = counter;
    effect->number = number_check(scope, node->right);
    scope->assigned = NULL;
    binding_bind_number(scope, effect->number, node->right->span);
}

static void check_operands(VariableScope *scope, const Node *node, Effect *effect)
{
    const Symbol *flag = NULL;
    switch (node->kind) {
    case NODE_MOVE:
        effect->kind = EFFECT_MOVE;
        effect->from = slot_or_constant(scope, node->left, SORT_SQUARE);
        effect->to = slot_or_constant(scope, node->right, SORT_SQUARE);
        break;
    case NODE_ASSIGN:
        effect->kind = EFFECT_SET;
        check_assignment(scope, node, effect);
        break;
    case NODE_PUT:
        effect->kind = EFFECT_PUT;
        check_put(scope, node->left, effect);
        break;
    case NODE_CONVERT:
        effect->kind = EFFECT_PUT;
        effect->piece = (Term){TERM_ANY, .sort = SORT_PIECE};
        break;
    case NODE_REMOVE:
        effect->kind = EFFECT_REMOVE;
        break;
    default:
        effect->kind = node->kind == NODE_RAISE ? EFFECT_FLAG : EFFECT_UNFLAG;
        flag = checker_expect(scope->checker, SYMBOL_FLAG, node->name, "flag");
        effect->index = flag ? flag->index : 0;
        scope->names_dropped |= !flag || flag->dropped;
        break;
    }
}

/* False if the effect can never take place. */
static bool check_single(VariableScope *scope, const Node *node, Effect *effect)
{
    check_operands(scope, node, effect);
    if (scope->names_dropped)
        return false;
    if (effect->kind == EFFECT_MOVE || effect->kind == EFFECT_SET) {
        effect->condition = condition_check_whole(scope, node->body, node->span);
        return !formula_is_false(effect->condition);
    }
    effect->squares = select_squares(scope, node->right, node->body);
    effect->condition = formula_truth(scope, node->span, true);
    return !formula_is_false(effect->squares.condition);
}

void effect_check(VariableScope *scope, const Node *node, EffectList *effects)
{
    Effect effect = {.span = node->span, .owner = OWNER_OWN};
    scope->names_dropped = false;
    variables_add_summary(scope, node->span, (InlineSummary){.size = 1});
    if (node->kind == NODE_HOLD || node->kind == NODE_RELEASE)
        hand_effect(scope, node, effects);
    else if (check_single(scope, node, &effect))
        ARENA_PUSH(scope->checker->arena, effects->items, effects->count, effect);
}
