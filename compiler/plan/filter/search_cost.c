/* Most positions are not instances. So an `exists` tries all its moves, and a `forall` is refuted
 * by one of its first. */
#include "compiler/plan/filter/search_cost.h"

#include "compiler/plan/moves/steps.h"

#include <math.h>

static const double TYPICAL_BRANCHING = 30;
static const double REPLIES_TRIED = 1.5;
static const double LAST_MOVE_COST = 2;         /* only moves that may reach the goal are made */
static const double CONDITION_PASSES = 1.0 / 8; /* the share of positions that meet a condition */
static const double PATTERN_PASSES = 1.0 / 4;   /* and of moves that fit a pattern */
static const double GATED_COST_MIN = 4 * MOVE_FEATURES_COST;

typedef struct {
    const Program *program;
    double branching;
    SearchCost *costs; /* known for each concept that the one at hand uses */
} CostModel;

static bool has_compiled_form(const Program *program, const Concept *concept)
{
    return program->compiled_forms && program->compiled_forms[concept->index].text;
}

/* Searching all moves for a goal that can be forced within so many plies. */
static double forcing_cost(const CostModel *model, int plies)
{
    return plies < 3 ? LAST_MOVE_COST
                     : model->branching * (1 + REPLIES_TRIED * forcing_cost(model, plies - 2));
}

static double step_cost(const CostModel *model, const Concept *concept, const Line *line,
                        const Step *step, double rest)
{
    const Concept *used =
        step->kind == STEP_GOAL ? concept->goals[step->index].concept : step->concept;
    double own = used ? model->costs[used->index].whole : 0;
    if (step->kind == STEP_EXISTS) {
        double moves = model->branching * (step_allows_any_values(step) ? 1 : PATTERN_PASSES);
        return rest > 0 ? moves * (1 + rest) : LAST_MOVE_COST;
    }
    if (step->kind == STEP_BEST || (step->kind == STEP_FORALL && step->unless >= 0))
        rest = fmax(rest, forcing_cost(model, line->plies - step->ply - 1));
    if (step_is_move(step->kind))
        return 1 + REPLIES_TRIED * rest;
    return own + (step->negated ? rest : CONDITION_PASSES * rest);
}

static double cost_from(const CostModel *model, const Concept *concept, const Line *line, int first)
{
    double cost = 0;
    for (int i = line->step_count - 1; i >= first; i--)
        cost = step_cost(model, concept, line, &line->steps[i], cost);
    return cost;
}

static int gated_step(const CostModel *typical, const Concept *concept, const Line *line)
{
    int step = 0;
    while (step < line->step_count && !step_is_move(line->steps[step].kind))
        step++;
    bool is_exists = step < line->step_count && line->steps[step].kind == STEP_EXISTS;
    return is_exists && cost_from(typical, concept, line, step + 1) >= GATED_COST_MIN ? step : -1;
}

const Concept *search_delegate(const Program *program, const Line *line)
{
    const Step *last = &line->steps[line->step_count - 1];
    bool delegates = line->plies == 0 && last->kind == STEP_CONCEPT && !last->negated;
    return delegates && !has_compiled_form(program, last->concept) ? last->concept : NULL;
}

static SearchCost line_cost(const CostModel *model, const CostModel *typical,
                            const Concept *concept, const Line *line)
{
    double whole = cost_from(model, concept, line, 0);
    int gated = gated_step(typical, concept, line);
    if (gated >= 0)
        return (SearchCost){whole, 0, cost_from(model, concept, line, gated + 1)};
    const Concept *delegate = search_delegate(model->program, line);
    if (!delegate || model->costs[delegate->index].per_move == 0)
        return (SearchCost){whole, whole, 0};
    const SearchCost *inner = &model->costs[delegate->index];
    return (SearchCost){whole, whole * inner->ungated / inner->whole, inner->per_move};
}

/* `typical` decides which moves have gates, so that this does not depend on the branching. */
static void estimate_concepts(const CostModel *model, const CostModel *typical)
{
    for (int i = 0; i < model->program->concept_count; i++) {
        const Concept *concept = model->program->concepts[i];
        if (concept->needs_line || has_compiled_form(model->program, concept))
            continue;
        SearchCost *sum = &model->costs[i];
        for (int j = 0; j < concept->line_count; j++) {
            SearchCost line = line_cost(model, typical, concept, &concept->lines[j]);
            *sum = (SearchCost){sum->whole + line.whole, sum->ungated + line.ungated,
                                fmax(sum->per_move, line.per_move)};
        }
    }
}

static CostModel typical_model(Arena *arena, const Program *program)
{
    CostModel typical = {program, TYPICAL_BRANCHING,
                         ARENA_ARRAY(arena, SearchCost, program->concept_count)};
    estimate_concepts(&typical, &typical);
    return typical;
}

const SearchCost *search_costs(Arena *arena, const Program *program, double branching)
{
    CostModel typical = typical_model(arena, program);
    CostModel model = {program, branching, ARENA_ARRAY(arena, SearchCost, program->concept_count)};
    estimate_concepts(&model, &typical);
    return model.costs;
}

bool search_may_be_filtered(Arena *arena, const Program *program, const Concept *concept)
{
    int squares = bits_count(&program->domain->game.squares);
    return search_costs(arena, program, squares)[concept->index].whole >= FILTERED_COST_MIN;
}

const int *search_gated_steps(Arena *arena, const Program *program, const Concept *concept)
{
    CostModel typical = typical_model(arena, program);
    int *steps = ARENA_ARRAY(arena, int, concept->line_count);
    for (int i = 0; i < concept->line_count; i++)
        steps[i] = gated_step(&typical, concept, &concept->lines[i]);
    return steps;
}
