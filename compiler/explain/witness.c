/* It walks the condition with the reference evaluator, binding each quantified variable to a value
 * that works. A true call is followed down to the query that states a relation between two squares,
 * and is told by that query's name. A false call has no witness, so it is told by its own name. */
#include "compiler/explain/witness.h"

#include "compiler/explain/claim.h"
#include "compiler/explain/phrase.h"
#include "compiler/explain/statement.h"
#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/interp/reference_formula.h"

#include <stdlib.h>
#include <string.h>

enum { WITNESS_BUDGET = 2 * 1000 * 1000, REGION_TEXT_MAX = 24 };

typedef struct {
    Arena *arena;
    const Domain *domain;
    const Game *game;
    const Word *state;
    Statements statements;
    Bits named;             /* the squares that the statements mention */
    Bits tested;            /* the squares whose contents the condition relies on */
    bool minor;             /* minor parts are told too, since the others gave no words */
    int depth;              /* of calls */
    int last_from, last_to; /* the squares of the last true relation; equal if there is none */
} Witness;

static void tell(Witness *w, const View *view, const Formula *formula, bool truth);

static const char *name_square(Witness *w, int square)
{
    if (square == NO_VALUE)
        return "nothing";
    bits_add(&w->named, square);
    return phrase_square(w->arena, w->game, w->state, square, false);
}

static void relate(Witness *w, int subject, const char *verb, int object)
{
    statements_add(&w->statements, name_square(w, subject), verb, name_square(w, object));
}

/* The arguments of a call that a sentence can use. */
typedef struct {
    int square_count;
    int squares[2]; /* the first two; NO_VALUE stands for any square */
    int piece;      /* an argument before the first square, or NO_VALUE */
    bool has_more;  /* some other argument is given, which a sentence leaves out */
} CallRoles;

static CallRoles roles_of(const View *view, const Formula *call)
{
    CallRoles roles = {.piece = NO_VALUE};
    for (int i = 0; i < call->query->parameter_count; i++) {
        Sort sort = call->query->parameters[i]->sort;
        int value = view_value(view, call->arguments[i]);
        if (sort == SORT_PIECE && roles.square_count == 0)
            roles.piece = value;
        else if (sort != SORT_SQUARE)
            roles.has_more |= value != NO_VALUE;
        else if (roles.square_count++ < 2)
            roles.squares[roles.square_count - 1] = value;
    }
    return roles;
}

/* A call with two squares, whose name is a verb. False if it cannot be told so. */
static bool tell_relation(Witness *w, const View *view, const Formula *call, bool truth)
{
    CallRoles roles = roles_of(view, call);
    const char *name = call->query->name;
    int from = roles.squares[0], to = roles.squares[1];
    if (roles.square_count != 2 || !statement_verb(w->arena, name, false) ||
        (from == NO_VALUE && to == NO_VALUE) || (!truth && roles.has_more))
        return false;
    if (truth) {
        w->last_from = from;
        w->last_to = to;
    }
    bool says_nothing = from == NO_VALUE || to == NO_VALUE;
    if (roles.piece == NO_VALUE || (from != NO_VALUE && roles.piece == view->board->piece[from])) {
        relate(w, from, statement_verb(w->arena, name, !truth && !says_nothing), to);
        return true;
    }
    if (says_nothing)
        return false;
    statements_add(&w->statements, phrase_piece_on(w->arena, w->game, roles.piece, from),
                   arena_format(w->arena, "would %s%s", truth ? "" : "not ",
                                statement_infinitive(w->arena, name)),
                   name_square(w, to));
    return true;
}

/* A call about one square, or about the side, whose name reads as a quality. */
static bool tell_quality(Witness *w, const View *view, const Formula *call, bool truth)
{
    CallRoles roles = roles_of(view, call);
    if (roles.square_count > 1 || roles.square_count != call->query->parameter_count)
        return false;
    bool of_any = roles.square_count == 1 && roles.squares[0] == NO_VALUE;
    const char *name = call->query->name;
    const char *quality = statement_quality(w->arena, name, !truth && !of_any);
    /* With no witness to show, any single word about a square is taken for an adjective. */
    if (!quality && !truth && w->depth == 0 && roles.square_count == 1 && !strchr(name, '_') &&
        !statement_verb(w->arena, name, false))
        quality = statement_quality(w->arena, arena_format(w->arena, "is_%s", name), !of_any);
    if (quality)
        statements_add(&w->statements,
                       roles.square_count ? name_square(w, roles.squares[0])
                                          : w->game->sides[view->side],
                       quality, NULL);
    return quality;
}

