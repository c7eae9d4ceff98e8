/* Seeded random positions and concepts, for any game.
 *
 * A purely random concept is false almost everywhere, and tests little. So each line here follows a
 * sequence of legal moves from one of the positions, often to a goal, and requires a random subset
 * of the facts that hold along it. */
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
