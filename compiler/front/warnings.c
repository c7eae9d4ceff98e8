/* Warnings about concepts that are legal, but unlikely to mean what their author thinks. They are
 * collected while a program is checked, and printed only if it has no error. */
#include "compiler/front/measure.h"
#include "compiler/front/variables.h"
#include "runtime/verdict.h"

#include <string.h>

enum { ASSIGNMENTS_MAX = 300 * 1000 }; /* that are tried on one comparison */

void warnings_add(Checker *checker, Span span, const char *hint, const char *message)
{
    ARENA_PUSH(checker->arena, checker->warnings, checker->warning_count,
               ((Warning){span, message, hint}));
}

void warnings_print(const Checker *checker)
{
    for (int i = 0; i < checker->warning_count && i < ERROR_MAX; i++) {
        const Warning *warning = &checker->warnings[i];
        diagnostic_warning(checker->host, warning->span, warning->hint, "%s", warning->message);
    }
}

/* Constants under `opponent`. A concept names them as its own side sees them, and a query as the
 * side that sees the condition does. The two differ where the viewpoint is flipped, unless the view
 * maps the constant, or the condition around it, to itself. */

void warnings_check_view(const VariableScope *scope, const Node *node, const char *noun,
                         const char *remedy)
{
    Arena *arena = scope->checker->arena;
    if (!scope->flipped || !scope->opponents)
        return;
    warnings_add(scope->checker, node->span,
                 arena_format(arena,
                              "for the opponent's view, put the condition in a query; for the "
                              "concept's, %s outside 'opponent'",
                              remedy),
                 arena_format(arena,
                              "under 'opponent', this %s is still as the concept's side sees it, "
                              "unlike in a query",
                              noun));
}

void warnings_check_values(const VariableScope *scope, const Node *node, Sort sort,
                           const Bits *named, const Bits *flipped)
{
    Checker *checker = scope->checker;
    if (!scope->opponents || memcmp(named, flipped, sizeof *named) == 0)
        return;
    if (values_is_constant(checker, node))
        warnings_check_view(
            scope, node, values_noun(sort),
            arena_format(checker->arena, "use a variable x here, and write 'x = %s'", node->text));
    else
        warnings_check_view(scope, node, sort == SORT_SQUARE ? "region" : "set of directions",
                            "ask for a member of it");
}

/* A comparison of files, ranks and distances, which is tried on every square for each variable. */
typedef struct {
    const Game *game;
    const Formula *formula;
    Bits variables;
    int squares[VARIABLE_MAX], flipped[VARIABLE_MAX];
} MeasureComparison;

/* False if the number depends on more than the places of its variables, or calls a `number` rule,
 * which is not flipped. */
static bool collect_variables(const Number *number, Bits *variables)
{
    if (!number || number->kind == NUMBER_CONSTANT)
        return true;
    if (number->kind != NUMBER_FILE && number->kind != NUMBER_RANK)
        return number->left && collect_variables(number->left, variables) &&
               collect_variables(number->right, variables);
    if (number->arguments->variable)
        bits_add(variables, number->arguments->variable->index);
    return true;
}

static bool comparison_holds(const MeasureComparison *comparison, const int *squares)
{
    int left = measure_value(comparison->game, comparison->formula->left, squares);
    int right = measure_value(comparison->game, comparison->formula->right, squares);
    return comparison->formula->kind == FORMULA_LESS ? left < right : left == right;
}

static bool agrees_from(MeasureComparison *comparison, int first)
{
    int variable = bits_next(&comparison->variables, first);
    if (variable < 0)
        return comparison_holds(comparison, comparison->squares) ==
               comparison_holds(comparison, comparison->flipped);
    BITS_EACH (square, &comparison->game->squares) {
        comparison->squares[variable] = square;
        comparison->flipped[variable] = game_seen_by(comparison->game, 1, SORT_SQUARE, square);
        if (!agrees_from(comparison, variable + 1))
            return false;
    }
    return true;
}

