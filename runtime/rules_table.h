/* A table of Rules, filled from the names that a compiled unit exports. */
#ifndef WYL_RUNTIME_RULES_TABLE_H
#define WYL_RUNTIME_RULES_TABLE_H

#include "runtime/rules.h"

typedef void *SymbolFinder(void *unit, const char *name);

/* Sets the functions of `parts` in a table that has its game and its count of recognizers. False
 * if the unit lacks one, which is then named in `missing`. Either way, rules_table_free follows. */
bool rules_table_fill(Rules *rules, unsigned parts, SymbolFinder *find, void *unit, Name missing);

void rules_table_free(Rules *rules);

#endif
