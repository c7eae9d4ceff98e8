/* Evaluates formulas by trying every value of every variable. To give up early on a bad choice, a
 * formula is also evaluated while some of its variables are unbound, and may then be MAYBE. */
#include "tests/support/reference_logic.h"

#include "compiler/front/measure.h"

typedef enum { NO, MAYBE, YES } Truth;

static Truth evaluate(const View *view, const Formula *formula);

static Truth truth_of(bool truth)
{
    return truth ? YES : NO;
}

static Truth both(Truth a, Truth b)
{
    return a < b ? a : b;
}

int reference_value(const View *view, Term term)
{
    return term.kind == TERM_VARIABLE
               ? view->values[term.variable->index]
               : game_seen_by(&view->domain->game, view->side, term.sort, term.value);
}

int reference_side(const View *view, Owner owner)
{
    return owner == OWNER_ENEMY ? !view->side : view->side;
}

bool reference_true(const View *view, const Formula *formula)
{
    return evaluate(view, formula) == YES;
}

static Truth selects(const View *view, Selection selection, int value)
{
    view->values[selection.variable->index] = value;
    Truth truth = evaluate(view, selection.condition);
    view->values[selection.variable->index] = UNBOUND;
    return truth;
}

Bits reference_select(const View *view, Selection selection)
{
    Bits all = game_values(&view->domain->game, selection.variable->sort), chosen = {0};
    BITS_EACH (value, &all)
        if (selects(view, selection, value) == YES)
            bits_add(&chosen, value);
    return chosen;
}

static int seen_square(const View *view, Term square)
{
    return game_seen_by(&view->domain->game, view->side, SORT_SQUARE,
                        reference_value(view, square));
}

static int64_t named_number(const View *view, const Number *call)
{
    int values[VARIABLE_MAX];
    for (int i = 0; i < call->query->variable_count; i++)
        values[i] = i < call->count ? reference_value(view, call->arguments[i]) : UNBOUND;
    View inner = *view;
    inner.values = values;
    inner.set_slot = NULL;
    return reference_number(&inner, call->query->number);
}

int64_t reference_number(const View *view, const Number *number)
{
    const Game *game = &view->domain->game;
    Bits counted;
    switch (number->kind) {
    case NUMBER_CONSTANT:
        break;
    case NUMBER_COUNTER:
        return view->board->counters[number->value][game->counters[number->value].per_side
                                                        ? reference_side(view, number->owner)
                                                        : 0];
    case NUMBER_COUNT:
        counted = reference_select(view, number->selection);
        return bits_count(&counted);
    case NUMBER_WORTH:
        return game->worth[reference_value(view, number->piece)];
    case NUMBER_FILE:
        return 1 + seen_square(view, number->arguments[0]) % game->files;
    case NUMBER_RANK:
        return 1 + seen_square(view, number->arguments[0]) / game->files;
    case NUMBER_CALL:
        return named_number(view, number);
    default:
        return measure_combine(game, number, reference_number(view, number->left),
                               number->right ? reference_number(view, number->right) : 0);
    }
    return number->value;
}

/* The square one step on, or -1. */
static int step_from(const View *view, int square, int direction)
{
    const Game *game = &view->domain->game;
    return game_offset(game, square, game->directions[direction].files,
                       game->directions[direction].ranks);
}

static Truth stands_at(const View *view, const Formula *at, int square)
{
    int standing = view->board->piece[square];
    if (at->owner != OWNER_ANY &&
        (standing == PIECE_NONE || view->board->owner[square] != reference_side(view, at->owner)))
        return NO;
    if (at->piece.kind == TERM_ANY)
        return truth_of(standing != PIECE_NONE);
    int piece = reference_value(view, at->piece);
    return piece == UNBOUND ? MAYBE : truth_of(piece == standing);
}

