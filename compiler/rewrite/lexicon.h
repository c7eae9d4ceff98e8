/* Writes preimages as rule text. Each progression that they mention is given the name of a
 * class. */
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
    NamedSeries *entries; /* the declared classes that are progressions, then the invented ones */
} Lexicon;

Lexicon lexicon_open(Arena *arena, const Algebra *algebra);

/* Names the first progression in these cases that has no name yet, and returns its `class` rule; or
 * NULL if there is none. If `name` is NULL, a name such as `from_1_by_2` is made up. */
const char *lexicon_invent(Lexicon *lexicon, const Family *cases, const char *name);

/* One case, `PATTERN when PROVISOS`, as a syntax tree and as text. */
const Node *lexicon_case_syntax(const Lexicon *lexicon, const Rewrite *at);
const char *lexicon_case(const Lexicon *lexicon, const Rewrite *at);

/* Prints a line for each case, after `lead`. */
void lexicon_print(const Lexicon *lexicon, const char *lead, const Family *cases, FILE *out);

#endif
