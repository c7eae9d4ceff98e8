/* wyl_derive in a domain of terms: search, regress, and write the concept. The text is loaded
 * before it is written, so a file that comes from here can be read. */
#include "compiler/api/lessons.h"

#include "compiler/api/terms.h"
#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/load.h"
#include "compiler/learn/concept_file.h"
#include "compiler/rewrite/apply.h"
#include "compiler/rewrite/class_names.h"
#include "compiler/rewrite/regress.h"
#include "compiler/support/diagnostic.h"
#include "runtime/text.h"

#include <string.h>

_Static_assert(WYL_DERIVE_BUDGET_MAX == 20 * REWRITE_BUDGET, "libwyl.h states this limit");

typedef struct {
    const char *domain;     /* as the user named it */
    const Program *program; /* with the concepts of `uses` */
    const WylDeriveOptions *options;
    RewriteJob work;
    FILE *trace;
    const Host *host;
    const ATerm *problem;
    RuleSequence solution;
    ClassNames class_names;
    int new_term_count;
    Text new_terms; /* their `class` rules */
} Derivation;

static void invent_terms(Derivation *derivation, const ClauseSet *cases)
{
    const WylDeriveOptions *options = derivation->options;
    for (int *count = &derivation->new_term_count;; ++*count) {
        const char *name = *count < options->term_count ? options->terms[*count] : NULL;
        const char *rule = class_names_invent(&derivation->class_names, cases, name);
        if (!rule)
            return;
        fprintf(derivation->trace, "      new term  %s\n", rule);
        text_printf(&derivation->new_terms, "%s\n", rule);
    }
}

static bool regress(Derivation *derivation)
{
    RewriteJob *work = &derivation->work;
    RuleSequence *solution = &derivation->solution;
    ClauseSet *cases = &solution->preimage;
    *cases = regress_class(work, solution->goal);
    fputs("\nThe goal\n", derivation->trace);
    invent_terms(derivation, cases);
    preimage_print(&derivation->class_names, "                ", cases, derivation->trace);
    for (int i = 0; i < solution->count; i++) {
        const Application *step = &solution->steps[solution->count - 1 - i];
        *cases = regress_step(work, step, cases);
        if (work->error)
            break;
        fprintf(derivation->trace, "Back through %s\n", step->rule->name);
        for (int j = 0; !step->concept && j < cases->count; j++)
            fprintf(derivation->trace, "      in range  %s\n",
                    aterm_text(work->arena, cases->clauses[j].right));
        invent_terms(derivation, cases);
        const char *number = arena_format(work->arena, "(%d)", i);
        preimage_print(&derivation->class_names,
                       arena_format(work->arena, "%5s preimage  ", number), cases,
                       derivation->trace);
    }
    fflush(derivation->trace);
    if (work->error)
        diagnostic_error(derivation->host, work->place, NULL, "%s", work->error);
    return !work->error;
}

/* By default that of the output file, if it can be, with a number if a concept has it already. */
static const char *concept_name(Derivation *derivation)
{
    const WylDeriveOptions *options = derivation->options;
    Arena *arena = derivation->work.arena;
    const char *file = options->output.path ? basename(options->output.path) : "";
    const char *stem = arena_format(arena, "%.*s", (int)strcspn(file, "."), file);
    const char *name = stem = wyl_is_name(stem) ? stem : "solvable";
    for (int i = 2; concept_file_find(derivation->program, name); i++)
        name = arena_format(arena, "%s_%d", stem, i);
    return options->name ? options->name : name;
}

/* For the domain, and for the file of each concept that was named. */
static const char *use_lines(Derivation *derivation)
{
    const Program *program = derivation->program;
    ConceptFile file = {derivation->options->output.path, .uses = ""};
    concept_file_use(derivation->work.arena, &file, derivation->domain);
    for (int i = 0; derivation->options->use_count > 0 && i < program->target_count; i++)
        concept_file_use(derivation->work.arena, &file, program->targets[i]->span.source->path);
    return file.uses;
}

/* A concept's name goes in quotes if a rule has it too. */
static const Node *step_syntax(Arena *arena, const Algebra *algebra, const Application *step)
{
    const char *name = step->rule->name;
    const ATerm *context = step->context.left;
    Node *node = ast_named(arena, NODE_APPLY, name);
    if (step->concept && algebra_rule(algebra, name))
        node->name = ast_string(arena, name);
    node->body = context->count ? aterm_syntax(arena, context) : NULL;
    return node;
}

static const Node *concept_syntax(Derivation *derivation)
{
    Arena *arena = derivation->work.arena;
    const RuleSequence *solution = &derivation->solution;
    Node *concept = ast_named(arena, NODE_CONCEPT, concept_name(derivation));
    for (int i = 0; i < solution->preimage.count; i++) {
        const Node *clause =
            preimage_case_syntax(&derivation->class_names, &solution->preimage.clauses[i]);
        ast_append(arena, concept, ast_unary(arena, NODE_PREIMAGE, clause));
    }
    for (int i = 0; i < solution->count; i++)
        ast_append(arena, concept,
                   step_syntax(arena, derivation->work.algebra, &solution->steps[i]));
    const Node *problem = ast_string(arena, aterm_text(arena, derivation->problem));
    ast_append(arena, concept, ast_named(arena, NODE_GOAL, solution->goal->name));
    ast_append(arena, concept, ast_binary(arena, NODE_EXAMPLE, problem, NULL));
    return concept;
}