static Truth along_ray(const View *view, const Formula *ray, int from, int to, int direction)
{
    Truth clear = YES;
    for (int square = step_from(view, from, direction); square >= 0 && clear != NO;
         square = step_from(view, square, direction)) {
        if (square == to)
            return clear;
        clear = both(clear, selects(view, ray->through, square));
    }
    return NO;
}

static bool walks_to(const View *view, const Formula *path, int from, int to, Bits *visited)
{
    if (from < 0 || bits_has(visited, from))
        return false;
    bits_add(visited, from);
    if (selects(view, path->through, from) != YES)
        return false;
    BITS_EACH (named, &path->values) {
        int direction = game_seen_by(&view->domain->game, view->side, SORT_DIRECTION, named);
        if (walks_to(view, path, step_from(view, from, direction), to, visited))
            return true;
    }
    return from == to;
}

/* A formula about `a` and `b`. */
static Truth relate(const View *view, const Formula *formula, int a)
{
    if (view->set_slot && formula->b.variable == view->set_slot)
        return truth_of(bits_has(view->set, a));
    int b = reference_value(view, formula->b);
    if (b == UNBOUND)
        return MAYBE;
    if (formula->kind == FORMULA_EQUAL)
        return truth_of(a == b);
    if (formula->kind == FORMULA_PATH && view->partial)
        return both(MAYBE, selects(view, formula->through, a));
    if (formula->kind == FORMULA_PATH)
        return truth_of(walks_to(view, formula, a, b, &(Bits){0}));
    int direction = reference_value(view, formula->direction);
    if (direction == UNBOUND)
        return MAYBE;
    return formula->kind == FORMULA_STEP ? truth_of(step_from(view, a, direction) == b)
                                         : along_ray(view, formula, a, b, direction);
}

/* A formula about `a`. The view is its own inverse, so it also takes `a` to its name. */
static Truth describe(const View *view, const Formula *formula)
{
    int a = reference_value(view, formula->a);
    if (a == UNBOUND)
        return MAYBE;
    if (formula->kind == FORMULA_AT)
        return stands_at(view, formula, a);
    if (formula->kind == FORMULA_FLAG)
        return truth_of(bits_has(&view->board->flags[formula->index], a));
    if (formula->kind == FORMULA_IN)
        return truth_of(bits_has(
            &formula->values, game_seen_by(&view->domain->game, view->side, formula->a.sort, a)));
    return relate(view, formula, a);
}

/* `values` holds the arguments, and has room for the query's other variables. */
static Truth enter(const View *view, const Query *query, int *values)
{
    View inner = *view;
    inner.values = values;
    for (int i = query->parameter_count; i < query->variable_count; i++)
        values[i] = UNBOUND;
    return evaluate(&inner, query->body);
}

bool reference_query(const View *view, const Query *query, const uint16_t *arguments)
{
    int values[VARIABLE_MAX];
    for (int i = 0; arguments && i < query->parameter_count; i++)
        values[i] = arguments[i];
    return query && enter(view, query, values) == YES;
}

static Truth call(const View *view, const Formula *formula)
{
    int values[VARIABLE_MAX];
    View inner = *view;
    inner.partial = false;
    for (int i = 0; i < formula->count; i++) {
        values[i] = reference_value(view, formula->arguments[i]);
        inner.partial |= values[i] == UNBOUND;
    }
    return enter(&inner, formula->query, values);
}

static bool was_last(const View *view, const Formula *formula)
{
    const Move *last = view->last;
    if (!last || last->action != formula->index)
        return false;
    for (int i = 0; i < formula->count; i++) {
        if (formula->arguments[i].kind == TERM_ANY)
            continue;
        int value = reference_value(view, formula->arguments[i]);
        bool is_set = i == view->domain->actions[last->action].set_slot;
        if (is_set ? !bits_has(&last->set, value) : last->slot[i] != value)
            return false;
    }
    return true;
}

