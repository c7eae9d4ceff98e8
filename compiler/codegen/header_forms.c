#include "compiler/codegen/header_forms.h"

/* A deeper concept spends its time in the search, so its size is not limited. */
enum { SHALLOW_PLIES = 2, SHALLOW_BYTES = 149 * 1000 };

CodeForm header_form(HeaderForm form)
{
    static const CodeForm forms[FORM_COUNT] = {[FORM_FAST] = {STYLE_TABLES, ECONOMY_CALLS},
                                               [FORM_COMPACT] = {STYLE_SHIFTS, ECONOMY_GENERIC},
                                               [FORM_SCALAR] = {STYLE_SHIFTS, ECONOMY_SCALAR},
                                               [FORM_LOOPS] = {STYLE_LOOPS, ECONOMY_SCALAR},
                                               [FORM_PLAIN] = {STYLE_SHIFTS, ECONOMY_PLAIN},
                                               [FORM_PLAIN_LOOPS] = {STYLE_LOOPS, ECONOMY_PLAIN}};
    return forms[form];
}

HeaderForm header_first_form(const Concept *concept, bool small)
{
    if (small)
        return FORM_LOOPS;
    return concept ? FORM_FAST : FORM_SCALAR;
}

bool header_form_suffices(const Concept *concept, bool small, HeaderForm form, size_t length,
                          bool is_rare)
{
    return !small && !(is_rare && form == FORM_FAST) &&
           (concept->depth > SHALLOW_PLIES || length <= SHALLOW_BYTES);
}
