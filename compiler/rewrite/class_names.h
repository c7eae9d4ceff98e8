/* Writes preimages as rule text. Each progression that they mention is given the name of a
 * class. */
#ifndef WYL_REWRITE_CLASS_NAMES_H
#define WYL_REWRITE_CLASS_NAMES_H

#include "compiler/codegen/header_options.h"
#include "compiler/rewrite/rewrite.h"

typedef struct {
    const char *name;
    Progression progression;
} NamedProgression;

typedef struct {
    Arena *arena;
    const Algebra *algebra;
    int count;
    NamedProgression
        *entries; /* the declared classes that are progressions, then the invented ones */
} ClassNames;

ClassNames class_names_of(Arena *arena, const Algebra *algebra);

/* Names the first progression in these cases that has no name yet, and returns its `class` rule; or
 * NULL if there is none. If `name` is NULL, a name such as `from_1_by_2` is made up. */
const char *class_names_invent(ClassNames *class_names, const ClauseSet *cases, const char *name);

/* One case, `PATTERN when PROVISOS`, as a syntax tree and as text. */
const Node *preimage_case_syntax(const ClassNames *class_names, const RewriteClause *at);
const char *preimage_case_text(const ClassNames *class_names, const RewriteClause *at);

/* Prints a line for each case, after `lead`. */
void preimage_print(const ClassNames *class_names, const char *lead, const ClauseSet *cases,
                    FILE *out);

/* c_code.c: c for the concepts of a term domain. It tests whether a term is in the preimage of a
 * concept, and applies no rewrite rule. */

/* The unit exports only each Recognizer.test, whose state is a TreeTerm. */
void term_code_unit(const Program *program, FILE *out);

void term_code_header(const Program *program, HeaderOptions options, FILE *out);

#endif
