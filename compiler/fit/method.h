/* compiler/fit/ replaces a concept's search with a model, within a scope of few pieces. It takes a
 * dataset of every position of the scope, and gives C that is exact on it. It assumes that the
 * scope is small enough to enumerate.
 *
 * A Method is one kind of model. Its predictions may be wrong: method_fit lists the rows on which
 * they are, compiled_form.h adds the test of the scope and that list of exceptions to the method's
 * C, and exhaustive_check.c checks the result.
 *
 * To add a method, define a Method in a new file and list it in `methods`. */
#ifndef WYL_FIT_METHOD_H
#define WYL_FIT_METHOD_H

#include "compiler/codegen/c_writer.h"
#include "compiler/fit/dataset.h"
#include "compiler/front/ast.h"

/* The user's options. Zero is the default for each. */
typedef struct {
    const char *order; /* Tax's attributes, separated by commas */
    bool for_text;     /* the fit is to be described, so the size of its C does not matter */

    /* The rest is for compiler/fit/method_trained.h. */
    int seed, hidden, steps;
    bool terms;                             /* the invented terms are inputs too */
    bool curve;                             /* record a learning curve */
    struct SharedTraining *shared_training; /* the concepts that share a network */
} FitOptions;

typedef struct {
    size_t bytes; /* of tables, and roughly of code */
    double work;  /* simple operations, for the average row */
} Cost;

typedef struct Glossary Glossary;
typedef struct Fit Fit;

/* A method is never asked about a material that has no instance. Materials are given by their
 * number in the dataset. */
typedef struct {
    const char *name;
    bool automatic; /* method_choose tries it */

    /* Sets the fit's model, in the dataset's arena, and its cost. The method `proof` has none. */
    bool (*fit)(Fit *fit, const FitOptions *options, ErrorText *error);
    bool (*predict)(const void *model, int number, const Square *row);

    /* Writes a function for each material, opened with method_open_predictor. Every name that it
     * defines must begin with `stem`. */
    void (*write_c)(const void *model, const char *stem, CWriter *c);

    /* Appends lines to a concept, in terms that it puts in the glossary. May be NULL. */
    void (*describe)(const void *model, Glossary *glossary, Node *concept);

    const struct LearnerKind *learner; /* NULL unless it is one of method_trained.h */
} Method;

extern const Method rules_method, graph_method, table_method, proof_method;
extern const Method *const methods[]; /* ends with NULL */

struct Fit {
    const Method *method;
    const Dataset *dataset;
    const void *model;
    CTable *exceptions; /* by material: the sorted folded indices of the mispredicted rows */
    size_t exception_count;
    Cost cost; /* with the exceptions */
};

bool method_fit(Fit *fit, const Method *method, const Dataset *dataset, const FitOptions *options,
                ErrorText *error);

/* Fits each automatic method, and keeps the one with the least work times size squared. */
bool method_choose(Fit *fit, const Dataset *dataset, const FitOptions *options, ErrorText *error);

/* Opens the C function that predicts the verdict of `at`, a row of this material. */
void method_open_predictor(CWriter *c, const char *stem, int number);

/* Sorts the indices in place, for a binary search in generated C. */
CTable sorted_indices(uint32_t *indices, size_t count);

#endif
