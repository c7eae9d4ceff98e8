/* The back end's driver: plan, lower, print. */
#include "compiler/codegen/driver.h"

#include "compiler/codegen/lower/lower.h"
#include "compiler/codegen/unit.h"
#include "compiler/plan/budget.h"
#include "runtime/rules.h"

typedef struct {
    const Program *program;
    FILE *out;
    const Host *host;
    unsigned parts;
    const char *prefix;
    DumpStage stage;
    Arena arena;
    Arena module_arena; /* of the newest module */
    jmp_buf too_large;
} Job;

static Planner *start_module(Job *job)
{
    Arena *arena = &job->module_arena;
    arena_free(arena);
    Module *module = ARENA_NEW(arena, Module);
    graph_open(&module->graph, arena, &job->program->domain->game, &job->too_large);
    Planner *planner = ARENA_NEW(arena, Planner);
    planner_open(planner, module, job->program);
    return planner;
}

static Module *finish_module(const Planner *planner)
{
    module_prune(planner->module);
    lower_module(planner->module);
    return planner->module;
}

static RecognizerPlan *plan_targets(Job *job, Planner *planner, bool for_blocks)
{
    const Program *program = job->program;
    RecognizerPlan *plans = ARENA_ARRAY(&job->arena, RecognizerPlan, program->target_count);
    for (int i = 0; i < program->target_count; i++) {
        plans[i] = entries_plan_recognizer(planner, program->targets[i], for_blocks);
        if (job->parts & PART_PRUNE)
            plans[i].pruner = entries_plan_pruner(planner, program->targets[i]);
    }
    return plans;
}

static Output output_of(Job *job)
{
    const Game *game = &job->program->domain->game;
    return (Output){job->out, names_for(&job->arena, game, job->prefix), game};
}

static void make_unit(Job *job)
{
    Planner *planner = start_module(job);
    entries_plan_validity(planner);
    planner_trust(planner, true);
    entries_plan_rules(planner, job->parts);
    int count = job->parts & RECOGNIZER_PARTS ? job->program->target_count : 0;
    RecognizerPlan *plans =
        count ? plan_targets(job, planner, job->parts & (PART_BLOCKS | PART_SCAN)) : NULL;
    if (job->parts & PART_SCAN)
        entries_plan_together(planner, plans, count, job->parts & PART_BLOCKS);
    budget_assign(planner, plans, count);
    unit_print(output_of(job), finish_module(planner), job->parts, plans, count);
}

/* Each concept has a module of its own, so that its text is the same in any header. */
static void make_header(Job *job)
{
    const Program *program = job->program;
    Output output = output_of(job);
    Planner *planner = start_module(job);
    entries_plan_validity(planner);
    header_print_opening(output, program, finish_module(planner));
    for (int i = 0; i < program->target_count; i++) {
        planner = start_module(job);
        planner_trust(planner, true);
        RecognizerPlan plan = entries_plan_recognizer(planner, program->targets[i], true);
        header_print_concept(output, program, program->targets[i], finish_module(planner), plan);
    }
}

static void make_dump(Job *job)
{
    Planner *planner = start_module(job);
    Module *module = planner->module;
    planner_trust(planner, true);
    if (job->program->target_count == 0)
        entries_plan_rules(planner, PART_MOVES | PART_PLAY | PART_PROOF | PART_TERMS | PART_PERFT);
    plan_targets(job, planner, true);
    for (int i = 0; job->stage == STAGE_GUARD && i < module->function_count; i++)
        module->functions[i]->entry = module->functions[i]->in_lanes;
    module_prune(module);
    if (job->stage == STAGE_IR)
        lower_module(module);
    module_print(module, job->out);
}

static bool release(Job *job, bool result)
{
    arena_free(&job->module_arena);
    arena_free(&job->arena);
    return result;
}

static bool run(Job *job, void (*make)(Job *))
{
    if (setjmp(job->too_large)) {
        host_report(
            job->host,
            (Diagnostic){
                .hint = "look for a condition that ties many pieces or directions to one another"},
            "the rules of '%s', with these concepts, are too large to compile",
            job->program->domain->game.name);
        return release(job, false);
    }
    make(job);
    return release(job, true);
}

bool generate_unit(const Program *program, unsigned parts, FILE *out, const Host *host)
{
    return run(
        &(Job){.program = program, .out = out, .host = host, .parts = parts, .prefix = "unit_"},
        make_unit);
}

bool generate_header(const Program *program, const char *prefix, FILE *out, const Host *host)
{
    return run(&(Job){.program = program, .out = out, .host = host, .prefix = prefix}, make_header);
}

bool generate_dump(const Program *program, DumpStage stage, FILE *out, const Host *host)
{
    return run(&(Job){.program = program, .out = out, .host = host, .stage = stage}, make_dump);
}
