/* Hands: the pieces that a side holds off the board. Each kind that a hand can hold is a per-side
 * counter, so conditions, numbers and effects about a hand are expanded here, with one part for
 * each kind. */
#include "compiler/front/measure.h"
#include "compiler/front/variables.h"

#include <string.h>

void hand_declare(Checker *checker, const Node *rule)
{
    Game *game = checker->game;
    if (!checker_declare(checker, SYMBOL_HAND, rule->name, rule))
        return;
    Bits kinds = values_of_sort(checker, rule->body, SORT_PIECE);
    if (bits_has(&kinds, PIECE_NONE))
        checker_error(checker, rule->body->span, NULL, "a hand cannot hold 'none'");
    BITS_EACH (piece, &kinds) {
        if (!checker_within_limit(checker, rule->body->span, game->counter_count, COUNTER_MAX,
                                  "a game", "counters and kinds of piece in hand"))
            return;
        Counter counter = {.per_side = true, .piece = piece};
        snprintf(counter.name, NAME_SIZE, "%.55s_in_hand", game->pieces[piece]);
        checker->domain->counter_matters[game->counter_count] = true;
        game->counters[game->counter_count++] = counter;
    }
}

bool hand_is_meant(VariableScope *scope, const Node *owned, const Node *name)
{
    if (name->kind != NODE_NAME || strcmp(name->text, "hand") != 0 ||
        variables_find(scope, name->text))
        return false;
    return checker_find(scope->checker, SYMBOL_HAND, name) ||
           (condition_owner(owned) != OWNER_ANY &&
            !checker_find(scope->checker, SYMBOL_VALUES, name));
}

/* False after an error, or if a derived game has dropped the hand. */
static bool has_hand(VariableScope *scope, const Node *name)
{
    const Symbol *hand = checker_find(scope->checker, SYMBOL_HAND, name);
    if (!hand)
        checker_error(scope->checker, name->span, "declare one, as in 'hand pawn, rook'",
                      "this game has no hand");
    scope->names_dropped |= !hand || hand->dropped;
    return hand && !hand->dropped;
}

static bool names_owner(VariableScope *scope, const Node *owned)
{
    if (condition_owner(owned) == OWNER_ANY)
        checker_error(scope->checker, owned->span, "put 'own' or 'enemy' before it",
                      "each side has a hand of its own");
    return condition_owner(owned) != OWNER_ANY;
}

static Bits held_kinds(const Game *game)
{
    Bits kinds = {0};
    for (int piece = 1; piece < game->piece_count; piece++)
        if (game_hand(game, piece) >= 0)
            bits_add(&kinds, piece);
    return kinds;
}

/* A kind of piece, as the text names it. */
typedef struct {
    Term variable; /* or TERM_ANY, for a constant or a set */
    Bits kinds;    /* those that it may be, and that a hand can hold */
} HeldPiece;

static HeldPiece check_piece(VariableScope *scope, const Node *node, bool allows_set)
{
    Checker *checker = scope->checker;
    HeldPiece held = {.kinds = held_kinds(checker->game)};
    if (!values_is_constant(checker, node) && !(allows_set && variables_is_set(scope, node))) {
        held.variable = variables_term(scope, node, SORT_PIECE);
        return held;
    }
    Bits named = values_of_sort(checker, node, SORT_PIECE);
    BITS_EACH (piece, &held.kinds)
        if (!bits_has(&named, piece))
            words_remove(held.kinds.word, piece);
    if (!bits_count(&held.kinds) && !inherit_is_inherited(checker, node->span))
        checker_error(checker, node->span, "the 'hand' rule lists the kinds that it can hold",
                      "a hand cannot hold this");
    return held;
}

static const Formula *is_kind(VariableScope *scope, Span span, Term variable, int piece)
{
    if (variable.kind == TERM_ANY)
        return formula_truth(scope, span, true);
    return formula_equal(scope, span, variable, (Term){TERM_CONSTANT, SORT_PIECE, .value = piece});
}

static const Number *count_of(const VariableScope *scope, Owner owner, int piece)
{
    Number count = {NUMBER_COUNTER, game_hand(scope->checker->game, piece), .owner = owner};
    return arena_copy(scope->checker->arena, &count, sizeof count);
}

