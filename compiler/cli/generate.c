/* `wyl generate`: every instance of a concept in a scope. */
#include "compiler/cli/commands.h"

#include "compiler/cli/output.h"
#include "compiler/cli/scope.h"
#include "compiler/enumerate/verdicts.h"
#include "runtime/notation/position.h"
#include "runtime/scan/scan.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { SHARDS_MAX = 1000 * 1000 };

typedef struct {
    FILE *out;
    bool counting;
    uint64_t count;
} Listing;

static bool read_shard(Call *call, Enumeration *enumeration)
{
    const char *text = cli_value(call, "shard"), *slash = text ? strchr(text, '/') : NULL;
    if (!slash)
        return !text || !cli_error("--shard must be I/N, as in 3/8, not '%s'", text);
    const char *first = arena_format(&call->arena, "%.*s", (int)(slash - text), text);
    if (!cli_parse_number("N of --shard I/N", slash + 1, 1, SHARDS_MAX,
                          &enumeration->shard_count) ||
        !cli_parse_number("I of --shard I/N", first, 1, enumeration->shard_count,
                          &enumeration->shard))
        return false;
    enumeration->shard--;
    return true;
}

static bool list_instances(void *context, const Verdicts *verdicts)
{
    Listing *listing = context;
    const Space *space = &verdicts->space;
    listing->count += verdicts->instance_count;
    if (listing->counting)
        return true;
    State state;
    PositionText text;
    VERDICTS_EACH (index, space, verdicts->instances) {
        space_state(space, index, state);
        size_t length = position_spell(space->game, state, 1, text);
        text[length] = '\n';
        fwrite(text, 1, length + 1, listing->out);
    }
    return !ferror(listing->out);
}

static bool list_table(void *context, const Verdicts *verdicts)
{
    const Listing *listing = context;
    const Space *space = &verdicts->space;
    MaterialText material;
    fprintf(listing->out, "%s\t%s\t%" PRIu64 "\t%" PRIu64 "\n",
            material_write(space->game, &space->material, material),
            space->game->sides[space->side], verdicts->valid_count, verdicts->instance_count);
    return !ferror(listing->out);
}

static Status run(Call *call)
{
    bool tally = cli_flag(call, "tally");
    Enumeration enumeration = {.only_instances = !tally, .host = &cli_host};
    if (!cli_number(call, "jobs", 1, SCAN_THREADS_MAX, &enumeration.threads) ||
        !read_shard(call, &enumeration))
        return STATUS_ERROR;
    const Program *program = enumeration.program = cli_load_concepts(call, call->operands.items, 1);
    if (program && program->target_count > 1)
        return cli_error("'%s' has %d concepts; name one, as in '%s:%s'", call->operands.items[0],
                         program->target_count, call->operands.items[0], program->targets[0]->name);
    Scope scope;
    Destination destination = {cli_value(call, "output"), OUTPUT_POSITIONS, .program = program};
    if (!program || !output_check(call, &destination) ||
        !cli_scope(call, program, program->targets[0], &scope))
        return STATUS_ERROR;
    if (!cli_has_scope(call) && scope.count == 0)
        return cli_misuse(call, "'%s' states no material, so it needs --pieces or --material",
                          program->targets[0]->name);
    if (!cli_start(call, program, VERDICTS_PARTS))
        return STATUS_ERROR;
    enumeration.rules = engine_source(call->engine);
    Output output;
    Listing listing = {output_open(&output, &destination), cli_flag(call, "count"), 0};
    if (!destination.path && !isatty(STDOUT_FILENO)) /* a terminal has the progress to show */
        listing.out = stdout;
    verdicts_each(&enumeration, &scope, tally ? list_table : list_instances, &listing);
    if (listing.counting && !tally)
        fprintf(listing.out, "%" PRIu64 "\n", listing.count);
    return output_commit(&output) ? STATUS_OK : STATUS_ERROR;
}

const Command generate_command = {
    .name = "generate",
    .summary = "list every instance of a concept in a scope",
    .usage = "CONCEPT [--pieces N | --material M] [-c]",
    .details = "Prints every valid position of the scope of which the concept is true, one to a\n"
               "line and always in the same order. Either side may be to move, and there are no\n"
               "flags, such as castling rights. A concept that states its material needs no\n"
               "scope.",
    .example = "wyl generate checkers/trap --pieces 2\n"
               "wyl generate chess/knight_fork --material KQvKN -c",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"count", 'c', NULL, "print only the number of instances"},
            {"tally", 0, NULL, "print each material and side, with its counts"},
            {"shard", 0, "I/N", "do only part I of the work, of parts 1 to N"},
            {"jobs", 'j', "N", "use N threads; the default is one for each core"},
            {"output", 'o', "FILE", "write here, whole or not at all"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
