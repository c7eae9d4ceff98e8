/* A game's `symmetry` rule answers for its moves, notes, goals and `valid` rules. A concept keeps
 * it if every square and direction that the concept names, alone or in a set, is left as it was. */
#include "compiler/scope/symmetry.h"

#include "compiler/prove/step.h"
#include "compiler/scope/foresee.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Program *program;
    const Game *game;
    Transform transform;
    bool *kept; /* by concept, once that is known */
} Trial;

static bool keeps_formula(const Trial *trial, const Formula *formula);

static bool keeps_values(const Trial *trial, Sort sort, const Bits *values)
{
    for (int side = 0; side < 2; side++) {
        Bits seen = game_set_seen_by(trial->game, side, sort, values);
        BITS_EACH (value, &seen) {
            int image = game_transform(trial->game, trial->transform, sort, value);
            if (image < 0 || !bits_has(&seen, image))
                return false;
        }
    }
    return true;
}

static bool keeps_term(const Trial *trial, Term term)
{
    Bits values = {0};
    if (term.kind == TERM_CONSTANT)
        bits_add(&values, term.value);
    else if (term.kind == TERM_VARIABLE && term.sort == SORT_DIRECTION)
        values = game_values(trial->game, term.sort);
    return keeps_values(trial, term.sort, &values);
}

static bool keeps_number(const Trial *trial, const Number *number)
{
    return !number || (keeps_formula(trial, number->selection.condition) &&
                       keeps_number(trial, number->left) && keeps_number(trial, number->right));
}

static bool keeps_formula(const Trial *trial, const Formula *formula)
{
    if (!formula)
        return true;
    for (int i = 0; i < formula->count; i++)
        if ((formula->parts && !keeps_formula(trial, formula->parts[i])) ||
            (formula->arguments && !keeps_term(trial, formula->arguments[i])))
            return false;
    Sort sort = formula->kind == FORMULA_IN ? formula->a.sort : SORT_DIRECTION;
    return keeps_term(trial, formula->a) && keeps_term(trial, formula->b) &&
           keeps_term(trial, formula->direction) && keeps_values(trial, sort, &formula->values) &&
           keeps_number(trial, formula->left) && keeps_number(trial, formula->right) &&
           keeps_formula(trial, formula->body) &&
           keeps_formula(trial, formula->through.condition) &&
           (!formula->query || keeps_formula(trial, formula->query->body));
}

static bool keeps_concept(const Trial *trial, const Concept *concept)
{
    return !concept || trial->kept[concept->index];
}

static bool keeps_step(const Trial *trial, const Step *step)
{
    const Signature *signature = step_signature(trial->game, step);
    for (int i = 0; signature && i < signature->slot_count; i++) {
        Sort sort = signature->slots[i].sort;
        if (!keeps_values(trial, sort == SORT_SQUARES ? SORT_SQUARE : sort, &step->slots[i].values))
            return false;
    }
    if (step->kind == STEP_HOLDS)
        return keeps_formula(trial, trial->program->conditions[step->index]->body);
    return keeps_concept(trial, step->concept);
}

/* Those that it uses have been tried. */
static bool try_concept(const Trial *trial, const Concept *concept)
{
    const Contest *contest = concept->contest;
    bool kept = !contest || (keeps_concept(trial, contest->aim) &&
                             (!contest->by || keeps_step(trial, contest->by->steps)));
    for (int i = 0; i < concept->goal_count; i++)
        kept = kept && keeps_concept(trial, concept->goals[i].concept);
    for (int i = 0; i < concept->line_count; i++)
        for (int j = 0; j < concept->lines[i].step_count; j++)
            kept = kept && keeps_step(trial, &concept->lines[i].steps[j]);
    return kept;
}

static bool applies(const Program *program, const Concept *concept, const Symmetry *symmetry,
                    const Material *material)
{
    const Game *game = &program->domain->game;
    for (int side = 0; side < 2; side++)
        if (foresee(game, symmetry->when->body, material, side) != FORESEEN_ALWAYS)
            return false;
    Trial trial = {program, game, symmetry->transform,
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

void symmetry_find(Symmetries *group, const Program *program, const Concept *concept,
                   const Material *material)
{
    const Domain *domain = program->domain;
    const Game *game = &domain->game;
    *group = (Symmetries){1, {space_map(game, TRANSFORM_SAME)}};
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
