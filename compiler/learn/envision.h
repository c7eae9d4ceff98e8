/* Envisionment: every proof that one example reaches an aim, as a tree that later stages can walk
 * without the rules. With an even depth the side to move is the loser, and with an odd one the
 * winner. */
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
    const Tree *next; /* NULL for a loser's move that cannot be led to the aim */
} Branch;

typedef struct {
    int count;
    Branch *items;
} Branches;

/* The winner's node has each move that reaches the aim. The loser's has every legal move: some
 * reach it, and each of the others has an excuse. */
struct Tree {
    Branches moves;
    Branches answers; /* of all the notes; past the root, only if `later_notes` */
};

/* Is there such a tree? It makes none, and cuts the search off wherever it can. */
bool envision_reaches(Prover *prover, const Goal *goals, Aim aim, const Word *state);

/* The tree of a state that reaches the aim. It is not whole if the prover is left exhausted. */
const Tree *envision_tree(Arena *arena, Prover *prover, const Goal *goals, Aim aim,
                          const Word *state, bool later_notes);

/* A node with the same branches, which can be changed. Its answers lead back to it. */
Tree *envision_copy(Arena *arena, const Tree *node);

/* The tree, in which the winner keeps to the solution for as long as that is a proof. */
const Tree *envision_follow(Arena *arena, const Game *game, const Tree *tree, int depth,
                            Hint solution);

#endif
