/* Evaluates formulas and numbers on a plain board. So that a search can give up early on a bad
 * choice, a formula can also be evaluated while some of its variables are unbound. */
#include "compiler/interp/reference_formula.h"

#include "compiler/front/measure.h"

static Ternary ternary_of(bool ternary)
{
    return ternary ? TERNARY_TRUE : TERNARY_FALSE;
}

static Ternary both(Ternary a, Ternary b)
{
    return a < b ? a : b;
}

View view_call(const View *view, const Query *query, const Term *arguments, int *values)
{
    View inner = {view->reference, view->board, view->side, view->last, .values = values};
    for (int i = 0; i < query->variable_count; i++) {
        values[i] = i < query->parameter_count ? view_value(view, arguments[i]) : NO_VALUE;
        inner.partial |= i < query->parameter_count && values[i] == NO_VALUE;
    }
    return inner;
}

/* Does the selection's condition hold of this value? */
static Ternary selects(const View *view, Selection selection, int value)
{
    view->values[selection.variable->index] = value;
    Ternary ternary = evaluate(view, selection.condition);
    view->values[selection.variable->index] = NO_VALUE;
    return ternary;
}

Bits evaluate_selection(const View *view, Selection selection)
{
    Bits all = game_values(view_game(view), selection.variable->sort), chosen = {0};
    BITS_EACH (value, &all)
        if (selects(view, selection, value) == TERNARY_TRUE)
            bits_add(&chosen, value);
    return chosen;
}

static int seen_square(const View *view, Term square)
{
    return view_orient(view, SORT_SQUARE, view_value(view, square));
}

static int64_t named_number(const View *view, const Number *call)
{
    int values[VARIABLE_MAX];
    View inner = view_call(view, call->query, call->arguments, values);
    return evaluate_number(&inner, call->query->number);
}

static int64_t combined_number(const View *view, const Number *number)
{
    int64_t left = evaluate_number(view, number->left);
    int64_t right = number->right ? evaluate_number(view, number->right) : 0;
    if (reference_exhausted(view->reference)) /* they might then lie outside a table of steps */
        return 0;
    return measure_combine(view_game(view), number, left, right);
}

static int64_t summed_number(const View *view, const Number *sum)
{
    Bits chosen = evaluate_selection(view, sum->selection);
    int *variable = &view->values[sum->selection.variable->index];
    int64_t total = 0;
    BITS_EACH (value, &chosen) {
        *variable = value;
        total += evaluate_number(view, sum->left);
    }
    *variable = NO_VALUE;
    return total;
}

int64_t evaluate_number(const View *view, const Number *number)
{
    const Game *game = view_game(view);
    if (!reference_spend(view->reference, 1))
        return 0;
    Bits counted;
    switch (number->kind) {
    case NUMBER_CONSTANT:
        break;
    case NUMBER_COUNTER:
        return view->board
            ->counters[number->value]
                      [game->counters[number->value].per_side ? view_side(view, number->owner) : 0];
    case NUMBER_COUNT:
        counted = evaluate_selection(view, number->selection);
        return bits_count(&counted);
    case NUMBER_SUM:
        return summed_number(view, number);
    case NUMBER_WORTH:
        return game->worth[view_value(view, number->piece)];
    case NUMBER_FILE:
        return 1 + seen_square(view, number->arguments[0]) % game->files;
    case NUMBER_RANK:
        return 1 + seen_square(view, number->arguments[0]) / game->files;
    case NUMBER_CALL:
        return named_number(view, number);
    default:
        return combined_number(view, number);
    }
    return number->value;
}

/* The square one step on, or -1. */
static int step_from(const View *view, int square, int direction)
{
    return view->reference->neighbours[square][direction];
}

static Ternary evaluate_at(const View *view, const Formula *at, int square)
{
    int occupant = view->board->piece[square];
    if (at->owner != OWNER_ANY &&
        (occupant == PIECE_NONE || view->board->owner[square] != view_side(view, at->owner)))
        return TERNARY_FALSE;
    if (at->piece.kind == TERM_ANY)
        return ternary_of(occupant != PIECE_NONE);
    int piece = view_value(view, at->piece);
    return piece == NO_VALUE ? TERNARY_UNKNOWN : ternary_of(piece == occupant);
}

static Ternary along_ray(const View *view, const Formula *ray, int from, int to, int direction)
{
    Ternary clear = TERNARY_TRUE;
    for (int square = step_from(view, from, direction); square >= 0 && clear != TERNARY_FALSE;
         square = step_from(view, square, direction)) {
        if (square == to)
            return clear;
        clear = both(clear, selects(view, ray->through, square));
    }
    return TERNARY_FALSE;
}

/* A depth-first search for a path. */
static bool walks_to(const View *view, const Formula *path, int from, int to, Bits *visited)
{
    if (from < 0 || bits_has(visited, from))
        return false;
    bits_add(visited, from);
    if (selects(view, path->through, from) != TERNARY_TRUE)
        return false;
    BITS_EACH (named, &path->values) {
        int direction = view_orient(view, SORT_DIRECTION, named);
        if (walks_to(view, path, step_from(view, from, direction), to, visited))
            return true;
    }
    return from == to;
}

