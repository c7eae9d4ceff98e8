/* C for the concepts of a term domain. It tests their preimages, and rewrites nothing. */
#ifndef WYL_REWRITE_C_CODE_H
#define WYL_REWRITE_C_CODE_H

#include "compiler/front/program.h"

#include <stdio.h>

/* It exports only each Recognizer.test, whose state is a TreeTerm. */
bool emit_terms_unit(const Program *program, FILE *out);

bool emit_terms_header(const Program *program, const char *prefix, FILE *out);

#endif
