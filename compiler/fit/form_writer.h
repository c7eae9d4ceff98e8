/* Writes the C with which a compiled form finds a position's material, and its piece list. */
#ifndef WYL_FIT_FORM_WRITER_H
#define WYL_FIT_FORM_WRITER_H

#include "compiler/codegen/c_writer.h"
#include "compiler/enumerate/space.h"
#include "compiler/front/program.h"

typedef struct {
    CWriter *c;
    const Domain *domain;
    const char *stem;   /* the name of the form's function, with which all its names begin */
    const char **words; /* how each word of a position is named */
} FormWriter;

/* Also writes the function that piece lists need. */
FormWriter form_writer_begin(CWriter *c, const Domain *domain, const Concept *concept);

/* Statements that fill `at`, or return -1 for a position that has other pieces than the space.
 * Unless `side` is NOBODY, that side must also be to move. */
void form_write_piece_list(const FormWriter *writer, const Space *space, int side);

/* Statements that return -1 for a position with a flag, or with a counter that matters and is
 * not 0. */
void form_write_exclusions(const FormWriter *writer);

#endif
