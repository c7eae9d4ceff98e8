/* The shape of a line is its steps, with no constraints on their slots. */
#ifndef WYL_LEARN_SHAPE_H
#define WYL_LEARN_SHAPE_H

#include "compiler/learn/line_pattern.h"

/* Finds a shape that covers the whole group. It has the notes that all the examples have, an action
 * for each ply, and no needless `unless`. If `loose`, a ply at which no single action works may
 * take any action. Returns false if there is no such shape. */
bool shape_find(LinePattern *pattern, const Game *game, Endpoint endpoint, ExampleGroup group,
                bool loose);

/* Adds to a shape, after each move, every note that the whole group has there. */
void shape_add_later_notes(LinePattern *pattern, const Game *game, ExampleGroup group);

#endif
