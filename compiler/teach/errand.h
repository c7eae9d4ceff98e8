/* Runs another of wyl's commands, as a process of its own. What a session learns and compiles is
 * thus exactly what those commands give, and Ctrl-C stops the errand but not the session. */
#ifndef WYL_TEACH_ERRAND_H
#define WYL_TEACH_ERRAND_H

#include "runtime/cli/frame.h"

typedef struct {
    Arena *arena;
    Strings words; /* from the command's name on */
} Errand;

/* Adds words, up to a NULL. */
__attribute__((sentinel)) void errand_add(Errand *errand, ...);

/* Adds each word of a text, as blanks part them. */
void errand_add_text(Errand *errand, const char *text);

/* True if it ends with status 0. It has no standard input. */
bool errand_run(const Errand *errand);

#endif
