/* Seeded random positions and concepts, for any game.
 *
 * A concept drawn blindly is false almost everywhere, and tests little. So each line here follows a
 * path that is really played from one of the positions, often into a goal, and asks for a random
 * part of what it meets on the way. */
#ifndef WYL_TESTS_RANDOM_CONCEPTS_H
#define WYL_TESTS_RANDOM_CONCEPTS_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/rules.h"

typedef struct {
    Arena *arena;
    const Program *program; /* the game alone */
    const Rules *rules;     /* with INTERPRETER_PARTS */
    unsigned seed;
    int position_count;
    const Word **positions;
} RandomPool;

/* Adds valid positions: some from random games, the rest sparse, and many of those near a goal. */
void random_positions(RandomPool *pool, int count);

/* The text of a file that uses the built-in game, and has concepts c0, c1 and so on. */
const char *random_concepts(RandomPool *pool, int count);

#endif
