/* wyl_derive, and its half for games. */
#include "compiler/api/lessons.h"

#include "compiler/learn/concept_file.h"
#include "runtime/tasks/tester.h"
#include "runtime/text.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

_Static_assert((int)WYL_DERIVE_DEPTH_MAX == CRITERIA_DEPTH_MAX, "libwyl.h states this limit");

static bool names_file(const char *game)
{
    return game && (strcmp(game, "-") == 0 || access(game, F_OK) == 0);
}

static const Rules *rules_for(ApiCall *call, WylProgram *program, const char *game)
{
    Engine *engine = api_engine(call, program, PLAY_PARTS | (names_file(game) ? READ_PARTS : 0));
    return engine ? engine_rules(engine) : NULL;
}

static bool read_game(GameHistory *history, const Word *start, const char *game, const Host *host)
{
    if (!(names_file(game) ? history_from_file(history, game, host)
                           : history_from_text(history, start, game, host)))
        return false;
    if (history->count <= 1)
        return report_error(host, "the game has no moves");
    return history_result(history) != NO_GOAL ||
           report_error(host, "the game ends in no goal; give one that is played out to a win");
}

static bool derive_searches(ApiCall *call, WylProgram *program, const WylDeriveOptions *options,
                            Regression *regression)
{
    const char *path = options->output.path, *game = options->problem, *from = options->from;
    const Rules *rules = rules_for(call, program, game);
    *regression = (Regression){.history = {call->arena, program->checked->domain, .rules = rules},
                               .depth = CRITERIA_DEPTH,
                               .uses = concept_file_use_line(call->arena, path, program->name),
                               .path = path ? path : "(criteria)"};
    int seed = 1;
    State start;
    if (!rules ||
        !api_number(call, "--depth", options->depth, 0, CRITERIA_DEPTH_MAX, &regression->depth) ||
        !api_number(call, "--seed", options->seed, 0, INT_MAX, &seed) ||
        !tester_read_position(rules, from ? from : rules->game->start, start, call->host))
        return false;
    if (!game)
        return criteria_discover(regression, start, (uint64_t)seed, call->host);
    return read_game(&regression->history, start, game, call->host) &&
           criteria_regress(regression, call->host);
}

const Engine *derive_criteria(ApiCall *call, WylProgram *program, const WylDeriveOptions *options,
                              Regression *regression)
{
    if (!derive_searches(call, program, options, regression))
        return NULL;
    if (!options->search)
        criteria_find_conditions(regression);
    if (regression->condition_count > 0) {
        const Engine *engine = api_temporary_engine(call, regression->criteria.program, PLAY_PARTS);
        if (!engine)
            return NULL;
        criteria_check_conditions(regression, engine_rules(engine), call->host);
        if (regression->condition_count > 0)
            return engine;
    }
    return api_engine(call, program, PLAY_PARTS);
}

/* An unverified file is printed again from the positions that it keeps. */
static bool may_replace(ApiCall *call, WylProgram *program, const WylDeriveOptions *options,
                        Destination *destination)
{
    const char *uses = concept_file_use_line(call->arena, destination->path, program->name);
    const Rules *rules;
    if (!output_check(call->arena, destination, call->host) ||
        !api_check_uses(destination, uses, call->host) ||
        !(rules = rules_for(call, program, options->problem)))
        return false;
    const Program *old = overwrite_load_unverified(call->arena, destination, NULL);
    if (old)
        overwrite_verify(call->arena, destination, criteria_reprint(call->arena, old, rules, uses));
    return output_allowed(destination, call->host);
}

static bool derive_game(ApiCall *call, WylProgram *program, const WylDeriveOptions *options)
{
    Destination destination =
        api_destination(call, options->output, OUTPUT_DERIVED, program->checked);
    destination.inputs = (const char *[]){options->problem};
    destination.input_count = names_file(options->problem);
    Regression regression;
    if (!may_replace(call, program, options, &destination) ||
        !derive_criteria(call, program, options, &regression))
        return false;
    criteria_print_trace(&regression, options->trace);
    Output output;
    criteria_print(&regression, output_open(&output, &destination));
    return output_commit(&output, call->host);
}

static void close_stream(void *stream)
{
    fclose(stream);
}

FILE *derive_discard(ApiCall *call)
{
    FILE *stream =
        text_stream(arena_copy(call->arena, &(Text){.arena = call->arena}, sizeof(Text)));
    api_defer(call, close_stream, stream);
    return stream;
}

/* The first option that is for the other kind of domain, or NULL. */
static const char *stray_option(const WylDeriveOptions *options, bool game)
{
    if (game)
        return options->name         ? "name"
               : options->term_count ? "term"
               : options->budget     ? "budget"
               : options->use_count  ? "use"
                                     : NULL;
    return options->depth    ? "depth"
           : options->seed   ? "seed"
           : options->from   ? "from"
           : options->search ? "search"
                             : NULL;
}

typedef struct {
    WylProgram *program;
    WylDeriveOptions options;
} DeriveArguments;

static WylStatus derive(ApiCall *call, void *pointer)
{
    DeriveArguments *arguments = pointer;
    WylDeriveOptions *options = &arguments->options;
    bool game = wyl_is_game(arguments->program);
    const char *stray = stray_option(options, game);
    if (stray)
        return api_status(api_misuse(call, "--%s is for %s", stray, game ? "terms" : "games"));
    if (options->output.path && strcmp(options->output.path, "-") == 0)
        options->output.path = NULL;
    if (!options->trace)
        options->trace = derive_discard(call);
    return api_status((game ? derive_game : derive_terms)(call, arguments->program, options));
}

WylStatus wyl_derive(WylProgram *program, const WylDeriveOptions *options)
{
    return api_run(program->context, derive, &(DeriveArguments){program, API_OPTIONS(options)});
}