/* A call about one square, with a name of any form. */
static bool tell_by_name(Witness *w, const View *view, const Formula *call, bool truth)
{
    CallRoles roles = roles_of(view, call);
    if (roles.square_count != 1 || call->query->parameter_count != 1)
        return false;
    const char *name = call->query->name, *verb = statement_verb(w->arena, name, !truth);
    statements_add(
        &w->statements, name_square(w, roles.squares[0]),
        verb ? verb : statement_quality(w->arena, arena_format(w->arena, "is_%s", name), !truth),
        NULL);
    return true;
}

static bool has_call(const Formula *formula)
{
    bool has_parts = formula->kind == FORMULA_AND || formula->kind == FORMULA_OR;
    for (int i = 0; has_parts && i < formula->count; i++)
        if (has_call(formula->parts[i]))
            return true;
    return formula->kind == FORMULA_CALL || (formula->body && has_call(formula->body));
}

static void tell_call(Witness *w, const View *view, const Formula *call, bool truth)
{
    const Formula *body = call->query->body;
    if ((!truth || !has_call(body)) && tell_relation(w, view, call, truth))
        return;
    if ((!truth || w->depth == 0) && tell_quality(w, view, call, truth) && !truth)
        return;
    if (w->minor && w->depth == 0 && tell_by_name(w, view, call, truth))
        return;
    int values[VARIABLE_MAX];
    View inner = view_call(view, call->query, call->arguments, values);
    w->depth++;
    tell(w, &inner, body, truth);
    w->depth--;
}

/* That no values make a formula true. It is told only if the formula is one call. */
static void tell_none(Witness *w, const View *view, const Formula *formula)
{
    if (formula->kind == FORMULA_OPPONENT || formula->kind == FORMULA_EXISTS) {
        View inner = *view;
        inner.side ^= formula->kind == FORMULA_OPPONENT;
        tell_none(w, &inner, formula->body);
    } else if (formula->kind == FORMULA_CALL && !tell_relation(w, view, formula, false)) {
        tell_quality(w, view, formula, false);
    }
}

typedef struct {
    Witness *witness;
    const Formula *body;
    bool told;
} FirstSolution;

static void tell_first_solution(const View *view, void *context)
{
    FirstSolution *first = context;
    if (!first->told)
        tell(first->witness, view, first->body, true);
    first->told = true;
}

static void tell_failure(const View *view, void *context)
{
    const FirstSolution *failing = context;
    tell(failing->witness, view, failing->body, false);
}

/* In `not (covers(sq, to), empty to)`, each square that meets the first part fails the rest. */
static void tell_failures(Witness *w, const View *view, const Formula *exists)
{
    const Formula *body = exists->body;
    search_variables(view, &(VariableSearch){exists->variables, 1, body->parts[0], tell_failure,
                                             &(FirstSolution){w, body, false}});
}

static void tell_exists(Witness *w, const View *view, const Formula *formula, bool truth)
{
    FirstSolution first = {w, formula->body, false};
    if (truth)
        search_variables(view, &(VariableSearch){formula->variables, formula->count, formula->body,
                                                 tell_first_solution, &first});
    else if (w->minor && formula->count == 1 && formula->body->kind == FORMULA_AND)
        tell_failures(w, view, formula);
    else
        tell_none(w, view, formula->body);
}

/* A count is witnessed by all its members. */
static void tell_members(Witness *w, const View *view, Selection selection)
{
    Bits members = evaluate_selection(view, selection);
    if (bits_count(&members) == 0)
        tell_none(w, view, selection.condition);
    BITS_EACH (value, &members) {
        view->values[selection.variable->index] = value;
        tell(w, view, selection.condition, true);
    }
    view->values[selection.variable->index] = NO_VALUE;
}

/* Does it call a count with a plural name, such as `checks`, that is 0? */
static bool is_named_empty_count(const View *view, const Number *number)
{
    const Query *query = number->kind == NUMBER_CALL ? number->query : NULL;
    return query && query->parameter_count == 0 && query->number->kind == NUMBER_COUNT &&
           query->name[strlen(query->name) - 1] == 's' && evaluate_number(view, number) == 0;
}

