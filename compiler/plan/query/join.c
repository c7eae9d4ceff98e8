/* Join ordering. Each condition that can be solved becomes part of a range, and the smallest range
 * is the outermost loop. If only a count or a boolean is wanted, the loops may disappear
 * altogether. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"

enum {
    CHEAP_DIRECTIONS = 4, /* a step of a whole set in this many directions costs less than a loop */
    IMAGE_LIMIT = 4
};

Expr *join_body_condition(Graph *graph, Expr *body)
{
    if (body->type == TYPE_BOOL)
        return body;
    if (body == expr_nothing(graph, body->type))
        return graph->no;
    bool conditional = body->op == OP_IF && body->operands[2] == expr_nothing(graph, body->type);
    return conditional ? body->operands[0] : graph->yes;
}

/* What remains of a body once its join_body_condition is known to hold. */
static Expr *body_value(Graph *graph, Expr *body)
{
    if (body->type == TYPE_BOOL)
        return graph->yes;
    return body->op == OP_IF && join_body_condition(graph, body) != graph->yes ? body->operands[1]
                                                                               : body;
}

static Join copy_without(Graph *graph, Join join, int skipped)
{
    Join copy = {0, ARENA_ARRAY(graph->arena, Range, join.count), join.condition};
    for (int i = 0; i < join.count; i++)
        if (i != skipped)
            copy.ranges[copy.count++] = join.ranges[i];
    return copy;
}

Join join_within(Graph *graph, Join join, Expr *square, Expr *set)
{
    join = copy_without(graph, join, -1);
    for (int i = 0; i < join.count; i++)
        if (join.ranges[i].variable == square) {
            join.ranges[i].set = expr_and(graph, join.ranges[i].set, set);
            return join;
        }
    join.condition = expr_and(graph, join.condition, expr_has(graph, set, square));
    return join;
}

/* Counts the join's variables that an expression uses, and sets `*last` to the index of one. */
static int count_used(Join join, const Expr *expr, int *last)
{
    int count = 0;
    for (int i = 0; i < join.count; i++)
        if (expr_depends(expr, join.ranges[i].variable)) {
            *last = i;
            count++;
        }
    return count;
}

/* Does it contain a loop, a ray, a flood, or a step in more than so many directions? */
static bool has_costly_reach(const Expr *expr, int directions_allowed)
{
    if (expr->op == OP_NAMED || expr->cost < op_info[OP_STEP].cost)
        return false;
    if (expr->heavy ||
        (expr_is_reach(expr) &&
         (expr->op != OP_STEP || bits_count(expr->operands[1]->bits) > directions_allowed)))
        return true;
    for (int i = 0; i < expr->count; i++)
        if (has_costly_reach(expr->operands[i], directions_allowed))
            return true;
    return false;
}

/* Moves each condition on one variable into that variable's range. Returns the conditions on none.
 */
static Expr *push_into_ranges(Graph *graph, Join *join, bool with_reaches)
{
    ExprList conjuncts = expr_parts(graph, OP_AND, join->condition);
    ExprList outer = {0};
    ExprList rest = {0};
    for (int i = 0; i < conjuncts.count; i++) {
        Expr *conjunct = conjuncts.items[i];
        int last = 0;
        int used = count_used(*join, conjunct, &last);
        SquareSolution solution = {0};
        if (used == 1 && !conjunct->heavy && (with_reaches || !has_costly_reach(conjunct, 0)))
            solution = solve_square(graph, join->ranges[last].variable, conjunct);
        if (solution.exact)
            join->ranges[last].set = expr_and(graph, join->ranges[last].set, solution.set);
        else
            list_push(graph, used ? &rest : &outer, conjunct);
    }
    join->condition = expr_all(graph, TYPE_BOOL, rest);
    return expr_all(graph, TYPE_BOOL, outer);
}

static int single_range(Graph *graph, Join join)
{
    for (int i = 0; i < join.count; i++)
        if (expr_single_factor(body_value(graph, join.ranges[i].set)))
            return i;
    return -1;
}

static int smallest_range(Graph *graph, Join join)
{
    int best = 0;
    for (int i = 1; i < join.count; i++)
        if (2 * body_value(graph, join.ranges[i].set)->probability <
            body_value(graph, join.ranges[best].set)->probability)
            best = i;
    return best;
}

static Expr *has_solution(Graph *graph, Join join)
{
    ExprList variables = {0};
    Expr *condition = join.condition;
    for (int i = 0; i < join.count; i++) {
        Range range = join.ranges[i];
        if (range.set->type != TYPE_SET) /* no condition of a case uses such a variable */
            continue;
        list_push(graph, &variables, range.variable);
        condition = expr_and(graph, condition, expr_has(graph, range.set, range.variable));
    }
    return solve_exists(graph, variables, condition);
}

