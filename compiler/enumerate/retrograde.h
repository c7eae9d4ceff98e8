/* Solves one tablebase backwards from its goals, and from the moves that lead out of it. */
#ifndef WYL_ENUMERATE_RETROGRADE_H
#define WYL_ENUMERATE_RETROGRADE_H

#include "compiler/enumerate/tablebase.h"

enum { RETROGRADE_MOVES_MAX = 500 * 1000 * 1000 };

/* The rules have the reachability game's aim, if there is one, as their recognizer. */
enum { RETROGRADE_PARTS = PART_MOVES | PART_PROOF | PART_TEST };

typedef enum {
    RETROGRADE_SOLVED,
    RETROGRADE_WAITS, /* for an tablebase that play reaches */
    RETROGRADE_TOO_LARGE
} RetrogradeOutcome;

typedef struct {
    const Program *program;
    RulesSource rules;
    const Tablebase *known; /* a list of the same reachability game's */
    const Host *host;
} RetrogradeContext;

/* NULL if the list has no such tablebase. */
const Tablebase *retrograde_find(const Tablebase *known, const Material *material, int winner);

/* Sets the tablebase's plies, or else `awaited` to a material that is not solved yet. */
RetrogradeOutcome retrograde_solve(Tablebase *tablebase, RetrogradeContext backdrop,
                                   Material *awaited);

/* Checks a solved tablebase with no use of its symmetries: the plies of every position must follow
 * from those after its moves, and only the true solution has that property. Where they do not, it
 * gives false and copies the position to `wrong`. */
bool retrograde_check(const Tablebase *tablebase, RetrogradeContext backdrop, Word *wrong);

#endif