const Formula *hand_condition(VariableScope *scope, const Node *node)
{
    const Node *owned = node->left;
    if (!has_hand(scope, node->right) || !names_owner(scope, owned))
        return formula_truth(scope, node->span, false);
    HeldPiece held = check_piece(scope, owned->body, true);
    Junction some = {scope, FORMULA_OR, .span = node->span};
    BITS_EACH (piece, &held.kinds) {
        Formula has_none = {FORMULA_SAME, node->span,
                            .left = count_of(scope, condition_owner(owned), piece),
                            .right = measure_constant(scope->checker->arena, 0)};
        formula_add(&some,
                    formula_both(scope, is_kind(scope, node->span, held.variable, piece),
                                 formula_not(scope, node->span, formula_new(scope, has_none))));
    }
    return formula_join(&some);
}

/* The count if the variable is this kind of piece, and otherwise 0: a sum of at most one term. */
static const Number *count_if_kind(VariableScope *scope, Span span, const Local *index,
                                   Term variable, int piece, const Number *count)
{
    const Formula *chosen = formula_both(scope, is_kind(scope, span, variable, piece),
                                         is_kind(scope, span, variables_term_of(index), piece));
    Number sum = {NUMBER_SUM, .selection = {&index->variable, chosen}, .left = count};
    return arena_copy(scope->checker->arena, &sum, sizeof sum);
}

const Number *hand_count(VariableScope *scope, const Node *owned, const Node *call)
{
    Arena *arena = scope->checker->arena;
    const Number *total = measure_constant(arena, 0);
    if (!has_hand(scope, call->name ? call->name : call) || !names_owner(scope, owned))
        return total;
    if (call->count > 1)
        checker_error(scope->checker, call->span, NULL, "expected hand(PIECE)");
    HeldPiece held = call->count ? check_piece(scope, call->items[0], true)
                                 : (HeldPiece){.kinds = held_kinds(scope->checker->game)};
    Local *index = variables_fresh(scope, call->span, SORT_PIECE);
    index->implicit = false;
    BITS_EACH (piece, &held.kinds) {
        const Number *count = count_of(scope, condition_owner(owned), piece);
        if (held.variable.kind != TERM_ANY)
            count = count_if_kind(scope, call->span, index, held.variable, piece, count);
        total = measure_join(arena, NUMBER_ADD, total, count);
    }
    return total;
}

/* Declares the piece of an effect, if it is a new variable for `where` to describe. */
static Local *declare_described(VariableScope *scope, const Node *piece)
{
    if (piece->kind != NODE_NAME || variables_find(scope, piece->text) ||
        values_is_constant(scope->checker, piece) || values_is_set(scope->checker, piece))
        return NULL;
    return variables_declare(scope, piece);
}

static const Formula *for_some(VariableScope *scope, const Local *local, const Formula *body)
{
    const Variable *variable = &local->variable;
    const Variable *const *variables =
        arena_copy(scope->checker->arena, &variable, sizeof(const Variable *));
    return formula_new(
        scope, (Formula){FORMULA_EXISTS, body->span, 1, .variables = variables, .body = body});
}

void hand_effect(VariableScope *scope, const Node *node, EffectList *effects)
{
    Checker *checker = scope->checker;
    Owner owner = condition_owner(node->left);
    const Node *piece = owner == OWNER_ANY ? node->left : node->left->body;
    if (!piece)
        checker_error(checker, node->left->span, NULL, "say which kind of piece to put");
    if (!piece || !has_hand(scope, node->name))
        return;
    Local *described = declare_described(scope, piece);
    HeldPiece held = check_piece(scope, piece, false);
    const Formula *where = condition_check_whole(scope, node->body, node->span);
    if (described) {
        described->hidden = true;
        effect_require_described(scope, &described->variable, piece, node->body, where);
    }
    Effect effect = {EFFECT_ADD, node->span, .owner = owner == OWNER_ANY ? OWNER_OWN : owner,
                     .number = measure_constant(checker->arena, node->kind == NODE_HOLD ? 1 : -1)};
    BITS_EACH (kind, &held.kinds) {
        effect.index = game_hand(checker->game, kind);
        effect.condition =
            formula_both(scope, is_kind(scope, node->span, held.variable, kind), where);
        if (formula_is_false(effect.condition))
            return;
        if (described)
            effect.condition = for_some(scope, described, effect.condition);
        ARENA_PUSH(checker->arena, effects->items, effects->count, effect);
    }
}
