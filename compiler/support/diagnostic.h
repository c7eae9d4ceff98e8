/* Diagnostics about a place in a `.wyl` file, which quote the line and underline the place. */
#ifndef WYL_SUPPORT_DIAGNOSTIC_H
#define WYL_SUPPORT_DIAGNOSTIC_H

#include "compiler/support/span.h"
#include "runtime/arena.h"
#include "runtime/host.h"

/* Both count from 1. A column is a character of UTF-8. */
typedef struct {
    int line, column;
} TextPlace;

TextPlace diagnostic_place(Span span);

/* `hint` may be NULL. A span with no source gives `wyl: error: message`. */
void diagnostic_error(const Host *host, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The same for what may be no fault. */
void diagnostic_warning(const Host *host, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Finds the name that a misspelt one most likely stands for. Start with only `typed` set, and
 * offer it each known name. `best` stays NULL unless one of them is close. */
typedef struct {
    const char *typed, *best;
    int distance;
} Guess;

void diagnostic_offer(Guess *guess, const char *name);

/* "did you mean ...?", or NULL if nothing was close. */
const char *diagnostic_hint(Arena *arena, const Guess *guess);

#endif
