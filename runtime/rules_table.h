/* Fills a Rules table by looking up the symbols of compiled units. */
#ifndef WYL_RUNTIME_RULES_TABLE_H
#define WYL_RUNTIME_RULES_TABLE_H

#include "runtime/arena.h"
#include "runtime/rules.h"

typedef void *SymbolFinder(void *unit, const char *name);

/* What a table takes from one unit. */
typedef struct {
    bool has_rules;    /* the functions of RULES_PARTS, and `settle` and `invalid` */
    int count;         /* of the unit's recognizers */
    const int *places; /* for each, its index in the table or -1; must outlive the table */
} UnitContents;

typedef struct {
    Rules *rules;
    unsigned parts;
    Recognizer *recognizers;
    RecognizerGroup *groups;
} RulesTable;

/* `game` and `recognizer_count` must already be set. The table's arrays live in the arena. */
RulesTable rules_table_open(Arena *arena, Rules *rules, unsigned parts, int unit_count);

/* Returns false if a symbol is missing, and names it in `missing`. It allocates nothing. */
bool rules_table_add(RulesTable *table, UnitContents contents, SymbolFinder *find, void *unit,
                     Name missing);

/* Both steps, for one unit that is known to have everything. */
void rules_table_fill(Arena *arena, Rules *rules, unsigned parts, SymbolFinder *find, void *unit);

#endif