/* Does it consist only of tests on steps in a few directions? */
static bool is_cheap_link(const Expr *condition)
{
    for (int i = 0; (condition->op == OP_AND || condition->op == OP_OR) && i < condition->count;
         i++)
        if (!is_cheap_link(condition->operands[i]))
            return false;
    return condition->op == OP_AND || condition->op == OP_OR ||
           (condition->op == OP_SOME && has_costly_reach(condition, 0) &&
            !has_costly_reach(condition, CHEAP_DIRECTIONS));
}

/* A condition that this one implies, without the tests that use the join's variables. */
static Expr *without_tests_on(Graph *graph, Join join, Expr *condition)
{
    if (count_used(join, condition, &(int){0}) == 0)
        return condition;
    if (condition->op != OP_AND && condition->op != OP_OR)
        return graph->yes;
    ExprList parts = {0};
    for (int i = 0; i < condition->count; i++)
        list_push(graph, &parts, without_tests_on(graph, join, condition->operands[i]));
    return expr_rebuild(graph, condition, parts.items);
}

/* The squares of a range that some alternative of a costly link allows, whatever the other ranges
 * hold. So a piece that captures from afar tries only the pieces on its rays. */
static Expr *narrow_by_alternatives(Graph *graph, Join join, int index)
{
    Range range = join.ranges[index];
    Join others = copy_without(graph, join, index);
    ExprList conjuncts = expr_parts(graph, OP_AND, join.condition);
    for (int i = 0; i < conjuncts.count; i++) {
        Expr *link = conjuncts.items[i];
        if (link->op != OP_OR || link->heavy || is_cheap_link(link))
            continue;
        Expr *relaxed = without_tests_on(graph, others, link);
        if (relaxed != link && expr_depends(relaxed, range.variable))
            range.set =
                expr_and(graph, range.set, solve_square(graph, range.variable, relaxed).set);
    }
    return range.set;
}

/* Removes from a range the squares that cheap steps show to have no match in the other ranges. */
static Expr *semijoin(Graph *graph, Join join, int index)
{
    Range range = {join.ranges[index].variable, narrow_by_alternatives(graph, join, index)};
    Join linked = {0, ARENA_ARRAY(graph->arena, Range, join.count), graph->yes};
    ExprList conjuncts = expr_parts(graph, OP_AND, join.condition);
    for (int i = 0; join.count > 1 && i < conjuncts.count; i++)
        if (expr_depends(conjuncts.items[i], range.variable) && is_cheap_link(conjuncts.items[i]))
            linked.condition = expr_and(graph, linked.condition, conjuncts.items[i]);
    for (int i = 0; i < join.count; i++)
        if (i != index && expr_depends(linked.condition, join.ranges[i].variable))
            linked.ranges[linked.count++] = join.ranges[i];
    if (linked.count == 0)
        return range.set;
    Expr *matched = solve_square(graph, range.variable, has_solution(graph, linked)).set;
    return matched->heavy ? range.set : expr_and(graph, range.set, matched);
}

/* Splits a set that depends on the range's variable into one-to-one functions of it, and gives the
 * image of the whole range under each. */
static bool find_images(Graph *graph, Range range, Expr *set, ExprList *images)
{
    if (set->op == OP_ONLY && set->operands[0] == range.variable) {
        list_push(graph, images, range.set);
        return true;
    }
    ExprList inner = {0};
    if (set->op == OP_STEP && find_images(graph, range, set->operands[0], &inner) &&
        inner.count == 1) {
        BITS_EACH (direction, set->operands[1]->bits)
            list_push(graph, images,
                      expr_reach(graph, OP_STEP, inner.items[0],
                                 expr_constant(graph, TYPE_DIRECTION, direction), NULL));
        return images->count <= IMAGE_LIMIT;
    }
    if (set->op != OP_AND)
        return false;
    Expr *fixed = graph->everywhere;
    for (int i = 0; i < set->count; i++)
        if (!expr_depends(set->operands[i], range.variable))
            fixed = expr_and(graph, fixed, set->operands[i]);
        else if (inner.count > 0 || !find_images(graph, range, set->operands[i], &inner))
            return false;
    for (int i = 0; i < inner.count; i++)
        list_push(graph, images, expr_and(graph, inner.items[i], fixed));
    return inner.count > 0;
}

