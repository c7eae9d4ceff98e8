/* What a stream can show. */
#ifndef WYL_RUNTIME_TERMINAL_H
#define WYL_RUNTIME_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* True only of a terminal that has colour, and only where NO_COLOR does not forbid it. */
bool terminal_has_colour(FILE *stream);

#endif
