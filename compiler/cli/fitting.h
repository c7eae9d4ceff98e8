/* The steps from a command's scope and `--method` to a fit. */
#ifndef WYL_CLI_FITTING_H
#define WYL_CLI_FITTING_H

#include "compiler/cli/scope.h"
#include "compiler/compact/method.h"

// clang-format off
#define ORDER_OPTION {"order", 0, "A,B...", "the order of attributes, for rules"}
// clang-format on

typedef struct {
    Survey survey;
    Extent extent; /* empty if there is no scope */
    const Census *census;
    Fit fit;
} Fitting;

/* Each gives false after a message. With no `--method`, the method is NULL; `--order` implies
 * rules. */
bool cli_method(const Call *call, const Method **method);

/* Finds the scope of a target, and takes its census in the arena if it has one. The first such call
 * starts the engine, with these Parts. */
bool cli_census(Call *call, Arena *arena, const Program *program, int target, unsigned parts,
                Fitting *fitting);

/* With no method, it chooses one. */
bool cli_fit(const Call *call, const Method *method, Fitting *fitting);

#endif
