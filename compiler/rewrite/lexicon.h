/* Preimages as text in the language, with a name for each series of numbers that they speak of. */
#ifndef WYL_REWRITE_LEXICON_H
#define WYL_REWRITE_LEXICON_H

#include "compiler/rewrite/algebra.h"

typedef struct {
    const char *name;
    Series series;
} NamedSeries;

typedef struct {
    Arena *arena;
    const Algebra *algebra;
    int count;
    NamedSeries *entries; /* the classes that are series, and then those that were invented */
} Lexicon;

Lexicon lexicon_open(Arena *arena, const Algebra *algebra);

/* Adds a series of these cases that has no name yet, and gives its `class` rule; or NULL. With no
 * `name`, it is called after its members. */
const char *lexicon_invent(Lexicon *lexicon, const Family *cases, const char *name);

/* `PATTERN when PROVISOS`. */
const Node *lexicon_case_syntax(const Lexicon *lexicon, const Rewrite *at);
const char *lexicon_case(const Lexicon *lexicon, const Rewrite *at);

/* Prints a line for each case, after `lead`. */
void lexicon_print(const Lexicon *lexicon, const char *lead, const Family *cases, FILE *out);

#endif
