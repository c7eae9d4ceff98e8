/* Check in a game such as xiangqi. Besides the steps and open rays of a Threat, it has rays that
 * pass exactly one piece, the screen, and leaps that a piece on one square, the leg, can block. */
#ifndef WYL_PLAN_LEGALITY_SCREENED_THREAT_H
#define WYL_PLAN_LEGALITY_SCREENED_THREAT_H

#include "compiler/plan/legality/threat.h"

typedef struct {
    Expr *condition; /* as the rules word it */
    Threat open;     /* the steps and open rays, on sets */
    Reaches reaches; /* all the attacks */
    Expr *squares;   /* those of the royal piece for which the attacks mean the condition */
} ScreenedThreat;

/* The squares that the enemy's screened rays reach, against this direction from the royal piece: up
 * to the screen, and past it. The royal piece is taken to be off the board. */
Expr *screened_before_screen(Graph *graph, const ScreenedThreat *threat, int direction);
Expr *screened_past_screen(Graph *graph, const ScreenedThreat *threat, int direction);

/* The squares that the enemy's leaps would reach if no leg were blocked. */
Expr *screened_leap_targets(Graph *graph, const ScreenedThreat *threat);

/* As threat_danger, for all the attacks. */
Expr *screened_danger(Graph *graph, const ScreenedThreat *threat);

#endif
