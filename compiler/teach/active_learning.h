/* Support for teaching in a dialogue. This folder takes a concept, its file and the teacher's
 * answers. It keeps the answers on disk (labels.h), can take one back (snapshot.c), and gives the
 * next position or played line (played_offers.h) to ask about. It assumes a game, whose rules are
 * compiled with INTERPRETER_PARTS and READ_PARTS.
 *
 * This header is active learning: it chooses, from a pool of unlabelled positions, the one whose
 * label would tell the learner most. In order of preference:
 *
 *   1. It fails by one condition alone, which may be a coincidence of the examples.
 *   2. It matches, but with a piece or a direction that no example has there.
 *   3. It reaches the goal by the same kinds of step, and fails by several conditions.
 *   4. It matches.
 *
 * A reason scores less each time that it is given, so that the offers vary. */
#ifndef WYL_TEACH_ACTIVE_LEARNING_H
#define WYL_TEACH_ACTIVE_LEARNING_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/rules.h"

/* It starts zeroed. */
typedef struct {
    Arena arena;
    int count, next; /* the next search resumes at `next` */
    struct PoolEntry {
        const Word *state;
        const char *origin;
        bool offered;
    } * candidates;
    int reason_count;
    const char **reasons; /* that have been given */
} PositionPool;

typedef struct {
    const struct PoolEntry *candidate; /* NULL if none is in doubt */
    const char *reason;
    int tried;
} Offer;

/* Adds the positions of a file, up to a limit. A puzzle gives only the position that it poses. */
bool pool_read(PositionPool *pool, const Rules *rules, const char *path, const Host *host);

/* Chooses among the positions that have not been offered, and marks its choice as offered. */
Offer pool_choose(PositionPool *pool, const Program *program, const Rules *rules,
                  const Concept *concept);

#endif
