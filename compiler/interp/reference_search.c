/* Finds values for the variables of a formula by backtracking. Each value is tried in turn, except
 * for those that a simple condition plainly rules out. That only saves time: a solution is always
 * confirmed by evaluating the whole formula. */
#include "compiler/interp/reference_formula.h"

static void narrow(const View *view, const Formula *formula, int variable, Bits *values);

static bool is_variable(Term term, int variable)
{
    return term.kind == TERM_VARIABLE && term.variable->index == variable;
}

static bool is_empty(const Bits *values)
{
    Word any = 0;
    for (int i = 0; i < BITS_WORDS; i++)
        any |= values->word[i];
    return !any;
}

static void keep_among(Bits *values, const Bits *allowed)
{
    for (int i = 0; i < BITS_WORDS; i++)
        values->word[i] &= allowed->word[i];
}

static void keep_only(Bits *values, int value)
{
    bool had = bits_has(values, value);
    *values = (Bits){0};
    if (had)
        bits_add(values, value);
}

static void narrow_or(const View *view, const Formula *formula, int variable, Bits *values)
{
    Bits kept = {0};
    for (int i = 0; i < formula->count; i++) {
        Bits part = *values;
        narrow(view, formula->parts[i], variable, &part);
        for (int word = 0; word < BITS_WORDS; word++)
            kept.word[word] |= part.word[word];
    }
    *values = kept;
}

static void narrow_call(const View *view, const Formula *call, int variable, Bits *values)
{
    for (int i = 0; i < call->count; i++)
        if (is_variable(call->arguments[i], variable)) {
            int inner_values[VARIABLE_MAX];
            View inner = view_call(view, call->query, call->arguments, inner_values);
            narrow(&inner, call->query->body, i, values);
            return;
        }
}

static void narrow_at(const View *view, const Formula *at, int variable, Bits *values)
{
    int square = view_value(view, at->a);
    if (square != NO_VALUE && is_variable(at->piece, variable))
        keep_only(values, view->board->piece[square]);
    int piece = at->piece.kind == TERM_ANY ? NO_VALUE : view_value(view, at->piece);
    if (!is_variable(at->a, variable) || (piece == NO_VALUE && at->owner == OWNER_ANY))
        return;
    const PlainBoard *board = view->board;
    int size = view_game(view)->files * view_game(view)->ranks, side = view_side(view, at->owner);
    reference_spend(view->reference, size / 8);
    Bits kept = {0};
    for (square = 0; square < size; square++)
        if ((piece == NO_VALUE ? board->piece[square] != PIECE_NONE
                               : board->piece[square] == piece) &&
            (at->owner == OWNER_ANY || board->owner[square] == side))
            bits_add(&kept, square);
    keep_among(values, &kept);
}

/* Follows a step or a ray from a known square, to find where it can end or which way it must go. */
static void narrow_step_or_ray(const View *view, const Formula *arrow, int variable, Bits *values)
{
    int from = view_value(view, arrow->a), to = view_value(view, arrow->b);
    int known = view_value(view, arrow->direction);
    bool seeks_end = is_variable(arrow->b, variable);
    if (from == NO_VALUE || !(seeks_end || (is_variable(arrow->direction, variable) && to >= 0)))
        return;
    Bits reached = {0};
    for (int direction = 0; direction < view_game(view)->direction_count; direction++) {
        if (seeks_end ? known != NO_VALUE && direction != known : !bits_has(values, direction))
            continue;
        reference_spend(view->reference, 1);
        for (int square = from; (square = view->reference->neighbours[square][direction]) >= 0;) {
            if (seeks_end || square == to)
                bits_add(&reached, seeks_end ? square : direction);
            if (arrow->kind == FORMULA_STEP)
                break;
        }
    }
    keep_among(values, &reached);
}

