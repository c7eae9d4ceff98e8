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
    const WylProgram *program;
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
        for (int j = 0; j < cases->count; j++)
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

/* By default that of the output file, if it can be. */
static const char *concept_name(Derivation *derivation)
{
    const WylDeriveOptions *options = derivation->options;
    const char *file = options->output.path ? basename(options->output.path) : "";
    const char *stem = arena_format(derivation->work.arena, "%.*s", (int)strcspn(file, "."), file);
    return options->name ? options->name : wyl_is_name(stem) ? stem : "solvable";
}

static const char *use_line(Derivation *derivation)
{
    return concept_file_use_line(derivation->work.arena, derivation->options->output.path,
                                 derivation->program->name);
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
    for (int i = 0; i < solution->count; i++) {
        const ATerm *context = solution->steps[i].context.left;
        Node *step = ast_named(arena, NODE_APPLY, solution->steps[i].rule->name);
        step->body = context->count ? aterm_syntax(arena, context) : NULL;
        ast_append(arena, concept, step);
    }
    const Node *problem = ast_string(arena, aterm_text(arena, derivation->problem));
    ast_append(arena, concept, ast_named(arena, NODE_GOAL, solution->goal->name));
    ast_append(arena, concept, ast_binary(arena, NODE_EXAMPLE, problem, NULL));
    return concept;
}

static const char *concept_text(Derivation *derivation)
{
    Arena *arena = derivation->work.arena;
    return arena_format(
        arena, "%s\n%s%s%s\n", use_line(derivation), text_string(&derivation->new_terms),
        derivation->new_term_count > 0 ? "\n" : "", ast_format(arena, concept_syntax(derivation)));
}

static bool write_concept(Derivation *derivation, const Destination *destination)
{
    const char *text = concept_text(derivation);
    Source source = {destination->path ? destination->path : "(standard output)", text,
                     strlen(text)};
    return load_text(derivation->work.arena, &source, algebra_define, derivation->host) &&
           output_write(destination, text, source.length, derivation->host);
}

static bool check_names(ApiCall *call, const char *option, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (!wyl_is_name(names[i]))
            return api_misuse(call, "--%s takes letters, digits and '_', not '%s'", option,
                              names[i]);
    return true;
}

static bool solve(Derivation *derivation, int budget)
{
    RewriteJob *work = &derivation->work;
    work->left = budget;
    if (!search_solve(work, derivation->problem, &derivation->solution, derivation->host))
        return false;
    RewriteTrace progress;
    RewriteJob replay = {work->arena, work->algebra, .left = budget};
    apply_sequence(&replay, &derivation->solution, derivation->problem, &progress);
    fputs("The solution\n", derivation->trace);
    apply_print(derivation->trace, work->arena, &derivation->solution, progress);
    return true;
}

static Derivation derivation_open(ApiCall *call, const WylProgram *program,
                                  const WylDeriveOptions *options)
{
    const Algebra *algebra = program->checked->algebra;
    return (Derivation){program,
                        options,
                        rewrite_job(call->arena, algebra),
                        options->trace,
                        call->host,
                        .class_names = class_names_of(call->arena, algebra),
                        .new_terms.arena = call->arena};
}

/* An unverified file is derived again from the problem that it keeps. */
static bool may_replace(ApiCall *call, const Derivation *derivation, Destination *destination,
                        int budget)
{
    const Program *old = overwrite_load_unverified(call->arena, destination, algebra_define);
    if (old && old->target_count == 1 && old->targets[0]->example_count == 1) {
        Derivation again = derivation_open(call, derivation->program, derivation->options);
        again.trace = derive_discard(call);
        again.host = &(Host){0};
        again.problem = terms_read(&again.work, old->targets[0]->examples[0].position, again.host);
        if (again.problem && solve(&again, budget) && regress(&again))
            overwrite_verify(call->arena, destination, concept_text(&again));
    }
    return output_allowed(destination, call->host);
}

bool derive_terms(ApiCall *call, WylProgram *program, const WylDeriveOptions *options)
{
    if (!options->problem)
        return api_misuse(call, "a domain of terms needs a problem to solve");
    Derivation derivation = derivation_open(call, program, options);
    Destination destination =
        api_destination(call, options->output, OUTPUT_DERIVED, program->checked);
    int budget = REWRITE_BUDGET;
    derivation.problem = terms_read(&derivation.work, options->problem, call->host);
    return derivation.problem &&
           api_number(call, "--budget", options->budget, 1, WYL_DERIVE_BUDGET_MAX, &budget) &&
           check_names(call, "name", &options->name, options->name != NULL) &&
           check_names(call, "term", options->terms, options->term_count) &&
           output_check(call->arena, &destination, call->host) &&
           api_check_uses(&destination, use_line(&derivation), call->host) &&
           may_replace(call, &derivation, &destination, budget) &&
           sample_postconditions(program->checked->algebra, call->host) &&
           solve(&derivation, budget) && regress(&derivation) &&
           write_concept(&derivation, &destination);
}
