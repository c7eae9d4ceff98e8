#include "compiler/enumerate/scope.h"

typedef struct {
    const Game *game;
    const Material *material;
    int side;
} MaterialView;

/* On how many squares a FORMULA_AT holds; or COUNT_UNKNOWN. */
static int squares_of(MaterialView view, const Formula *at)
{
    if (at->piece.kind == TERM_VARIABLE ||
        (at->piece.kind == TERM_CONSTANT && at->piece.value == PIECE_NONE))
        return COUNT_UNKNOWN;
    int total = 0;
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < view.game->piece_count; piece++) {
            if (at->owner == (side == view.side ? OWNER_ENEMY : OWNER_OWN) ||
                (at->piece.kind == TERM_CONSTANT && at->piece.value != piece))
                continue;
            if (view.material->count[side][piece] == COUNT_UNKNOWN)
                return COUNT_UNKNOWN;
            total += view.material->count[side][piece];
        }
    return total;
}

static bool number_of(MaterialView view, const Number *number, int *value)
{
    const Formula *counted = number->selection.condition;
    int right;
    switch (number->kind) {
    case NUMBER_CONSTANT:
        *value = number->value;
        return true;
    case NUMBER_COUNT:
        return counted->kind == FORMULA_AT && counted->a.variable == number->selection.variable &&
               (*value = squares_of(view, counted)) != COUNT_UNKNOWN;
    case NUMBER_ADD:
    case NUMBER_SUBTRACT:
        if (!number_of(view, number->left, value) || !number_of(view, number->right, &right))
            return false;
        *value += number->kind == NUMBER_ADD ? right : -right;
        return true;
    default:
        return false;
    }
}

static MaterialTruth of_comparison(MaterialView view, const Formula *formula)
{
    int left, right;
    if (!number_of(view, formula->left, &left) || !number_of(view, formula->right, &right))
        return HOLDS_MAYBE;
    bool holds = formula->kind == FORMULA_LESS ? left < right : left == right;
    return holds ? HOLDS_ALWAYS : HOLDS_NEVER;
}

static MaterialTruth of_parts(MaterialView view, const Formula *formula)
{
    bool all = formula->kind == FORMULA_AND;
    MaterialTruth whole = all ? HOLDS_ALWAYS : HOLDS_NEVER;
    for (int i = 0; i < formula->count; i++) {
        MaterialTruth part =
            material_evaluate(view.game, formula->parts[i], view.material, view.side);
        whole = (part < whole) == all ? part : whole;
    }
    return whole;
}

MaterialTruth material_evaluate(const Game *game, const Formula *formula, const Material *material,
                                int side)
{
    MaterialView view = {game, material, side};
    switch (formula->kind) {
    case FORMULA_TRUE:
        return HOLDS_ALWAYS;
    case FORMULA_AND:
    case FORMULA_OR:
        return of_parts(view, formula);
    case FORMULA_NOT:
        return HOLDS_ALWAYS - material_evaluate(game, formula->body, material, side);
    case FORMULA_OPPONENT:
        return material_evaluate(game, formula->body, material, !side);
    case FORMULA_EXISTS:
        return material_evaluate(game, formula->body, material, side);
    case FORMULA_CALL:
        return material_evaluate(game, formula->query->body, material, side);
    case FORMULA_AT:
        return squares_of(view, formula) == 0 ? HOLDS_NEVER : HOLDS_MAYBE;
    case FORMULA_FLAG:
        return HOLDS_NEVER;
    case FORMULA_LESS:
    case FORMULA_SAME:
        return of_comparison(view, formula);
    default:
        return HOLDS_MAYBE;
    }
}
