/* A concept's description without search, and the terms that were invented for it. */
#include "compiler/api/fitting.h"
#include "compiler/api/lessons.h"
#include "compiler/fit/decision_list.h"
#include "compiler/fit/describe.h"
#include "compiler/front/load.h"
#include "compiler/learn/concept_file.h"

#include <string.h>

enum { FEW_INSTANCES = 10000 }; /* up to this many get rules, and more a decision list */

typedef struct {
    Arena *arena;
    const Host *host;
    const Program *program;
    WylCompactOptions options;
    ConceptFile terms;         /* its path is NULL where they go into the description */
    const Program *vocabulary; /* the game, with that file if it exists */
    Glossary glossary;
    DescriptionRequest request;
    Destination description_file, terms_file;
} Compaction;

/* A renaming is done already if an earlier run has saved the term under its new name. */
static void add_renaming(Compaction *compaction, const char *text)
{
    Arena *arena = compaction->arena;
    const char *equals = strchr(text, '=');
    Renaming renaming = {arena_format(arena, "%.*s", (int)(equals - text), text), equals + 1,
                         concept_file_defines(arena, &compaction->terms, equals + 1)};
    ARENA_PUSH(arena, compaction->glossary.renamings, compaction->glossary.renaming_count,
               renaming);
}

static bool used_renamings(const Glossary *glossary, const Host *host)
{
    for (int i = 0; i < glossary->renaming_count; i++)
        if (!glossary->renamings[i].used)
            return report_error(
                host,
                "--name: no new term is called '%s'; one that is saved is renamed in its file",
                glossary->renamings[i].from);
    return true;
}

/* The names that a description can use: the game's, and those of the file of terms. */
static bool open_glossary(Compaction *compaction)
{
    Arena *arena = compaction->arena;
    if (!concept_file_open(arena, &compaction->terms, compaction->options.terms, "", false,
                           compaction->host))
        return false;
    const char *names[] = {compaction->program->game_source->path, compaction->terms.path};
    const Program *known =
        load_program(arena, names, compaction->terms.program ? 2 : 1, compaction->host);
    if (!known)
        return false;
    compaction->vocabulary = known;
    compaction->glossary = (Glossary){arena, .game = &known->domain->game};
    glossary_add_program(&compaction->glossary, known);
    for (int i = 0; i < compaction->options.name_count; i++)
        add_renaming(compaction, compaction->options.names[i]);
    return true;
}

/* A definition continues on the lines that are indented. */
static const char *definition_end(const char *at)
{
    do
        at = strchrnul(at, '\n');
    while (*at && *++at == ' ');
    return at;
}

/* A drawing is a comment, with the term's name on its first line. */
static const char *add_drawing(Arena *arena, const char *definition, const char *drawings,
                               const char *name)
{
    Text text = {.arena = arena};
    text_add_bytes(&text, definition, (size_t)(definition_end(definition) - definition));
    const char *heading = arena_format(arena, "#   %s\n", name), *at = strstr(drawings, heading);
    for (at = at ? at + strlen(heading) : ""; *at == '#'; at = definition_end(at))
        text_printf(&text, "%.*s\n", (int)strcspn(at + 1, "\n"), at + 1);
    return text_string(&text);
}

/* Makes a first description to show the caller its terms, and adds the answers to the renamings. */
static bool ask_names(Compaction *compaction, const Fit *fit)
{
    Arena *arena = compaction->arena;
    WylCompactOptions *options = &compaction->options;
    Description draft = describe_fit(fit, &compaction->glossary, true);
    const char **names = NULL;
    int count = 0;
    for (int i = 0; i < options->name_count; i++)
        ARENA_PUSH(arena, names, count, options->names[i]);
    for (const char *at = draft.terms; *at; at = definition_end(at)) {
        Name term;
        if (strchr("#\n", *at) || sscanf(at, "%*s %63[A-Za-z0-9_]", term) != 1)
            continue;
        const char *name =
            options->name_term(options->user, term, add_drawing(arena, at, draft.drawings, term));
        if (name && !wyl_is_name(name))
            return report_error(compaction->host,
                                "'%s' cannot name a term; use letters, digits and '_'", name);
        if (name && strcmp(name, term) != 0)
            ARENA_PUSH(arena, names, count, arena_format(arena, "%s=%s", term, name));
    }
    options->names = names;
    options->name_count = count;
    return open_glossary(compaction);
}

/* The lines by which a file at `path` uses the game, or the file of terms. */
static const char *use_from(const Compaction *compaction, const char *path, bool terms)
{
    const char *used = terms ? compaction->terms.path : compaction->program->game_source->path;
    return concept_file_use_line(compaction->arena, path, used);
}

static const char *compose(const Compaction *compaction, const char *uses, Description description)
{
    Arena *arena = compaction->arena;
    const char *terms = arena_format(arena, "%s%s%s", *description.terms ? "\n" : "",
                                     description.terms, description.drawings);
    return arena_format(
        arena, "# This means the same as %s %s.\n%s%s\n%s%s", compaction->program->targets[0]->name,
        request_scope_text(arena, compaction->request), uses, description.terms_last ? "" : terms,
        description.concept, description.terms_last ? terms : "");
}

