/* The explanation generator of Utgoff and Barto (section 2.5): it regresses the goal through a
 * played game, one ply at a time, and each preimage is a concept.
 *
 *     criterion_n   the side to move is lost (n even) or wins (n odd) within n plies
 *     draw_n        neither side can force a win within n plies */
#ifndef WYL_PLAY_CRITERIA_H
#define WYL_PLAY_CRITERIA_H

#include "compiler/front/program.h"
#include "compiler/play/board_conditions.h"
#include "compiler/play/history.h"

enum { CRITERIA_DEPTH = 5, CRITERIA_DEPTH_MAX = 30 };

typedef struct {
    const Program *program;
    int count; /* of each kind; 0 if the program has none */
    const Concept *wins[CRITERIA_DEPTH_MAX + 1], *draws[CRITERIA_DEPTH_MAX + 1];
} Criteria;

/* Finds a program's criteria by their names. */
Criteria criteria_of(const Program *program);

typedef struct {
    GameHistory history; /* it ends in a goal */
    int depth;           /* the most plies to go back through */
    const char *uses;    /* the `use` line for the game */
    const char *path;    /* that `uses` is relative to */
    Criteria criteria;
    Verdict verdicts[CRITERIA_DEPTH_MAX + 1]; /* of criterion_n, n plies before the end */

    /* The criteria with each one as a search. They can run on the compiled rules of the bare game.
     */
    Criteria searches;
    /* In `criteria`, those from 1 to `condition_count` are conditions on the board instead. */
    int condition_count;
    BoardCondition conditions[CRITERIA_DEPTH_MAX + 1];
    int compared; /* the positions on which the two forms were found equal */
} Regression;

/* Fills in the criteria and the verdicts. Returns false after reporting an error. */
bool criteria_regress(Regression *regression, const Host *host);

/* The same, but first plays random games and picks the one whose end was forced for longest. */
bool criteria_discover(Regression *regression, const Word *start, uint64_t seed, const Host *host);

/* After either of those, replaces as many criteria as it can by conditions on the board. */
void criteria_find_conditions(Regression *regression);

/* Compares each condition with its search, near the ends of seeded random games. `rules` are those
 * of the criteria's program. The conditions assume a valid position, so they can differ if play
 * breaks a `valid` rule. It then warns, and goes back to the searches. */
void criteria_check_conditions(Regression *regression, const Rules *rules, const Host *host);

/* Prints the concepts, which keep the game's positions as their examples and near misses. */
void criteria_print(const Regression *regression, FILE *out);

/* What criteria_print gives for the criteria and positions of a program, which is the program's own
 * text unless that was edited. Empty if no game of these rules could have given them. */
const char *criteria_reprint(Arena *arena, const Program *program, const Rules *rules,
                             const char *uses);

/* Prints the game and each step of the regression, for the user to read. */
void criteria_print_trace(const Regression *regression, FILE *out);

#endif
