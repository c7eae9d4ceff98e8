/* Finds how narrowly a position fails a line, by testing the line with parts of it left out. */
#ifndef WYL_TEACH_RELAXATION_H
#define WYL_TEACH_RELAXATION_H

#include "compiler/interp/prover.h"
#include "runtime/arena.h"

/* One line of a concept, asked at one position. */
typedef struct {
    Arena *arena; /* for the reasons */
    Prover *prover;
    const Concept *concept;
    const Line *line;
    SearchNode root;
} Relaxation;

/* Does the line hold if each move may be any move, and there are no conditions? */
bool relaxation_holds_in_outline(const Relaxation *relaxation);

/* `reason` is a sentence that names a slot, or else a whole step. */
typedef void ObstacleVisitor(void *context, bool is_slot, const char *reason);

/* Visits each slot and each condition without which the line would hold. */
void relaxation_each_obstacle(const Relaxation *relaxation, ObstacleVisitor *visit, void *context);

#endif
