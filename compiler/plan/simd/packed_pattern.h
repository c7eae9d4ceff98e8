/* Reads a Pattern that is packed in one word, in SIMD code. */
#ifndef WYL_PLAN_SIMD_PACKED_PATTERN_H
#define WYL_PLAN_SIMD_PACKED_PATTERN_H

#include "compiler/plan/moves/text_move.h"

/* A power of two, below the special values of Pattern.first. */
enum { PACKED_SQUARE_LIMIT = 256 };

TextMove packed_unpack(Graph *graph, Expr *pattern);
/* Is its `first` a piece or a square, and no special value? */
Expr *packed_is_complete(Graph *graph, Expr *pattern);

/* The origins that the pattern allows. */
Expr *packed_origins(Graph *graph, const TextMove *wanted);
/* Does it ask for this kind of move? `key` is 0, a promotion as in a key, or KEY_NO_ORIGIN. */
Expr *packed_has_kind(Graph *graph, const TextMove *wanted, int key);
/* Does it leave open whether its move is a drop or a promotion? */
Expr *packed_ignores_kind(Graph *graph, const TextMove *wanted);

#endif
