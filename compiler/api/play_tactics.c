/* Loads and compiles the tactics of wyl_play. Each `use` is a program of its own, so the names in
 * two files cannot clash, and the criteria and their saved memory do not depend on the tactics. */
#include "compiler/api/lessons.h"

#include "compiler/front/load.h"
#include "runtime/text.h"

#include <string.h>

typedef struct {
    ApiCall *call;
    Tactics *tactics;
    const Criteria *criteria; /* these are no tactics; may be NULL */
    bool required;            /* it is an error if the program has no tactic */
} TacticLoader;

static bool same_concept(const Concept *a, const Concept *b)
{
    const Source *first = a->span.source, *second = b->span.source;
    return strcmp(a->name, b->name) == 0 && first->length == second->length &&
           memcmp(first->text, second->text, first->length) == 0;
}

static bool is_known(const TacticLoader *loader, const Concept *concept)
{
    const Tactics *tactics = loader->tactics;
    for (const Tactic *tactic = tactics->items; tactic < tactics->items + tactics->count; tactic++)
        if (tactic->target >= 0 && same_concept(tactic->program->targets[tactic->target], concept))
            return true;
    return false;
}

static bool is_criterion(const Criteria *criteria, const Concept *concept)
{
    for (int n = 0; criteria && n < criteria->count; n++)
        if (criteria->wins[n] == concept || criteria->draws[n] == concept)
            return true;
    return false;
}

static bool is_referred_to(const Program *program, const Concept *concept)
{
    for (int i = concept->index + 1; i < program->concept_count; i++) {
        const Concept *user = program->concepts[i];
        if (user->reachability && user->reachability->goal_concept == concept)
            return true;
        for (const Line *line = user->lines; line && line < user->lines + user->line_count; line++)
            for (const Step *step = line->steps; step < line->steps + line->step_count; step++)
                if (step->concept == concept ||
                    (step->kind == STEP_GOAL && user->goals[step->index].concept == concept))
                    return true;
    }
    return false;
}

/* It was named; or it was imported, and is not merely a part of another concept. */
static bool is_offered(const Program *program, const Concept *concept)
{
    bool imported = true;
    for (int i = 0; i < program->target_count; i++) {
        if (program->targets[i] == concept)
            return true;
        imported &= program->targets[i]->span.source != concept->span.source;
    }
    return imported && !is_referred_to(program, concept);
}

/* Sets the targets to the new tactics, and warns of each concept that plays no part. Returns
 * whether it has any tactic. */
static bool choose_targets(const TacticLoader *loader, const Program *program, Program *chosen)
{
    const Concept **targets = NULL;
    bool any = false;
    chosen->target_count = 0;
    for (int i = 0; i < program->concept_count; i++) {
        const Concept *concept = program->concepts[i];
        if (!is_offered(program, concept) || is_criterion(loader->criteria, concept))
            continue;
        const char *obstacle = tactic_outcome_of(program, concept, &(ConceptOutcome){0});
        if (obstacle && !is_referred_to(program, concept))
            report_warning(loader->call->host, "the player cannot use '%s': it %s", concept->name,
                           obstacle);
        if (!obstacle && !is_known(loader, concept))
            ARENA_PUSH(loader->call->arena, targets, chosen->target_count, concept);
        any |= !obstacle;
    }
    chosen->targets = targets;
    return any;
}

static bool add_program(const TacticLoader *loader, const Program *program, const char *name)
{
    ApiCall *call = loader->call;
    Program *chosen = arena_copy(call->arena, program, sizeof *program);
    if (!choose_targets(loader, program, chosen) && loader->required)
        return host_report(
            call->host,
            (Diagnostic){.hint = "a tactic ends in a goal, or has a `forces` or `suffers`"},
            "'%s' has no tactic to seek or avoid", name);
    if (chosen->target_count == 0)
        return true;
    const Engine *engine = api_temporary_engine(call, chosen, TACTIC_PARTS);
    for (int i = 0; engine && i < chosen->target_count; i++)
        tactics_add(loader->tactics, chosen, engine, i);
    return engine;
}

static void free_tactics(void *tactics)
{
    tactics_free(tactics);
}

Tactics *play_load_tactics(ApiCall *call, const WylProgram *program, const char *const *uses,
                           int count)
{
    const Program *own = program->checked;
    Criteria criteria = criteria_of(own);
    Tactics *tactics = arena_copy(call->arena, &(Tactics){.arena = call->arena}, sizeof *tactics);
    api_defer(call, free_tactics, tactics);
    if (!add_program(&(TacticLoader){call, tactics, .criteria = &criteria}, own, program->name))
        return NULL;
    for (int i = 0; i < count; i++) {
        Origin origin = {&uses[i], 1, .game = own->game_source->path};
        const Program *used = load_origin(call->arena, &origin, NULL, call->host);
        if (!used || !add_program(&(TacticLoader){call, tactics, .required = true}, used, uses[i]))
            return NULL;
    }
    return tactics;
}
