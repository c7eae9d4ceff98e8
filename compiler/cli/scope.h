/* The options that give a command its scope. */
#ifndef WYL_CLI_SCOPE_H
#define WYL_CLI_SCOPE_H

#include "compiler/cli/cli.h"
#include "compiler/enumerate/scope.h"

// clang-format off
#define SCOPE_OPTIONS \
    {"pieces", 0, "N", "scope: at most N pieces"}, \
    {"material", 0, "M", "scope: these pieces, as in KRvKN; may be repeated"}
// clang-format on

bool cli_has_scope(const Call *call);

/* The scope that the options give. With none, it is the concept's own material in both colours,
 * which may be empty. False after a message. */
bool cli_scope(Call *call, const Program *program, const Concept *concept, Scope *scope);

#endif