/* A formula that is looked at only once every variable around it is bound. */
static bool decide(const View *view, const Formula *formula)
{
    if (formula->kind == FORMULA_CAN)
        return reference_can(view, formula->index);
    if (formula->kind == FORMULA_LAST)
        return was_last(view, formula);
    int64_t left = reference_number(view, formula->left);
    int64_t right = reference_number(view, formula->right);
    return formula->kind == FORMULA_LESS ? left < right : left == right;
}

static Truth join(const View *view, const Formula *formula, Truth decisive)
{
    Truth truth = YES - decisive;
    for (int i = 0; i < formula->count && truth != decisive; i++) {
        Truth part = evaluate(view, formula->parts[i]);
        if (part == decisive || part == MAYBE)
            truth = part;
    }
    return truth;
}

static Truth evaluate(const View *view, const Formula *formula)
{
    View other;
    switch (formula->kind) {
    case FORMULA_TRUE:
        return YES;
    case FORMULA_AND:
        return join(view, formula, NO);
    case FORMULA_OR:
        return join(view, formula, YES);
    case FORMULA_NOT:
        return YES - evaluate(view, formula->body);
    case FORMULA_OPPONENT:
        other = *view;
        other.side = !view->side;
        return evaluate(&other, formula->body);
    case FORMULA_EXISTS:
        if (view->partial)
            return both(MAYBE, evaluate(view, formula->body));
        return truth_of(reference_search(
            view, &(Search){formula->variables, formula->count, .condition = formula->body}));
    case FORMULA_CALL:
        return call(view, formula);
    case FORMULA_PLAYING:
        return truth_of(view->side == formula->index);
    case FORMULA_LESS:
    case FORMULA_SAME:
    case FORMULA_CAN:
    case FORMULA_LAST:
        return view->partial ? MAYBE : truth_of(decide(view, formula));
    default:
        return describe(view, formula);
    }
}

/* Does a step among the conjuncts leave the variable at most one value? That is then `*square`. */
static bool is_stepped_to(const View *view, const Formula *formula, const Variable *variable,
                          int *square)
{
    for (int i = 0; formula->kind == FORMULA_AND && i < formula->count; i++)
        if (is_stepped_to(view, formula->parts[i], variable, square))
            return true;
    if (formula->kind != FORMULA_STEP || formula->b.variable != variable)
        return false;
    int from = reference_value(view, formula->a);
    int direction = reference_value(view, formula->direction);
    if (from == UNBOUND || direction == UNBOUND)
        return false;
    *square = step_from(view, from, direction);
    return true;
}

/* The variable to bind next, with the values to try; NULL if all are bound. Any order is right, but
 * it is quicker to follow steps, and to choose a direction before the square that it leads to. */
static const Variable *choose(const View *view, const Search *search, Bits *values)
{
    const Variable *chosen = NULL;
    bool has_square = false;
    for (int i = 0; i < search->count; i++) {
        const Variable *variable = search->variables[i];
        int square = -1;
        if (view->values[variable->index] != UNBOUND) {
            has_square |= variable->sort == SORT_SQUARE;
        } else if (is_stepped_to(view, search->condition, variable, &square)) {
            *values = (Bits){0};
            if (square >= 0)
                bits_add(values, square);
            return variable;
        } else if (!chosen || (has_square && variable->sort == SORT_DIRECTION)) {
            chosen = variable;
        }
    }
    if (chosen)
        *values = game_values(&view->domain->game, chosen->sort);
    return chosen;
}

bool reference_search(const View *view, const Search *search)
{
    Bits values;
    const Variable *variable = choose(view, search, &values);
    if (!variable) {
        bool holds = reference_true(view, search->condition);
        if (holds && search->visit)
            search->visit(view, search->context);
        return holds;
    }
    View partial = *view;
    partial.partial = true;
    bool found = false;
    BITS_EACH (value, &values) {
        view->values[variable->index] = value;
        found |= evaluate(&partial, search->condition) != NO && reference_search(view, search);
        if (found && !search->visit)
            break;
    }
    view->values[variable->index] = UNBOUND;
    return found;
}
