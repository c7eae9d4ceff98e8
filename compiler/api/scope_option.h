/* From a WylScope to the materials that it stands for. */
#ifndef WYL_API_SCOPE_OPTION_H
#define WYL_API_SCOPE_OPTION_H

#include "compiler/api/api.h"
#include "compiler/enumerate/scope.h"

bool scope_option_is_given(WylScope option);

/* If none is given, the scope is the material that the target states, in both colours, and may be
 * empty. False after an error. */
bool scope_option_read(ApiCall *call, WylScope option, const Program *program, int target,
                       Scope *scope);

/* Reports an error if the positions of a scope cannot stand for the concept. */
bool scope_option_admits(ApiCall *call, const Concept *concept);

#endif
