#include "compiler/api/scope_option.h"

enum { QUOTED_MAX = 60 };

bool scope_option_is_given(WylScope option)
{
    return option.pieces || option.material_count;
}

static bool add_materials(Arena *arena, WylScope option, const Domain *domain, Scope *scope,
                          ErrorText *error)
{
    for (int i = 0; i < option.material_count; i++) {
        Material material;
        ErrorText reason;
        if (!material_parse(&domain->game, option.materials[i], &material, &reason))
            return error_text_set(error, "--material '%.*s': %s", QUOTED_MAX, option.materials[i],
                                  reason.text);
        if (!scope_add(arena, scope, domain, &material, error))
            return false;
    }
    return true;
}

bool scope_option_read(ApiCall *call, WylScope option, const Program *program, int target,
                       Scope *scope)
{
    *scope = (Scope){0};
    int pieces = option.pieces == WYL_ZERO ? 0 : option.pieces;
    if (!api_check_range(call, "--pieces", pieces, 0, SQUARE_MAX))
        return false;
    if (option.pieces && option.material_count)
        return report_error(call->host, "a scope is --pieces or --material, not both");
    ErrorText error;
    const Domain *domain = program->domain;
    bool ok;
    if (option.pieces)
        ok = scope_add_pieces(call->arena, scope, domain, pieces, &error);
    else if (option.material_count)
        ok = add_materials(call->arena, option, domain, scope, &error);
    else
        ok = scope_add_stated(call->arena, scope, domain, program->targets[target], &error);
    return ok || report_error(call->host, "%s", error.text);
}

bool scope_option_admits(ApiCall *call, const Concept *concept)
{
    return !concept->needs_line ||
           report_error(call->host, "'%s' is about played moves, but a scope holds only positions",
                        concept->name);
}
