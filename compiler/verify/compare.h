/* Compares each function of the compiled rules with the reference evaluator, on one position. */
#ifndef WYL_VERIFY_COMPARE_H
#define WYL_VERIFY_COMPARE_H

#include "compiler/front/program.h"
#include "compiler/interp/reference.h"

/* What the rules must be compiled with. */
enum { COMPARE_PARTS = PART_MOVES | PART_PLAY | PART_PROOF | PART_PERFT | PART_TERMS };

typedef struct Comparer Comparer;

/* All work is taken from the budget of `reference`, which must outlive the comparer. */
Comparer *compare_open(const Program *program, const Rules *rules, Reference *reference);
void compare_close(Comparer *comparer);

/* The first difference in a state, as text that is valid until the next call; or NULL. The state
 * need not be settled or valid. If the budget runs out, the rest of the comparison is left undone.
 * A limit that the compiled rules raise uses up the budget.
 *
 * Validity, flags, moves, the states after them, notes and goals are always compared. The moves
 * after which notes and goals are compared again, and the arguments of conditions and facts, are a
 * seeded sample. */
const char *compare_position(Comparer *comparer, const Word *state);

/* Copies one state into every lane of a block, and marks the first `count` lanes as used. */
void compare_fill_block(const Game *game, Word *block, const Word *state, int count);

#endif