/* A new name may clash, and a large description may pass a limit of the language. */
static bool loads(const Compaction *compaction, Description description)
{
    const char *text =
        compose(compaction, use_from(compaction, NULL, compaction->terms.program), description);
    return load_source(compaction->arena, &(Source){"<description>", text, strlen(text)},
                       compaction->host);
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
    return output_commit(&output, compaction->host);
}

static const char *file_text(const Compaction *compaction, Description description)
{
    bool has_terms_file = compaction->terms.path;
    description.terms = has_terms_file ? "" : description.terms;
    return compose(compaction,
                   use_from(compaction, compaction->description_file.path, has_terms_file),
                   description);
}

static void verify_old_file(Compaction *compaction)
{
    Arena *arena = compaction->arena;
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
    if (fit->exception_count)
        return report_error(compaction->host,
                            "the terms cannot tell %zu positions apart; try --method rules",
                            fit->exception_count);
    if (compaction->options.name_term && !ask_names(compaction, fit))
        return false;
    Description description = describe_fit(fit, &compaction->glossary, compaction->options.draw);
    if (!used_renamings(&compaction->glossary, compaction->host) || !loads(compaction, description))
        return false;
    Destination *destination = &compaction->description_file;
    overwrite_verify(compaction->arena, destination, file_text(compaction, description));
    verify_old_file(compaction);
    if (!output_allowed(destination, compaction->host) ||
        !api_check_uses(destination, use_from(compaction, NULL, compaction->terms.path),
                        compaction->host) ||
        (compaction->terms.path && !save_terms(compaction, description.terms)))
        return false;
    /* This is composed again, since its `use` line needs the file of terms to exist. */
    const char *text = file_text(compaction, description);
    return output_write(destination, text, strlen(text), compaction->host);
}

static bool check_options(ApiCall *call, const WylProgram *program,
                          const WylCompactOptions *options, const Method *method)
{
    if (wyl_concept_count(program) > 1)
        return report_error(call->host, "'%1$s' has several concepts; name one, as in %1$s:%2$s",
                            program->name, wyl_concept_name(program, 0));
    if (method && !method->describe)
        return api_misuse(call, "the method '%s' has no description; choose rules, list or graph",
                          method->name);
    if (options->terms && options->output.path &&
        output_collides(options->output.path, options->terms))
        return api_misuse(call, "--terms and -o need different files");
    for (int i = 0; i < options->name_count; i++) {
        const char *equals = strchr(options->names[i], '=');
        if (!equals || !wyl_is_name(equals + 1))
            return api_misuse(
                call, "--name takes OLD=NEW, where NEW is letters, digits and '_', not '%s'",
                options->names[i]);
    }
    return true;
}

static Compaction begin(ApiCall *call, const Program *program, const WylCompactOptions *options)
{
    WylScope scope = options->scope;
    const char *pieces =
        arena_format(call->arena, "%d", scope.pieces == WYL_ZERO ? 0 : scope.pieces);
    WylOutput terms = options->output;
    terms.path = options->terms;
    return (Compaction){
        call->arena,
        call->host,
        program,
        *options,
        .request = {scope.pieces ? pieces : NULL, scope.material_count,
                    (const char **)scope.materials, options->order},
        .description_file = api_destination(call, options->output, OUTPUT_DESCRIPTION, program),
        .terms_file = api_destination(call, terms, OUTPUT_REVISION, NULL),
    };
}

static bool choose_method(ApiCall *call, const WylCompactOptions *options, const Method **method)
{
    if (!options->method || strcmp(options->method, list_method.name) != 0)
        return fitting_choose_method(call, options->method, options->order, method);
    *method = &list_method;
    return !options->order || api_misuse(call, "--order is for --method rules");
}

static bool fit(const Compaction *compaction, Fitting *fitting, const Method *method)
{
    if (!method)
        method = dataset_count_instances(fitting->dataset) <= FEW_INSTANCES ? &rules_method
                                                                            : &list_method;
    if (method == &list_method)
        return list_method_fit(&fitting->fit, fitting->dataset, compaction->vocabulary,
                               use_from(compaction, NULL, compaction->terms.program),
                               compaction->host);
    FitOptions options = {.order = compaction->options.order, .for_text = true};
    return fitting_fit(fitting, method, &options, compaction->host);
}

static WylStatus compact(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylCompactOptions *options = arguments;
    Compaction compaction = begin(call, program->checked, options);
    FitRequest request = {call, program, options->scope, .parts = VERDICTS_PARTS};
    const Method *method;
    Fitting fitting;
    if (!api_require_game(call, program) || !api_require_concepts(call, program) ||
        !choose_method(call, options, &method) || !check_options(call, program, options, method) ||
        !output_check(call->arena, &compaction.description_file, call->host) ||
        !output_check(call->arena, &compaction.terms_file, call->host) ||
        !open_glossary(&compaction) || !fitting_take_dataset(&request, call->arena, 0, &fitting))
        return WYL_ERROR;
    if (!fitting.dataset)
        return api_status(api_misuse(call, "give a scope, with --pieces or --material"));
    return api_status(fit(&compaction, &fitting, method) &&
                      print_description(&compaction, &fitting.fit));
}

WylStatus wyl_compact(WylProgram *program, const WylCompactOptions *options)
{
    return api_run_on(program, compact, API_OR_DEFAULTS(options));
}
