/* Leaves out of the runtime's C what one game does not need. It relies on clang-format's layout: a
 * statement ends where the indentation returns, and a blank line follows each function. */
#ifndef WYL_CODEGEN_SOURCE_PRUNING_H
#define WYL_CODEGEN_SOURCE_PRUNING_H

#include "runtime/arena.h"

#include <stdbool.h>

/* The value of a condition, which is given as it is written in the source. */
typedef struct {
    const char *text;
    bool holds;
} KnownCondition;

typedef struct {
    const KnownCondition *conditions; /* they end with a zeroed one */
    const char *names;                /* those that other code uses */
    const char *structs;              /* those whose members are used only through `->` */
} SourceUse;

/* Drops each `if` whose condition is false or begins with a false conjunct; it must have no `else`.
 * Of `if (TRUE) return ...;` in a function's outer block it keeps the `return`, and drops the rest
 * of the function. Then it drops the functions, types and enumerators that nothing after them
 * names, and each unused member of those structs that has a line of its own. */
const char *source_prune(Arena *arena, const char *source, SourceUse use);

/* Replaces each text from `start`, which has an opening parenthesis, to the one that closes it. */
const char *source_replace_calls(Arena *arena, const char *source, const char *start,
                                 const char *replacement);

/* Puts a prefix before each name that the source defines. Those begin with `module` and an
 * underscore, or with `module` capitalised. If it `shortens`, the prefix replaces that word. */
const char *source_rename(Arena *arena, const char *text, const char *module, const char *prefix,
                          bool shortens);

bool source_reads_member(const char *text, const char *member);

/* Does the identifier occur in the text? */
bool source_has_name(const char *text, const char *name);

#endif
