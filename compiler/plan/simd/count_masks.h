/* The check and pin masks with which SIMD code counts legal moves. */
#ifndef WYL_PLAN_SIMD_COUNT_MASKS_H
#define WYL_PLAN_SIMD_COUNT_MASKS_H

#include "compiler/plan/legality/screened_threat.h"

/* The pieces that may not leave their line from a royal piece, and some squares around them. */
typedef struct {
    Expr *along[BITS_MAX]; /* for each direction from the royal piece, or NULL */
    Expr *all;
    Bits rays; /* those directions */
} Pins;

typedef struct {
    Pins pins;
    Expr *targets;   /* where any piece but the royal one may land */
    Expr *danger;    /* where the royal piece may not */
    Expr *undecided; /* the masks are not exact in this position */
} CountMasks;

void pins_find(Graph *graph, const Threat *threat, Pins *pins);
/* The pieces that no pin stops from moving in this direction. NULL if such a move could jump over
 * the pinning piece. */
Expr *pins_free_pieces(Graph *graph, const Pins *pins, int direction);
/* Is a piece pinned on a line that runs this way, on which one of these squares lies too? */
Expr *pins_share_line(Graph *graph, const Pins *pins, const Threat *threat, int direction,
                      Expr *squares);

void count_masks_of_threat(Graph *graph, const Threat *threat, CountMasks *masks);
/* These do not cover a pinned piece that captures along its line, or that jumps along it. */
void count_masks_of_screened(Graph *graph, const ScreenedThreat *threat, CountMasks *masks);

#endif