static void tell_number(Witness *w, const View *view, const Number *number)
{
    if (is_named_empty_count(view, number)) {
        statements_add(&w->statements, "there", "are",
                       arena_format(w->arena, "no %s", claim_words(w->arena, number->query->name)));
    } else if (number->kind == NUMBER_CALL) {
        int values[VARIABLE_MAX];
        View inner = view_call(view, number->query, number->arguments, values);
        w->depth++;
        tell_number(w, &inner, number->query->number);
        w->depth--;
    } else if (number->selection.variable) {
        tell_members(w, view, number->selection);
    } else if (number->kind == NUMBER_ADD || number->kind == NUMBER_SUBTRACT) {
        tell_number(w, view, number->left);
        tell_number(w, view, number->right);
    }
}

static const char *name_piece(const Witness *w, int piece)
{
    return arena_format(w->arena, "the %s", claim_words(w->arena, w->game->pieces[piece]));
}

/* Two worths are told as they are, whatever the condition asks of them. */
static void tell_worths(Witness *w, const View *view, const Formula *comparison)
{
    int left = view_value(view, comparison->left->piece);
    int right = view_value(view, comparison->right->piece);
    int64_t lead =
        evaluate_number(view, comparison->left) - evaluate_number(view, comparison->right);
    if (left != right && left != PIECE_NONE && right != PIECE_NONE)
        statements_add(&w->statements, name_piece(w, lead > 0 ? right : left),
                       lead ? "is worth less than" : "is worth as much as",
                       name_piece(w, lead > 0 ? left : right));
    else if (w->minor && left == right && left != PIECE_NONE)
        statements_add(&w->statements, "both pieces", "are worth the same", NULL);
    else if (w->minor && left != right)
        statements_add(&w->statements, name_piece(w, left == PIECE_NONE ? right : left),
                       "is worth more than", "nothing");
}

static void tell_comparison(Witness *w, const View *view, const Formula *comparison)
{
    if (comparison->left->kind == NUMBER_WORTH && comparison->right->kind == NUMBER_WORTH)
        tell_worths(w, view, comparison);
    tell_number(w, view, comparison->left);
    tell_number(w, view, comparison->right);
}

static void tell_step(Witness *w, const View *view, const Formula *step)
{
    int a = view_value(view, step->a), b = view_value(view, step->b), files = w->game->files;
    if (abs(a % files - b % files) <= 1 && abs(a / files - b / files) <= 1)
        relate(w, a, "is next to", b);
}

static void say_between(Witness *w, int start, int middle, int end)
{
    const char *first = name_square(w, start), *last = name_square(w, end);
    statements_add(&w->statements, name_square(w, middle),
                   arena_format(w->arena, "is between %s and %s", first, last), NULL);
}

static bool lies_between(const Game *game, int start, int middle, int end)
{
    int files = game->files;
    int x1 = middle % files - start % files, y1 = middle / files - start / files;
    int x2 = end % files - middle % files, y2 = end / files - middle / files;
    return x1 * y2 == x2 * y1 && x1 * x2 + y1 * y2 > 0;
}

/* A ray that continues the last relation is an x-ray, as in a pin or a skewer. */
static void tell_ray(Witness *w, int from, int to)
{
    if (w->last_to == from && lies_between(w->game, w->last_from, from, to))
        say_between(w, w->last_from, from, to);
    else
        relate(w, from, "is in line with", to);
}

/* Two true rays in a straight line, of which the second starts where the first ends. */
static bool tell_between(Witness *w, const View *view, const Formula *first, const Formula *second)
{
    if (first->kind != FORMULA_RAY || second->kind != FORMULA_RAY)
        return false;
    int start = view_value(view, first->a), middle = view_value(view, first->b);
    int end = view_value(view, second->b);
    bool between =
        middle == view_value(view, second->a) && lies_between(w->game, start, middle, end);
    if (between)
        say_between(w, start, middle, end);
    return between;
}

/* All the parts of a true `and` or a false `or`; otherwise the first part that decides it. */
static void tell_parts(Witness *w, const View *view, const Formula *formula, bool truth)
{
    bool needs_all = truth == (formula->kind == FORMULA_AND);
    for (int i = 0; i < formula->count; i++) {
        const Formula *part = formula->parts[i];
        if (!needs_all && evaluate_holds(view, part) == truth) {
            tell(w, view, part, truth);
            return;
        }
        if (needs_all && truth && i + 1 < formula->count &&
            tell_between(w, view, part, formula->parts[i + 1]))
            i++;
        else if (needs_all)
            tell(w, view, part, truth);
    }
}

static void tell_opponent(Witness *w, View view, const Formula *body, bool truth)
{
    view.side = !view.side;
    tell(w, &view, body, truth);
}

