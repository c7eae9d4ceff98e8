/* C for the concepts of a term domain. It tests whether a term is in the preimage of a concept, and
 * applies no rewrite rule. */
#ifndef WYL_REWRITE_C_CODE_H
#define WYL_REWRITE_C_CODE_H

#include "compiler/front/program.h"

#include <stdio.h>

/* The unit exports only each Recognizer.test, whose state is a TreeTerm. */
void term_code_unit(const Program *program, FILE *out);

void term_code_header(const Program *program, const char *prefix, FILE *out);

#endif
