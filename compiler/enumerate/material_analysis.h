/* What the material alone says of a condition, in positions that have no flags. */
#ifndef WYL_ENUMERATE_MATERIAL_ANALYSIS_H
#define WYL_ENUMERATE_MATERIAL_ANALYSIS_H

#include "compiler/front/domain.h"
#include "compiler/front/material.h"

/* In this order, `and` is the least of two and `or` the greatest. */
typedef enum { FORESEEN_NEVER, FORESEEN_MAYBE, FORESEEN_ALWAYS } Foreseen;

enum { COUNT_UNKNOWN = -1 }; /* may stand in the material */

/* With `side` to move. */
Foreseen foresee(const Game *game, const Formula *formula, const Material *material, int side);

#endif
