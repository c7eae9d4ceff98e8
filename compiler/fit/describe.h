/* A fit as text in the concept language, which means the same as its concept inside the scope. */
#ifndef WYL_FIT_DESCRIBE_H
#define WYL_FIT_DESCRIBE_H

#include "compiler/fit/glossary.h"
#include "compiler/fit/method.h"

typedef struct {
    const char *terms;    /* the definitions of those that are new */
    const char *drawings; /* comments */
    const char *concept;  /* with the rules that are its parts */
} Description;

/* The fit's method must describe, and it must have no exceptions. The glossary's streams are set
 * here. */
Description describe_fit(const Fit *fit, Glossary *glossary, bool draws);

/* For a method: a condition that each side has as many pieces as in this material. */
const char *describe_counts(Glossary *glossary, const Dataset *dataset,
                            const MaterialRows *material_rows);

#endif
