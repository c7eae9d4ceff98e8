/* Negations are pushed down to the literals, so that any part can be rounded without changing which
 * way the whole is bounded. */
#include "compiler/plan/query/ground.h"

#include "compiler/ir/geometry.h"
#include "compiler/ir/module.h"

enum { FEW_SOURCES = 8 };

/* The condition, or that the set contains `square`; or the opposite, if not `positive`. */
static Dnf ground(Grounder *grounder, const Expr *expr, int square, bool positive);

static Dnf connect(Grounder *grounder, bool all, Dnf a, Dnf b)
{
    return (all ? dnf_and : dnf_or)(&grounder->builder, a, b);
}

/* Numbers and squares */

static bool is_royal(const Grounder *grounder, const Expr *set)
{
    return set->op == OP_CELLS && set->may == grounder->royal;
}

static bool find_square(const Grounder *grounder, const Expr *node, int64_t *square)
{
    for (int i = grounder->binding_count - 1; i >= 0; i--)
        if (grounder->bindings[i].node == node) {
            *square = grounder->bindings[i].square;
            return true;
        }
    *square = grounder->royal_square;
    return node->op == OP_MEMBER && is_royal(grounder, node->operands[0]);
}

static bool compute(const Expr *expr, const int64_t *operands, int64_t *value)
{
    Word a = (Word)operands[0], b = (Word)operands[1];
    switch (expr->op) {
    case OP_NOT:
        *value = !a;
        return true;
    case OP_EQUAL:
    case OP_LESS:
        *value = expr->op == OP_EQUAL ? a == b : operands[0] < operands[1];
        return true;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
        *value = (int64_t)(expr->op == OP_ADD ? a + b : expr->op == OP_SUBTRACT ? a - b : a * b);
        return true;
    case OP_DIVIDE:
        *value = operands[1] > 0 ? operands[0] / operands[1] : 0;
        return operands[1] > 0;
    case OP_LOOKUP:
        *value = a < (Word)expr->table->count ? (int64_t)expr->table->entries[a] : 0;
        return a < (Word)expr->table->count;
    default:
        return false;
    }
}

/* False if the value depends on the position. If that is because of an OP_MEMBER, it sets
 * `*unbound`. */
static bool evaluate(Grounder *grounder, const Expr *expr, int64_t *value, const Expr **unbound)
{
    const Game *game = grounder->graph->game;
    int64_t operands[2] = {0};
    grounder->builder.work_left--;
    switch (expr->op) {
    case OP_CONSTANT:
        *value = expr->number;
        return !expr->bits;
    case OP_MEMBER:
    case OP_VARIABLE:
        if (find_square(grounder, expr, value))
            return true;
        *unbound = expr->op == OP_MEMBER ? expr : NULL;
        return false;
    case OP_FIELD:
        *value = grounder->side;
        grounder->has_read_side |= expr->number == game_side_word(game);
        return expr->number == game_side_word(game);
    case OP_AS: /* the number of a square is absolute */
        if (expr->operands[0]->type != TYPE_SQUARE ||
            !evaluate(grounder, expr->operands[0], value, unbound))
            return false;
        grounder->has_read_side = true;
        *value = game_seen_by(game, grounder->side, SORT_SQUARE, (int)*value);
        return true;
    case OP_IF:
        return evaluate(grounder, expr->operands[0], value, unbound) &&
               evaluate(grounder, expr->operands[*value ? 1 : 2], value, unbound);
    default:
        for (int i = 0; i < expr->count; i++)
            if (i == 2 || grounder->builder.work_left < 0 ||
                !evaluate(grounder, expr->operands[i], &operands[i], unbound))
                return false;
        return compute(expr, operands, value);
    }
}

/* Quantifiers */

static Bits candidates_of(Grounder *grounder, const Expr *set);