static void narrow_comparison(const View *view, const Formula *formula, int variable, Bits *values)
{
    if (!is_variable(formula->a, variable)) {
        if (evaluate(view, formula) == TERNARY_FALSE)
            *values = (Bits){0};
    } else if (formula->kind == FORMULA_IN) {
        BITS_EACH (value, values)
            if (!bits_has(&formula->values, view_orient(view, formula->a.sort, value)))
                words_remove(values->word, value);
    } else if (formula->b.kind == TERM_CONSTANT) {
        keep_only(values, view_value(view, formula->b));
    }
}

/* Removes values of an unbound variable for which the formula cannot hold. It may leave some. */
static void narrow(const View *view, const Formula *formula, int variable, Bits *values)
{
    View other;
    reference_spend(view->reference, 1);
    switch (formula->kind) {
    case FORMULA_AND:
        for (int i = 0; i < formula->count && !is_empty(values); i++)
            narrow(view, formula->parts[i], variable, values);
        break;
    case FORMULA_OR:
        narrow_or(view, formula, variable, values);
        break;
    case FORMULA_OPPONENT:
        other = *view;
        other.side = !view->side;
        narrow(&other, formula->body, variable, values);
        break;
    case FORMULA_EXISTS:
        narrow(view, formula->body, variable, values);
        break;
    case FORMULA_CALL:
        narrow_call(view, formula, variable, values);
        break;
    case FORMULA_AT:
        narrow_at(view, formula, variable, values);
        break;
    case FORMULA_STEP:
    case FORMULA_RAY:
        narrow_step_or_ray(view, formula, variable, values);
        break;
    case FORMULA_IN:
    case FORMULA_EQUAL:
        narrow_comparison(view, formula, variable, values);
        break;
    default:
        break;
    }
}

/* Is the variable one step from a known square, by one of the formula's conjuncts? */
static bool is_stepped_to(const View *view, const Formula *formula, int variable)
{
    for (int i = 0; formula->kind == FORMULA_AND && i < formula->count; i++)
        if (is_stepped_to(view, formula->parts[i], variable))
            return true;
    return formula->kind == FORMULA_STEP && is_variable(formula->b, variable) &&
           view_value(view, formula->a) != NO_VALUE &&
           view_value(view, formula->direction) != NO_VALUE;
}

/* The variable to bind next, and how many are unbound. Any order is right, but it is quicker to
 * follow steps, and to choose a direction before the square that it leads to. */
static const Variable *choose(const View *view, const VariableSearch *search, int *unbound)
{
    const Variable *chosen = NULL, *stepped_to = NULL;
    bool has_square = false;
    *unbound = 0;
    for (int i = 0; i < search->count; i++) {
        const Variable *variable = search->variables[i];
        if (view->values[variable->index] != NO_VALUE) {
            has_square |= variable->sort == SORT_SQUARE;
            continue;
        }
        ++*unbound;
        if (!stepped_to && is_stepped_to(view, search->condition, variable->index))
            stepped_to = variable;
        if (!chosen || (has_square && variable->sort == SORT_DIRECTION))
            chosen = variable;
    }
    reference_spend(view->reference, search->count);
    return stepped_to ? stepped_to : chosen;
}

bool search_variables(const View *view, const VariableSearch *search)
{
    int unbound;
    const Variable *variable = choose(view, search, &unbound);
    if (!variable) {
        bool holds = evaluate_holds(view, search->condition);
        if (holds && search->visit)
            search->visit(view, search->context);
        return holds;
    }
    View partial = *view;
    partial.partial = true;
    Bits values = game_values(view_game(view), variable->sort);
    narrow(&partial, search->condition, variable->index, &values);
    bool found = false;
    BITS_EACH (value, &values) {
        view->values[variable->index] = value;
        if (unbound == 1 || evaluate(&partial, search->condition) != TERNARY_FALSE)
            found |= search_variables(view, search);
        if ((found && !search->visit) || reference_exhausted(view->reference))
            break;
    }
    view->values[variable->index] = NO_VALUE;
    return found;
}
