/* A proof accepts any defence, and any follow-up that is good enough. This replaces them with the
 * best, for a line that people are to see. */
#ifndef WYL_EXPLAIN_BEST_LINE_H
#define WYL_EXPLAIN_BEST_LINE_H

#include "compiler/analysis/search.h"
#include "compiler/explain/variation.h"

enum { BEST_LINE_BUDGET = 2 * 1000 * 1000 }; /* nodes */

/* The variation of an explanation, with the best moves after the played ones and the winner's
 * first. If the search cannot play out the proof, it is the proof's own. `state` is the root, and
 * `line` is the one that the explanation was made with. */
Variation best_line_of(Arena *arena, const Program *program, const Rules *rules,
                       const Explanation *explanation, const Word *state, const PlayedLine *line);

/* A solution's moves, with the notes of a proof for as long as that has the same moves. */
Variation best_line_with_notes(const Solution *solution, const Variation *proof);

/* Adds a variation's moves to an empty solution. */
void best_line_add_moves(Solution *solution, const Variation *variation);

#endif
