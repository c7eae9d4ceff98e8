/* The scope of a scope: its materials, each with either side to move. compiler/cli/scope.h makes
 * one of a command's options. */
#ifndef WYL_ENUMERATE_SCOPE_H
#define WYL_ENUMERATE_SCOPE_H

#include "compiler/enumerate/space.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/error_text.h"

#define SCOPE_SIZE_MAX 4e9 /* indices, in all of its spaces */

enum { SCOPE_MATERIALS_MAX = 10000 };

/* Zeroed, it is empty. */
typedef struct {
    int count;
    Material *materials; /* no two alike */
    double size;         /* of all their spaces */
} Scope;

/* Each of these refuses, at once, what would take the scope past a limit. The first also refuses a
 * material that the `valid` rules plainly forbid, and the second leaves those out. */
bool scope_add(Arena *arena, Scope *scope, const Domain *domain, const Material *material,
               ErrorText *cause);
bool scope_add_pieces(Arena *arena, Scope *scope, const Domain *domain, int at_most,
                      ErrorText *cause);

/* Adds the materials that a concept states, in both colours. */
bool scope_add_stated(Arena *arena, Scope *scope, const Domain *domain, const Concept *concept,
                      ErrorText *cause);

/* The place of a material in the scope, or -1. */
int scope_find(const Scope *scope, const Material *material);

#endif
