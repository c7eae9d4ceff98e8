/* The compiler's pipeline. The front end runs the first two passes when it loads a program, and
 * run_passes, below, runs the others.
 *
 *     parse    grammar/        source text to a syntax tree
 *     check    front/          resolves names and types, and gives a Program
 *     solve    fit/            replaces each recursive concept with a tablebase
 *     plan     plan/           rules and concepts to IR, simplified as it is built
 *     budget   plan/budget.c   gives each deep search a limit on its work
 *     prune    ir/module.c     drops unused functions, and puts callees first
 *     lower    codegen/lower/  sets of squares to operations on bitboards
 *     emit     codegen/        IR to C, through c_writer.c
 *
 * compiler/jit/ then compiles and loads a unit. It runs none of this if its cache has the code.
 *
 * The solver runs compiled rules, so it lies in a higher layer and the caller passes it in. A term
 * domain has no IR: compiler/api/driver.c hands it to compiler/rewrite/c_code.c after checking.
 *
 * If the environment has WYL_VERIFY_IR, the IR is verified after each pass that changes it. */
#include "compiler/codegen/pipeline.h"

#include "compiler/codegen/header.h"
#include "compiler/codegen/header_line.h"
#include "compiler/codegen/lower/lower.h"
#include "compiler/codegen/unit.h"
#include "compiler/ir/verify.h"
#include "compiler/plan/budget.h"
#include "compiler/plan/filter/gated_search.h"
#include "compiler/plan/speed_report.h"
#include "runtime/rules.h"

#include <stdlib.h>

typedef struct {
    const Program *program;
    CodeRequest request;
    FILE *out;
    const Host *host;
    Arena arena;
    jmp_buf too_large;

    /* The module that is passing through the pipeline. */
    Arena module_arena;
    Module *module;
    Planner *planner;
    RecognizerPlan *plans;
    int plan_count;
} Compilation;

static bool solve(Compilation *job)
{
    CodeRequest request = job->request;
    if (request.solve && (request.product != PRODUCT_UNIT || request.parts & RECOGNIZER_PARTS))
        job->program =
            request.solve(&job->arena, job->program, request.product == PRODUCT_HEADER, job->host);
    return job->program != NULL;
}

/* A header has one module for the game, one for building played lines if it needs that, and then
 * one for each target, so that a concept's code is the same in any header. */
static int first_target_module(const Compilation *job)
{
    return 1 + header_line_is_needed(job->program);
}

static int count_modules(const Compilation *job)
{
    return job->request.product == PRODUCT_HEADER
               ? first_target_module(job) + job->program->target_count
               : 1;
}

static void start_module(Compilation *job)
{
    Arena *arena = &job->module_arena;
    arena_free(arena);
    job->module = ARENA_NEW(arena, Module);
    graph_open(&job->module->graph, arena, &job->program->domain->game, &job->too_large);
    job->planner = ARENA_NEW(arena, Planner);
    planner_open(job->planner, job->module, job->program);
    job->plans = NULL;
    job->plan_count = 0;
}

static void plan_target(Compilation *job, int target, bool for_blocks)
{
    const Concept *concept = job->program->targets[target];
    RecognizerPlan plan = entries_plan_recognizer(job->planner, concept, for_blocks);
    if (job->request.parts & PART_PRUNE)
        plan.pruner = entries_plan_pruner(job->planner, concept);
    if (job->request.parts & PART_GATED)
        plan.gated = gated_search_plan(job->planner, concept);
    const TrainedFilter *filter = header_filter_of(job->request.header, target).filter;
    if (filter) {
        plan.test->entry = false;
        plan.test = gated_search_plan_trained(job->planner, concept, filter);
    }
    ARENA_PUSH(&job->module_arena, job->plans, job->plan_count, plan);
}

static void plan_unit(Compilation *job)
{
    unsigned parts = job->request.parts;
    entries_plan_validity(job->planner);
    planner_assume_valid(job->planner, true);
    entries_plan_rules(job->planner, parts);
    for (int i = 0; parts & RECOGNIZER_PARTS && i < job->program->target_count; i++)
        plan_target(job, i, parts & (PART_BLOCKS | PART_SCAN));
    if (parts & PART_SCAN)
        entries_plan_combined_guards(job->planner, job->plans, job->plan_count,
                                     parts & PART_BLOCKS);
}

