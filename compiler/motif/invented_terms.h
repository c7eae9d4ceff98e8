/* The terms that a motif may be described in. They are queries, written from the game's own ways to
 * capture and from terms.wyl, and then compiled as any other rules are. The game's `facts` and the
 * user's own queries join them, and lend their names to invented terms that mean the same. */
#ifndef WYL_MOTIF_INVENTED_TERMS_H
#define WYL_MOTIF_INVENTED_TERMS_H

#include "compiler/jit/engine.h"
#include "compiler/motif/term_definitions.h"

/* A query of one square (a property) or of two (a relation), read as a set of squares. */
typedef struct {
    const char *name;
    bool is_relation;
    bool opponent;      /* it is asked of the side that is not to move */
    bool inverse;       /* the set is of the relation's first square, given the second */
    bool negatable;     /* the complement of the property is worth trying too */
    float cost;         /* in bits */
    int query;          /* for Rules.squares */
    bool gives_targets; /* the set is of squares that a piece could go to */
} SetTerm;

typedef struct {
    const Program *program; /* the game, with every term */
    Engine *engine;         /* with PART_PROOF, PART_TERMS and PART_SETS */
    const Rules *rules;     /* of that engine */
    int term_count;
    SetTerm *terms;
    Bits sliders, royals; /* kinds of piece */
    Bits line_directions; /* those along which a square can lie between two others */
    const char *between;  /* the name of that query */
    TermDefinitions *definitions;
} InventedTerms;

typedef struct {
    const Program *program;
    const char *uses;         /* `use` lines that load that program from the working folder */
    const char *concept_name; /* which no term may take */
    int state_count;
    const Word *const *states; /* typical positions, on which terms are compared */

    /* The terms are for compaction, which needs exact answers on millions of positions. So no term
     * takes the name of a query that merely agrees with it on the states, and the engine has only
     * PART_SETS, but may use the system compiler. */
    bool exact;
} TermRequest;

/* False after a message. Otherwise, close the engine when done. */
bool invented_terms_make(Arena *arena, TermRequest request, InventedTerms *terms, const Host *host);

/* The squares that have a property, or that are related to `square`. */
Bits invented_terms_ask(const Rules *rules, const SetTerm *term, const Word *state, int square);

#endif
