/* The ways in which a module can be compiled, which trade speed for size. */
#ifndef WYL_CODEGEN_HEADER_FORMS_H
#define WYL_CODEGEN_HEADER_FORMS_H

#include "compiler/plan/planner.h"

/* Zeroed, it is that of a unit. */
typedef struct {
    CodeStyle style;
    Economy economy;
} CodeForm;

/* The forms of a header's module, from the fastest. */
typedef enum {
    FORM_FAST,
    FORM_COMPACT,
    FORM_SCALAR,
    FORM_PLAIN,
    FORM_LOOPS,
    FORM_PLAIN_LOOPS,
    FORM_COUNT
} HeaderForm;

CodeForm header_form(HeaderForm form);

/* The first form to try for a concept, or for the rules if that is NULL. */
HeaderForm header_first_form(const Concept *concept, bool small);

/* Is a form of a concept good enough, given the length of its header and whether a guard rejects
 * nearly every position? If none is, the shortest is taken. */
bool header_form_suffices(const Concept *concept, bool small, HeaderForm form, size_t length,
                          bool is_rare);

#endif