static Bits reach_candidates(Grounder *grounder, const Expr *reach)
{
    Bits sources = candidates_of(grounder, reach->operands[0]);
    if (!reach->operands[1]->bits || bits_count(&sources) > FEW_SOURCES)
        return grounder->graph->game->squares;
    Bits reached = {0};
    BITS_EACH (source, &sources) {
        Bits more =
            geometry_reach(grounder->graph, source, reach->operands[1]->bits, reach->op == OP_RAY);
        reached = bits_union(&reached, &more);
    }
    return reached;
}

static Bits combined_candidates(Grounder *grounder, const Expr *set)
{
    for (int i = 0; set->op == OP_AND && i < set->count; i++)
        if (set->operands[i]->op == OP_ONLY || is_royal(grounder, set->operands[i]))
            return candidates_of(grounder, set->operands[i]);
    int first = set->op == OP_IF;
    Bits squares = candidates_of(grounder, set->operands[first]);
    for (int i = first + 1; i < set->count; i++) {
        Bits more = candidates_of(grounder, set->operands[i]);
        squares = (set->op == OP_AND ? bits_common : bits_union)(&squares, &more);
    }
    return squares;
}

/* A superset of a set, which saves trying every square. */
static Bits candidates_of(Grounder *grounder, const Expr *set)
{
    int64_t square;
    if (--grounder->builder.work_left < 0)
        return grounder->graph->game->squares;
    if (is_royal(grounder, set))
        return bits_only(grounder->royal_square);
    if (set->op == OP_ONLY && find_square(grounder, set->operands[0], &square))
        return bits_only((int)square);
    if (set->op == OP_STEP || set->op == OP_RAY)
        return reach_candidates(grounder, set);
    if (set->op == OP_AND || set->op == OP_OR || set->op == OP_IF)
        return combined_candidates(grounder, set);
    return set->bits ? *set->bits : grounder->graph->game->squares;
}

/* For some member of a set, `body` holds with `node` bound to it. `body` may be NULL. */
typedef struct {
    const Expr *node, *set, *body;
    bool body_is_positive;
} Quantifier;

static Dnf ground_exists(Grounder *grounder, Quantifier exists, int square, bool positive)
{
    if (exists.set->type != TYPE_SET || grounder->binding_count == BINDING_MAX)
        return dnf_unknown(&grounder->builder);
    Bits members = candidates_of(grounder, exists.set);
    Dnf any = dnf_constant(!positive);
    BITS_EACH (member, &members) {
        Dnf found = ground(grounder, exists.set, member, positive);
        if (exists.body && !dnf_is(found, !positive)) {
            grounder->bindings[grounder->binding_count++] = (SquareBinding){exists.node, member};
            found = connect(grounder, positive, found,
                            ground(grounder, exists.body, square, exists.body_is_positive));
            grounder->binding_count--;
        }
        any = connect(grounder, !positive, any, found);
        if (dnf_is(any, positive))
            break;
    }
    return any;
}

/* A comparison that reads the square of a unique piece is tried for each square. */
static Dnf ground_comparison(Grounder *grounder, const Expr *comparison, bool positive)
{
    const Expr *unbound = NULL;
    int64_t truth;
    if (evaluate(grounder, comparison, &truth, &unbound))
        return dnf_constant((truth != 0) == positive);
    if (!unbound)
        return dnf_unknown(&grounder->builder);
    return ground_exists(
        grounder, (Quantifier){unbound, unbound->operands[0], comparison, positive}, 0, true);
}

/* Sets and connectives */

static Dnf ground_cells(Grounder *grounder, Contents contents, int square, bool positive)
{
    contents = positive ? contents : ~contents;
    return square == grounder->royal_square ? dnf_constant(contents & grounder->royal)
                                            : dnf_literal(&grounder->builder, square, contents);
}

