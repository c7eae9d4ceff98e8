/* Proof trees. A tree holds every proof that one position reaches an endpoint, so that later stages
 * can walk it without the game's rules. (The thesis calls this envisionment.) At an even depth the
 * side to move is the loser, and at an odd depth the winner. */
#ifndef WYL_LEARN_PROOF_TREE_H
#define WYL_LEARN_PROOF_TREE_H

#include "compiler/interp/prover.h"
#include "compiler/learn/lesson.h"
#include "compiler/support/progress_meter.h"

#include <limits.h>

enum { NO_EXCUSE = INT_MAX };

typedef struct ProofTree ProofTree;

typedef struct {
    Move move;             /* or a note's answer, which leads back to its own node */
    int excuse;            /* the worst goal whose `unless` excuses it, or NO_EXCUSE */
    bool best;             /* a `best` step may choose it */
    const ProofTree *next; /* NULL for a loser's move that does not reach the endpoint */
} ProofBranch;

typedef struct {
    int count;
    ProofBranch *items;
} ProofBranches;

/* The winner's node has each move that reaches the endpoint. The loser's node has every legal move:
 * some reach it, and an `unless` excuses each of the others. */
struct ProofTree {
    ProofBranches moves;
    ProofBranches answers; /* of all the notes; past the root, only if `later_notes` */
};

typedef struct {
    Prover prover;
    const Goal *goals;

    /* Except for its last move, the winner tries only the few moves that leave the fewest replies,
     * such as checks. Every proof that is found is sound, but some may be missed. */
    bool forcing;

    ProgressMeter *meter; /* may be NULL; it is told what part of the budget is spent */
    uint64_t full_budget;

    /* Goals that are concepts have a budget of their own, so that a costly one cannot keep the
     * search from another goal. Once it is spent, only their cached verdicts can be true. */
    Evaluator *evaluator;
    uint64_t goal_budget;
} ProofSearch;

ProofSearch proof_search_begin(const Lesson *lesson, uint64_t budget, ProgressMeter *meter);

/* Does the state reach the endpoint? This builds no tree, so it can stop at the first proof. The
 * answer is false if the budget runs out. */
bool proof_tree_exists(ProofSearch *search, Endpoint endpoint, const Word *state);

/* The tree of a state that reaches the endpoint. NULL if the budget runs out. */
const ProofTree *proof_tree_build(Arena *arena, ProofSearch *search, Endpoint endpoint,
                                  const Word *state, bool later_notes);

/* A shallow copy that can be changed. Its answers lead back to the copy. */
ProofTree *proof_tree_copy(Arena *arena, const ProofTree *node);

/* The tree with the winner's moves restricted to the solution, as far as that is a proof. */
const ProofTree *proof_tree_follow(Arena *arena, const Game *game, const ProofTree *tree, int depth,
                                   SolutionMoves solution);

#endif
