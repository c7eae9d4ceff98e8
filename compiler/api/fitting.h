/* The steps from a scope and the name of a method to a fit, which compacting, compiling and
 * comparing share. Each function returns false or NULL after an error. */
#ifndef WYL_API_FITTING_H
#define WYL_API_FITTING_H

#include "compiler/api/scope_option.h"
#include "compiler/fit/method.h"

/* What to fit to, for all of a program's concepts. */
typedef struct {
    ApiCall *call;
    WylProgram *program;
    WylScope scope;
    unsigned parts; /* that the engine needs */
    /* Prove each position once, without symmetry, and keep the verdicts for exhaustive_check. The
     * engine's recognizer then has memos, so its speed is not that of the plain proof. */
    bool for_check;
} FitRequest;

/* For one concept. */
typedef struct {
    Enumeration enumeration;
    Scope scope;
    const Dataset *dataset; /* NULL if there is no scope */
    Fit fit;
} Fitting;

const Method *fitting_find_method(ApiCall *call, const char *name);

/* With no name the method is NULL, except that an order implies rules. */
bool fitting_choose_method(ApiCall *call, const char *name, const char *order,
                           const Method **method);

bool fitting_read_training(ApiCall *call, WylTraining training, FitOptions *options);

/* Finds the scope of a target, and if it has one, makes its dataset in the arena. */
bool fitting_take_dataset(const FitRequest *request, Arena *arena, int target, Fitting *fitting);

/* The same for every target, each of which must have a scope. It sets the options to train one
 * network on them all. */
const Fitting *fitting_take_all(const FitRequest *request, FitOptions *options);

/* With no method, it chooses one. It warns of a trained method that needed exceptions. */
bool fitting_fit(Fitting *fitting, const Method *method, const FitOptions *options,
                 const Host *host);

#endif
