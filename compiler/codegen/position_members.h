/* The members of the position struct in generated C. A name from a `.wyl` file is already an
 * identifier, but is changed here if it is a keyword of C or C++ or clashes with one of ours. */
#ifndef WYL_CODEGEN_POSITION_MEMBERS_H
#define WYL_CODEGEN_POSITION_MEMBERS_H

#include "runtime/arena.h"
#include "runtime/game.h"

typedef struct {
    const char *name;
    const char *comment;
    int words;
} PositionMember;

typedef struct {
    int count;
    PositionMember *items;
    const char **word_access; /* for each word of a state, such as `own` or `own[2]` */
    const char **word_member; /* for each word, the name of the member that holds it */
} PositionMembers;

PositionMembers position_members(Arena *arena, const Game *game);

#endif
