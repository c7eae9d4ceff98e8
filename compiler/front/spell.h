/* A set of constants, as the rule language writes it. */
#ifndef WYL_FRONT_SPELL_H
#define WYL_FRONT_SPELL_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"

/* By one of the game's own names if it has one, as ranks and files if it is a box, and otherwise
 * member by member. It must have a member. */
const char *spell_set(Arena *arena, const Domain *domain, Sort sort, const Bits *values);

#endif
