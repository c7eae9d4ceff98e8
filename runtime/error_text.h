/* Part of an error message, from a function that does not know the place. Its caller adds that, and
 * reports the whole through runtime/host.h. */
#ifndef WYL_RUNTIME_ERROR_TEXT_H
#define WYL_RUNTIME_ERROR_TEXT_H

#include "runtime/limits.h"

#include <stdbool.h>

/* A phrase that can follow `error: `. */
typedef struct {
    char text[4 * MESSAGE_MAX];
} ErrorText;

/* Sets the text, and returns false. A caller that does not want the reason passes NULL. */
__attribute__((format(printf, 2, 3))) bool error_text_set(ErrorText *error, const char *format,
                                                          ...);

#endif
