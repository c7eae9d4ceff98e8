/* `wyl compile`: a standalone header, and the rule that tells make when to write it again. */
#include "compiler/cli/commands.h"

#include "compiler/api/driver.h"
#include "compiler/cli/fitting.h"
#include "compiler/cli/output.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/fit/exhaustive_check.h"
#include "compiler/fit/method_trained.h"
#include "compiler/rewrite/sample.h"
#include "compiler/support/embedded.h"

#include <ctype.h>
#include <string.h>

/* With its `_`, no prefix can run on into a keyword, as `in` would with `line`. */
static bool is_prefix(const char *text)
{
    for (const char *next = text; *next; next++)
        if (!isalnum((unsigned char)*next) && *next != '_')
            return false;
    return isalpha((unsigned char)text[0]) && strlen(text) < NAME_SIZE &&
           text[strlen(text) - 1] == '_';
}

/* Its text is left NULL if the target has no scope. */
static bool find_structure(Call *call, Arena *scratch, const Program *program, int target,
                           const Method *method, FitOptions advice, CompiledForm *structure)
{
    Fitting fitting;
    if (!cli_dataset(call, scratch, program, target, EXHAUSTIVE_CHECK_PARTS, &fitting))
        return false;
    if (!fitting.dataset) {
        if (method)
            cli_misuse(call, "--method %s needs a scope, since '%s' states no material",
                       method->name, program->targets[target]->name);
        return !method;
    }
    if (!cli_fit(call, method, advice, &fitting))
        return false;
    *structure = compiled_form_of(&fitting.fit);
    structure->text = arena_format(&call->arena, "%s", structure->text);
    return exhaustive_check(&fitting.enumeration, &fitting.scope, fitting.dataset, *structure,
                            &cli_host);
}

/* The program with a checked structure for each target that has a scope. NULL after a message. */
static const Program *add_structures(Call *call, const Program *program, const Method *method)
{
    FitOptions advice = {0};
    if (!cli_training_for(call, method, &advice) ||
        (method == &shared_method && !cli_company(call, program, EXHAUSTIVE_CHECK_PARTS, &advice)))
        return NULL;
    const Program *result = program;
    for (int i = 0; result && i < program->target_count && method != &proof_method; i++) {
        Arena scratch = {0};
        CompiledForm structure = {0};
        bool found = find_structure(call, &scratch, program, i, method, advice, &structure);
        arena_free(&scratch);
        result = found ? compiled_form_install(&call->arena, result, program->targets[i], structure)
                       : NULL;
    }
    return result;
}

static bool write_header(const Program *program, const char *prefix, const Destination *header)
{
    Output output;
    if (driver_print_header(program, prefix, output_open(&output, header), &cli_host))
        return output_commit(&output);
    output_discard(&output);
    return false;
}

/* Quotes a path as make and ninja read it. They have no way to read these few characters. */
static bool print_path(const char *before, const char *path, const char *after, FILE *out)
{
    if (strpbrk(path, "\n\r\t\\;=|%*?[()")) {
        cli_error("a depfile cannot name '%s', since make would misread it", path);
        return false;
    }
    fputs(before, out);
    for (const char *next = path; *next; next++) {
        if (strchr(" #:$", *next))
            fputc(*next == '$' ? '$' : '\\', out);
        fputc(*next, out);
    }
    fputs(after, out);
    return true;
}

static bool print_sources(const Program *program, const char *before, const char *after, FILE *out)
{
    for (int i = 0; i < program->source_count; i++) {
        const Source *source = program->sources[i];
        if (!embedded_holds(source) && !print_path(before, source->path, after, out))
            return false;
    }
    return true;
}

/* Each source gets an empty rule too, so that make goes on when it has been deleted. */
static bool print_rules(const Program *program, const char *header, FILE *out)
{
    if (!print_path("", header, ":", out) || !print_sources(program, " ", "", out))
        return false;
    fputc('\n', out);
    return print_sources(program, "", ":\n", out);
}

static bool write_depfile(const Program *program, const char *header, const Destination *depfile)
{
    Output output;
    if (print_rules(program, header, output_open(&output, depfile)))
        return output_commit(&output);
    output_discard(&output);
    return false;
}

static Status run(Call *call)
{
    const char *header = cli_value(call, "output"), *depfile = cli_value(call, "depfile");
    const char *prefix = cli_flag(call, "prefix") ? cli_value(call, "prefix") : "wyl_";
    if (!is_prefix(prefix))
        return cli_error(
            "--prefix must be a letter, up to %d letters, digits or '_', and a last '_', not '%s'",
            NAME_SIZE - 3, prefix);
    if (depfile && (!header || output_collides(header, depfile)))
        return cli_misuse(call, "--depfile needs -o, with another file for the header");
    const Program *program = cli_load_concepts(call, call->operands.items, call->operands.count);
    const Method *method;
    Destination header_file = {header, OUTPUT_HEADER, .program = program};
    Destination rule_file = {depfile, OUTPUT_DEPFILE, .program = program};
    if (!program || !cli_method(call, &method) || !output_check(call, &header_file) ||
        !output_check(call, &rule_file))
        return STATUS_ERROR;
    if (program->algebra && (method || cli_has_scope(call)))
        return cli_misuse(call, "a scope and a method are for games, not for terms");
    if (program->algebra && !sample_promises(program->algebra, &cli_host))
        return STATUS_ERROR;
    program = program->algebra ? program : add_structures(call, program, method);
    bool done = program && (!depfile || write_depfile(program, header, &rule_file)) &&
                write_header(program, prefix, &header_file);
    return done ? STATUS_OK : STATUS_ERROR;
}

const Command compile_command = {
    .name = "compile",
    .summary = "write a standalone C header that recognizes concepts",
    .usage = "CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...",
    .details = "Writes a header with a position type, its parser, and two functions for each\n"
               "concept: one for a position and one for a block of 64. It compiles as C99 and as\n"
               "C++, needs no library, and has its usage at the top. Inside a scope, or the\n"
               "material that a concept states, it answers without search, by a form that has\n"
               "been checked on every position there. The methods are rules, graph, table and\n"
               "proof; and backprop, arp, shared, candidates and aq, which are trained.",
    .example = "wyl compile chess/knight_fork chess/skewer -o tactics.h\n"
               "wyl compile checkers/trap --pieces 3 -o trap.h",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "how it answers inside a scope"},
            ORDER_OPTION,
            TRAINING_OPTIONS,
            {"output", 'o', "OUT.h", "write here, not to standard output"},
            {"prefix", 0, "P", "begin every name with P, not with wyl_"},
            {"depfile", 0, "F", "write a make rule that lists the files read"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .takes_terms = true,
    .run = run,
};
