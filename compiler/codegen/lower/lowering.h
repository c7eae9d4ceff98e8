/* The state and helpers that the files of the lowering pass share. */
#ifndef WYL_CODEGEN_LOWER_LOWERING_H
#define WYL_CODEGEN_LOWER_LOWERING_H

#include "compiler/ir/build.h"
#include "compiler/ir/module.h"

typedef struct {
    Expr *word[BITS_WORDS];
} Words;

/* In SIMD code, true is any word other than 0, and nothing may branch or look up a table. */
typedef struct Lowering {
    Module *module;
    Graph *graph;
    int width; /* of a set, in words */
    bool is_simd;
    Expr *side;                      /* a word: 0 or 1 */
    const bool *unread;              /* for each word of a state: no callee reads it */
    ExprMap *set_variables, *tables; /* for the whole module */
    const Expr *state;               /* inside OP_AFTER: the state that is read, */
    struct Lowering *outer;          /* and the lowering that computes its bitboards */
    ExprMap *canonical_forms;        /* one for each side: see side_invariance.c */
    ExprMap done;
} Lowering;

/* lower.c */
Expr *lower_value(Lowering *lowering, Expr *value);
Words lower_set(Lowering *lowering, Expr *set);

/* local_names.c: names a lowered node after the planned one, unless it has a name. */
void local_name_suggest(Graph *graph, Expr *lowered, const Expr *planned);

/* side_invariance.c: `lowering`, or a copy for the first side if the side does not matter. */
Lowering *side_invariant_lowering(Lowering *lowering, Expr *expr);

/* bitboards.c */
Words words_constant(Lowering *lowering, const Bits *members);
Words words_combine(Lowering *lowering, Op op, Words a, Words b);
Words words_minus(Lowering *lowering, Words a, Words b);
Words words_shift(Lowering *lowering, Words set, int bits);
Expr *words_select_one(Lowering *lowering, Expr *truth, Expr *then, Expr *otherwise);
Words words_select(Lowering *lowering, Expr *truth, Words then, Words otherwise);
Expr *words_truth(Lowering *lowering, Expr *word);
Expr *words_is_second_side(Lowering *lowering);
/* Convert between a set's words and one operand, which is a word or a tuple. */
Expr *words_pack(Lowering *lowering, Words set);
Words words_unpack(Lowering *lowering, Expr *packed);

Expr *words_some(Lowering *lowering, Words set);
Expr *words_many(Lowering *lowering, Words set);
Expr *words_size(Lowering *lowering, Words set);
Expr *words_member(Lowering *lowering, Words set);
Words words_least(Lowering *lowering, Words set);
Words words_only(Lowering *lowering, Expr *square);

/* reach.c */
Words reach_lower(Lowering *lowering, Expr *reach);
/* For a ray, or rays in a row, from one square: all the squares in their directions. Or NULL. */
Expr *reach_unblocked(Graph *graph, const Expr *set);
Expr *reach_heading(Lowering *lowering, Expr *heading);
Words reach_beam(Lowering *lowering, Expr *beam);

#endif
