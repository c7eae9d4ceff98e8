/* Describes exactly what a line of a concept proves, such as "white wins material within 3 plies".
 * The words come from the names of the game's sides and goals. */
#ifndef WYL_EXPLAIN_CLAIM_H
#define WYL_EXPLAIN_CLAIM_H

#include "compiler/analysis/search.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"

/* `side` is to move at the root. With a NULL line, it describes what all the lines prove. Returns
 * NULL if no goal is reached. */
const char *claim_of_line(Arena *arena, const Game *game, const Concept *concept, const Line *line,
                          int side);

/* What a line proves from its last played move on, where `side` is to move; or with a NULL line,
 * what all the lines prove. */
Objective claim_objective(const Concept *concept, const Line *line, int side);

/* That `loser` is in one of the game's goals: "red has lost", "white has lost a queen". */
const char *claim_of_goal(Arena *arena, const Game *game, int goal, int loser, bool denied);

/* An identifier of the rules, with spaces for its underscores. */
const char *claim_words(Arena *arena, const char *name);

#endif
