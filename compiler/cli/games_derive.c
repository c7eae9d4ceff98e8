#include "compiler/cli/games_derive.h"

#include "compiler/cli/output.h"
#include "compiler/learn/concept_file.h"
#include "runtime/state.h"

#include <string.h>
#include <unistd.h>

bool cli_first_position(const Call *call, const Rules *rules, Word *state)
{
    const char *from = cli_value(call, "from");
    return cli_position(rules, from ? from : rules->game->start, state);
}

static bool names_file(const char *game)
{
    return game && (strcmp(game, "-") == 0 || access(game, F_OK) == 0);
}

static bool read_game(Played *played, const Word *start, const char *game)
{
    ErrorText cause;
    if (names_file(game)) {
        if (!played_from_file(played, game, &cli_host))
            return false;
    } else if (!played_from_text(played, start, game, &cause)) {
        cli_error("the game is neither a file nor legal moves: %s", cause.text);
        return false;
    }
    if (played->count > 1 && played_result(played) != NO_GOAL)
        return true;
    cli_error(played->count > 1 ? "the game ends in no goal; give one that is played out to a win"
                                : "the game has no moves");
    return false;
}

static const char *use_line(Call *call, const char *path)
{
    ConceptFile book = {path, .uses = ""};
    concept_file_use(&call->arena, &book, call->operands.items[0]);
    return book.uses;
}

bool cli_regress(Call *call, const Program *program, const char *game, const char *path,
                 Regression *regression)
{
    const Rules *rules = engine_rules(call->engine);
    *regression = (Regression){.played = {&call->arena, program->domain, .rules = rules},
                               .depth = CRITERIA_DEPTH,
                               .uses = use_line(call, path),
                               .path = path ? path : "(criteria)"};
    int seed = 1;
    State start;
    if (!cli_number(call, "depth", 0, CRITERIA_DEPTH_MAX, &regression->depth) ||
        !cli_number(call, "seed", 0, INT_MAX, &seed) || !cli_first_position(call, rules, start))
        return false;
    if (!game)
        return criteria_discover(regression, start, (uint64_t)seed, &cli_host);
    return read_game(&regression->played, start, game) && criteria_regress(regression, &cli_host);
}

Status cli_games_derive(Call *call, const Program *program)
{
    const char *game = call->operands.count > 1 ? call->operands.items[1] : NULL;
    const char *path = cli_value(call, "output");
    path = path && strcmp(path, "-") != 0 ? path : NULL;
    Regression regression;
    Destination destination = {path, OUTPUT_DERIVED, program, names_file(game), .inputs = &game};
    if (!output_check(call, &destination) ||
        !cli_start(call, program, PLAYED_PARTS | (names_file(game) ? READ_PARTS : 0)))
        return STATUS_ERROR;
    const Program *old = overwrite_load_unverified(&call->arena, &destination, NULL);
    if (old)
        overwrite_verify(
            &call->arena, &destination,
            criteria_reprint(&call->arena, old, engine_rules(call->engine), use_line(call, path)));
    if (!output_allowed(&destination) || !cli_regress(call, program, game, path, &regression))
        return STATUS_ERROR;
    criteria_print_trace(&regression, path ? stdout : stderr);
    Output output;
    criteria_print(&regression, output_open(&output, &destination));
    return output_commit(&output) ? STATUS_OK : STATUS_ERROR;
}
