/* Facts are the conditions that the second stage can add to a line: a slot lies in a set, two slots
 * are equal or differ, a note has some answer after a move, one of the game's terms is within a
 * bound, or a condition over invented terms holds. A fact is true or false of one path through a
 * proof tree, up to some ply. */
#ifndef WYL_LEARN_FACT_H
#define WYL_LEARN_FACT_H

#include "compiler/learn/proof_tree.h"
#include "compiler/motif/proposals.h"

enum { SORTS = SORT_SQUARES }; /* of single values */

/* A slot of one of a line's moves. The first move is ply 1. */
typedef struct {
    int ply, slot;
} SlotRef;

typedef enum {
    FACT_AMONG,    /* the cell is one of `values` */
    FACT_SAME,     /* two cells agree */
    FACT_DIFFER,   /* or they do not */
    FACT_NOTE,     /* note `index` has an answer. Its `slot`, unless that is -1, agrees with the
                      cell, or where there is no cell is one of `values` */
    FACT_AT_LEAST, /* term `index`, of the cells, is at least `bound`; a query is 1 or 0 */
    FACT_AT_MOST,
    FACT_INVENTED /* `condition` holds. The cells are those of its operands that are slots */
} FactKind;

typedef struct {
    FactKind kind;
    int ply, left; /* the moves before it is tested, and after */
    int index, slot, bound;
    int ref_count;
    SlotRef refs[TERM_PARAMETER_MAX];
    const Bits *values;              /* as the side to move at the root sees them */
    const MotifCondition *condition; /* if it was proposed, which a FACT_AMONG can be too */
    bool essential;                  /* see Proposal */
    double cost;                     /* its description length, in bits */
} Fact;

typedef struct {
    int count;
    Fact *items;
} Facts;

/* The endpoint and the actions of a line. */
typedef struct {
    Endpoint endpoint;
    int actions[LESSON_DEPTH_MAX + 1]; /* by ply; -1 for a move of any action */
} LineSkeleton;

static inline bool skeleton_is_losers_ply(const LineSkeleton *skeleton, int ply)
{
    return ply > 0 && (skeleton->endpoint.depth - ply) % 2 == 1;
}

/* Is this branch part of a proof, and has it the skeleton's action for this ply? */
static inline bool skeleton_allows(const LineSkeleton *skeleton, int ply, const ProofBranch *branch)
{
    return branch->next &&
           (skeleton->actions[ply] < 0 || skeleton->actions[ply] == branch->move.action);
}

/* The moves and states along one path of a proof tree, on which facts are evaluated. */
typedef struct {
    const Game *game;
    RulesSource rules, terms;          /* with INTERPRETER_PARTS, and with PART_TERMS */
    const InventedTerms *invented;     /* or NULL */
    uint16_t seen[2][SORTS][BITS_MAX]; /* each value as each side sees it */
    int side;                          /* to move at the root */
    const Move *moves[LESSON_DEPTH_MAX + 1];
    State states[LESSON_DEPTH_MAX + 1];

    /* Caches the last term or note that was evaluated, since consecutive facts often share one. */
    const Fact *last;
    int64_t value;
    MoveList answers; /* the only part that is not in the arena */
} ProofPath;

ProofPath *path_open(Arena *arena, const Game *game, RulesSource rules, RulesSource terms);

void path_begin(ProofPath *path, const Word *root);
/* Sets the path's move at this ply, and drops the later ones. */
void path_play(ProofPath *path, int ply, const Move *move);

/* The value of a fact's term. The path must reach its ply. */
int64_t fact_measure(const Fact *fact, ProofPath *path);
bool fact_holds(const Fact *fact, ProofPath *path);

/* Are they the same fact, perhaps at different plies? */
bool fact_equal_but_for_ply(const Fact *a, const Fact *b);

/* Prunes the paths that break the skeleton or the facts. NULL if the root itself breaks a fact. */
const ProofTree *fact_prune(Arena *arena, ProofPath *path, const LineSkeleton *skeleton,
                            Facts facts, const Word *root, const ProofTree *tree);

/* candidates.c: enumerates the facts that could be added to a line with a given skeleton. */

/* The sets to which a slot may be restricted, by sort: those that the game names, the complement of
 * a named region, a rank, a file, one piece, all pieces but one, all of at least some value, and a
 * direction with its opposite. */
typedef struct {
    int counts[SORTS];
    Bits *sets[SORTS];
} SlotRanges;

SlotRanges candidate_ranges(Arena *arena, const Domain *domain);

/* The proofs in which a candidate must hold at least once. */
typedef struct {
    int count;
    const Sample *samples;
    const ProofTree *const *trees; /* NULL for an example that has another endpoint */
} ExampleTrees;

/* The facts that hold somewhere in these trees, in order of ply, each with its cost. The bounds on
 * a term are the values that it takes there. */
Facts candidate_facts(Arena *arena, const Domain *domain, const SlotRanges *ranges,
                      const Proposals *proposals, const LineSkeleton *skeleton, ProofPath *path,
                      ExampleTrees examples);

#endif
