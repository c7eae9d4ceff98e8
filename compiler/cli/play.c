/* `wyl play`: the problem solver, its criteria and its classifier, put together. */
#include "compiler/cli/commands.h"

#include "compiler/cli/games_derive.h"
#include "compiler/cli/output.h"
#include "compiler/play/classifier_file.h"
#include "compiler/play/statistics.h"
#include "compiler/support/contents.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_BUDGET = 1000 * 1000, METHOD_MAX = 16 };

typedef struct {
    Call *call;
    Destination memory, plot; /* a path is NULL if it was not given */
    int games;
    int side; /* the player's, in the first game */
    TrainOptions train_options;
    Criteria criteria;
    State start;
    Match match;
} Run;

static bool read_reliability(const Call *call, double *reliability)
{
    const char *text = cli_value(call, "reliability");
    char *end = NULL;
    *reliability = text ? strtod(text, &end) : CERTAINTY;
    if (!text || (!*end && *reliability > 0 && *reliability <= CERTAINTY))
        return true;
    cli_error("--reliability must be above 0 and at most 1, as in 0.95, not '%s'", text);
    return false;
}

static bool read_train_options(const Call *call, TrainOptions *train_options)
{
    const char *names[METHOD_MAX] = {0};
    for (int i = 0; learner_kinds[i]; i++)
        names[i] = learner_kind_name(learner_kinds[i]);
    int method = 0, seed = 1, instances = DEFAULT_MIN_INSTANCES;
    bool read = cli_choice(call, "method", names, &method) &&
                cli_number(call, "seed", 0, INT_MAX, &seed) &&
                cli_number(call, "after", 0, INT_MAX, &instances);
    *train_options = (TrainOptions){learner_kinds[method], (uint32_t)seed, (uint64_t)instances,
                                    DEFAULT_TABLE_SIZE};
    return read;
}

static bool read_options(Run *run)
{
    static const char *const rivals[] = {"person", "self", "random", "untrained", NULL};
    const Call *call = run->call;
    Match *match = &run->match;
    int opponent = OPPONENT_PERSON, budget = USUAL_BUDGET;
    bool read = cli_choice(call, "against", rivals, &opponent) &&
                cli_number(call, "budget", 1, INT_MAX, &budget) &&
                cli_number(call, "games", 1, INT_MAX, &run->games) &&
                read_reliability(call, &match->player.reliability) &&
                read_train_options(call, &run->train_options);
    match->opponent = (Opponent)opponent;
    match->shown = opponent == OPPONENT_PERSON || run->games == 1;
    match->player.budget = (uint64_t)budget;
    match->player.random = random_seeded(run->train_options.seed);
    return read;
}

static bool check_files(Run *run, const Program *program)
{
    const char *memory = run->memory.path, *plot = run->plot.path;
    if (memory && strcmp(memory, "-") == 0)
        return cli_misuse(run->call, "--memory needs a file") == STATUS_OK;
    if (memory && plot && output_collides(plot, memory))
        return cli_misuse(run->call, "--memory and --plot name one file") == STATUS_OK;
    run->memory.program = run->plot.program = program;
    return output_check(run->call, &run->memory) && output_check(run->call, &run->plot);
}

/* A file may bring its own. */
static bool find_criteria(Run *run, const Program *program)
{
    run->criteria = criteria_of(program);
    if (run->criteria.count > 0) {
        int depth = run->criteria.count - 1;
        bool read = cli_number(run->call, "depth", 0, depth, &depth);
        run->criteria.count = depth + 1;
        return read;
    }
    Regression regression;
    bool derived = cli_regress(run->call, program, NULL, NULL, &regression);
    run->criteria = regression.criteria;
    return derived;
}

/* A person has the first move unless `--side` says otherwise, and any other rival the second. */
static bool choose_side(Run *run, const Game *game)
{
    const char *const sides[] = {game->sides[0], game->sides[1], NULL};
    run->side = state_side(game, run->start) ^ (run->match.opponent == OPPONENT_PERSON);
    return cli_choice(run->call, "side", sides, &run->side);
}

/* With --force, a file that `play` did not save is replaced without being read. */
static bool has_memory(const Run *run)
{
    Arena *arena = &run->call->arena;
    const Destination *memory = &run->memory;
    const Source *old = memory->path && memory->force ? contents_read(arena, memory->path) : NULL;
    return memory->path && (!old || overwrite_resembles(arena, old, OUTPUT_MEMORY));
}

static bool recollect(const Run *run)
{
    const char *path = run->memory.path;
    FILE *in = fopen(path, "rb");
    if (!in)
        return errno == ENOENT ||
               cli_error("cannot read '%s': %s", path, strerror(errno)) == STATUS_OK;
    ErrorText error;
    bool stale, read = classifier_load(run->match.player.classifier, in, &stale, &error);
    fclose(in);
    if (!read)
        cli_error("cannot go on from '%s': %s", path, error.text);
    else if (stale)
        fprintf(stderr,
                "%s: the rules or criteria have changed since '%s' was saved, so its fast "
                "definitions must earn trust again\n",
                CLI_PROGRAM, path);
    return read;
}

