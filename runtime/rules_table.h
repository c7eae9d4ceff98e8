/* Fills a Rules table by looking up the symbols of a compiled unit. */
#ifndef WYL_RUNTIME_RULES_TABLE_H
#define WYL_RUNTIME_RULES_TABLE_H

#include "runtime/rules.h"

typedef void *SymbolFinder(void *unit, const char *name);

/* Looks up the functions of `parts`. `game` and `recognizer_count` must already be set. Returns
 * false if a symbol is missing, and names it in `missing`. Call rules_table_free in either case. */
bool rules_table_fill(Rules *rules, unsigned parts, SymbolFinder *find, void *unit, Name missing);

void rules_table_free(Rules *rules);

#endif
