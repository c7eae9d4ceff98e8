/* Generalization: from a line's shape to all that the examples' rows have in common. */
#ifndef WYL_LEARN_GENERALIZE_H
#define WYL_LEARN_GENERALIZE_H

#include "compiler/learn/draft.h"

/* Given a shape that covers the group, asks as much of its columns as leaves the group covered.
 * False if the group's effort runs out first. */
bool generalize_draft(Draft *draft, Group group);

#endif
