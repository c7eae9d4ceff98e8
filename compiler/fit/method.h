/* The ways to answer for a scope without search, behind one interface. A method need only guess:
 * fitting lists the rows that it gets wrong, compiler/fit/compiled_form.h puts the test of the
 * scope and that list around its C, and compiler/fit/exhaustive_check.h checks the result.
 *
 * A new method is a file that defines a Method, and an entry in `methods`. */
#ifndef WYL_FIT_METHOD_H
#define WYL_FIT_METHOD_H

#include "compiler/fit/array.h"
#include "compiler/fit/dataset.h"
#include "runtime/error_text.h"

/* What the user may ask of a fit. Zeroed, it leaves all to the method. */
typedef struct {
    const char *order; /* Tax's attributes, parted by commas */

    /* The rest is for compiler/fit/method_trained.h. */
    int seed, hidden, steps;
    bool terms;                     /* the invented terms are inputs too */
    bool curve;                     /* record a learning curve */
    struct SharedTraining *company; /* the concepts that share a network */
} FitOptions;

typedef struct {
    size_t bytes; /* of tables, and roughly of code */
    double work;  /* simple operations, for the mean row */
} Cost;

typedef struct Glossary Glossary;

/* A method is never asked about a material that has no instance. Its C is as code_print takes it,
 * and each name that it defines begins with `@i` and the stem. */
typedef struct {
    const char *name;
    bool automatic; /* method_choose tries it */

    /* A model in the dataset's arena, or NULL with the cause. NULL for the proof, which has none.
     */
    const void *(*fit)(const Dataset *dataset, const FitOptions *advice, ErrorText *cause);
    bool (*predict)(const void *model, int material_rows, const Square *row);
    Cost (*cost)(const void *model);

    /* Prints `bool @iSTEM_guess_N(const unsigned *at)` for each material N, where `at` is a row. */
    void (*print)(const void *model, const char *stem, FILE *out);

    /* Prints the lines of a concept, in terms that it puts in the glossary. May be NULL. */
    void (*describe)(const void *model, Glossary *glossary, FILE *out);
} Method;

extern const Method rules_method, graph_method, table_method, proof_method;
extern const Method *const methods[]; /* ends with NULL */

typedef struct {
    const Method *method;
    const Dataset *dataset;
    const void *model;
    Array
        *exceptions; /* by material: the folded indices of the rows that it gets wrong, in order */
    size_t exception_count;
    Cost cost; /* with the exceptions */
} Fit;

bool method_fit(Fit *fit, const Method *method, const Dataset *dataset, const FitOptions *advice,
                ErrorText *cause);

/* Fits each automatic method, and keeps the one with the least work times the square of its size.
 */
bool method_choose(Fit *fit, const Dataset *dataset, const FitOptions *advice, ErrorText *cause);

#endif
