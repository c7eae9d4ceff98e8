/* The extent of a scope: its materials, each with either side to move. compiler/cli/scope.h makes
 * one of a command's options. */
#ifndef WYL_SCOPE_EXTENT_H
#define WYL_SCOPE_EXTENT_H

#include "compiler/front/program.h"
#include "compiler/scope/space.h"
#include "runtime/arena.h"

#define EXTENT_SIZE_MAX 4e9 /* indices, in all of its spaces */

enum { EXTENT_MATERIALS_MAX = 10000 };

/* Zeroed, it is empty. */
typedef struct {
    int count;
    Material *materials; /* no two alike */
    double size;         /* of all their spaces */
} Extent;

/* Each of these refuses, at once, what would take the extent past a limit. The first also refuses a
 * material that the `valid` rules plainly forbid, and the second leaves those out. */
bool extent_add(Arena *arena, Extent *extent, const Domain *domain, const Material *material,
                Cause *cause);
bool extent_add_pieces(Arena *arena, Extent *extent, const Domain *domain, int at_most,
                       Cause *cause);

/* Adds the materials that a concept states, in both colours. */
bool extent_add_stated(Arena *arena, Extent *extent, const Domain *domain, const Concept *concept,
                       Cause *cause);

/* The place of a material in the extent, or -1. */
int extent_find(const Extent *extent, const Material *material);

#endif
