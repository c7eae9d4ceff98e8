/* Search-free criteria (Utgoff and Barto, section 2.2.2). The planner regresses a goal through all
 * the moves of a symbolic position, one ply at a time. As long as no loop over moves remains, the
 * result is a condition on the board, which is written as rules. */
#ifndef WYL_PLAY_BOARD_CONDITIONS_H
#define WYL_PLAY_BOARD_CONDITIONS_H

#include "compiler/front/ast.h"
#include "compiler/front/program.h"

/* What replaces the move of a criterion, and the test that follows it. */
typedef struct {
    const Node *steps;   /* a list of `holds` */
    const Node *queries; /* a list of those that no earlier criterion defines */
} BoardCondition;

/* Sets conditions[n] for criterion_n, from 1 to the number that it returns: at most `depth`. */
int board_conditions_find(Arena *arena, const Program *program, int goal, int depth,
                          BoardCondition *conditions);

#endif
