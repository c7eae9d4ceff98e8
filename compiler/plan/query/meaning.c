/* The centre is the royal piece's square, or `from`. A condition is grounded once for each centre,
 * which keeps every DNF small. */
#include "compiler/plan/query/meaning.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/query/ground.h"
#include "compiler/plan/query/solve.h"

#include <stdlib.h>

enum { GUESS_LIMIT = 256, VECTOR_LIMIT = 96 };

/* The work for one grounding: with no square fixed, with one, and with two. */
enum { BOARD_WORK = 200 * 1000, CENTRE_WORK = 50 * 1000, PAIR_WORK = 2000 };

static Grounder grounder_at(const Graph *graph, MeaningScope scope, int centre)
{
    return (Grounder){.graph = graph,
                      .royal = scope.royal,
                      .royal_square = scope.royal ? centre : -1,
                      .work_limit = scope.to      ? PAIR_WORK
                                    : scope.royal ? CENTRE_WORK
                                                  : BOARD_WORK,
                      .binding_count = scope.to ? 2 : 0,
                      .bindings = {{scope.from, centre}, {scope.to, 0}}};
}

/* The values of `to`, or one dummy value. */
static Bits targets_of(const Graph *graph, MeaningScope scope)
{
    return scope.to ? graph->game->squares : bits_only(0);
}

static bool implies_for_side(Grounder *grounder, int side, const Expr *premise,
                             const Expr *conclusion)
{
    grounder->side = side;
    Dnf given = ground_condition(grounder, premise, true);
    return dnf_is(given, false) ||
           dnf_implies(&grounder->builder, given, ground_condition(grounder, conclusion, false));
}

static bool implies_at(Graph *graph, MeaningScope scope, int centre, const Expr *premise,
                       const Expr *conclusion)
{
    Grounder grounder = grounder_at(graph, scope, centre);
    Bits targets = targets_of(graph, scope);
    bool implies = true;
    for (int to = bits_next(&targets, 0); implies && to >= 0; to = bits_next(&targets, to + 1)) {
        grounder.bindings[1].square = to;
        grounder.has_read_side = false;
        implies = implies_for_side(&grounder, 0, premise, conclusion) &&
                  (!grounder.has_read_side || implies_for_side(&grounder, 1, premise, conclusion));
    }
    arena_free(&grounder.builder.arena);
    return implies;
}

/* Tries both directions on each centre, so that a wrong guess fails early. */
static bool compare(Graph *graph, MeaningScope scope, const Expr *a, const Expr *b, bool both_ways)
{
    Bits centres = scope.royal || scope.from ? graph->game->squares : bits_only(0);
    BITS_EACH (centre, scope.centres ? scope.centres : &centres)
        if (!implies_at(graph, scope, centre, a, b) ||
            (both_ways && !implies_at(graph, scope, centre, b, a)))
            return false;
    return true;
}

bool meaning_implies(Graph *graph, MeaningScope scope, const Expr *premise, const Expr *conclusion)
{
    return compare(graph, scope, premise, conclusion, false);
}

bool meaning_is_equal(Graph *graph, MeaningScope scope, const Expr *a, const Expr *b)
{
    return compare(graph, scope, a, b, true);
}

Bits meaning_royal_squares(Graph *graph, Contents royal, const Expr *condition)
{
    Bits squares = {0};
    BITS_EACH (centre, &graph->game->squares)
        if (!implies_at(graph, (MeaningScope){.royal = royal}, centre, condition, graph->no))
            bits_add(&squares, centre);
    return squares;
}

/* Guessing */

typedef enum { GUESS_STEP, GUESS_RAY, GUESS_SCREENED, GUESS_LAME } GuessKind;

typedef struct {
    GuessKind kind;
    Vector step, leg;
    Contents contents;
} Guess;

typedef struct {
    bool has_failed; /* the condition is evidently of another form */
    int count;
    Guess items[GUESS_LIMIT];
} Guesses;

static Vector vector_between(const Graph *graph, int from, int to)
{
    int width = graph->game->files;
    return (Vector){to % width - from % width, to / width - from / width};
}

static void add_guess(Guesses *guesses, Guess guess)
{
    for (const Guess *other = guesses->items; other < guesses->items + guesses->count; other++)
        if (other->kind == guess.kind && other->contents == guess.contents &&
            other->step.files == guess.step.files && other->step.ranks == guess.step.ranks)
            return;
    if (guesses->count < GUESS_LIMIT)
        guesses->items[guesses->count++] = guess;
}

/* Reads a cube as a piece on `target`, and the squares on the way there, of which one may hold a
 * screen. If the target's square is -1, it is the farthest that cannot be empty. */
static void guess_from_cube(const Graph *graph, Cube cube, int centre, Literal target,
                            Guesses *guesses)
{
    int pieces = target.square >= 0, length = cube.count + pieces, leg = -1;
    int most_pieces = pieces ? 1 : 2;
    for (const Literal *literal = cube.literals; literal < cube.literals + cube.count; literal++)
        if (literal->contents & 1)
            leg = literal->square;
        else if (!pieces++ || abs(literal->square - centre) > abs(target.square - centre))
            target = *literal;
    guesses->has_failed |= pieces > most_pieces;
    if (pieces == 0 || target.square == centre)
        return;
    Vector whole = vector_between(graph, centre, target.square);
    GuessKind kind = pieces > 1 ? GUESS_SCREENED : length > 1 ? GUESS_RAY : GUESS_STEP;
    if (whole.files % length == 0 && whole.ranks % length == 0)
        add_guess(guesses, (Guess){kind,
                                   {whole.files / length, whole.ranks / length},
                                   .contents = target.contents});
    else if (pieces > 1)
        guesses->has_failed = true;
    else if (length == 2)
        add_guess(guesses,
                  (Guess){GUESS_LAME, whole, vector_between(graph, centre, leg), target.contents});
}

