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
    bool packs; /* a wide set is one value, and helpers operate on it; otherwise, word by word */
    bool adds_tables;   /* steps and rays from one square are worth a table */
    Bits sliding;       /* the directions of the module's table of beams, if it has one */
    Expr *side;         /* a word: 0 or 1 */
    const bool *unread; /* for each field of a state: no callee reads it */
    ExprMap *set_variables, *tables; /* for the whole module */
    const Expr *state;               /* inside OP_AFTER: the state that is read, */
    struct Lowering *outer;          /* and the lowering that computes its bitboards */
    ExprMap *canonical_forms;        /* one for each side: see side_invariance.c */
    ExprMap done;
} Lowering;

static inline bool function_adds_tables(const Module *module, const Function *function)
{
    return module->style < STYLE_SHIFTS || (module->style == STYLE_SHIFTS && function->is_hot);
}

/* lower.c */
Expr *lower_value(Lowering *lowering, Expr *value);
Words lower_set(Lowering *lowering, Expr *set);
/* Any node, as one value: a set is packed, and a choice is a mask. */
Expr *lower_operand(Lowering *lowering, Expr *operand);

/* helpers.c */
typedef struct Helper Helper;
/* Lowers a helper's body. It may change `lowering`, which is a copy that does not pack. */
typedef Expr *HelperBody(Lowering *lowering, const Helper *helper, ExprList parameters);
struct Helper {
    const char *name, *comment;
    const char *parameters[4];
    HelperBody *body;
    bool suits_any_board;   /* it depends only on the number of words in a set */
    const Bits *directions; /* those that it is for, or NULL */
    const void *context;
};

/* A call of the helper, which is added to the module if it is new. */
Expr *helper_call(Lowering *lowering, Helper helper, ExprList arguments);
Words helper_call_set(Lowering *lowering, Helper helper, ExprList arguments);

/* directions.c. A name is such as `leaps_SUFFIX` or `north_and_diagonal_SUFFIX`. */
const char *directions_name(Module *module, const Bits *directions, const char *suffix);
/* The largest of the rules' named sets that is a proper part of these; or the empty set. */
Bits directions_named_part(const Module *module, const Bits *directions);
Bits directions_of_both_sides(Graph *graph, const Bits *directions);

/* local_names.c: names a lowered node after the planned one, unless it has a name. */
void local_name_suggest(Module *module, Expr *lowered, const Expr *planned);

/* unread_fields.c */
int field_at_word(const Game *game, int word);
const bool *fields_find_unread(Module *module);
/* May a state that the function makes reach code outside the module? */
bool fields_are_all_kept(const Module *module, const Function *function);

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
/* The values that hold a set: its words, or the one that packs them. */
ExprList words_values(Lowering *lowering, Words set);
Words words_suggest_name(Lowering *lowering, Words set, const char *name);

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
/* The parts of that file from which helpers are made. Directions are already oriented. */
int reach_shift(const Graph *graph, int direction);
Words reach_arrivals(Lowering *lowering, int direction);
Expr *reach_look_up(Lowering *lowering, Table table, Expr *index);
Words reach_look_up_set(Lowering *lowering, Table table, Expr *index);
Words reach_look_up_beam(Lowering *lowering, const Bits *rows, Expr *direction, Expr *square);
Words reach_by_shifts(Lowering *lowering, Op op, Words sources, const Bits *directions,
                      Words through);

/* reach_lines.c */
Words reach_by_lines(Lowering *lowering, Expr *square, const Bits *directions, Words blockers);

/* reach_helpers.c */
Bits reach_find_sliding(Lowering *lowering);
bool reach_helper_takes_square(const Lowering *lowering, const Expr *reach);
/* `square` is the one source, or NULL. */
Words reach_by_helper(Lowering *lowering, Expr *reach, Expr *square);

/* reach_loop.c. The others need directions that the loop covers. */
bool reach_loop_covers(const Lowering *lowering, const Bits *directions);
Expr *reach_loop(Lowering *lowering, Expr *from, Expr *directions, Expr *open);
Words reach_loop_beam(Lowering *lowering, Expr *square, Expr *direction);
Expr *reach_loop_heading(Lowering *lowering, const Expr *heading);

#endif