static const char *concept_text(Derivation *derivation)
{
    Arena *arena = derivation->work.arena;
    return arena_format(
        arena, "%s\n%s%s%s\n", use_lines(derivation), text_string(&derivation->new_terms),
        derivation->new_term_count > 0 ? "\n" : "", ast_format(arena, concept_syntax(derivation)));
}

static bool write_concept(Derivation *derivation, const Destination *destination)
{
    const char *text = concept_text(derivation);
    Source source = {destination->path ? destination->path : "(standard output)", text,
                     strlen(text)};
    if (!load_text(derivation->work.arena, &source, algebra_define, derivation->host) ||
        !output_write(destination, text, source.length, derivation->host))
        return false;
    if (regress_is_one_term(&derivation->solution.preimage))
        host_report(derivation->host,
                    (Diagnostic){SEVERITY_WARNING,
                                 .hint = "a larger problem of the same kind may need steps that "
                                         "are more general"},
                    "the shortest solution generalizes to one term only, apart from the names of "
                    "its symbols: %.200s",
                    aterm_text(derivation->work.arena, derivation->problem));
    return true;
}

static bool check_names(ApiCall *call, const char *option, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (!wyl_is_name(names[i]))
            return api_misuse(call, "--%s takes letters, digits and '_', not '%s'", option,
                              names[i]);
    return true;
}

static bool solve(Derivation *derivation, int budget, bool reuse)
{
    RewriteJob *work = &derivation->work;
    work->left = budget;
    if (!search_solve(work, derivation->problem, reuse, &derivation->solution, derivation->host))
        return false;
    RewriteTrace progress;
    RewriteJob replay = {work->arena, work->algebra, .left = budget};
    apply_sequence(&replay, &derivation->solution, derivation->problem, &progress);
    fputs("The solution\n", derivation->trace);
    apply_print(derivation->trace, work->arena, &derivation->solution, progress);
    return true;
}

static Derivation derivation_open(ApiCall *call, const char *domain, const Program *program,
                                  const WylDeriveOptions *options)
{
    const Algebra *algebra = program->algebra;
    return (Derivation){domain,
                        program,
                        options,
                        rewrite_job(call->arena, algebra),
                        options->trace,
                        call->host,
                        .class_names = class_names_of(call->arena, algebra),
                        .new_terms.arena = call->arena};
}

/* An unverified file is derived again from the problem that it keeps, by the rules alone, as the
 * releases that wrote no checksum did. */
static bool may_replace(ApiCall *call, const Derivation *derivation, Destination *destination,
                        int budget)
{
    const Program *old = overwrite_load_unverified(call->arena, destination, algebra_define);
    if (old && old->target_count == 1 && old->targets[0]->example_count == 1) {
        Derivation again =
            derivation_open(call, derivation->domain, derivation->program, derivation->options);
        again.trace = derive_discard(call);
        again.host = &(Host){0};
        again.problem = terms_read(&again.work, old->targets[0]->examples[0].position, again.host);
        if (again.problem && solve(&again, budget, false) && regress(&again))
            overwrite_verify(call->arena, destination, concept_text(&again));
    }
    return output_allowed(destination, call->host);
}

/* The program with the concepts of `uses` added; NULL after an error. */
static const Program *with_uses(ApiCall *call, const WylProgram *program,
                                const WylDeriveOptions *options)
{
    if (options->use_count <= 0)
        return program->checked;
    const char **names = NULL;
    int count = 0;
    ARENA_PUSH(call->arena, names, count, program->name);
    lesson_add_paths(call->arena, &names, &count, options->uses, options->use_count);
    return load_names(call->arena, names, count, algebra_define, call->host);
}

bool derive_terms(ApiCall *call, WylProgram *program, const WylDeriveOptions *options)
{
    if (!options->problem)
        return api_misuse(call, "a domain of terms needs a problem to solve");
    const Program *known = with_uses(call, program, options);
    if (!known)
        return false;
    Derivation derivation = derivation_open(call, program->name, known, options);
    Destination destination = api_destination(call, options->output, OUTPUT_DERIVED, known);
    int budget = REWRITE_BUDGET;
    derivation.problem = terms_read(&derivation.work, options->problem, call->host);
    return derivation.problem &&
           api_number(call, "--budget", options->budget, 1, WYL_DERIVE_BUDGET_MAX, &budget) &&
           check_names(call, "name", &options->name, options->name != NULL) &&
           check_names(call, "term", options->terms, options->term_count) &&
           output_check(call->arena, &destination, call->host) &&
           api_check_uses(&destination, use_lines(&derivation), call->host) &&
           may_replace(call, &derivation, &destination, budget) &&
           sample_postconditions(known->algebra, call->host) && solve(&derivation, budget, true) &&
           regress(&derivation) && write_concept(&derivation, &destination);
}