static bool remember(const Run *run)
{
    if (!run->memory.path)
        return true;
    Output output;
    classifier_save(run->match.player.classifier, output_open(&output, &run->memory));
    return output_commit(&output);
}

static bool write_plot(const Run *run, const BatchStats *batches, int count)
{
    if (!run->plot.path)
        return true;
    Output output;
    statistics_plot(batches, count, output_open(&output, &run->plot));
    return output_commit(&output);
}

/* False if a person leaves. Sides change after each game. */
static bool play_batch(Run *run, int first_game, BatchStats *batch)
{
    run->match.player.search_stats = (SearchStats){0};
    for (int game = first_game; game < batch->last_game; game++) {
        GameResult result = match_play(&run->match, run->side ^ (game & 1));
        if (result == RESULT_ABANDONED)
            return false;
        batch->results[result]++;
    }
    batch->search_stats = run->match.player.search_stats;
    return true;
}

/* What is learned is saved after each stretch, so that an interrupt loses little. */
static bool play_games(Run *run)
{
    BatchStats batches[BATCH_MAX] = {0};
    int planned = run->games < BATCH_MAX ? run->games : BATCH_MAX, count = 0;
    if (!run->match.shown)
        statistics_print_heading(stdout);
    for (bool going = true; going && count < planned; count += going) {
        batches[count].last_game = (int)((int64_t)run->games * (count + 1) / planned);
        going = play_batch(run, count ? batches[count - 1].last_game : 0, &batches[count]);
        if (!run->match.shown)
            statistics_print_batch(&batches[count], stdout);
        if (!remember(run))
            return false;
    }
    if (!run->match.shown)
        statistics_print_concepts(&run->match.player, stdout);
    return write_plot(run, batches, count);
}

static bool sit_down(Run *run, const Rules *rules)
{
    Match *match = &run->match;
    match->engine = run->call->engine;
    match->start = run->start;
    match->player.criteria = &run->criteria;
    match->player.classifier = classifier_new(run->criteria.program, rules, run->train_options);
    if (match->opponent == OPPONENT_PERSON)
        match->console = console_open();
    if (match->player.reliability < CERTAINTY)
        fprintf(stderr, "%s: with a reliability of %g, some answers are guesses\n", CLI_PROGRAM,
                match->player.reliability);
    bool played = (!has_memory(run) || recollect(run)) && play_games(run);
    classifier_free(match->player.classifier);
    return played && (!match->slipped || match->console.interactive);
}

static Status play(Call *call)
{
    Run run = {call,
               {cli_value(call, "memory"), .kind = OUTPUT_MEMORY},
               {cli_value(call, "plot"), .kind = OUTPUT_PICTURE},
               .games = 1};
    const Program *program = read_options(&run) ? cli_load(call, call->operands.items, 1) : NULL;
    const Rules *rules =
        program && check_files(&run, program) ? cli_start(call, program, PLAYED_PARTS) : NULL;
    bool played = rules && cli_first_position(call, rules, run.start) &&
                  choose_side(&run, rules->game) && find_criteria(&run, program) &&
                  sit_down(&run, rules);
    return played ? STATUS_OK : STATUS_ERROR;
}

const Command play_command = {
    .name = "play",
    .summary = "play by derived criteria, and learn to recognize them",
    .usage = "DOMAIN [OPTION]...",
    .details = "Derives criteria, unless DOMAIN is a file from 'wyl derive', and picks each move\n"
               "by them in order. Every proof trains a fast definition, which answers only if\n"
               "you ask for a reliability below 1. Type a move, help or quit.\n"
               "Several games with no person in them print a table in place of boards.",
    .example = "wyl play tictactoe\n"
               "wyl play connect4 --against self --games 100 --memory connect4.learned",
    .options =
        (const Option[]){
            {"against", 0, "RIVAL", "person (the default), self, random or untrained"},
            {"side", 0, "SIDE", "wyl's side in the first game"},
            {"games", 0, "N", "play N games, changing sides"},
            {"from", 0, "POSITION", "start each game here"},
            {"depth", 0, "N", "use the criteria up to criterion_N, not 5"},
            {"budget", 0, "N", "spend at most N nodes on a move, not a million"},
            {"reliability", 0, "R", "trust fast definitions that are right so often"},
            {"after", 0, "N", "but none before N instances, not 1000"},
            {"method", 0, "METHOD", "backprop (the default), arp, candidates or aq"},
            {"memory", 0, "FILE", "go on from what this holds, and save there"},
            {"plot", 0, "OUT.svg", "draw the cost, the unknowns and the score"},
            {"seed", 0, "N", "make other random choices"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = play,
};
