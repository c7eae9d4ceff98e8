#include "compiler/cli/scope.h"

enum { QUOTED_MAX = 60 };

bool cli_has_scope(const Call *call)
{
    return cli_flag(call, "pieces") || cli_flag(call, "material");
}

static bool add_named(Call *call, const Domain *domain, Scope *scope, ErrorText *cause)
{
    Strings names = cli_values(call, "material");
    for (int i = 0; i < names.count; i++) {
        Material material;
        ErrorText fault;
        if (!material_parse(&domain->game, names.items[i], &material, &fault))
            return error_text_set(cause, "--material '%.*s': %s", QUOTED_MAX, names.items[i],
                                  fault.text);
        if (!scope_add(&call->arena, scope, domain, &material, cause))
            return false;
    }
    return true;
}

bool cli_scope(Call *call, const Program *program, const Concept *concept, Scope *scope)
{
    *scope = (Scope){0};
    int pieces = -1;
    if (!cli_number(call, "pieces", 0, SQUARE_MAX, &pieces))
        return false;
    ErrorText cause;
    bool made;
    if (pieces >= 0 && cli_flag(call, "material"))
        made = error_text_set(&cause, "a scope is --pieces or --material, not both");
    else if (pieces >= 0)
        made = scope_add_pieces(&call->arena, scope, program->domain, pieces, &cause);
    else if (cli_flag(call, "material"))
        made = add_named(call, program->domain, scope, &cause);
    else
        made = scope_add_stated(&call->arena, scope, program->domain, concept, &cause);
    if (!made)
        cli_error("%s", cause.text);
    return made;
}
