/* Solves one ending backwards from its goals, and from the moves that lead out of it. */
#ifndef WYL_SCOPE_BACKWARD_H
#define WYL_SCOPE_BACKWARD_H

#include "compiler/scope/ending.h"

enum { BACKWARD_MOVES_MAX = 500 * 1000 * 1000 };

/* The rules have the contest's aim, if there is one, as their recognizer. */
enum { BACKWARD_PARTS = PART_MOVES | PART_PROOF | PART_TEST };

typedef enum {
    BACKWARD_SOLVED,
    BACKWARD_WAITS, /* for an ending that play reaches */
    BACKWARD_TOO_LARGE
} BackwardOutcome;

typedef struct {
    const Program *program;
    RulesSource rules;
    const Ending *known; /* a list of the same contest's */
    const Host *host;
} Backdrop;

/* NULL if the list has no such ending. */
const Ending *backward_find(const Ending *known, const Material *material, int winner);

/* Sets the ending's plies, or else `awaited` to a material that is not solved yet. */
BackwardOutcome backward_solve(Ending *ending, Backdrop backdrop, Material *awaited);

/* Checks a solved ending with no use of its symmetries: the plies of every position must follow
 * from those after its moves, and only the true solution has that property. Where they do not, it
 * gives false and copies the position to `wrong`. */
bool backward_check(const Ending *ending, Backdrop backdrop, Word *wrong);

#endif