static void tell_region(Witness *w, int square, const Bits *region, bool truth)
{
    const char *text =
        ast_format(w->arena, ast_constants(w->arena, w->domain, SORT_SQUARE, region));
    statements_add(&w->statements, name_square(w, square), truth ? "is in" : "is not in",
                   strlen(text) <= REGION_TEXT_MAX
                       ? arena_format(w->arena, "the region \"%s\"", text)
                       : "the rule's region");
}

/* What stands on a square, where it lies, or that it is not another. */
static void tell_minor(Witness *w, const View *view, const Formula *formula, bool truth)
{
    FormulaKind kind = formula->kind;
    bool of_square = (kind == FORMULA_AT || kind == FORMULA_IN || kind == FORMULA_EQUAL) &&
                     formula->a.sort == SORT_SQUARE;
    int square = of_square ? view_value(view, formula->a) : NO_VALUE;
    if (square == NO_VALUE)
        return;
    if (kind == FORMULA_AT)
        bits_add(&w->tested, square);
    else if (kind == FORMULA_IN)
        tell_region(w, square, &formula->values, truth);
    else if (!truth)
        relate(w, square, "is not", view_value(view, formula->b));
}

/* `truth` is the formula's value, with all its free variables bound. */
static void tell(Witness *w, const View *view, const Formula *formula, bool truth)
{
    FormulaKind kind = formula->kind;
    if (!reference_spend(view->reference, 1))
        return;
    if (kind == FORMULA_AND || kind == FORMULA_OR)
        tell_parts(w, view, formula, truth);
    else if (kind == FORMULA_NOT)
        tell(w, view, formula->body, !truth);
    else if (kind == FORMULA_OPPONENT)
        tell_opponent(w, *view, formula->body, truth);
    else if (kind == FORMULA_EXISTS)
        tell_exists(w, view, formula, truth);
    else if (kind == FORMULA_CALL)
        tell_call(w, view, formula, truth);
    else if (kind == FORMULA_LESS || kind == FORMULA_SAME)
        tell_comparison(w, view, formula);
    else if (kind == FORMULA_CAN && !truth && formula->index < 0 && !formula->query)
        statements_add(&w->statements, w->game->sides[view->side], "has no move", NULL);
    else if (kind == FORMULA_AT && truth)
        bits_add(&w->tested, view_value(view, formula->a));
    else if (kind == FORMULA_STEP && truth)
        tell_step(w, view, formula);
    else if (kind == FORMULA_RAY && truth)
        tell_ray(w, view_value(view, formula->a), view_value(view, formula->b));
    else if (w->minor)
        tell_minor(w, view, formula, truth);
}

/* Says what stands on each square that matters, unless a statement has named it. */
static void tell_contents(Witness *w, const PlainBoard *board)
{
    BITS_EACH (square, &w->tested) {
        if (bits_has(&w->named, square))
            continue;
        int piece = board->piece[square];
        if (piece == PIECE_NONE)
            statements_add(&w->statements, "nothing", "stands on", name_square(w, square));
        else
            statements_add(&w->statements, w->game->sides[board->owner[square]], "has",
                           phrase_piece_on(w->arena, w->game, piece, square));
    }
}

/* False if the budget ran out. */
static bool tell_condition(Witness *w, const Query *condition, const int *arguments)
{
    Reference reference;
    reference_open(&reference, w->domain, WITNESS_BUDGET);
    PlainBoard board;
    int values[VARIABLE_MAX];
    for (int i = 0; i < condition->variable_count; i++)
        values[i] = i < condition->parameter_count ? arguments[i] : NO_VALUE;
    View view = reference_view(&reference, w->state, &board);
    view.values = values;
    tell(w, &view, condition->body, true);
    w->minor = w->statements.count == 0;
    if (w->minor)
        tell(w, &view, condition->body, true);
    tell_contents(w, &board);
    return !reference_exhausted(&reference);
}

const char *witness_describe(Arena *arena, const Domain *domain, const Word *state,
                             const Query *condition, const int *arguments)
{
    Witness w = {arena, domain, &domain->game, state, .statements.arena = arena};
    return tell_condition(&w, condition, arguments) ? statements_text(&w.statements) : NULL;
}

Bits witness_squares(const Domain *domain, const Word *state, const Query *condition,
                     const int *arguments)
{
    Arena arena = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &arena);
    Witness w = {&arena, domain, &domain->game, state, .statements.arena = &arena};
    bool is_complete = tell_condition(&w, condition, arguments);
    cleanup_remove(&cleanup);
    arena_free(&arena);
    return is_complete ? w.named : (Bits){0};
}