static void plan_dump(Compilation *job)
{
    planner_assume_valid(job->planner, true);
    if (job->program->target_count == 0 && job->request.stage != STAGE_SPEED)
        entries_plan_rules(job->planner,
                           PART_MOVES | PART_PLAY | PART_PROOF | PART_TERMS | PART_PERFT);
    for (int i = 0; i < job->program->target_count; i++)
        plan_target(job, i, true);
    for (int i = 0; job->request.stage == STAGE_GUARD && i < job->module->function_count; i++)
        job->module->functions[i]->entry = job->module->functions[i]->is_simd;
}

static void plan(Compilation *job, int module)
{
    start_module(job);
    if (job->request.product == PRODUCT_UNIT) {
        plan_unit(job);
    } else if (job->request.product == PRODUCT_DUMP) {
        plan_dump(job);
    } else if (module == 0) {
        entries_plan_validity(job->planner);
    } else {
        planner_assume_valid(job->planner, true);
        if (module < first_target_module(job))
            entries_plan_line(job->planner);
        else
            plan_target(job, module - first_target_module(job), true);
    }
}

/* Only a unit has a host that can stop a search. */
static void assign_budgets(Compilation *job)
{
    if (job->request.product == PRODUCT_UNIT)
        budget_assign(job->planner, job->plans, job->plan_count);
}

static void emit(Compilation *job, int module)
{
    Arena *arena = &job->module_arena;
    const Program *program = job->program;
    const Game *game = &program->domain->game;
    bool is_unit = job->request.product == PRODUCT_UNIT;
    CWriter c = is_unit ? unit_open(arena, job->out)
                        : c_writer_open(arena, job->out, job->request.header.prefix, game->name);
    SourceFile file = {&c, game, position_members(arena, game), .has_host = is_unit,
                       .header = job->request.header};
    if (is_unit)
        unit_emit(&file, job->module, job->request.parts, job->plans, job->plan_count);
    else if (module == 0)
        header_emit_game(&file, program, job->module);
    else if (module < first_target_module(job))
        header_emit_line(&file, program, job->module);
    else
        header_emit_concept(&file, program, module - first_target_module(job), job->module,
                            job->plans[0]);
}

static bool verify(const Compilation *job, const char *pass, IrStage stage)
{
    const char *violation = getenv("WYL_VERIFY_IR") ? ir_verify(job->module, stage) : NULL;
    return !violation ||
           report_error(job->host, "internal error: the IR is invalid after the pass '%s': %s",
                        pass, violation);
}

/* Prints the module or its report, and returns true, if this stage is the one that was asked for.
 */
static bool dump(Compilation *job, DumpStage stage)
{
    bool wanted = job->request.product == PRODUCT_DUMP && job->request.stage == stage;
    if (wanted && stage == STAGE_SPEED)
        speed_report_print(job->planner, job->plans, job->out);
    else if (wanted)
        module_print(job->module, job->out);
    return wanted;
}

static bool run_passes(Compilation *job)
{
    if (!solve(job))
        return false;
    for (int module = 0; module < count_modules(job); module++) {
        plan(job, module);
        if (!verify(job, "plan", IR_PLANNED))
            return false;
        if (dump(job, STAGE_SPEED))
            continue;

        assign_budgets(job);
        if (!verify(job, "budget", IR_PLANNED))
            return false;

        module_prune(job->module);
        if (!verify(job, "prune", IR_PLANNED))
            return false;
        if (dump(job, STAGE_GUARD) || dump(job, STAGE_PLAN))
            continue;

        lower_module(job->module);
        if (!verify(job, "lower", IR_LOWERED))
            return false;
        if (dump(job, STAGE_IR))
            continue;

        emit(job, module);
    }
    return true;
}

/* A pass that exceeds the graph's work limit jumps back here. */
static bool run_within_limit(Compilation *job)
{
    if (setjmp(job->too_large))
        return host_report(
            job->host,
            (Diagnostic){
                .hint = "look for a condition that ties many pieces or directions to one another"},
            "the rules of '%s', with these concepts, are too large to compile",
            job->program->domain->game.name);
    return run_passes(job);
}

bool generate_code(const Program *program, CodeRequest request, FILE *out, const Host *host)
{
    Compilation job = {program, request, out, .host = host};
    bool ok = run_within_limit(&job);
    arena_free(&job.module_arena);
    arena_free(&job.arena);
    return ok;
}
