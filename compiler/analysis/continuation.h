/* Completes a solution with the search's best moves, and chooses where it ends. */
#ifndef WYL_ANALYSIS_CONTINUATION_H
#define WYL_ANALYSIS_CONTINUATION_H

#include "compiler/analysis/search.h"

/* Adds each side's best moves until the solution has `length`, and then the recaptures that settle
 * it. It then ends on a move of the winner's, or where it did. A line that wins material is made
 * shorter or longer so as to end on the gain, and nothing is added if the search finds none. */
void continuation_add(Search *search, Solution *solution, int length);

#endif
