/* A material's counts are numbered as `slots` here: the first side's kinds, then the second's. */
#include "compiler/enumerate/scope.h"

#include <string.h>

/* The `valid` rule that no position of the material can meet, or NULL. */
static const char *broken_validity_rule(const Domain *domain, const Material *material)
{
    const Game *game = &domain->game;
    for (int i = 0; i < game->validity_rule_count; i++)
        if (material_evaluate(game, domain->validity_rules[i]->body, material, 0) == HOLDS_NEVER &&
            material_evaluate(game, domain->validity_rules[i]->body, material, 1) == HOLDS_NEVER)
            return game->validity_rules[i];
    return NULL;
}

static bool fits(double size, ErrorText *error)
{
    return size <= SCOPE_SIZE_MAX ||
           error_text_set(error, "the scope has %.3g placements, and the limit is %.3g", size,
                          SCOPE_SIZE_MAX);
}

int scope_find(const Scope *scope, const Material *material)
{
    for (int i = 0; i < scope->count; i++)
        if (material_equal(&scope->materials[i], material))
            return i;
    return -1;
}

bool scope_add(Arena *arena, Scope *scope, const Domain *domain, const Material *material,
               ErrorText *error)
{
    MaterialText text;
    const char *validity_rule = broken_validity_rule(domain, material);
    if (validity_rule)
        return error_text_set(error, "no position of %s is valid, since %s",
                              material_write(&domain->game, material, text), validity_rule);
    if (scope_find(scope, material) >= 0)
        return true;
    if (scope->count == SCOPE_MATERIALS_MAX)
        return error_text_set(error, "the scope has more than %d materials, which is the limit",
                              SCOPE_MATERIALS_MAX);
    scope->size += 2 * space_size(&domain->game, material);
    ARENA_PUSH(arena, scope->materials, scope->count, *material);
    return fits(scope->size, error);
}

typedef struct {
    Arena *arena;
    Scope *scope;
    const Domain *domain;
    ErrorText *error;
    int slot_count;
    Material material; /* COUNT_UNKNOWN in each slot that is yet to be filled */
} MaterialBuilder;

static int16_t *slot_of(MaterialBuilder *builder, int slot)
{
    int kinds = builder->slot_count / 2;
    return &builder->material.count[slot / kinds][1 + slot % kinds];
}

/* The size of all the materials of so many pieces at most, without listing them. */
static double size_of_pieces(MaterialBuilder *builder, int at_most)
{
    int places = bits_count(&builder->domain->game.squares);
    double sizes[SQUARE_MAX + 1] = {2}, size = 0; /* by number of pieces */
    for (int slot = 0; slot < builder->slot_count; slot++) {
        double next[SQUARE_MAX + 1] = {0};
        for (int count = 0; count <= at_most; count++) {
            *slot_of(builder, slot) = (int16_t)count;
            if (broken_validity_rule(builder->domain, &builder->material))
                continue;
            double ways = space_ways(places, count);
            for (int total = count; total <= at_most; total++)
                next[total] += sizes[total - count] * ways;
        }
        *slot_of(builder, slot) = COUNT_UNKNOWN;
        memcpy(sizes, next, sizeof sizes);
    }
    for (int total = 0; total <= at_most; total++)
        size += sizes[total];
    return size;
}

/* Adds each way to share exactly `left` pieces among the slots from this one on. */
static bool fill(MaterialBuilder *builder, int slot, int left)
{
    if (broken_validity_rule(builder->domain, &builder->material))
        return true;
    if (slot == builder->slot_count)
        return left > 0 || scope_add(builder->arena, builder->scope, builder->domain,
                                     &builder->material, builder->error);
    bool added = true;
    for (int count = left; count >= 0 && added; count--) {
        *slot_of(builder, slot) = (int16_t)count;
        added = fill(builder, slot + 1, left - count);
    }
    *slot_of(builder, slot) = COUNT_UNKNOWN;
    return added;
}

bool scope_add_pieces(Arena *arena, Scope *scope, const Domain *domain, int at_most,
                      ErrorText *error)
{
    MaterialBuilder builder = {arena, scope, domain, error,
                               .slot_count = 2 * (domain->game.piece_count - 1)};
    for (int slot = 0; slot < builder.slot_count; slot++)
        *slot_of(&builder, slot) = COUNT_UNKNOWN;
    int places = bits_count(&domain->game.squares);
    at_most = at_most < places ? at_most : places;
    bool added = fits(scope->size + size_of_pieces(&builder, at_most), error);
    for (int total = 0; total <= at_most && added; total++)
        added = fill(&builder, 0, total);
    return added;
}

bool scope_add_stated(Arena *arena, Scope *scope, const Domain *domain, const Concept *concept,
                      ErrorText *error)
{
    for (int i = 0; i < concept->material_count; i++) {
        Material swapped = material_swapped(&concept->materials[i]);
        if (!scope_add(arena, scope, domain, &concept->materials[i], error) ||
            (!broken_validity_rule(domain, &swapped) &&
             !scope_add(arena, scope, domain, &swapped, error)))
            return false;
    }
    return true;
}
