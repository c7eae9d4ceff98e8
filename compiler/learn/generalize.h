/* Generalization: finds all the constraints that the examples' proofs have in common. */
#ifndef WYL_LEARN_GENERALIZE_H
#define WYL_LEARN_GENERALIZE_H

#include "compiler/learn/line_pattern.h"

/* Given a shape that covers the group, adds as many constraints as leave the group covered. Returns
 * false if the group's budget runs out first. */
bool generalize_pattern(LinePattern *pattern, ExampleGroup group);

#endif
