/* A scope is the set of materials to enumerate, each with either side to move. */
#ifndef WYL_ENUMERATE_SCOPE_H
#define WYL_ENUMERATE_SCOPE_H

#include "compiler/enumerate/space.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"

#define SCOPE_SIZE_MAX 4e9 /* indices, in all of its spaces */

enum { SCOPE_MATERIALS_MAX = 10000 };

/* Zeroed, it is empty. */
typedef struct {
    int count;
    Material *materials; /* no two alike */
    double size;         /* of all their spaces */
} Scope;

/* Each fails, before any enumeration, if the scope would exceed a limit. A material that the
 * `valid` rules forbid is an error for the first, and is skipped by the second. */
bool scope_add(Arena *arena, Scope *scope, const Domain *domain, const Material *material,
               ErrorText *error);
bool scope_add_pieces(Arena *arena, Scope *scope, const Domain *domain, int at_most,
                      ErrorText *error);

/* Adds the materials that a concept states, in both colours. */
bool scope_add_stated(Arena *arena, Scope *scope, const Domain *domain, const Concept *concept,
                      ErrorText *error);

/* The index of a material in the scope, or -1. */
int scope_find(const Scope *scope, const Material *material);

/* material_analysis.c: decides a condition from the material alone where it can, for positions that
 * have no flags. */

/* In this order, `and` is the least of two and `or` the greatest. */
typedef enum { HOLDS_NEVER, HOLDS_MAYBE, HOLDS_ALWAYS } MaterialTruth;

enum { COUNT_UNKNOWN = -1 }; /* may appear as a count in the material */

/* With `side` to move. */
MaterialTruth material_evaluate(const Game *game, const Formula *formula, const Material *material,
                                int side);

#endif
