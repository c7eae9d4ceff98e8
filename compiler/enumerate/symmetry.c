/* A game's `symmetry` rule is trusted for its moves, goals and `valid` rules. It preserves a
 * concept only if each of the concept's steps, and each concept that it uses, is shown to be
 * invariant. */
#include "compiler/enumerate/symmetry.h"

#include "compiler/enumerate/invariance.h"
#include "compiler/enumerate/scope.h"
#include "compiler/interp/step.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Program *program;
    Invariance invariance;
    bool *preserved; /* by concept, once that is known */
} SymmetryAnalysis;

static bool preserves_concept(const SymmetryAnalysis *analysis, const Concept *concept)
{
    return !concept || analysis->preserved[concept->index];
}

static bool preserves_slots(const Invariance *invariance, const Signature *signature,
                            const SlotPattern *slots)
{
    for (int i = 0; i < signature->slot_count; i++) {
        const SlotPattern *slot = &slots[i];
        Sort sort =
            signature->slots[i].sort == SORT_SQUARES ? SORT_SQUARE : signature->slots[i].sort;
        if ((slot->variable && !invariance_of_sort(invariance, sort)) ||
            (slot->restricted && !invariance_of_values(invariance, sort, &slot->values)))
            return false;
    }
    return true;
}

static bool preserves_moves(const Invariance *invariance, const Step *step)
{
    bool fits_all = step->index < 0 && !step->action_slots;
    for (int i = 0; !fits_all && i < invariance->game->action_count; i++) {
        const SlotPattern *slots = step_slots(step, i);
        if (slots && !(invariance->actions[i] &&
                       preserves_slots(invariance, &invariance->game->actions[i], slots)))
            return false;
    }
    return true;
}

/* The goals that a step names are among the concept's, which are tested separately. A position is
 * enumerated without played moves, so a step about those gives one answer for all positions. */
static bool preserves_step(const SymmetryAnalysis *analysis, const Step *step)
{
    const Invariance *invariance = &analysis->invariance;
    const Query *const *conditions = analysis->program->conditions;
    switch (step->kind) {
    case STEP_NOTE:
        return invariance->notes[step->index] &&
               preserves_slots(invariance, &invariance->game->notes[step->index], step->slots);
    case STEP_HOLDS:
        return invariance_of_formula(invariance,
                                     conditions[step_condition_index(step, step->ply % 2)]->body);
    case STEP_CONCEPT:
        return preserves_concept(analysis, step->concept);
    case STEP_EXISTS:
    case STEP_FORALL:
    case STEP_BEST:
        return preserves_moves(invariance, step);
    case STEP_GOAL:
    case STEP_PLAYED:
    case STEP_BACK:
    case STEP_LATER:
    case STEP_POSED:
    case STEP_ENDED:
    case STEP_GAIN:
        return true;
    }
    return false;
}

static bool preserves_line(const SymmetryAnalysis *analysis, const Line *line)
{
    for (int i = 0; i < line->step_count; i++)
        if (!preserves_step(analysis, &line->steps[i]))
            return false;
    return true;
}

/* The concepts that it uses must have been analysed already. */
static bool analyse_concept(const SymmetryAnalysis *analysis, const Concept *concept)
{
    const ReachabilityGame *reachability = concept->reachability;
    bool preserved =
        !reachability || (preserves_concept(analysis, reachability->goal_concept) &&
                          (!reachability->by || preserves_line(analysis, reachability->by)));
    for (int i = 0; i < concept->goal_count; i++)
        preserved = preserved && preserves_concept(analysis, concept->goals[i].concept);
    for (int i = 0; i < concept->line_count; i++)
        preserved = preserved && preserves_line(analysis, &concept->lines[i]);
    return preserved;
}

static bool applies(const Program *program, const Concept *concept, const Symmetry *symmetry,
                    const Material *material)
{
    const Game *game = &program->domain->game;
    for (int side = 0; side < 2; side++)
        if (material_evaluate(game, symmetry->when->body, material, side) != HOLDS_ALWAYS)
            return false;
    SymmetryAnalysis analysis = {program, invariance_open(program->domain, symmetry),
                                 memory_new((size_t)program->concept_count, sizeof(bool))};
    for (int i = 0; i <= concept->index; i++)
        analysis.preserved[i] = analyse_concept(&analysis, program->concepts[i]);
    bool preserved = analysis.preserved[concept->index];
    free(analysis.preserved);
    return preserved;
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
    for (int word = 0; word < game_side_word(game); word++) {
        int part = word % game->set_words;
        for (Word rest = state[word]; rest; rest &= rest - 1)
            words_add(image + word - part, map[part * WORD_BITS + __builtin_ctzll(rest)]);
    }
}

/* Planes and counters are relative to the side to move, so only the squares and that side change.
 */
void symmetry_swap_colours(const Game *game, const uint16_t *view, const Word *state, Word *image)
{
    symmetry_apply(game, view, state, image);
    image[game_side_word(game)] ^= 1;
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

const SquareMap *symmetry_canonical_map(const Symmetries *group, const Space *space,
                                        const Word *state)
{
    const SquareMap *best = group->maps;
    for (int i = 1; i < group->count && space->digit_count > 0; i++)
        if (space_digit(space, 0, state, &group->maps[i]) < space_digit(space, 0, state, best))
            best = &group->maps[i];
    return best;
}
