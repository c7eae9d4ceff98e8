/* A material's counts are numbered as `slots` here: the first side's kinds, then the second's. */
#include "compiler/enumerate/scope.h"

#include "compiler/enumerate/material_analysis.h"

#include <string.h>

/* The `valid` rule that no position of the material can meet, or NULL. */
static const char *broken_validity_rule(const Domain *domain, const Material *material)
{
    const Game *game = &domain->game;
    for (int i = 0; i < game->validity_rule_count; i++)
        if (foresee(game, domain->validity_rules[i]->body, material, 0) == FORESEEN_NEVER &&
            foresee(game, domain->validity_rules[i]->body, material, 1) == FORESEEN_NEVER)
            return game->validity_rules[i];
    return NULL;
}

static bool fits(double size, ErrorText *cause)
{
    return size <= SCOPE_SIZE_MAX ||
           error_text_set(cause, "the scope has %.3g placements, and the limit is %.3g", size,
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
               ErrorText *cause)
{
    MaterialText text;
    const char *validity_rule = broken_validity_rule(domain, material);
    if (validity_rule)
        return error_text_set(cause, "no position of %s is valid, since %s",
                              material_write(&domain->game, material, text), validity_rule);
    if (scope_find(scope, material) >= 0)
        return true;
    if (scope->count == SCOPE_MATERIALS_MAX)
        return error_text_set(cause, "the scope has more than %d materials, which is the limit",
                              SCOPE_MATERIALS_MAX);
    scope->size += 2 * space_size(&domain->game, material);
    ARENA_PUSH(arena, scope->materials, scope->count, *material);
    return fits(scope->size, cause);
}

typedef struct {
    Arena *arena;
    Scope *scope;
    const Domain *domain;
    ErrorText *cause;
    int slot_count;
    Material material; /* COUNT_UNKNOWN in each slot that is yet to be filled */
} Filler;

static int16_t *slot_of(Filler *filler, int slot)
{
    int kinds = filler->slot_count / 2;
    return &filler->material.count[slot / kinds][1 + slot % kinds];
}

/* The size of all the materials of so many pieces at most, without listing them. */
static double size_of_pieces(Filler *filler, int at_most)
{
    int places = bits_count(&filler->domain->game.squares);
    double sizes[SQUARE_MAX + 1] = {2}, size = 0; /* by number of pieces */
    for (int slot = 0; slot < filler->slot_count; slot++) {
        double next[SQUARE_MAX + 1] = {0};
        for (int count = 0; count <= at_most; count++) {
            *slot_of(filler, slot) = (int16_t)count;
            if (broken_validity_rule(filler->domain, &filler->material))
                continue;
            double ways = space_ways(places, count);
            for (int total = count; total <= at_most; total++)
                next[total] += sizes[total - count] * ways;
        }
        *slot_of(filler, slot) = COUNT_UNKNOWN;
        memcpy(sizes, next, sizeof sizes);
    }
    for (int total = 0; total <= at_most; total++)
        size += sizes[total];
    return size;
}

/* Adds each way to share exactly `left` pieces among the slots from this one on. */
static bool fill(Filler *filler, int slot, int left)
{
    if (broken_validity_rule(filler->domain, &filler->material))
        return true;
    if (slot == filler->slot_count)
        return left > 0 || scope_add(filler->arena, filler->scope, filler->domain,
                                     &filler->material, filler->cause);
    bool added = true;
    for (int count = left; count >= 0 && added; count--) {
        *slot_of(filler, slot) = (int16_t)count;
        added = fill(filler, slot + 1, left - count);
    }
    *slot_of(filler, slot) = COUNT_UNKNOWN;
    return added;
}

bool scope_add_pieces(Arena *arena, Scope *scope, const Domain *domain, int at_most,
                      ErrorText *cause)
{
    Filler filler = {arena, scope, domain, cause, .slot_count = 2 * (domain->game.piece_count - 1)};
    for (int slot = 0; slot < filler.slot_count; slot++)
        *slot_of(&filler, slot) = COUNT_UNKNOWN;
    int places = bits_count(&domain->game.squares);
    at_most = at_most < places ? at_most : places;
    bool added = fits(scope->size + size_of_pieces(&filler, at_most), cause);
    for (int total = 0; total <= at_most && added; total++)
        added = fill(&filler, 0, total);
    return added;
}

bool scope_add_stated(Arena *arena, Scope *scope, const Domain *domain, const Concept *concept,
                      ErrorText *cause)
{
    for (int i = 0; i < concept->material_count; i++) {
        Material swapped = material_swapped(&concept->materials[i]);
        if (!scope_add(arena, scope, domain, &concept->materials[i], cause) ||
            (!broken_validity_rule(domain, &swapped) &&
             !scope_add(arena, scope, domain, &swapped, cause)))
            return false;
    }
    return true;
}
