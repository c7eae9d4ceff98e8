/* A shorter superset of a set. */
#ifndef WYL_PLAN_QUERY_WIDEN_H
#define WYL_PLAN_QUERY_WIDEN_H

#include "compiler/ir/build.h"

/* Drops the set's conditions, and merges alternatives that differ only in overlapping sets of
 * kinds of piece. */
Expr *widen(Graph *graph, Expr *set);

#endif
