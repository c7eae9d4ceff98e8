/* Compares conditions by meaning. The planner uses this to guess that a condition is a simpler one
 * in other words, and then to prove it. */
#ifndef WYL_PLAN_QUERY_MEANING_H
#define WYL_PLAN_QUERY_MEANING_H

#include "compiler/ir/build.h"

/* The positions and values that a comparison covers: those with one `royal` piece, or every pair of
 * squares for `from` and `to`. If all are 0, it covers every position at once. */
typedef struct {
    Contents royal;
    Expr *from, *to;
    const Bits *centres; /* the squares of the royal piece that it covers, or NULL for all */
} MeaningScope;

/* These are false also where there is no proof. */
bool meaning_implies(Graph *graph, MeaningScope scope, const Expr *premise, const Expr *conclusion);
bool meaning_is_equal(Graph *graph, MeaningScope scope, const Expr *a, const Expr *b);

/* The squares that a condition allows to the one royal piece. It may give too many. */
Bits meaning_royal_squares(Graph *graph, Contents royal, const Expr *condition);

/* For each direction, the contents that are looked for. */
typedef struct {
    Contents steps[BITS_MAX];    /* one step away */
    Contents rays[BITS_MAX];     /* along an open ray */
    Contents screened[BITS_MAX]; /* along a ray that passes exactly one piece */
    Contents lame[BITS_MAX]; /* one step away, if the square in the direction of `legs` is empty */
    int legs[BITS_MAX];
    bool is_open; /* of a guess: it has only `steps` and `rays` */
} Reaches;

/* Guesses the reaches of a condition: from the royal piece to other pieces, or from `from` to `to`.
 * False if it is evidently of another form. */
bool meaning_guess_reaches(Graph *graph, MeaningScope scope, const Expr *condition,
                           Reaches *reaches);

/* The condition, with each comparison of the square's file and rank replaced by a set of squares.
 */
Expr *meaning_simplify_coordinates(Graph *graph, Expr *square, Expr *condition);

/* The condition, with the conjuncts that link two squares replaced by one step or ray if they mean
 * that. */
Expr *meaning_simplify_link(Graph *graph, Expr *from, Expr *to, Expr *condition);

#endif
