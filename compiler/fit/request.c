#include "compiler/fit/describe.h"

#include "compiler/fit/solved_concepts.h"
#include "compiler/support/contents.h"

#include <stdlib.h>
#include <string.h>

const char *request_scope_text(Arena *arena, DescriptionRequest request)
{
    if (request.pieces)
        return arena_format(arena, "inside --pieces %s", request.pieces);
    Text text = {.arena = arena};
    text_add(&text, request.material_count > 0 ? "inside" : "where there is no flag");
    for (int i = 0; i < request.material_count; i++)
        text_printf(&text, " --material %s", request.materials[i]);
    return text_string(&text);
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

static bool find_scope(Arena *arena, DescriptionRequest request, const Program *program,
                       Scope *scope)
{
    const Domain *domain = program->domain;
    long pieces = request.pieces ? strtol(request.pieces, NULL, 10) : 0;
    bool found = pieces >= 0 && pieces <= SQUARE_MAX;
    if (request.pieces)
        found = found && scope_add_pieces(arena, scope, domain, (int)pieces, NULL);
    else if (request.material_count == 0)
        found = scope_add_stated(arena, scope, domain, program->targets[0], NULL);
    for (int i = 0; found && i < request.material_count; i++) {
        Material material;
        found = material_parse(&domain->game, request.materials[i], &material, NULL) &&
                scope_add(arena, scope, domain, &material, NULL);
    }
    return found && dataset_admits(scope, NULL);
}

/* The verdicts come from `subject`. The name, the terms and the symmetries come from `program`. */
static const Dataset *take_dataset(Arena *arena, DescriptionRequest request, const Program *program,
                                   const Program *subject)
{
    Scope scope = {0};
    if (!find_scope(arena, request, program, &scope))
        return NULL;
    const Host silent = {0};
    Engine *engine = solved_concepts_open(subject, VERDICTS_PARTS, &silent);
    engine_close_on_limit(engine);
    const Dataset *dataset = NULL;
    if (engine)
        dataset =
            dataset_take(arena, &(Enumeration){program, engine_source(engine), .host = &silent},
                         &scope, !request.pieces && request.material_count == 0);
    engine_close(engine);
    return dataset;
}

bool request_describe_again(const Destination *file, DescriptionRequest request, Glossary *glossary,
                            Description *description)
{
    Arena *arena = glossary->arena;
    const Program *program = file->program, *old = overwrite_load_unverified(arena, file, NULL);
    if (!old || old->target_count != 1 || !contents_equal(old->game_source, program->game_source))
        return false;
    const Dataset *dataset =
        take_dataset(arena, request, program, overwrite_is_out_of_date(file) ? old : program);
    Fit fit;
    FitOptions options = {.order = request.order, .for_text = true};
    if (!dataset ||
        !method_fit(&fit, request.order ? &rules_method : &graph_method, dataset, &options, NULL))
        return false;
    *description = describe_fit(&fit, glossary, false);
    return true;
}
