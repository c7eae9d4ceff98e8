/* An option whose value is one of a list of names. */
#ifndef WYL_RUNTIME_CHOICE_H
#define WYL_RUNTIME_CHOICE_H

#include "runtime/host.h"

/* Sets `*choice` to the index of `text` in `names`, which ends with NULL, or reports an error that
 * lists them. If `text` is NULL, the option was not given, and `*choice` is left alone. */
bool choice_parse(const Host *host, const char *option, const char *text, const char *const *names,
                  int *choice);

#endif
