#include "compiler/enumerate/material_analysis.h"

typedef struct {
    const Game *game;
    const Material *material;
    int side;
} Sight;

/* On how many squares a FORMULA_AT holds; or COUNT_UNKNOWN. */
static int squares_of(Sight sight, const Formula *at)
{
    if (at->piece.kind == TERM_VARIABLE ||
        (at->piece.kind == TERM_CONSTANT && at->piece.value == PIECE_NONE))
        return COUNT_UNKNOWN;
    int total = 0;
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < sight.game->piece_count; piece++) {
            if (at->owner == (side == sight.side ? OWNER_ENEMY : OWNER_OWN) ||
                (at->piece.kind == TERM_CONSTANT && at->piece.value != piece))
                continue;
            if (sight.material->count[side][piece] == COUNT_UNKNOWN)
                return COUNT_UNKNOWN;
            total += sight.material->count[side][piece];
        }
    return total;
}

static bool number_of(Sight sight, const Number *number, int *value)
{
    const Formula *counted = number->selection.condition;
    int right;
    switch (number->kind) {
    case NUMBER_CONSTANT:
        *value = number->value;
        return true;
    case NUMBER_COUNT:
        return counted->kind == FORMULA_AT && counted->a.variable == number->selection.variable &&
               (*value = squares_of(sight, counted)) != COUNT_UNKNOWN;
    case NUMBER_ADD:
    case NUMBER_SUBTRACT:
        if (!number_of(sight, number->left, value) || !number_of(sight, number->right, &right))
            return false;
        *value += number->kind == NUMBER_ADD ? right : -right;
        return true;
    default:
        return false;
    }
}

static Foreseen of_comparison(Sight sight, const Formula *formula)
{
    int left, right;
    if (!number_of(sight, formula->left, &left) || !number_of(sight, formula->right, &right))
        return FORESEEN_MAYBE;
    bool holds = formula->kind == FORMULA_LESS ? left < right : left == right;
    return holds ? FORESEEN_ALWAYS : FORESEEN_NEVER;
}

static Foreseen of_parts(Sight sight, const Formula *formula)
{
    bool all = formula->kind == FORMULA_AND;
    Foreseen whole = all ? FORESEEN_ALWAYS : FORESEEN_NEVER;
    for (int i = 0; i < formula->count; i++) {
        Foreseen part = foresee(sight.game, formula->parts[i], sight.material, sight.side);
        whole = (part < whole) == all ? part : whole;
    }
    return whole;
}

Foreseen foresee(const Game *game, const Formula *formula, const Material *material, int side)
{
    Sight sight = {game, material, side};
    switch (formula->kind) {
    case FORMULA_TRUE:
        return FORESEEN_ALWAYS;
    case FORMULA_AND:
    case FORMULA_OR:
        return of_parts(sight, formula);
    case FORMULA_NOT:
        return FORESEEN_ALWAYS - foresee(game, formula->body, material, side);
    case FORMULA_OPPONENT:
        return foresee(game, formula->body, material, !side);
    case FORMULA_EXISTS:
        return foresee(game, formula->body, material, side);
    case FORMULA_CALL:
        return foresee(game, formula->query->body, material, side);
    case FORMULA_AT:
        return squares_of(sight, formula) == 0 ? FORESEEN_NEVER : FORESEEN_MAYBE;
    case FORMULA_FLAG:
        return FORESEEN_NEVER;
    case FORMULA_LESS:
    case FORMULA_SAME:
        return of_comparison(sight, formula);
    default:
        return FORESEEN_MAYBE;
    }
}
