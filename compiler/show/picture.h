/* A position on a terminal, with the squares of a story marked. */
#ifndef WYL_SHOW_PICTURE_H
#define WYL_SHOW_PICTURE_H

#include "compiler/show/story.h"

/* Each move's target has its number, as the line under the board says. */
void picture_print(FILE *out, const Rules *rules, const Word *state, const Story *story);

#endif
