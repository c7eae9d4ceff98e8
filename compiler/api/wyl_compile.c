/* A standalone header, and its depfile. */
#include "compiler/api/driver.h"
#include "compiler/api/fitting.h"
#include "compiler/api/header_filters.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/fit/method_trained.h"
#include "compiler/output/output.h"
#include "compiler/rewrite/apply.h"

#include <string.h>

/* A prefix ends in `_` so that it cannot form a keyword, as `in` would with `line`. */
static bool check_prefix(const char *prefix, const Host *host)
{
    return (wyl_is_name(prefix) && prefix[0] != '_' && prefix[strlen(prefix) - 1] == '_') ||
           report_error(host,
                        "--prefix must be a letter, up to %d letters, digits or '_', and a last "
                        "'_', not '%s'",
                        NAME_SIZE - 3, prefix);
}

static bool check_training(ApiCall *call, WylTraining training, const Method *method)
{
    if ((training.hidden || training.steps) && !trained_is_network(method))
        return api_misuse(
            call, "--hidden and --steps are for --method backprop, arp, arp_plain or shared");
    if ((training.with_terms || training.seed) && !(method && trained_is(method)))
        return api_misuse(call, "--with-terms and --seed are for a --method that is trained");
    return true;
}

/* Its text is left NULL if the target has no scope. */
static bool find_form(const FitRequest *request, Arena *scratch, int target, const Method *method,
                      const FitOptions *options, CompiledForm *form)
{
    ApiCall *call = request->call;
    Fitting fitting;
    if (!fitting_take_dataset(request, scratch, target, &fitting))
        return false;
    if (!fitting.dataset)
        return !method ||
               api_misuse(call, "--method %s needs a scope, since '%s' states no material",
                          method->name, wyl_concept_name(request->program, target));
    if (!fitting_fit(&fitting, method, options, call->host))
        return false;
    *form = compiled_form_of(&fitting.fit);
    form->text = arena_format(call->arena, "%s", form->text);
    return exhaustive_check(&fitting.enumeration, &fitting.scope, fitting.dataset, *form,
                            call->host);
}

/* The program with a checked compiled form for each target that has a scope. NULL after an error.
 */
static const Program *add_forms(ApiCall *call, WylProgram *program,
                                const WylCompileOptions *options, const Method *method)
{
    FitRequest request = {call, program, options->scope, EXHAUSTIVE_CHECK_PARTS, .for_check = true};
    FitOptions fit_options = {.order = options->order};
    if (!fitting_read_training(call, options->training, &fit_options) ||
        !check_training(call, options->training, method) ||
        (method == &shared_method && !fitting_take_all(&request, &fit_options)))
        return NULL;
    Arena *scratch = ARENA_NEW(call->arena, Arena);
    api_defer(call, arena_release, scratch);
    const Program *result = program->checked;
    for (int i = 0; i < result->target_count && method != &proof_method; i++) {
        if (program->checked->targets[i]->needs_line && !method &&
            !scope_option_is_given(options->scope))
            continue;
        CompiledForm form = {0};
        if (!find_form(&request, scratch, i, method, &fit_options, &form))
            return NULL;
        arena_free(scratch);
        result = compiled_form_install(call->arena, result, program->checked->targets[i], form);
    }
    return result;
}

/* The program that the header is printed from. NULL after an error. */
static const Program *prepare(ApiCall *call, WylProgram *program, const WylCompileOptions *options,
                              const Method *method)
{
    if (wyl_is_game(program))
        return add_forms(call, program, options, method);
    bool ok = method || scope_option_is_given(options->scope)
                  ? api_misuse(call, "a scope and a method are for games, not for terms")
                  : sample_postconditions(program->checked->algebra, call->host);
    return ok ? program->checked : NULL;
}

static bool write_files(const Program *program, HeaderOptions options, const Destination *header,
                        const Destination *depfile, const Host *host)
{
    Output output;
    if (depfile->path &&
        !output_finish(&output,
                       depfile_print(program, header->path, output_open(&output, depfile), host),
                       host))
        return false;
    return output_finish(
        &output, driver_print_header(program, options, output_open(&output, header), host), host);
}

/* A word that the shell would split or expand is quoted. */
static void add_word(Text *command, const char *word)
{
    bool is_plain = *word && !word[strcspn(word, " \t\n!\"#$&'()*;<>?[\\]^`{|}~")];
    text_add(command, is_plain ? " " : " '");
    for (const char *at = word; *at; at++)
        text_printf(command, *at == '\'' ? "'\"%c\"'" : "%c", *at);
    text_add(command, is_plain ? "" : "'");
}

static void add_option(Text *command, const char *name, const char *value)
{
    if (value) {
        text_printf(command, " --%s", name);
        add_word(command, value);
    }
}

static void add_number(Text *command, const char *name, int value)
{
    if (value)
        text_printf(command, " --%s %d", name, value);
}

/* A header is the same wherever its sources lie, so it names no folder outside the working one. */
static const char *short_path(const char *path)
{
    return path && *path == '/' ? strrchr(path, '/') + 1 : path;
}

static const char *describe_command(Arena *arena, const WylProgram *program,
                                    const WylCompileOptions *options)
{
    Text command = {.arena = arena};
    text_add(&command, "wyl compile");
    for (int i = 0; i < program->origin.name_count; i++)
        add_word(&command, short_path(program->origin.names[i]));
    add_option(&command, "game", short_path(program->origin.game));
    add_number(&command, "pieces", options->scope.pieces);
    for (int i = 0; i < options->scope.material_count; i++)
        add_option(&command, "material", options->scope.materials[i]);
    add_option(&command, "method", options->method);
    add_option(&command, "order", options->order);
    text_add(&command, options->training.with_terms ? " --with-terms" : "");
    add_number(&command, "seed", options->training.seed);
    add_number(&command, "hidden", options->training.hidden);
    add_number(&command, "steps", options->training.steps);
    for (int i = 0; i < options->train_count; i++)
        add_option(&command, "train", short_path(options->train[i]));
    if (options->train_count > 0)
        text_printf(&command, " --recall %g", options->recall);
    add_option(&command, "prefix", options->prefix);
    text_add(&command, options->small ? " --small" : "");
    text_add(&command, options->no_parser ? " --no-parser" : "");
    return text_string(&command);
}

static WylStatus compile(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylCompileOptions *options = arguments;
    const char *prefix = options->prefix ? options->prefix : "wyl_";
    Destination header = api_destination(call, options->output, OUTPUT_HEADER, program->checked);
    Destination depfile = header;
    depfile.path = options->depfile;
    depfile.kind = OUTPUT_DEPFILE;
    if (depfile.path && (!header.path || output_collides(header.path, depfile.path)))
        return api_status(api_misuse(call, "--depfile needs -o, with another file for the header"));
    const Method *method;
    if (!check_prefix(prefix, call->host) || !api_require_concepts(call, program) ||
        !header_filters_check(call, program, options) ||
        !fitting_choose_method(call, options->method, options->order, &method) ||
        !output_check(call->arena, &header, call->host) ||
        !output_check(call->arena, &depfile, call->host))
        return WYL_ERROR;
    const Program *prepared = prepare(call, program, options, method);
    HeaderOptions style = {prefix, options->small, options->no_parser,
                           .command = describe_command(call->arena, program, options)};
    return api_status(prepared && header_filters_train(call, program, prepared, options, &style) &&
                      write_files(prepared, style, &header, &depfile, call->host));
}

WylStatus wyl_compile(WylProgram *program, const WylCompileOptions *options)
{
    return api_run_on(program, compile, API_OR_DEFAULTS(options));
}
