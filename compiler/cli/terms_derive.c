/* `wyl derive` in a term domain: search, regress, and write the concept. The text is loaded again
 * before it is written, so a file that comes from here can be read. */
#include "compiler/cli/terms.h"

#include "compiler/cli/output.h"
#include "compiler/front/load.h"
#include "compiler/learn/concept_file.h"
#include "compiler/rewrite/apply.h"
#include "compiler/rewrite/lexicon.h"
#include "compiler/rewrite/regress.h"
#include "compiler/rewrite/sample.h"
#include "compiler/rewrite/search.h"
#include "compiler/support/buffer.h"
#include "compiler/support/diagnostic.h"

#include <string.h>

enum { BUDGET_MAX = 20 * WORK_BUDGET };

typedef struct {
    Call *call;
    Work work;
    const char *path; /* NULL for standard output */
    FILE *trace;
    const Host *host;
    const Form *problem;
    Sequence solution;
    Lexicon lexicon;
    Strings new_terms; /* their `class` rules */
} Derivation;

static void invent_terms(Derivation *derivation, const Family *cases)
{
    Strings names = cli_values(derivation->call, "term"), *terms = &derivation->new_terms;
    for (;;) {
        const char *name = terms->count < names.count ? names.items[terms->count] : NULL;
        const char *rule = lexicon_invent(&derivation->lexicon, cases, name);
        if (!rule)
            return;
        fprintf(derivation->trace, "      new term  %s\n", rule);
        ARENA_PUSH(derivation->work.arena, terms->items, terms->count, rule);
    }
}

static bool regress(Derivation *derivation)
{
    Work *work = &derivation->work;
    Sequence *solution = &derivation->solution;
    Family *cases = &solution->preimage;
    *cases = regress_class(work, solution->goal);
    fputs("\nThe goal\n", derivation->trace);
    invent_terms(derivation, cases);
    lexicon_print(&derivation->lexicon, "                ", cases, derivation->trace);
    for (int i = 0; i < solution->count; i++) {
        const Application *step = &solution->steps[solution->count - 1 - i];
        *cases = regress_step(work, step, cases);
        if (work->fault)
            break;
        fprintf(derivation->trace, "Back through %s\n", step->rule->name);
        for (int j = 0; j < cases->count; j++)
            fprintf(derivation->trace, "      in range  %s\n",
                    form_text(work->arena, cases->clauses[j].right));
        invent_terms(derivation, cases);
        const char *number = arena_format(work->arena, "(%d)", i);
        lexicon_print(&derivation->lexicon, arena_format(work->arena, "%5s preimage  ", number),
                      cases, derivation->trace);
    }
    fflush(derivation->trace);
    if (work->fault)
        diagnostic_error(derivation->host, work->place, NULL, "%s", work->fault);
    return !work->fault;
}

/* That of the output file, where it can be. */
static const char *concept_name(Derivation *derivation)
{
    if (cli_flag(derivation->call, "name"))
        return cli_value(derivation->call, "name");
    const char *file = derivation->path ? basename(derivation->path) : "";
    const char *stem = arena_format(derivation->work.arena, "%.*s", (int)strcspn(file, "."), file);
    return cli_is_name(stem) ? stem : "solvable";
}

static void print_concept(Derivation *derivation, FILE *out)
{
    Arena *arena = derivation->work.arena;
    const Sequence *solution = &derivation->solution;
    ConceptFile book = {derivation->path, .uses = ""};
    concept_file_use(arena, &book, derivation->call->operands.items[0]);
    fprintf(out, "%s\n", book.uses);
    for (int i = 0; i < derivation->new_terms.count; i++)
        fprintf(out, "%s\n%s", derivation->new_terms.items[i],
                i + 1 == derivation->new_terms.count ? "\n" : "");
    fprintf(out, "concept %s\n", concept_name(derivation));
    lexicon_print(&derivation->lexicon, "    preimage ", &solution->preimage, out);
    for (int i = 0; i < solution->count; i++) {
        const Form *context = solution->steps[i].context.left;
        fprintf(out, "    apply    %s%s%s\n", solution->steps[i].rule->name,
                context->count ? " at " : "", context->count ? form_text(arena, context) : "");
    }
    fprintf(out, "    goal     %s\n\n    example \"%s\"\n", solution->goal->name,
            form_text(arena, derivation->problem));
}

