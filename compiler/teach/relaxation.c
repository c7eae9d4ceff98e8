#include "compiler/teach/relaxation.h"

#include "compiler/interp/explanation.h"
#include "compiler/interp/line_search.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

static Step *copy_steps(const Line *line)
{
    size_t count = (size_t)line->step_count;
    return memcpy(memory_new(count, sizeof(Step)), line->steps, count * sizeof(Step));
}

/* Does the line hold with these steps in place of its own? It frees them. */
static bool holds_with(const Relaxation *relaxation, Step *steps, int count)
{
    Line changed = *relaxation->line;
    changed.steps = steps;
    changed.step_count = count;
    Prover *prover = relaxation->prover;
    LineSearch search =
        line_search_begin(prover, relaxation->concept, &changed, relaxation->root.state);
    bool holds = line_search_rest(&search, 0, relaxation->root) && !prover->exhausted;
    line_search_end(&search);
    free(steps);
    return holds;
}

/* The last step of a proof is not one, since `unless` and `best` refer to it. */
static bool is_condition(const Line *line, int at)
{
    StepKind kind = line->steps[at].kind;
    return !step_is_move(kind) && !step_follows_line(kind) &&
           (at + 1 < line->step_count || line->plies == 0);
}

bool relaxation_holds_in_outline(const Relaxation *relaxation)
{
    const Line *line = relaxation->line;
    Step *steps = copy_steps(line);
    int count = 0;
    for (int i = 0; i < line->step_count; i++)
        if (!is_condition(line, i)) {
            steps[count] = line->steps[i];
            steps[count].index = step_is_move(steps[count].kind) ? -1 : steps[count].index;
            memset(steps[count++].slots, 0, sizeof steps->slots);
        }
    return holds_with(relaxation, steps, count);
}

static bool holds_without_slot(const Relaxation *relaxation, int at, int slot)
{
    Step *steps = copy_steps(relaxation->line);
    steps[at].slots[slot] = (SlotPattern){0};
    return holds_with(relaxation, steps, relaxation->line->step_count);
}

static bool holds_without_step(const Relaxation *relaxation, int at)
{
    Step *steps = copy_steps(relaxation->line);
    int count = relaxation->line->step_count - 1;
    memmove(&steps[at], &steps[at + 1], (size_t)(count - at) * sizeof *steps);
    return holds_with(relaxation, steps, count);
}

void relaxation_each_obstacle(const Relaxation *relaxation, ObstacleVisitor *visit, void *context)
{
    Arena *arena = relaxation->arena;
    const Line *line = relaxation->line;
    for (int at = 0; at < line->step_count; at++) {
        const Step *step = &line->steps[at];
        const Signature *signature = step_signature(relaxation->prover->rules->game, step);
        for (int slot = 0; signature && slot < signature->slot_count; slot++)
            if ((step->slots[slot].variable || step->slots[slot].restricted) &&
                holds_without_slot(relaxation, at, slot))
                visit(context, true,
                      arena_format(arena, "It fails only by `%s` in `%s`.",
                                   signature->slots[slot].name, proof_step_text(arena, step)));
        if (is_condition(line, at) && holds_without_step(relaxation, at))
            visit(context, false,
                  arena_format(arena, "It fails only by `%s`.", proof_step_text(arena, step)));
    }
}
