/* Proof trees. A tree holds every proof that one position reaches an endpoint, so that later stages
 * can walk it without the game's rules. (The thesis calls this envisionment.) At an even depth the
 * side to move is the loser, and at an odd depth the winner. */
#ifndef WYL_LEARN_ENVISION_H
#define WYL_LEARN_ENVISION_H

#include "compiler/interp/prover.h"
#include "compiler/learn/lesson.h"
#include "runtime/arena.h"

#include <limits.h>

enum { NO_EXCUSE = INT_MAX };

typedef struct Tree Tree;

typedef struct {
    Move move;        /* or a note's answer, which leads back to its own node */
    int excuse;       /* the worst goal whose `unless` excuses it, or NO_EXCUSE */
    bool best;        /* a `best` step may choose it */
    const Tree *next; /* NULL for a loser's move that does not reach the endpoint */
} Branch;

typedef struct {
    int count;
    Branch *items;
} Branches;

/* The winner's node has each move that reaches the endpoint. The loser's node has every legal move:
 * some reach it, and an `unless` excuses each of the others. */
struct Tree {
    Branches moves;
    Branches answers; /* of all the notes; past the root, only if `later_notes` */
};

/* Does the state reach the endpoint? This builds no tree, so it can stop at the first proof. */
bool envision_reaches(Prover *prover, const Goal *goals, Aim aim, const Word *state);

/* The tree of a state that reaches the endpoint. It is incomplete if the prover is exhausted. */
const Tree *envision_tree(Arena *arena, Prover *prover, const Goal *goals, Aim aim,
                          const Word *state, bool later_notes);

/* A shallow copy that can be changed. Its answers lead back to the copy. */
Tree *envision_copy(Arena *arena, const Tree *node);

/* The tree with the winner's moves restricted to the solution, as far as that is a proof. */
const Tree *envision_follow(Arena *arena, const Game *game, const Tree *tree, int depth,
                            SolutionMoves solution);

#endif
