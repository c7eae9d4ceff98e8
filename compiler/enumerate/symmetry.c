/* A game's `symmetry` rule answers for its play, goals and `valid` rules. A concept keeps it only
 * if each of its steps, and each concept that it uses, is shown to be invariant. */
#include "compiler/enumerate/symmetry.h"

#include "compiler/enumerate/invariance.h"
#include "compiler/enumerate/material_analysis.h"
#include "compiler/interp/step.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Program *program;
    Invariance invariance;
    bool *kept; /* by concept, once that is known */
} Trial;

static bool keeps_concept(const Trial *trial, const Concept *concept)
{
    return !concept || trial->kept[concept->index];
}

static bool keeps_slots(const Invariance *invariance, const Step *step)
{
    const Signature *signature = step_signature(invariance->game, step);
    for (int i = 0; i < signature->slot_count; i++) {
        const SlotPattern *slot = &step->slots[i];
        Sort sort =
            signature->slots[i].sort == SORT_SQUARES ? SORT_SQUARE : signature->slots[i].sort;
        if ((slot->variable && !invariance_of_sort(invariance, sort)) ||
            (slot->restricted && !invariance_of_values(invariance, sort, &slot->values)))
            return false;
    }
    return true;
}

/* The goals that a step names are among the concept's, which are tested apart. */
static bool keeps_step(const Trial *trial, const Step *step)
{
    const Invariance *invariance = &trial->invariance;
    switch (step->kind) {
    case STEP_NOTE:
        return invariance->notes[step->index] && keeps_slots(invariance, step);
    case STEP_HOLDS:
        return invariance_of_formula(invariance, trial->program->conditions[step->index]->body);
    case STEP_CONCEPT:
        return keeps_concept(trial, step->concept);
    case STEP_EXISTS:
    case STEP_FORALL:
    case STEP_BEST:
        return step->index < 0 ||
               (invariance->actions[step->index] && keeps_slots(invariance, step));
    case STEP_GOAL:
        return true;
    }
    return false;
}

static bool keeps_line(const Trial *trial, const Line *line)
{
    for (int i = 0; i < line->step_count; i++)
        if (!keeps_step(trial, &line->steps[i]))
            return false;
    return true;
}

/* Those that it uses have been tried. */
static bool try_concept(const Trial *trial, const Concept *concept)
{
    const ReachabilityGame *reachability = concept->reachability;
    bool kept = !reachability || (keeps_concept(trial, reachability->aim) &&
                                  (!reachability->by || keeps_line(trial, reachability->by)));
    for (int i = 0; i < concept->goal_count; i++)
        kept = kept && keeps_concept(trial, concept->goals[i].concept);
    for (int i = 0; i < concept->line_count; i++)
        kept = kept && keeps_line(trial, &concept->lines[i]);
    return kept;
}

static bool applies(const Program *program, const Concept *concept, const Symmetry *symmetry,
                    const Material *material)
{
    const Game *game = &program->domain->game;
    for (int side = 0; side < 2; side++)
        if (foresee(game, symmetry->when->body, material, side) != FORESEEN_ALWAYS)
            return false;
    Trial trial = {program, invariance_open(program->domain, symmetry),
                   memory_new((size_t)program->concept_count, sizeof(bool))};
    for (int i = 0; i <= concept->index; i++)
        trial.kept[i] = try_concept(&trial, program->concepts[i]);
    bool kept = trial.kept[concept->index];
    free(trial.kept);
    return kept;
}

static void add_product(Symmetries *group, const Game *game, const SquareMap *a, const SquareMap *b)
{
    SquareMap product = {0};
    BITS_EACH (square, &game->squares)
        product.of[square] = a->of[b->of[square]];
    for (int i = 0; i < group->count; i++)
        if (memcmp(&group->maps[i], &product, sizeof product) == 0)
            return;
    group->maps[group->count++] = product;
}

Symmetries symmetry_none(const Game *game)
{
    return (Symmetries){1, {space_map(game, TRANSFORM_SAME)}};
}

void symmetry_apply(const Game *game, const uint16_t *map, const Word *state, Word *image)
{
    state_copy(game, image, state);
    memset(image, 0, (size_t)game_side_word(game) * sizeof *image);
    for (int plane = 0; plane < game_plane_count(game); plane++)
        WORDS_EACH (square, state_plane(game, state, plane), game->set_words)
            words_add(image + (ptrdiff_t)plane * game->set_words, map[square]);
}

void symmetry_find(Symmetries *group, const Program *program, const Concept *concept,
                   const Material *material)
{
    const Domain *domain = program->domain;
    const Game *game = &domain->game;
    *group = symmetry_none(game);
    for (int i = 0; i < domain->symmetry_count; i++) {
        SquareMap map = space_map(game, domain->symmetries[i].transform);
        if (applies(program, concept, &domain->symmetries[i], material))
            add_product(group, game, &map, &group->maps[0]);
    }
    for (int i = 0; i < group->count; i++)
        for (int j = 0; j <= i; j++) {
            add_product(group, game, &group->maps[i], &group->maps[j]);
            add_product(group, game, &group->maps[j], &group->maps[i]);
        }
}

const SquareMap *symmetry_leading(const Symmetries *group, const Space *space, const Word *state)
{
    const SquareMap *best = group->maps;
    for (int i = 1; i < group->count && space->digit_count > 0; i++)
        if (space_digit(space, 0, state, &group->maps[i]) < space_digit(space, 0, state, best))
            best = &group->maps[i];
    return best;
}
