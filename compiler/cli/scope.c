#include "compiler/cli/scope.h"

enum { QUOTED_MAX = 60 };

bool cli_has_scope(const Call *call)
{
    return cli_flag(call, "pieces") || cli_flag(call, "material");
}

static bool add_named(Call *call, const Domain *domain, Extent *extent, Cause *cause)
{
    Strings names = cli_values(call, "material");
    for (int i = 0; i < names.count; i++) {
        Material material;
        Cause fault;
        if (!material_parse(&domain->game, names.items[i], &material, &fault))
            return notation_refuse(cause, "--material '%.*s': %s", QUOTED_MAX, names.items[i],
                                   fault.text);
        if (!extent_add(&call->arena, extent, domain, &material, cause))
            return false;
    }
    return true;
}

bool cli_scope(Call *call, const Program *program, const Concept *concept, Extent *extent)
{
    *extent = (Extent){0};
    int pieces = -1;
    if (!cli_number(call, "pieces", 0, SQUARE_MAX, &pieces))
        return false;
    Cause cause;
    bool made;
    if (pieces >= 0 && cli_flag(call, "material"))
        made = notation_refuse(&cause, "a scope is --pieces or --material, not both");
    else if (pieces >= 0)
        made = extent_add_pieces(&call->arena, extent, program->domain, pieces, &cause);
    else if (cli_flag(call, "material"))
        made = add_named(call, program->domain, extent, &cause);
    else
        made = extent_add_stated(&call->arena, extent, program->domain, concept, &cause);
    if (!made)
        cli_error("%s", cause.text);
    return made;
}