/* Evaluates an equality, step, ray or path, given the value of its term `a`. */
static Ternary evaluate_relation(const View *view, const Formula *formula, int a)
{
    if (view->set_slot && formula->b.variable == view->set_slot)
        return ternary_of(bits_has(view->set, a));
    int b = view_value(view, formula->b);
    if (b == NO_VALUE)
        return TERNARY_UNKNOWN;
    if (formula->kind == FORMULA_EQUAL)
        return ternary_of(a == b);
    if (formula->kind == FORMULA_PATH && view->partial)
        return both(TERNARY_UNKNOWN, selects(view, formula->through, a));
    if (formula->kind == FORMULA_PATH)
        return ternary_of(walks_to(view, formula, a, b, &(Bits){0}));
    int direction = view_value(view, formula->direction);
    if (direction == NO_VALUE)
        return TERNARY_UNKNOWN;
    return formula->kind == FORMULA_STEP ? ternary_of(step_from(view, a, direction) == b)
                                         : along_ray(view, formula, a, b, direction);
}

/* Evaluates any of the simple formulas that have a term `a`. */
static Ternary evaluate_simple(const View *view, const Formula *formula)
{
    int a = view_value(view, formula->a);
    if (a == NO_VALUE)
        return TERNARY_UNKNOWN;
    if (formula->kind == FORMULA_AT)
        return evaluate_at(view, formula, a);
    if (formula->kind == FORMULA_FLAG)
        return ternary_of(bits_has(&view->board->flags[formula->index], a));
    if (formula->kind == FORMULA_IN)
        return ternary_of(bits_has(&formula->values, view_orient(view, formula->a.sort, a)));
    return evaluate_relation(view, formula, a);
}

int64_t evaluate_query(const View *view, const Query *query, const uint16_t *arguments)
{
    if (!query)
        return false;
    int values[VARIABLE_MAX];
    for (int i = 0; i < query->variable_count; i++)
        values[i] = arguments && i < query->parameter_count ? arguments[i] : NO_VALUE;
    View inner = {view->reference, view->board, view->side, view->last, .values = values};
    return query->number ? evaluate_number(&inner, query->number)
                         : evaluate_holds(&inner, query->body);
}

static Ternary call(const View *view, const Formula *formula)
{
    int values[VARIABLE_MAX];
    View inner = view_call(view, formula->query, formula->arguments, values);
    return evaluate(&inner, formula->query->body);
}

static Ternary cached_call(const View *view, const Formula *formula)
{
    QueryCache *cache = view->cache;
    if (!cache || cache->board != view->board || formula->count > 0)
        return call(view, formula);
    if (cache->query != formula->query || cache->side != view->side)
        *cache = (QueryCache){view->board, formula->query, view->side,
                              call(view, formula) == TERNARY_TRUE};
    return ternary_of(cache->holds);
}

static bool was_last(const View *view, const Formula *formula)
{
    const Move *last = view->last;
    if (!last || last->action != formula->index)
        return false;
    for (int i = 0; i < formula->count; i++) {
        if (formula->arguments[i].kind == TERM_ANY)
            continue;
        int value = view_value(view, formula->arguments[i]);
        bool is_set = i == view->reference->domain->actions[last->action].set_slot;
        if (is_set ? !bits_has(&last->set, value) : last->slot[i] != value)
            return false;
    }
    return true;
}

/* Evaluates a formula of the kinds that need every variable to be bound. */
static bool evaluate_bound(const View *view, const Formula *formula)
{
    if (formula->kind == FORMULA_CAN)
        return reference_can(view, formula);
    if (formula->kind == FORMULA_LAST)
        return was_last(view, formula);
    int64_t left = evaluate_number(view, formula->left);
    int64_t right = evaluate_number(view, formula->right);
    return formula->kind == FORMULA_LESS ? left < right : left == right;
}

/* One part that is `decisive` decides the whole: false for `and`, and true for `or`. */
static Ternary evaluate_parts(const View *view, const Formula *formula, Ternary decisive)
{
    Ternary ternary = TERNARY_TRUE - decisive;
    for (int i = 0; i < formula->count && ternary != decisive; i++) {
        Ternary part = evaluate(view, formula->parts[i]);
        if (part == decisive || part == TERNARY_UNKNOWN)
            ternary = part;
    }
    return ternary;
}

Ternary evaluate(const View *view, const Formula *formula)
{
    if (!reference_spend(view->reference, 1))
        return TERNARY_FALSE;
    View other;
    switch (formula->kind) {
    case FORMULA_TRUE:
        return TERNARY_TRUE;
    case FORMULA_AND:
        return evaluate_parts(view, formula, TERNARY_FALSE);
    case FORMULA_OR:
        return evaluate_parts(view, formula, TERNARY_TRUE);
    case FORMULA_NOT:
        return TERNARY_TRUE - evaluate(view, formula->body);
    case FORMULA_OPPONENT:
        other = *view;
        other.side = !view->side;
        return evaluate(&other, formula->body);
    case FORMULA_EXISTS:
        if (view->partial)
            return both(TERNARY_UNKNOWN, evaluate(view, formula->body));
        return ternary_of(
            search_variables(view, &(VariableSearch){formula->variables, formula->count,
                                                     .condition = formula->body}));
    case FORMULA_CALL:
        return cached_call(view, formula);
    case FORMULA_PLAYING:
        return ternary_of(view->side == formula->index);
    case FORMULA_LESS:
    case FORMULA_SAME:
    case FORMULA_CAN:
    case FORMULA_LAST:
        return view->partial ? TERNARY_UNKNOWN : ternary_of(evaluate_bound(view, formula));
    default:
        return evaluate_simple(view, formula);
    }
}
