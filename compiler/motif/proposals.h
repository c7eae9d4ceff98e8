/* Invents conditions for a lesson from positions. Each path through a position's proof is treated
 * as a played line. The conditions that a search for a motif finds promising are then few enough
 * for the learner to test on every node of the proofs. */
#ifndef WYL_MOTIF_PROPOSALS_H
#define WYL_MOTIF_PROPOSALS_H

#include "compiler/motif/condition.h"
#include "compiler/motif/played_rows.h"

typedef struct {
    MotifCondition condition; /* one that condition_holds can test, and that does not look ahead */
    float cost;
    bool essential; /* it is part of a single conjunction that describes the examples' paths */
} Proposal;

typedef struct {
    InventedTerms terms;
    int count;
    Proposal *items;
} Proposals;

/* The request's positions are those of the rows. False after a message; otherwise close the terms'
 * engine when done. */
bool proposals_make(Arena *arena, TermRequest request, PlayedRows examples, PlayedRows others,
                    Proposals *proposals, const Host *host);

#endif
