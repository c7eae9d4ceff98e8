/* Retrograde analysis: solves a tablebase backwards from its goal positions, and from the moves
 * that lead to other tablebases. */
#ifndef WYL_ENUMERATE_RETROGRADE_H
#define WYL_ENUMERATE_RETROGRADE_H

#include "compiler/enumerate/tablebase.h"

enum { RETROGRADE_MOVES_MAX = 500 * 1000 * 1000 };

/* If the game's goal is a concept, the rules must have that as their first recognizer. */
enum { RETROGRADE_PARTS = PART_MOVES | PART_PROOF | PART_TEST };

typedef enum {
    RETROGRADE_SOLVED,
    RETROGRADE_INCOMPLETE, /* a move leads to a tablebase that must be solved first */
    RETROGRADE_TOO_LARGE
} RetrogradeOutcome;

typedef struct {
    const Program *program;
    RulesSource rules;
    const Tablebase *known; /* a list of the tablebases of the same reachability game */
    const Host *host;
} RetrogradeContext;

/* NULL if the list has no such tablebase. */
const Tablebase *retrograde_find(const Tablebase *known, const Material *material, int winner);

/* Sets the tablebase's plies, or else sets `missing` to a material that is not solved yet. */
RetrogradeOutcome retrograde_solve(Tablebase *tablebase, RetrogradeContext setup,
                                   Material *missing);

/* Checks a solved tablebase with no use of its symmetries: the plies of every position must follow
 * from those after its moves, and only the true solution has that property. Otherwise it returns
 * false and copies the position to `wrong`. */
bool retrograde_check(const Tablebase *tablebase, RetrogradeContext setup, Word *wrong);

#endif
