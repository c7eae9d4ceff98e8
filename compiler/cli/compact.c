/* `wyl compact`: a concept's structural description, and the terms that were invented for it. */
#include "compiler/cli/commands.h"

#include "compiler/cli/fitting.h"
#include "compiler/cli/output.h"
#include "compiler/fit/describe.h"
#include "compiler/fit/request.h"
#include "compiler/front/load.h"
#include "compiler/learn/concept_file.h"

#include <string.h>

enum { FEW_INSTANCES = 10000 }; /* rules describe so many; more get a graph */

typedef struct {
    Call *call;
    const Program *program;
    ConceptFile terms; /* its path is NULL where they go into the description */
    Glossary glossary;
    DescriptionRequest request;
    Destination description_file, terms_file;
} Compaction;

/* A renaming is done already if an earlier run has saved the term under its new name. */
static bool read_renamings(Call *call, Glossary *glossary, const ConceptFile *terms)
{
    Strings given = cli_values(call, "name");
    for (int i = 0; i < given.count; i++) {
        const char *text = given.items[i], *equals = strchr(text, '=');
        if (!equals || !cli_is_name(equals + 1)) {
            cli_misuse(call, "--name takes OLD=NEW, where NEW is letters, digits and '_', not '%s'",
                       text);
            return false;
        }
        Renaming renaming = {arena_format(&call->arena, "%.*s", (int)(equals - text), text),
                             equals + 1, concept_file_defines(&call->arena, terms, equals + 1)};
        ARENA_PUSH(&call->arena, glossary->renamings, glossary->renaming_count, renaming);
    }
    return true;
}

static bool used_renamings(const Glossary *glossary)
{
    for (int i = 0; i < glossary->renaming_count; i++)
        if (!glossary->renamings[i].used) {
            cli_error(
                "--name: no new term is called '%s'; one that is saved is renamed in its file",
                glossary->renamings[i].from);
            return false;
        }
    return true;
}

/* The names that a description can use: the game's, and those of the file of terms. */
static bool open_glossary(Compaction *compaction)
{
    Call *call = compaction->call;
    if (!concept_file_open(&call->arena, &compaction->terms, cli_value(call, "terms"), "", false,
                           &cli_host))
        return false;
    const char *names[] = {compaction->program->game_source->path, compaction->terms.path};
    const Program *known =
        load_program(&call->arena, names, compaction->terms.program ? 2 : 1, &cli_host);
    if (!known)
        return false;
    compaction->glossary = (Glossary){&call->arena, .game = &known->domain->game};
    glossary_learn(&compaction->glossary, known);
    return read_renamings(call, &compaction->glossary, &compaction->terms);
}

/* The lines by which a file at `path` uses the game, or the file of terms. */
static const char *use_from(const Compaction *compaction, const char *path, bool terms)
{
    ConceptFile book = {path, .uses = ""};
    concept_file_use(&compaction->call->arena, &book,
                     terms ? compaction->terms.path : compaction->program->game_source->path);
    return book.uses;
}

static const char *compose(const Compaction *compaction, const char *uses, Description description)
{
    return arena_format(&compaction->call->arena, "# This means the same as %s %s.\n%s%s%s%s\n%s",
                        compaction->program->targets[0]->name,
                        request_scope_text(&compaction->call->arena, compaction->request), uses,
                        *description.terms ? "\n" : "", description.terms, description.drawings,
                        description.concept);
}

/* A new name may clash, and a large description may pass a limit of the language. */
static bool loads(const Compaction *compaction, Description description)
{
    const char *text =
        compose(compaction, use_from(compaction, NULL, compaction->terms.program), description);
    return load_source(&compaction->call->arena, &(Source){"<description>", text, strlen(text)},
                       &cli_host);
}

static bool save_terms(const Compaction *compaction, const char *definitions)
{
    const Source *before = compaction->terms.source;
    if (before && !*definitions)
        return true;
    Output output;
    FILE *out = output_open(&output, &compaction->terms_file);
    if (before)
        fwrite(before->text, 1, before->length, out);
    else
        fputs(use_from(compaction, compaction->terms.path, false), out);
    fprintf(out, "\n%s", definitions);
    return output_commit(&output);
}

static const char *file_text(const Compaction *compaction, Description description)
{
    bool apart = compaction->terms.path;
    description.terms = apart ? "" : description.terms;
    return compose(compaction, use_from(compaction, compaction->description_file.path, apart),
                   description);
}

