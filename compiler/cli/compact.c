/* `wyl compact`: a concept's structural description, and the terms that were invented for it. */
#include "compiler/cli/commands.h"

#include "compiler/cli/fitting.h"
#include "compiler/cli/output.h"
#include "compiler/compact/describe.h"
#include "compiler/front/load.h"
#include "compiler/learn/workbook.h"

#include <string.h>

enum { FEW_INSTANCES = 10000 }; /* rules describe so many; more get a graph */

typedef struct {
    Call *call;
    const Program *program;
    Workbook terms; /* its path is NULL where they go into the description */
    Glossary glossary;
} Compaction;

static bool read_renamings(Call *call, Glossary *glossary)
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
                             .to = equals + 1};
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
    if (!workbook_open(&call->arena, &compaction->terms, cli_value(call, "terms"), "", stderr))
        return false;
    const char *names[] = {compaction->program->game_source->path, compaction->terms.path};
    const Program *known =
        load_program(&call->arena, names, compaction->terms.program ? 2 : 1, stderr);
    if (!known)
        return false;
    compaction->glossary = (Glossary){&call->arena, .game = &known->domain->game};
    glossary_learn(&compaction->glossary, known);
    return read_renamings(call, &compaction->glossary);
}

/* The lines by which a file at `path` uses the game, or the file of terms. */
static const char *use_from(const Compaction *compaction, const char *path, bool terms)
{
    Workbook book = {path, .uses = ""};
    workbook_use(&compaction->call->arena, &book,
                 terms ? compaction->terms.path : compaction->program->game_source->path);
    return book.uses;
}

static const char *scope_of(Call *call)
{
    Strings materials = cli_values(call, "material");
    const char *text = cli_flag(call, "pieces") ? arena_format(&call->arena, " inside --pieces %s",
                                                               cli_value(call, "pieces"))
                       : materials.count        ? " inside"
                                                : " where there is no flag";
    for (int i = 0; i < materials.count; i++)
        text = arena_format(&call->arena, "%s --material %s", text, materials.items[i]);
    return text;
}

static const char *compose(const Compaction *compaction, const char *uses, Description description)
{
    return arena_format(&compaction->call->arena, "# This means the same as %s%s.\n%s%s%s%s\n%s",
                        compaction->program->targets[0]->name, scope_of(compaction->call), uses,
                        *description.terms ? "\n" : "", description.terms, description.drawings,
                        description.concept);
}

/* A new name may clash, and a large description may pass a limit of the language. */
static bool loads(const Compaction *compaction, Description description)
{
    const char *text =
        compose(compaction, use_from(compaction, NULL, compaction->terms.program), description);
    return load_source(&compaction->call->arena, &(Source){"<description>", text, strlen(text)},
                       stderr);
}

static bool write_text(const char *path, const Source *before, const char *text)
{
    Output output;
    FILE *out = output_open(&output, path);
    if (before)
        fwrite(before->text, 1, before->length, out);
    fputs(text, out);
    output.revises = before != NULL;
    return output_commit(&output);
}

static bool save_terms(const Compaction *compaction, const char *definitions)
{
    const Workbook *book = &compaction->terms;
    const char *opening = book->source ? "" : use_from(compaction, book->path, false);
    return (book->source && !*definitions) ||
           write_text(book->path, book->source,
                      arena_format(&compaction->call->arena, "%s\n%s", opening, definitions));
}

static bool print_description(Compaction *compaction, const Fit *fit, const char *path)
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
    if (compaction->terms.path) {
        if (!save_terms(compaction, description.terms))
            return false;
        description.terms = "";
    }
    return write_text(
        path, NULL,
        compose(compaction, use_from(compaction, path, compaction->terms.path), description));
}

static bool check_request(const Compaction *compaction, const Method *method, const char *path)
{
    const Call *call = compaction->call;
    const char *terms = cli_value(call, "terms");
    if (compaction->program->target_count > 1)
        cli_error("'%1$s' has several concepts; name one, as in %1$s:%2$s", call->operands.items[0],
                  compaction->program->targets[0]->name);
    else if (method && !method->describe)
        cli_misuse(call, "the method '%s' has no description; choose rules or graph", method->name);
    else if (terms && path && (strcmp(path, terms) == 0 || output_replaces(path, terms)))
        cli_misuse(call, "--terms and -o need different files");
    else
        return output_spares_sources(path, compaction->program);
    return false;
}

static Status run(Call *call)
{
    const char *path = cli_value(call, "output");
    Compaction compaction = {call, .program = cli_load_concepts(call, call->operands.items, 1)};
    const Method *method;
    Fitting fitting;
    if (!compaction.program || !cli_method(call, &method) ||
        !check_request(&compaction, method, path) || !open_glossary(&compaction) ||
        !cli_census(call, &call->arena, compaction.program, 0, VERDICTS_PARTS, &fitting))
        return STATUS_ERROR;
    if (!fitting.census)
        return cli_misuse(call, "give a scope, with --pieces or --material");
    if (!method)
        method =
            census_count_instances(fitting.census) <= FEW_INSTANCES ? &rules_method : &graph_method;
    return cli_fit(call, method, (Advice){0}, &fitting) &&
                   print_description(&compaction, &fitting.fit, path)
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
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
