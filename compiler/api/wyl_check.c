/* All that can be found wrong with a program, and a dump of each stage of its compilation. */
#include "compiler/api/driver.h"
#include "compiler/api/terms.h"
#include "compiler/front/dump.h"
#include "compiler/interp/interpreter.h"
#include "compiler/verify/crosscheck.h"
#include "compiler/verify/lint.h"
#include "runtime/choice.h"

enum { DUMP_NOTHING = -1, DUMP_SYNTAX, DUMP_PROGRAM, DUMP_GUARD, DUMP_PLAN, DUMP_IR, DUMP_C };

static const char *const dump_names[] = {"syntax", "program", "guard", "plan", "ir", "c", NULL};

enum { CHECK_PARTS = INTERPRETER_PARTS | CROSSCHECK_PARTS };

static bool dump(const Program *program, int stage, FILE *out, const Host *host)
{
    if (program->algebra && stage > DUMP_SYNTAX && stage < DUMP_C)
        return report_error(host, "a domain of terms has only the stages syntax and c");
    switch (stage) {
    case DUMP_SYNTAX:
        dump_syntax(program, out);
        return true;
    case DUMP_PROGRAM:
        dump_program(program, out);
        return true;
    case DUMP_GUARD:
        return driver_print_dump(program, STAGE_GUARD, out, host);
    case DUMP_PLAN:
        return driver_print_dump(program, STAGE_PLAN, out, host);
    case DUMP_IR:
        return driver_print_dump(program, STAGE_IR, out, host);
    case DUMP_C:
        return driver_print_unit(program, CHECK_PARTS, out, host);
    default:
        return true;
    }
}

/* Is the named file the game's own, and not just one that uses it? */
static bool names_game(const Program *program)
{
    return program->target_count == 0 ||
           program->targets[0]->span.source == program->domain->source;
}

/* A game's own file gets the larger budget, since a game has many files of concepts. */
static bool check_game(ApiCall *call, WylProgram *program)
{
    const Program *checked = program->checked;
    const Engine *engine = api_engine(call, program, CHECK_PARTS);
    int64_t budget = CROSSCHECK_SECOND / (names_game(checked) ? 1 : 2);
    if (!engine ||
        !examples_crosscheck(checked, engine_rules(engine), budget, program->name, call->host))
        return false;
    bool ok = !names_game(checked) || lint_rules(checked, call->host);
    return examples_replay_in_game(checked, engine_rules(engine), call->host) && ok;
}

static WylStatus check(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylCheckOptions *options = arguments;
    int stage = DUMP_NOTHING;
    return api_status(
        choice_parse(call->host, "dump", options->dump, dump_names, &stage) &&
        dump(program->checked, stage, api_stream(call, options->stream), call->host) &&
        (wyl_is_game(program) ? check_game : terms_check)(call, program));
}

WylStatus wyl_check(WylProgram *program, const WylCheckOptions *options)
{
    return api_run_on(program, check, API_OR_DEFAULTS(options));
}

static WylStatus check_speed(ApiCall *call, WylProgram *program, const void *arguments)
{
    const WylCheckOptions *options = arguments;
    if (!wyl_is_game(program))
        return api_status(report_error(call->host, "only a game has fast paths to report"));
    return api_status(driver_print_dump(program->checked, STAGE_SPEED,
                                        api_stream(call, options->stream), call->host));
}

WylStatus wyl_check_speed(WylProgram *program, FILE *stream)
{
    return api_run_on(program, check_speed, &(WylCheckOptions){.stream = stream});
}
