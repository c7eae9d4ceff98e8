/* Diagnostics about a place in a `.wyl` file, which quote the line and underline the place. */
#ifndef WYL_SUPPORT_DIAGNOSTIC_H
#define WYL_SUPPORT_DIAGNOSTIC_H

#include "compiler/support/span.h"
#include "runtime/host.h"

/* Both count from 1. A column is a character of UTF-8. */
typedef struct {
    int line, column;
} TextPlace;

TextPlace diagnostic_place(Span span);

/* `hint` may be NULL. A span with no source gives `wyl: error: message`. */
void diagnostic_error(const Host *host, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The same for a warning. */
void diagnostic_warning(const Host *host, Span span, const char *hint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#endif