static bool is_symmetric_comparison(const Game *game, const Formula *formula)
{
    MeasureComparison comparison = {game, .formula = formula};
    if (!collect_variables(formula->left, &comparison.variables) ||
        !collect_variables(formula->right, &comparison.variables))
        return false;
    double assignments = 1;
    BITS_EACH (variable, &comparison.variables)
        assignments *= bits_count(&game->squares);
    return assignments <= ASSIGNMENTS_MAX && agrees_from(&comparison, 0);
}

static bool has_warning(const Checker *checker, Span span)
{
    for (int i = 0; i < checker->warning_count; i++) {
        Span warned = checker->warnings[i].span;
        if (warned.source == span.source && warned.begin >= span.begin && warned.end <= span.end)
            return true;
    }
    return false;
}

static bool is_term_image(const Game *game, Term a, Term b)
{
    return a.kind == b.kind && a.variable == b.variable &&
           (a.kind != TERM_CONSTANT ||
            (a.sort == b.sort && game_seen_by(game, 1, a.sort, a.value) == b.value));
}

static bool is_image(const Checker *checker, const Formula *a, const Formula *b);

static bool has_each_image(const Checker *checker, const Formula *a, const Formula *b)
{
    for (int i = 0; i < a->count; i++) {
        int j = 0;
        while (j < b->count && !is_image(checker, a->parts[i], b->parts[(i + j) % b->count]))
            j++;
        if (j == b->count)
            return false;
    }
    return true;
}

static bool is_simple_image(const Checker *checker, const Formula *a, const Formula *b)
{
    const Game *game = checker->game;
    Sort sort = a->kind == FORMULA_IN ? a->a.sort : SORT_DIRECTION;
    Bits values = game_set_seen_by(game, 1, sort, &a->values);
    bool same = a->index == b->index && a->owner == b->owner && a->query == b->query &&
                memcmp(&values, &b->values, sizeof values) == 0 &&
                is_term_image(game, a->a, b->a) && is_term_image(game, a->b, b->b) &&
                is_term_image(game, a->piece, b->piece) &&
                is_term_image(game, a->direction, b->direction);
    for (int i = 0; same && a->kind == FORMULA_CALL && i < a->count; i++)
        same = is_term_image(game, a->arguments[i], b->arguments[i]);
    return same &&
           (!a->through.condition || is_image(checker, a->through.condition, b->through.condition));
}

/* Does the view map `a` to `b`, up to the order of parts? False where that is hard to see. */
static bool is_image(const Checker *checker, const Formula *a, const Formula *b)
{
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case FORMULA_AND:
    case FORMULA_OR:
        return has_each_image(checker, a, b) && (a == b || has_each_image(checker, b, a));
    case FORMULA_NOT:
        return is_image(checker, a->body, b->body);
    case FORMULA_LESS:
    case FORMULA_SAME:
        return a == b &&
               (!has_warning(checker, a->span) || is_symmetric_comparison(checker->game, a));
    case FORMULA_OPPONENT:
    case FORMULA_EXISTS:
    case FORMULA_LAST:
        return a == b && !has_warning(checker, a->span);
    default:
        return is_simple_image(checker, a, b);
    }
}

void warnings_drop_if_symmetric(const VariableScope *scope, const Formula *formula, int first)
{
    Checker *checker = scope->checker;
    if (checker->warning_count > first && !checker->failures && scope->flipped &&
        is_image(checker, formula, formula))
        checker->warning_count = first;
}

/* Goals at the root, where `last move` is false. */

static Verdict truth_at_root(const Formula *formula);

/* False if the number's value there depends on the position. */
static bool value_at_root(const Number *number, int64_t *value)
{
    int64_t right;
    *value = number->kind == NUMBER_CONSTANT ? number->value : 0;
    if (number->kind == NUMBER_CALL)
        return number->query->reads_last && value_at_root(number->query->number, value);
    if (number->kind == NUMBER_COUNT)
        return truth_at_root(number->selection.condition) == VERDICT_FALSE;
    if (number->kind != NUMBER_ADD && number->kind != NUMBER_SUBTRACT)
        return number->kind == NUMBER_CONSTANT;
    if (!value_at_root(number->left, value) || !value_at_root(number->right, &right))
        return false;
    *value += number->kind == NUMBER_ADD ? right : -right;
    return true;
}

