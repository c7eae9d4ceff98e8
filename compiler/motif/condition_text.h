/* Writes conditions in the rule language, each as the body of a `holds` step on its board. */
#ifndef WYL_MOTIF_CONDITION_TEXT_H
#define WYL_MOTIF_CONDITION_TEXT_H

#include "compiler/motif/condition.h"

/* The variable for the square of a side's one piece, which later steps on its board share. */
typedef struct {
    const Operand *operand;
    int ply;
    const Node *name;
} PieceSquare;

/* For the steps of one line, in order. Set the first four fields, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    const InventedTerms *terms;
    const Node *(*slot_name)(void *context, const Operand *operand);
    void *context;
    int ply; /* of the present step */
    int local_count, square_count;
    PieceSquare *squares;
    const Node *bindings; /* of those that the present step is the first to use */
} ConditionText;

/* `ply` tells the line's positions apart. The condition must not be a CONDITION_ACTION. */
const Node *condition_text(ConditionText *text, const MotifCondition *condition, int ply);

#endif
