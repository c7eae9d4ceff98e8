/* Detects colour support, and replaces control codes so that a user's text is safe to print.
 *
 * The control codes are C0, DEL and C1. C1 is recognized in UTF-8, and also as a stray byte, unless
 * that byte is printable in Windows-1252. All other bytes are left alone, so names in one-byte
 * encodings pass as well as UTF-8. */
#ifndef WYL_RUNTIME_TERMINAL_H
#define WYL_RUNTIME_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* True only of a terminal that has colour, and only where NO_COLOR does not forbid it. */
bool terminal_has_colour(FILE *stream);

/* The number of bytes before the first control code; `length` if there is none. */
size_t terminal_safe_length(const char *text, size_t length);

/* Replaces each control code in place: a tab or a line end by a space, and any other by `?`.
 * Returns the new length, which is never greater. It writes no NUL. */
size_t terminal_sanitize(char *text, size_t length);

/* Writes text as terminal_sanitize would leave it. */
void terminal_write(FILE *stream, const char *text, size_t length);

/* Formats text and writes it likewise. A newline in the format is replaced too. */
__attribute__((format(printf, 2, 3))) void terminal_printf(FILE *stream, const char *format, ...);

/* The same, and then a newline. */
__attribute__((format(printf, 2, 3))) void terminal_print_line(FILE *stream, const char *format,
                                                               ...);

#endif