/* The sum of `body` over a range, with no loop; or NULL. */
static Expr *sum_without_loop(Graph *graph, Range range, Expr *body)
{
    if (body->op == OP_MULTIPLY && body->operands[1]->op == OP_CONSTANT) {
        Expr *sum = sum_without_loop(graph, range, body->operands[0]);
        return sum ? expr_arithmetic(graph, OP_MULTIPLY, sum, body->operands[1]) : NULL;
    }
    ExprList images = {0};
    if (body->op != OP_SIZE || !find_images(graph, range, body->operands[0], &images))
        return NULL;
    for (int i = 0; i < images.count; i++)
        images.items[i] = expr_size(graph, images.items[i]);
    return expr_combine(graph, FOLD_SUM, images);
}

SquareSolution join_image(Graph *graph, Join join, Expr *square)
{
    Expr *image = expr_variable(graph, TYPE_SQUARE, "image");
    join.condition = expr_and(graph, join.condition, expr_equal(graph, image, square));
    return solve_square(graph, image, has_solution(graph, join));
}

static Expr *nest(Graph *graph, Fold fold, Join join, Expr *value);

static Expr *loop_over(Graph *graph, Fold fold, Join join, int index, Expr *value)
{
    Range range = join.ranges[index];
    Join inner = copy_without(graph, join, index);
    Expr *set = body_value(graph, range.set);
    Expr *single = expr_single_factor(set);
    if (single) {
        Expr *square = expr_member(graph, single);
        inner.condition = expr_substitute(graph, inner.condition, range.variable, square);
        value = expr_substitute(graph, value, range.variable, square);
        return expr_when(graph, expr_some(graph, range.set), nest(graph, fold, inner, value));
    }
    Expr *body = nest(graph, fold, inner, value);
    Expr *sum = fold == FOLD_SUM ? sum_without_loop(graph, range, body) : NULL;
    return sum ? sum : expr_fold(graph, fold, range.variable, semijoin(graph, join, index), body);
}

static Expr *nest(Graph *graph, Fold fold, Join join, Expr *value)
{
    Expr *outer_condition = push_into_ranges(graph, &join, false);
    int index = single_range(graph, join);
    if (index < 0) {
        outer_condition = expr_and(graph, outer_condition, push_into_ranges(graph, &join, true));
        index = single_range(graph, join);
    }
    if (join.count == 0 || outer_condition == graph->no)
        return expr_when(graph, outer_condition, value);

    SquareSolution image = fold == FOLD_UNION && value->op == OP_ONLY
                               ? join_image(graph, join, value->operands[0])
                               : (SquareSolution){0};
    if (image.exact)
        return expr_when(graph, outer_condition, image.set);

    int last = 0;
    bool only_existence = fold != FOLD_SUM && index < 0 && count_used(join, value, &last) == 0;
    Expr *some = only_existence && join.count > 1 && !join.condition->heavy
                     ? has_solution(graph, join)
                     : NULL;
    if (some && !some->heavy)
        return expr_when(graph, expr_and(graph, outer_condition, some), value);
    index = index < 0 ? smallest_range(graph, join) : index;
    return expr_when(graph, outer_condition, loop_over(graph, fold, join, index, value));
}

/* Adds the loop over a piece or direction, which goes inside all the loops over squares. */
static Expr *fold_choice(Graph *graph, Fold fold, Range range, Expr *body)
{
    Conjuncts conjuncts = conjuncts_split(graph, range.variable, join_body_condition(graph, body));
    Expr *inner = expr_when(graph, conjuncts.with, body_value(graph, body));
    return expr_when(graph, conjuncts.without,
                     expr_fold(graph, fold, range.variable, range.set, inner));
}

Expr *join_fold(Graph *graph, Fold fold, Join join, Expr *body)
{
    body = expr_when(graph, join.condition, body);
    join = copy_without(graph, join, -1);
    for (int i = join.count - 1; i >= 0; i--)
        if (join.ranges[i].set->type != TYPE_SET) {
            body = fold_choice(graph, fold, join.ranges[i], body);
            join = copy_without(graph, join, i);
        }
    join.condition = join_body_condition(graph, body);
    return nest(graph, fold, join, body_value(graph, body));
}

Expr *join_fold_each(Graph *graph, Fold fold, Join join, const Expr *square, ExprList bodies)
{
    int index = 0;
    while (join.ranges[index].variable != square)
        index++;
    ExprList folds = {0};
    for (int i = 0; i < bodies.count; i++)
        list_push(graph, &folds,
                  join_fold(graph, fold, copy_without(graph, join, index), bodies.items[i]));
    return join_fold(graph, fold, (Join){1, &join.ranges[index], graph->yes},
                     expr_combine(graph, fold, folds));
}
