/* What resolve.c shares with symbols.c, which chooses and indexes the text of pieces and sides. */
#ifndef WYL_RUNTIME_NOTATION_RESOLVER_H
#define WYL_RUNTIME_NOTATION_RESOLVER_H

#include "runtime/notation/notation.h"

typedef struct {
    Game *game;
    Notation *notation;
    NotationError *error;
    const NotationSetting *setting;                      /* the current one */
    const char *piece, *from, *to, *capture, *promotion; /* the names of slots */
    int halfmove, checks;                                /* counters, or -1 */
    bool algebraic;                                      /* PDN is not to number the squares */
} Resolver;

/* Sets the error's message, and returns false. */
__attribute__((format(printf, 2, 3))) bool resolver_fail(Resolver *r, const char *format, ...);

/* Each adds the current setting's value as a spelling. The first spelling is the one written. */
bool symbols_add_side(Resolver *r, int side);
bool symbols_add_piece(Resolver *r, int piece);
bool symbols_add_csa_code(Resolver *r, int piece);
bool symbols_add_wxf_names(Resolver *r, int piece);

/* Gives a default to each piece and side that has no spelling, and checks that every position can
 * be read back. */
bool symbols_finish(Resolver *r);

#endif
