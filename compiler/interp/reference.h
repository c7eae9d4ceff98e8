/* The reference evaluator: the functions of runtime/rules.h, computed square by square from the
 * checked rules. It follows the comments of compiler/front/domain.h and shares no logic with the
 * planner or with generated code, so that a bug in either shows as a difference.
 *
 * All work is taken from a budget, which also bounds memory. Once that has run out, every function
 * returns at once and its result means nothing, so the caller must ask reference_exhausted() before
 * using one. A Reference holds all the state there is; each thread needs its own. */
#ifndef WYL_INTERP_REFERENCE_H
#define WYL_INTERP_REFERENCE_H

#include "compiler/front/domain.h"
#include "runtime/moves.h"

typedef struct {
    const Domain *domain;
    int64_t budget; /* the work that is left; a unit is about one simple condition evaluated */
    int16_t neighbours[SQUARE_MAX][DIRECTION_MAX]; /* the square one step away, or -1 */
    int16_t turned[SORT_SQUARES][SQUARE_MAX];      /* each value as the second side sees it */
} Reference;

void reference_open(Reference *reference, const Domain *domain, int64_t budget);

static inline bool reference_exhausted(const Reference *reference)
{
    return reference->budget < 0;
}

/* Takes work from the budget. False if there was not enough. */
static inline bool reference_spend(Reference *reference, int64_t work)
{
    reference->budget -= work;
    return !reference_exhausted(reference);
}

void reference_settle(Reference *reference, const Word *state, Word *settled);
int reference_invalid(Reference *reference, const Word *state);

/* Each replaces what the list held. In a move, a slot that holds a set or is not there is 0. */
void reference_moves(Reference *reference, const Word *state, MoveList *moves);
void reference_answers(Reference *reference, const Word *state, int note, MoveList *answers);

void reference_apply(Reference *reference, const Word *state, const Move *move, Word *next);
bool reference_in_goal(Reference *reference, const Word *state, const Move *last, int goal);

/* The value of a `number` rule for these arguments; or for any other query, 1 if it holds. */
int64_t reference_ask(Reference *reference, const Word *state, const Query *query,
                      const uint16_t *arguments);

uint64_t reference_perft(Reference *reference, const Word *state, int depth);

#endif
