/* Finds the pieces that a tactic is about, such as a fork's knight and the two that it attacks. A
 * set of them is given by their squares in one position. */
#ifndef WYL_EXPLAIN_KEY_PIECES_H
#define WYL_EXPLAIN_KEY_PIECES_H

#include "compiler/explain/variation.h"

/* The pieces that make a proof's conditions true, as far as the defender has had no choice. They
 * are given where the concept is asked. */
Bits key_pieces_of_proof(const Program *program, const Explanation *explanation);

/* Those of the variation's proof; the pieces that the solver moves or takes; those of the notes;
 * and those of the solver's checks. They are given in the variation's first state. */
Bits key_pieces_of_variation(const Rules *rules, const Variation *variation, int solver);

/* The same pieces after a move, which leads to `next`, and the piece that it moves if that is the
 * solver's. */
Bits key_pieces_after(const Game *game, const Bits *pieces, const Event *move, const Word *next,
                      int solver);

#endif
