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
 *     emit     codegen/        IR to statements, which are tidied in a header, and then to C
 *
 * A header runs them for each of its modules, in the form that codegen/header_forms.h chooses.
 *
 * compiler/jit/ then compiles and loads a unit. It runs none of this if its cache has the code.
 *
 * The solver runs compiled rules, so it lies in a higher layer and the caller passes it in. A term
 * domain has no IR: compiler/api/driver.c hands it to compiler/rewrite/c_code.c after checking.
 *
 * If the environment has WYL_VERIFY_IR, the IR is verified after each pass that changes it. */
#include "compiler/codegen/pipeline.h"

#include "compiler/codegen/header.h"
#include "compiler/codegen/header_forms.h"
#include "compiler/codegen/header_line.h"
#include "compiler/codegen/lower/lower.h"
#include "compiler/codegen/unit.h"
#include "compiler/ir/verify.h"
#include "compiler/plan/budget.h"
#include "compiler/plan/filter/gated_search.h"
#include "compiler/plan/guards/guards.h"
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

    SharedNames shared;

    /* The module that is passing through the pipeline. */
    CodeForm form;
    bool is_deep; /* in one of the forms that were tried */
    bool is_rare; /* its guard rejects nearly every position */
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

static void start_module(Compilation *job)
{
    Arena *arena = &job->module_arena;
    arena_free(arena);
    job->module = ARENA_NEW(arena, Module);
    graph_open(&job->module->graph, arena, &job->program->domain->game, &job->too_large);
    job->planner = ARENA_NEW(arena, Planner);
    planner_open(job->planner, job->module, job->program);
    module_set_style(job->module, job->form.style);
    job->planner->economy = job->form.economy;
    job->plans = NULL;
    job->plan_count = 0;
}

static void plan_target(Compilation *job, int target, bool for_blocks)
{
    const Concept *concept = job->program->targets[target];
    job->planner->subject = job->request.product == PRODUCT_HEADER ? concept : NULL;
    RecognizerPlan plan = entries_plan_recognizer(job->planner, concept, for_blocks);
    if (job->request.parts & PART_PRUNE)
        plan.pruner = entries_plan_pruner(job->planner, concept);
    if (job->request.parts & PART_GATED)
        plan.gated = gated_search_plan(job->planner, concept);
    job->is_rare =
        plan.guard && !plan.exact && guard_is_rarely_passed(guard_of(job->planner, concept, false));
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
    if (parts & PART_SCAN) {
        entries_plan_combined_guards(job->planner, job->plans, job->plan_count,
                                     parts & PART_BLOCKS);
        entries_plan_shared_skeletons(job->planner, job->plans, job->plan_count);
    }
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
    else if (job->request.product == PRODUCT_HEADER && job->plan_count > 0)
        job->plans[0].is_deep = job->is_deep =
            job->is_deep || budget_is_needed(job->planner, job->plans[0]);
}

static void emit(Compilation *job, int module, FILE *out)
{
    Arena *arena = &job->module_arena;
    const Program *program = job->program;
    const Game *game = &program->domain->game;
    bool is_unit = job->request.product == PRODUCT_UNIT;
    CWriter c = is_unit ? unit_open(arena, out)
                        : c_writer_open(arena, out, job->request.header.prefix, game->name);
    c.wraps = !is_unit;
    c.uses_tabs = job->request.header.small;
    SourceFile file = {&c,
                       game,
                       position_members(arena, game),
                       .has_host = is_unit,
                       .header = job->request.header,
                       .shared = &job->shared};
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

static bool run_passes(Compilation *job, int module, FILE *out)
{
    plan(job, module);
    if (!verify(job, "plan", IR_PLANNED))
        return false;
    if (dump(job, STAGE_SPEED))
        return true;

    assign_budgets(job);
    if (!verify(job, "budget", IR_PLANNED))
        return false;

    module_prune(job->module);
    if (!verify(job, "prune", IR_PLANNED))
        return false;
    if (dump(job, STAGE_GUARD) || dump(job, STAGE_PLAN))
        return true;

    lower_module(job->module);
    if (!verify(job, "lower", IR_LOWERED))
        return false;
    if (dump(job, STAGE_IR))
        return true;

    emit(job, module, out);
    return true;
}

/* Writes a module in some form to no file, after those whose names are in `job->shared`. Returns
 * its length, or 0 after an error. */
static size_t measure(Compilation *job, int module, HeaderForm form)
{
    Text text = {.arena = &job->arena};
    FILE *out = text_stream(&text);
    job->form = header_form(form);
    bool ok = run_passes(job, module, out);
    fclose(out);
    return ok ? text.length : 0;
}

/* Each form is measured as if its concept were alone in the header, so that other concepts do not
 * affect the choice. */
static bool choose_form(Compilation *job, int module, const Concept *concept)
{
    bool small = job->request.header.small;
    HeaderForm best = header_first_form(concept, small);
    size_t least = SIZE_MAX;
    for (HeaderForm form = best; concept && form < FORM_COUNT; form++) {
        job->shared = (SharedNames){.arena = &job->arena};
        size_t rules = measure(job, 0, header_first_form(NULL, small));
        size_t length = rules ? measure(job, module, form) : 0;
        if (length == 0)
            return false;
        bool suffices = header_form_suffices(concept, small, form, rules + length, job->is_rare);
        if (suffices || length < least) {
            least = length;
            best = form;
        }
        if (suffices)
            break;
    }
    job->form = header_form(best);
    return true;
}

static bool compile_header_module(Compilation *job, int module)
{
    int target = module - first_target_module(job);
    const Concept *concept = target < 0 ? NULL : job->program->targets[target];
    SharedNames written = job->shared;
    job->is_deep = false;
    if (!choose_form(job, module, concept))
        return false;
    job->shared = written;
    if (concept && job->is_deep)
        report_note(job->host,
                    "'%s' may search for long on some positions, and in a header nothing limits it",
                    concept->name);
    return run_passes(job, module, job->out);
}

static bool compile_modules(Compilation *job)
{
    if (!solve(job))
        return false;
    job->shared.arena = &job->arena;
    if (job->request.product != PRODUCT_HEADER)
        return run_passes(job, 0, job->out);
    for (int module = 0; module < first_target_module(job) + job->program->target_count; module++)
        if (!compile_header_module(job, module))
            return false;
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
    return compile_modules(job);
}

bool generate_code(const Program *program, CodeRequest request, FILE *out, const Host *host)
{
    Compilation job = {program, request, out, .host = host};
    bool ok = run_within_limit(&job);
    arena_free(&job.module_arena);
    arena_free(&job.arena);
    return ok;
}