static Verdict parts_at_root(const Formula *formula, Verdict decisive)
{
    Verdict truth = (Verdict)!decisive;
    for (int i = 0; i < formula->count && truth != decisive; i++) {
        Verdict part = truth_at_root(formula->parts[i]);
        truth = part == decisive || part == VERDICT_UNKNOWN ? part : truth;
    }
    return truth;
}

/* Unknown if it depends on the position. */
static Verdict truth_at_root(const Formula *formula)
{
    int64_t left, right;
    Verdict body;
    switch (formula->kind) {
    case FORMULA_LAST:
        return VERDICT_FALSE;
    case FORMULA_AND:
        return parts_at_root(formula, VERDICT_FALSE);
    case FORMULA_OR:
        return parts_at_root(formula, VERDICT_TRUE);
    case FORMULA_NOT:
        body = truth_at_root(formula->body);
        return body == VERDICT_UNKNOWN ? body : (Verdict)!body;
    case FORMULA_OPPONENT:
    case FORMULA_EXISTS:
        return truth_at_root(formula->body);
    case FORMULA_CALL:
        return formula->query->reads_last ? truth_at_root(formula->query->body) : VERDICT_UNKNOWN;
    case FORMULA_PATH:
        body = truth_at_root(formula->through.condition);
        return body == VERDICT_FALSE ? body : VERDICT_UNKNOWN;
    case FORMULA_LESS:
    case FORMULA_SAME:
        if (!value_at_root(formula->left, &left) || !value_at_root(formula->right, &right))
            return VERDICT_UNKNOWN;
        return (Verdict)(formula->kind == FORMULA_LESS ? left < right : left == right);
    default:
        return VERDICT_UNKNOWN;
    }
}

/* Warns of a step that needs something that is never true, and returns whether its line then never
 * holds. `never` says for each earlier concept whether it is never true. */
static bool check_step(Checker *checker, const Concept *concept, const Step *step,
                       const bool *never, bool has_moved)
{
    int index = step->kind == STEP_GOAL ? step->index : step->unless;
    const Concept *needed = index >= 0 ? concept->goals[index].concept : step->concept;
    if (needed && never[needed->index]) {
        warnings_add(checker, step->span,
                     "a concept does not see the move that led to it; name the game's goal itself, "
                     "after the move",
                     arena_format(checker->arena,
                                  "'%s' is never true, since it asks for the last move at its root",
                                  needed->name));
        return step->kind == STEP_GOAL || (step->kind == STEP_CONCEPT && !step->negated);
    }
    if (needed || step->kind != STEP_GOAL || has_moved)
        return false;
    const Query *goal = checker->domain->goals[index];
    if (!goal->reads_last || truth_at_root(goal->body) != VERDICT_FALSE)
        return false;
    warnings_add(checker, step->span,
                 "put the move before the goal, as in 'exists any', and ask the concept of the "
                 "position before that move",
                 arena_format(checker->arena,
                              "'%s' depends on the last move, so it is never true at the root",
                              goal->name));
    return true;
}

void warnings_check_roots(Checker *checker)
{
    int count = checker->program->concept_count;
    bool *never = ARENA_ARRAY(checker->arena, bool, count);
    for (int i = 0; i < count; i++) {
        const Concept *concept = checker->concepts[i];
        never[i] = concept->line_count > 0;
        for (int j = 0; j < concept->line_count; j++) {
            bool fails = false, has_moved = false;
            for (int k = 0; k < concept->lines[j].step_count; k++) {
                const Step *step = &concept->lines[j].steps[k];
                fails |= check_step(checker, concept, step, never, has_moved);
                has_moved |= step_is_move(step->kind) || step_follows_line(step->kind);
            }
            never[i] &= fails;
        }
    }
}
