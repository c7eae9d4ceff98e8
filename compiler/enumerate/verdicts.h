/* Exhaustive enumeration of positions with few pieces. This folder takes a checked program, its
 * compiled rules and a set of materials (scope.h). It gives a concept's verdict on every position,
 * either from its recognizer (here) or by retrograde analysis (retrograde.c). Unless told
 * otherwise, it assumes that the game's `symmetry` rules hold. */
#ifndef WYL_ENUMERATE_VERDICTS_H
#define WYL_ENUMERATE_VERDICTS_H

#include "compiler/enumerate/scope.h"

/* What the rules must be compiled with. */
enum { VERDICTS_PARTS = PART_TEST | PART_BLOCKS | PART_PRUNE };

/* The instances of each space that has been proved so far, without symmetry. */
typedef struct ProvedSpaces ProvedSpaces;
ProvedSpaces *proved_spaces_new(Arena *arena);

/* The concept to enumerate, and the options. */
typedef struct {
    const Program *program;
    RulesSource rules;
    int target;             /* of the program */
    int threads;            /* 0 for one on each core */
    int shard, shard_count; /* does only that part of the work, counting from 0; 0 of 0 for all */
    bool only_instances; /* leave `valid` NULL, so that what the guard rules out is not visited */
    bool no_symmetry;    /* test every position, and not one for all its reflections */
    const Host *host;
    /* If not NULL, the instances come from here, and a space that it lacks is proved and added. */
    ProvedSpaces *proved;
} Enumeration;

/* Bit sets of a space's indices, for verdicts_has. */
typedef struct {
    Space space;
    Word *valid;
    Word *instances; /* each is valid */
    uint64_t valid_count, instance_count;

    /* The valid states with flags whose verdict differs from that of the same state without them.
     */
    FlaggedList exceptions;

    Cleanup cleanup;
} Verdicts;

static inline bool verdicts_has(const Word *set, uint64_t index)
{
    return set[index / WORD_BITS] >> (index % WORD_BITS) & 1;
}

static inline void verdicts_add(Word *set, uint64_t index)
{
    set[index / WORD_BITS] |= (Word)1 << (index % WORD_BITS);
}

#define VERDICTS_EACH(index, space, set)                                                           \
    for (uint64_t index = verdicts_next(space, set, 0); (index) < (space)->size;                   \
         (index) = verdicts_next(space, set, (index) + 1))

/* The least index of the set that is at least `from`, or else the size of the space. */
uint64_t verdicts_next(const Space *space, const Word *set, uint64_t from);

/* Starts with empty sets. Once they are filled, verdicts_count sets the counts. The verdicts must
 * stay in place until they are freed, which a limit also does. */
void verdicts_open(Verdicts *verdicts, const Game *game, const Material *material, int side,
                   bool with_valid);
void verdicts_count(Verdicts *verdicts);

/* Fills the sets, using the symmetries that preserve the concept. It does not find the exceptions.
 * The space must be within SCOPE_SIZE_MAX. */
void verdicts_find(Verdicts *verdicts, const Enumeration *enumeration, const Material *material,
                   int side);

/* generation.c: the work of verdicts_find, on open verdicts. Without `test` it fills only `valid`.
 */
void verdicts_generate(Verdicts *verdicts, const Enumeration *enumeration, bool test);

/* Adds the exceptions. False if too many flags can be set at once to try every subset of them. */
bool verdicts_find_exceptions(Verdicts *verdicts, const Enumeration *enumeration);

void verdicts_free(Verdicts *verdicts);

/* Calls `visit` with the verdicts of each space of a scope, until it returns false. */
void verdicts_each(const Enumeration *enumeration, const Scope *scope,
                   bool (*visit)(void *context, const Verdicts *verdicts), void *context);

#endif