static void verify_old_file(Compaction *compaction)
{
    Arena *arena = &compaction->call->arena;
    Destination *file = &compaction->description_file;
    if (file->verdict != OVERWRITE_UNVERIFIED)
        return;
    Compaction again = *compaction;
    again.request = request_of_description(arena, file->old);
    Description description;
    if (open_glossary(&again) &&
        request_describe_again(file, again.request, &again.glossary, &description))
        overwrite_verify(arena, file, file_text(&again, description));
}

static bool print_description(Compaction *compaction, const Fit *fit)
{
    if (fit->exception_count) {
        cli_error("the terms cannot tell %zu positions apart; try --method rules",
                  fit->exception_count);
        return false;
    }
    Description description =
        describe_fit(fit, &compaction->glossary, cli_flag(compaction->call, "draw"));
    if (!used_renamings(&compaction->glossary) || !loads(compaction, description))
        return false;
    Destination *destination = &compaction->description_file;
    overwrite_verify(&compaction->call->arena, destination, file_text(compaction, description));
    verify_old_file(compaction);
    if (!output_allowed(destination) ||
        (compaction->terms.path && !save_terms(compaction, description.terms)))
        return false;
    const char *text =
        file_text(compaction, description); /* `use` needs the terms' file to exist */
    return output_write(destination, text, strlen(text));
}

static bool check_request(Compaction *compaction, const Method *method)
{
    Call *call = compaction->call;
    const char *path = cli_value(call, "output"), *terms = cli_value(call, "terms");
    compaction->description_file =
        (Destination){path, OUTPUT_DESCRIPTION, .program = compaction->program};
    compaction->terms_file = (Destination){terms, .kind = OUTPUT_REVISION};
    if (compaction->program->target_count > 1)
        cli_error("'%1$s' has several concepts; name one, as in %1$s:%2$s", call->operands.items[0],
                  compaction->program->targets[0]->name);
    else if (method && !method->describe)
        cli_misuse(call, "the method '%s' has no description; choose rules or graph", method->name);
    else if (terms && path && output_collides(path, terms))
        cli_misuse(call, "--terms and -o need different files");
    else
        return output_check(call, &compaction->description_file) &&
               output_check(call, &compaction->terms_file);
    return false;
}

static Status run(Call *call)
{
    Compaction compaction = {call, .program = cli_load_concepts(call, call->operands.items, 1)};
    Strings materials = cli_values(call, "material");
    compaction.request = (DescriptionRequest){cli_value(call, "pieces"), materials.count,
                                              materials.items, cli_value(call, "order")};
    const Method *method;
    Fitting fitting;
    if (!compaction.program || !cli_method(call, &method) || !check_request(&compaction, method) ||
        !open_glossary(&compaction) ||
        !cli_dataset(call, &call->arena, compaction.program, 0, VERDICTS_PARTS, &fitting))
        return STATUS_ERROR;
    if (!fitting.dataset)
        return cli_misuse(call, "give a scope, with --pieces or --material");
    if (!method)
        method = dataset_count_instances(fitting.dataset) <= FEW_INSTANCES ? &rules_method
                                                                           : &graph_method;
    return cli_fit(call, method, (FitOptions){0}, &fitting) &&
                   print_description(&compaction, &fitting.fit)
               ? STATUS_OK
               : STATUS_ERROR;
}

const Command compact_command = {
    .name = "compact",
    .summary = "describe a concept without search, in invented terms",
    .usage = "CONCEPT [SCOPE] [OPTION]...",
    .details = "Prints a concept that makes no move and means the same inside the scope, with\n"
               "the terms that were invented for it. A few instances become rules over named\n"
               "sets and relations; many become a decision graph over distances.",
    .example = "wyl compact checkers/trap --pieces 2 --draw\n"
               "wyl compact chess/kpk_win --terms terms.wyl -o kpk.wyl",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "rules or graph"},
            ORDER_OPTION,
            {"name", 0, "OLD=NEW", "rename a new term; may be repeated"},
            {"terms", 0, "FILE", "reuse the terms of this file, and add new ones to it"},
            {"draw", 0, NULL, "draw each set of squares on a board, in a comment"},
            {"output", 'o', "OUT.wyl", "write here, not to standard output"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
