#include "runtime/built/built.h"

#include "runtime/rules_table.h"

#include <string.h>

static void *find_symbol(void *unit, const char *name)
{
    (void)unit;
    const struct BuiltSymbol *symbol = built_symbols;
    while (symbol->name && strcmp(symbol->name, name) != 0)
        symbol++;
    return symbol->address;
}

/* Nothing can be missing, since rules_table_fill itself chose the symbols. */
Rules built_rules(Arena *arena)
{
    Rules rules = {.game = &built_game, .recognizer_count = built_concept_count};
    rules_table_fill(arena, &rules, BUILT_PARTS, find_symbol, NULL);
    return rules;
}
