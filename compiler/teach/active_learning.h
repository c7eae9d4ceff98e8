/* Finds the position that a concept is least sure of: one whose label would teach it most.
 *
 *   1. It fails by one condition alone, which may be an accident of the examples.
 *   2. It matches, but with a piece or a direction that no example has there.
 *   3. It reaches the goal by the same kinds of step, and fails by several conditions.
 *   4. It matches.
 *
 * A reason weighs less each time that it is given, so that the offers vary. */
#ifndef WYL_TEACH_ACTIVE_LEARNING_H
#define WYL_TEACH_ACTIVE_LEARNING_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/rules.h"

/* It starts zeroed. */
typedef struct {
    Arena arena;
    int count, next; /* a search that runs out of budget goes on from `next` the next time */
    struct Candidate {
        const Word *state;
        const char *origin;
        bool offered;
    } * candidates;
    int reason_count;
    const char **reasons; /* that have been given */
} Pool;

typedef struct {
    const struct Candidate *candidate; /* NULL if none is in doubt */
    const char *reason;
    int tried;
} Doubt;

/* Adds the first positions of a file, up to a limit; of a puzzle, the one that it poses. */
bool doubt_read(Pool *pool, const Rules *rules, const char *path);

/* Marks its choice as offered. */
Doubt doubt_choose(Pool *pool, const Program *program, const Rules *rules, const Concept *concept);

#endif