static const char *concept_text(Derivation *derivation)
{
    Buffer buffer;
    print_concept(derivation, buffer_open(&buffer));
    return buffer_close(&buffer, derivation->work.arena);
}

static bool write_concept(Derivation *derivation, const Destination *destination)
{
    const char *text = concept_text(derivation);
    Source source = {derivation->path ? derivation->path : "(standard output)", text, strlen(text)};
    return load_text(derivation->work.arena, &source, algebra_define, &cli_host) &&
           output_write(destination, text, source.length);
}

static bool check_names(const Call *call, const char *option)
{
    Strings names = cli_values(call, option);
    for (int i = 0; i < names.count; i++)
        if (!cli_is_name(names.items[i])) {
            cli_misuse(call, "--%s takes letters, digits and '_', not '%s'", option,
                       names.items[i]);
            return false;
        }
    return true;
}

static bool solve(Derivation *derivation, int budget)
{
    Work *work = &derivation->work;
    work->left = budget;
    if (!search_solve(work, derivation->problem, &derivation->solution, derivation->host))
        return false;
    Progress progress;
    Work replay = {work->arena, work->algebra, .left = budget};
    apply_sequence(&replay, &derivation->solution, derivation->problem, &progress);
    fputs("The solution\n", derivation->trace);
    apply_print(derivation->trace, work->arena, &derivation->solution, progress);
    return true;
}

static Derivation derivation_open(Call *call, const Program *program, const char *path, FILE *trace,
                                  const Host *host)
{
    return (Derivation){call, algebra_work(&call->arena, program->algebra),           path, trace,
                        host, .lexicon = lexicon_open(&call->arena, program->algebra)};
}

/* An unverified file is derived again from the problem that it keeps. */
static bool may_replace(Call *call, const Program *program, Destination *destination, int budget)
{
    const Program *old = overwrite_load_unverified(&call->arena, destination, algebra_define);
    if (old && old->target_count == 1 && old->targets[0]->example_count == 1) {
        const Host silent = {0};
        Buffer ignored;
        FILE *quiet = buffer_open(&ignored);
        Derivation again = derivation_open(call, program, destination->path, quiet, &silent);
        again.problem = algebra_read(&again.work, old->targets[0]->examples[0].position,
                                     &(TreeTerm){0}, &(int){0});
        if (again.problem && solve(&again, budget) && regress(&again))
            overwrite_verify(&call->arena, destination, concept_text(&again));
        buffer_close(&ignored, &call->arena);
    }
    return output_allowed(destination);
}

Status cli_terms_derive(Call *call, const Program *program)
{
    if (call->operands.count < 2)
        return cli_misuse(call, "a domain of terms needs a problem to solve");
    const char *path = cli_value(call, "output");
    path = path && strcmp(path, "-") != 0 ? path : NULL;
    Derivation derivation = derivation_open(call, program, path, path ? stdout : stderr, &cli_host);
    Destination destination = {path, OUTPUT_DERIVED, .program = program};
    int budget = WORK_BUDGET;
    derivation.problem = cli_term(&derivation.work, call->operands.items[1]);
    bool done = derivation.problem && cli_number(call, "budget", 1, BUDGET_MAX, &budget) &&
                check_names(call, "name") && check_names(call, "term") &&
                output_check(call, &destination) &&
                may_replace(call, program, &destination, budget) &&
                sample_promises(program->algebra, &cli_host) && solve(&derivation, budget) &&
                regress(&derivation) && write_concept(&derivation, &destination);
    return done ? STATUS_OK : STATUS_ERROR;
}