/* Does the step or ray arrive on the square in this direction? */
static Dnf ground_arrival(Grounder *grounder, const Expr *reach, int square, Vector step,
                          bool positive)
{
    int behind = game_offset(grounder->graph->game, square, -step.files, -step.ranks);
    if (behind < 0)
        return dnf_constant(!positive);
    Dnf farther = reach->op == OP_RAY ? ground_arrival(grounder, reach, behind, step, positive)
                                      : dnf_constant(!positive);
    if (!dnf_is(farther, !positive))
        farther = connect(grounder, positive, farther,
                          ground(grounder, reach->operands[2], behind, positive));
    return connect(grounder, !positive, farther,
                   ground(grounder, reach->operands[0], behind, positive));
}

static Dnf ground_reach(Grounder *grounder, const Expr *reach, int square, bool positive)
{
    if (!reach->operands[1]->bits)
        return dnf_unknown(&grounder->builder);
    Dnf any = dnf_constant(!positive);
    BITS_EACH (direction, reach->operands[1]->bits)
        any = connect(
            grounder, !positive, any,
            ground_arrival(grounder, reach, square, grounder->graph->vectors[direction], positive));
    return any;
}

static Dnf ground_parts(Grounder *grounder, const Expr *expr, int square, bool positive)
{
    bool all = (expr->op == OP_AND) == positive;
    Dnf whole = dnf_constant(all);
    for (int i = 0; i < expr->count && !dnf_is(whole, !all); i++)
        whole =
            connect(grounder, all, whole, ground(grounder, expr->operands[i], square, positive));
    return whole;
}

/* A branch needs no test if the other is always true. */
static Dnf ground_if(Grounder *grounder, const Expr *expr, int square, bool positive)
{
    Dnf branches[] = {ground(grounder, expr->operands[1], square, positive),
                      ground(grounder, expr->operands[2], square, positive)};
    Dnf whole = dnf_constant(false);
    for (int i = 0; i < 2; i++) {
        Dnf taken = branches[i];
        if (!dnf_is(taken, false) && !dnf_is(branches[!i], true))
            taken = connect(grounder, true, taken, ground(grounder, expr->operands[0], 0, i == 0));
        whole = connect(grounder, false, whole, taken);
    }
    return whole;
}

static Dnf ground(Grounder *grounder, const Expr *expr, int square, bool positive)
{
    Expr *const *operands = expr->operands;
    int64_t bound;
    if (--grounder->builder.work_left < 0)
        return dnf_unknown(&grounder->builder);
    switch (expr->op) {
    case OP_CONSTANT:
        return dnf_constant((expr->bits ? bits_has(expr->bits, square) : expr->number) == positive);
    case OP_CELLS:
        return ground_cells(grounder, expr->may, square, positive);
    case OP_NOT:
    case OP_NAMED:
        return ground(grounder, operands[0], square, positive != (expr->op == OP_NOT));
    case OP_AND:
    case OP_OR:
        return ground_parts(grounder, expr, square, positive);
    case OP_IF:
        return ground_if(grounder, expr, square, positive);
    case OP_STEP:
    case OP_RAY:
        return ground_reach(grounder, expr, square, positive);
    case OP_LESS:
    case OP_EQUAL:
        return ground_comparison(grounder, expr, positive);
    case OP_FOLD:
        return ground_exists(grounder,
                             (Quantifier){operands[0], operands[1], operands[2], positive}, square,
                             positive);
    case OP_SOME:
    case OP_MANY: /* it implies OP_SOME */
        if (expr->op == OP_MANY && positive != grounder->builder.rounds_up)
            break;
        return ground_exists(grounder, (Quantifier){.set = operands[0]}, 0, positive);
    case OP_ONLY:
        if (!find_square(grounder, operands[0], &bound))
            break;
        return dnf_constant((bound == square) == positive);
    default:
        break;
    }
    return dnf_unknown(&grounder->builder);
}

Dnf ground_condition(Grounder *grounder, const Expr *condition, bool upper)
{
    grounder->builder.contents = grounder->graph->contents & ~grounder->royal;
    grounder->builder.rounds_up = upper;
    grounder->builder.work_left = grounder->work_limit;
    return ground(grounder, condition, 0, true);
}
