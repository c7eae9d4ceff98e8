/* The steps from a command's scope and `--method` to a fit. */
#ifndef WYL_CLI_FITTING_H
#define WYL_CLI_FITTING_H

#include "compiler/cli/scope.h"
#include "compiler/fit/method.h"

// clang-format off
#define ORDER_OPTION {"order", 0, "A,B...", "the order of attributes, for rules"}
#define TRAINING_OPTIONS \
    {"with-terms", 0, NULL, "train on the invented terms too"}, \
    {"seed", 0, "N", "the seed of the training; 0 by default"}, \
    {"hidden", 0, "N", "for networks: the hidden units; 64 by default"}, \
    {"steps", 0, "N", "for networks: begin no round after N examples"}
// clang-format on

typedef struct {
    Enumeration enumeration;
    Scope scope; /* empty if there is no scope */
    const Dataset *dataset;
    Fit fit;
} Fitting;

/* Each gives false after a message. With no `--method`, the method is NULL; `--order` implies
 * rules. */
bool cli_method(const Call *call, const Method **method);

/* NULL after a message. */
const Method *cli_find_method(const char *name);

/* Reads the TRAINING_OPTIONS. The second also refuses those that are not for this method. */
bool cli_training(const Call *call, FitOptions *advice);
bool cli_training_for(const Call *call, const Method *method, FitOptions *advice);

/* Finds the scope of a target, and takes its dataset in the arena if it has one. The first such
 * call starts the engine, with these Parts. */
bool cli_dataset(Call *call, Arena *arena, const Program *program, int target, unsigned parts,
                 Fitting *fitting);

/* Takes the dataset of every target, in the call's arena, and makes them the advice's company. Each
 * must have a scope. NULL after a message. */
const Fitting *cli_company(Call *call, const Program *program, unsigned parts, FitOptions *advice);

/* With no method, it chooses one. It warns of a trained method that fell short. */
bool cli_fit(const Call *call, const Method *method, FitOptions advice, Fitting *fitting);

#endif
