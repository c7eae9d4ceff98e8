/* Writes a learned rule as a concept about played moves. */
#ifndef WYL_MOTIF_MOTIF_TEXT_H
#define WYL_MOTIF_MOTIF_TEXT_H

#include "compiler/motif/condition.h"
#include "compiler/motif/rule_search.h"

typedef struct {
    const char *name;
    const InventedTerms *terms;
    const MotifCondition *conditions; /* that the rule's numbers refer to */
    const Disjunction *rule;
    int root; /* the board at which the concept is asked; the mover is to move on it */
} Motif;

const Node *motif_text(Arena *arena, const Motif *motif);

#endif
