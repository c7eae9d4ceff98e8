#include "compiler/compact/request.h"

#include "compiler/base/contents.h"
#include "compiler/jit/jit.h"

#include <stdlib.h>
#include <string.h>

const char *request_scope_text(Arena *arena, DescriptionRequest request)
{
    if (request.pieces)
        return arena_format(arena, "inside --pieces %s", request.pieces);
    const char *text = request.material_count > 0 ? "inside" : "where there is no flag";
    for (int i = 0; i < request.material_count; i++)
        text = arena_format(arena, "%s --material %s", text, request.materials[i]);
    return text;
}

/* The value that follows `option`, up to the next option or the end of the line; or NULL. `*text`
 * moves past it. */
static const char *next_value(Arena *arena, const char **text, const char *option)
{
    const char *found = strstr(*text, option);
    if (!found)
        return NULL;
    const char *value = found + strlen(option), *next = strstr(value, " --");
    *text = strchrnul(value, '\n');
    *text = next && next < *text ? next : *text;
    return arena_format(arena, "%.*s", (int)(*text - value), value);
}

DescriptionRequest request_of_description(Arena *arena, const Source *description)
{
    const char *text = contents_normalize(arena, description->text, description->length);
    const char *heading = arena_format(arena, "%.*s", (int)strcspn(text, "\n") - 1, text);
    DescriptionRequest request = {.pieces = next_value(arena, &heading, " --pieces "),
                                  .order = next_value(arena, &text, ", with --order ")};
    for (const char *material; (material = next_value(arena, &heading, " --material "));)
        ARENA_PUSH(arena, request.materials, request.material_count, material);
    return request;
}

static bool find_extent(Arena *arena, DescriptionRequest request, const Program *program,
                        Extent *extent)
{
    const Domain *domain = program->domain;
    Cause cause;
    long pieces = request.pieces ? strtol(request.pieces, NULL, 10) : 0;
    bool found = pieces >= 0 && pieces <= SQUARE_MAX;
    if (request.pieces)
        found = found && extent_add_pieces(arena, extent, domain, (int)pieces, &cause);
    else if (request.material_count == 0)
        found = extent_add_stated(arena, extent, domain, program->targets[0], &cause);
    for (int i = 0; found && i < request.material_count; i++) {
        Material material;
        found = material_parse(&domain->game, request.materials[i], &material, &cause) &&
                extent_add(arena, extent, domain, &material, &cause);
    }
    return found && census_admits(extent, &cause);
}

/* Only the verdicts are the subject's. The name, the terms and the symmetries are the program's. */
static const Census *take_census(Arena *arena, DescriptionRequest request, const Program *program,
                                 const Program *subject)
{
    Extent extent = {0};
    if (!find_extent(arena, request, program, &extent))
        return NULL;
    const Host silent = {0};
    Engine *engine = jit_open(subject, VERDICTS_PARTS, &silent);
    const Census *census = NULL;
    if (engine)
        census = census_take(arena, &(Survey){program, engine_source(engine), .host = &silent},
                             &extent, !request.pieces && request.material_count == 0);
    engine_close(engine);
    return census;
}

bool request_describe_again(const Destination *file, DescriptionRequest request, Glossary *glossary,
                            Description *description)
{
    Arena *arena = glossary->arena;
    const Program *program = file->program, *old = overwrite_load_unverified(arena, file);
    if (!old || old->target_count != 1 || !contents_equal(old->game_source, program->game_source))
        return false;
    const Census *census =
        take_census(arena, request, program, overwrite_is_out_of_date(file) ? old : program);
    Fit fit;
    Cause cause;
    Advice advice = {.order = request.order};
    if (!census ||
        !method_fit(&fit, request.order ? &rules_method : &graph_method, census, &advice, &cause))
        return false;
    *description = describe_fit(&fit, glossary, false);
    return true;
}
