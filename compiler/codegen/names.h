/* The C names of generated code. A name from a `.wyl` file is an identifier already, but it may be
 * a keyword of C or C++, or clash with one of ours. */
#ifndef WYL_CODEGEN_NAMES_H
#define WYL_CODEGEN_NAMES_H

#include "runtime/arena.h"
#include "runtime/game.h"

/* A member of the position struct. */
typedef struct {
    const char *name;
    const char *about;
    int words;
} Member;

typedef struct {
    const char *prefix; /* wyl_ */
    const char *macro;  /* WYL_ */
    const char *game;   /* wyl_chess_ */
    const char *inner;  /* of the functions that users do not call */
    bool metered;       /* the function that `inner` names, in a text that is about one */
    bool counts_hops;   /* there is a host, which can stop a chain of too many routes */
    int member_count;
    Member *members;
    const char **words; /* how each word of a state is reached: `own`, or `own[2]` */
    const char **stems; /* and its member's name */
} Names;

/* The first has the prefixes alone. */
Names names_begin(Arena *arena, const char *domain, const char *prefix);
Names names_for(Arena *arena, const Game *game, const char *prefix);

/* What a metered function adds to its arguments, and to its parameters. */
static inline const char *names_budget(bool metered)
{
    return metered ? ", budget" : "";
}

static inline const char *names_budget_parameter(bool metered)
{
    return metered ? ", int64_t *budget" : "";
}

/* A hash of text, for names that differ when it does. */
unsigned names_hash(unsigned hash, const char *text, size_t length);

#endif
