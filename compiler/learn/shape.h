/* The steps of a line, before anything is asked of their slots. */
#ifndef WYL_LEARN_SHAPE_H
#define WYL_LEARN_SHAPE_H

#include "compiler/learn/draft.h"

/* Makes the draft that covers the whole group with the notes that all its examples have, an action
 * for each ply, and no `unless` that it can do without. If `loose`, a ply for which no one action
 * will do may take any. False if there is no such draft. */
bool shape_find(Draft *draft, const Game *game, Aim aim, Group group, bool loose);

/* Adds to such a draft, after each move, every note that the whole group has there. */
void shape_add_later_notes(Draft *draft, const Game *game, Group group);

#endif