static void guess_at(const Graph *graph, MeaningScope scope, int centre, const Expr *condition,
                     Guesses *guesses)
{
    Grounder grounder = grounder_at(graph, scope, centre);
    Bits targets = targets_of(graph, scope);
    BITS_EACH (to, &targets) {
        if (guesses->has_failed)
            break;
        grounder.bindings[1].square = to;
        Dnf dnf = ground_condition(&grounder, condition, true);
        guesses->has_failed = grounder.builder.work_left < 0;
        for (int i = 0; i < dnf.count; i++)
            guess_from_cube(graph, dnf.cubes[i], centre,
                            (Literal){scope.to ? to : -1, graph->contents}, guesses);
    }
    arena_free(&grounder.builder.arena);
}

static void add_reach(Graph *graph, Guess guess, Reaches *reaches)
{
    Contents *by_kind[] = {[GUESS_STEP] = reaches->steps,
                           [GUESS_RAY] = reaches->rays,
                           [GUESS_SCREENED] = reaches->screened,
                           [GUESS_LAME] = reaches->lame};
    int direction = geometry_direction(graph, guess.step);
    by_kind[guess.kind][direction] |= guess.contents;
    reaches->steps[direction] &= ~reaches->rays[direction];
    reaches->is_open &= guess.kind == GUESS_STEP || guess.kind == GUESS_RAY;
    if (guess.kind == GUESS_LAME)
        reaches->legs[direction] = geometry_direction(graph, guess.leg);
}

/* Every step that fits on the board can start from a corner. */
static Bits corners_of(const Game *game)
{
    int last = game->files * game->ranks - 1;
    Bits corners = bits_only(0);
    bits_add(&corners, game->files - 1);
    bits_add(&corners, last - game->files + 1);
    bits_add(&corners, last);
    return bits_common(&corners, &game->squares);
}

bool meaning_guess_reaches(Graph *graph, MeaningScope scope, const Expr *condition,
                           Reaches *reaches)
{
    Bits corners = corners_of(graph->game);
    Guesses guesses = {0};
    BITS_EACH (centre, scope.centres ? scope.centres : &corners)
        guess_at(graph, scope, centre, condition, &guesses);
    reaches->is_open = true;
    for (int i = 0; !guesses.has_failed && i < guesses.count && graph->vector_count < VECTOR_LIMIT;
         i++)
        add_reach(graph, guesses.items[i], reaches);
    return !guesses.has_failed;
}

/* Coordinates */

static Expr *comparison_as_set(Graph *graph, Expr *node, void *variable)
{
    if ((node->op != OP_LESS && node->op != OP_EQUAL) || node->free_count > 2)
        return NULL;
    Grounder grounder = {
        .graph = graph, .royal_square = -1, .work_limit = PAIR_WORK, .binding_count = 1};
    Bits squares = {0};
    bool is_known = true;
    for (int square = 0; is_known && square < graph->game->files * graph->game->ranks; square++) {
        grounder.bindings[0] = (SquareBinding){variable, square};
        grounder.side = 0;
        bool holds = dnf_is(ground_condition(&grounder, node, true), true);
        for (; grounder.side < 2; grounder.side++)
            is_known = is_known && dnf_is(ground_condition(&grounder, node, !holds), holds);
        if (holds && bits_has(&graph->game->squares, square))
            bits_add(&squares, square);
    }
    arena_free(&grounder.builder.arena);
    return is_known ? expr_among(graph, variable, &squares) : NULL;
}

Expr *meaning_simplify_coordinates(Graph *graph, Expr *square, Expr *condition)
{
    return expr_rewrite(graph, condition, square, comparison_as_set, square);
}

/* Links */

static bool is_one_reach(Graph *graph, Expr *from, Expr *to, Expr *link)
{
    SquareSolution solution = solve_square(graph, to, link);
    const Expr *set = solution.set;
    return solution.exact && expr_is_reach(set) && set->operands[0] == expr_only(graph, from) &&
           (set->op != OP_RAY || set->operands[2]->op == OP_CELLS);
}

static Expr *reach_of(Graph *graph, Op op, Expr *from, const Contents *by_direction)
{
    Bits directions = {0};
    for (int i = 0; i < graph->vector_count; i++)
        if (by_direction[i])
            bits_add(&directions, i);
    if (bits_count(&directions) == 0)
        return graph->nowhere;
    return expr_reach(graph, op, expr_only(graph, from),
                      expr_constant_set(graph, TYPE_DIRECTIONS, &directions), expr_cells(graph, 1));
}

Expr *meaning_simplify_link(Graph *graph, Expr *from, Expr *to, Expr *condition)
{
    Conjuncts with_from = conjuncts_split(graph, from, condition);
    Conjuncts link = conjuncts_split(graph, to, with_from.with);
    if (link.with == graph->yes || is_one_reach(graph, from, to, link.with))
        return condition;
    MeaningScope pairs = {.from = from, .to = to};
    Reaches reaches = {0};
    if (!meaning_guess_reaches(graph, pairs, link.with, &reaches) || !reaches.is_open)
        return condition;
    Expr *reached = expr_or(graph, reach_of(graph, OP_STEP, from, reaches.steps),
                            reach_of(graph, OP_RAY, from, reaches.rays));
    if (!expr_is_reach(reached) && reached != graph->nowhere)
        return condition;
    Expr *simpler = expr_has(graph, reached, to);
    if (!meaning_is_equal(graph, pairs, link.with, simpler))
        return condition;
    return expr_all(graph, TYPE_BOOL, EXPR_LIST(with_from.without, link.without, simpler));
}
