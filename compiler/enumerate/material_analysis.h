/* Decides a condition from the material alone where it can, for positions that have no flags. */
#ifndef WYL_ENUMERATE_MATERIAL_ANALYSIS_H
#define WYL_ENUMERATE_MATERIAL_ANALYSIS_H

#include "compiler/front/domain.h"
#include "compiler/front/material.h"

/* In this order, `and` is the least of two and `or` the greatest. */
typedef enum { HOLDS_NEVER, HOLDS_MAYBE, HOLDS_ALWAYS } MaterialTruth;

enum { COUNT_UNKNOWN = -1 }; /* may appear as a count in the material */

/* With `side` to move. */
MaterialTruth material_evaluate(const Game *game, const Formula *formula, const Material *material,
                                int side);

#endif
