/* The functions of runtime/rules.h, worked out square by square from the checked rules. They follow
 * the comments of compiler/front/domain.h and share no logic with the planner, so that a fault in
 * either shows as a difference. */
#ifndef WYL_TESTS_REFERENCE_H
#define WYL_TESTS_REFERENCE_H

#include "compiler/front/program.h"
#include "runtime/moves.h"

void reference_settle(const Domain *domain, const Word *state, Word *settled);
int reference_invalid(const Domain *domain, const Word *state);

/* Each replaces what the list held. In a move, a slot that holds a set or is not there is 0. */
void reference_moves(const Domain *domain, const Word *state, MoveList *moves);
void reference_answers(const Domain *domain, const Word *state, int note, MoveList *answers);

/* Would Rules.find list this legal move? */
bool reference_finds(const Domain *domain, const Move *move, int first, int second);

void reference_apply(const Domain *domain, const Word *state, const Move *move, Word *next);
bool reference_in_goal(const Domain *domain, const Word *state, const Move *last, int goal);
bool reference_holds(const Domain *domain, const Word *state, const Query *query,
                     const uint16_t *values);
uint64_t reference_perft(const Domain *domain, const Word *state, int depth);

#endif
