/* wyl_play: puts the criteria, the classifier and the player together, and plays some games. */
#include "compiler/api/lessons.h"

#include "compiler/play/classifier.h"
#include "compiler/play/match.h"
#include "compiler/support/contents.h"
#include "runtime/choice.h"
#include "runtime/protected_call.h"
#include "runtime/tasks/tester.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { DEFAULT_BUDGET = 1000 * 1000, METHOD_MAX = 16 };

typedef struct {
    WylProgram *program;
    WylPlayOptions options;

    ApiCall *call;
    FILE *out;
    Destination memory, plot; /* a path is NULL if it was not given */
    int games;
    int side; /* the player's, in the first game */
    ClassifierOptions train_options;
    Criteria criteria;
    State start;
    MatchSetup match;
} PlayTask;

static bool read_train_options(PlayTask *task)
{
    const WylPlayOptions *options = &task->options;
    const char *names[METHOD_MAX] = {0};
    for (int i = 0; learner_kinds[i]; i++)
        names[i] = learner_kind_name(learner_kinds[i]);
    int method = 0, seed = 1, instances = DEFAULT_MIN_INSTANCES;
    bool ok = choice_parse(task->call->host, "method", options->method, names, &method) &&
              api_number(task->call, "--seed", options->seed, 0, INT_MAX, &seed) &&
              api_number(task->call, "--after", options->after, 0, INT_MAX, &instances);
    task->train_options =
        (ClassifierOptions){learner_kinds[method], (uint32_t)seed, (uint64_t)instances,
                            DEFAULT_TABLE_SIZE, .eager = options->eager};
    return ok;
}

static bool read_options(PlayTask *task)
{
    static const char *const opponents[] = {"person", "self", "random", "untrained", NULL};
    const WylPlayOptions *options = &task->options;
    ApiCall *call = task->call;
    int opponent = options->ask_move ? OPPONENT_PERSON : OPPONENT_SELF, budget = DEFAULT_BUDGET;
    double reliability = options->reliability == 0 ? CERTAINTY : options->reliability;
    if (!choice_parse(call->host, "against", options->against, opponents, &opponent) ||
        !api_number(call, "--budget", options->budget, 1, INT_MAX, &budget) ||
        !api_number(call, "--games", options->games, 1, INT_MAX, &task->games) ||
        !read_train_options(task))
        return false;
    if (!(reliability > 0 && reliability <= CERTAINTY))
        return report_error(call->host, "--reliability must be above 0 and at most 1, not %g",
                            reliability);
    task->match =
        (MatchSetup){.start = task->start,
                     .player = {&task->criteria, NULL, (uint64_t)budget, reliability,
                                .random = random_seeded(task->train_options.seed)},
                     .opponent = (Opponent)opponent,
                     .ask_move = options->ask_move,
                     .user = options->user,
                     .out = opponent == OPPONENT_PERSON || task->games == 1 ? task->out : NULL};
    return opponent != OPPONENT_PERSON || options->ask_move ||
           api_misuse(call, "playing against a person needs the callback ask_move");
}

static bool check_files(PlayTask *task)
{
    ApiCall *call = task->call;
    const char *memory = task->options.memory, *plot = task->options.plot;
    if (memory && strcmp(memory, "-") == 0)
        return api_misuse(call, "--memory needs a file");
    if (memory && plot && output_collides(plot, memory))
        return api_misuse(call, "--memory and --plot name one file");
    task->memory = api_destination(call, (WylOutput){memory, task->out, task->options.force},
                                   OUTPUT_MEMORY, task->program->checked);
    task->plot = task->memory;
    task->plot.path = plot;
    task->plot.kind = OUTPUT_PICTURE;
    return output_check(call->arena, &task->memory, call->host) &&
           output_check(call->arena, &task->plot, call->host);
}

/* A person has the first move unless the options say otherwise, and any other opponent the second.
 */
static bool set_start(PlayTask *task)
{
    task->match.engine = api_engine(task->call, task->program, PLAY_PARTS);
    if (!task->match.engine)
        return false;
    const Rules *rules = engine_rules(task->match.engine);
    const Game *game = rules->game;
    const char *from = task->options.from;
    if (!tester_read_position(rules, from ? from : game->start, task->start, task->call->host))
        return false;
    const char *const sides[] = {game->sides[0], game->sides[1], NULL};
    task->side = state_side(game, task->start) ^ (task->match.opponent == OPPONENT_PERSON);
    return choice_parse(task->call->host, "side", task->options.side, sides, &task->side);
}

/* Uses the program's own criteria if it has any, and otherwise derives them. */
static bool find_criteria(PlayTask *task)
{
    const WylPlayOptions *options = &task->options;
    task->criteria = criteria_of(task->program->checked);
    if (task->criteria.count > 0) {
        int depth = task->criteria.count - 1;
        bool ok = api_number(task->call, "--depth", options->depth, 0, depth, &depth);
        task->criteria.count = depth + 1;
        return ok;
    }
    Regression regression;
    WylDeriveOptions how = {.from = options->from, .depth = options->depth, .seed = options->seed};
    task->match.engine = derive_criteria(task->call, task->program, &how, &regression);
    task->criteria = regression.criteria;
    task->train_options.identity = regression.searches.program;
    return task->match.engine;
}

static void notify(const PlayTask *task, const char *message)
{
    if (task->options.notice)
        task->options.notice(task->options.user, message);
}

/* With `force`, a file that wyl_play did not save is replaced without being read. */
static bool load_memory(const PlayTask *task)
{
    Arena *arena = task->call->arena;
    const char *path = task->memory.path;
    const Source *old = path && task->memory.force ? contents_read(arena, path) : NULL;
    if (!path || (old && !overwrite_resembles(arena, old, OUTPUT_MEMORY)))
        return true;
    FILE *in = fopen(path, "rbe");
    if (!in)
        return errno == ENOENT ||
               report_error(task->call->host, "cannot read '%s': %s", path, strerror(errno));
    ErrorText error;
    bool stale, ok = classifier_load(task->match.player.classifier, in, &stale, &error);
    fclose(in);
    if (ok && stale)
        notify(task, arena_format(arena,
                                  "the rules or criteria have changed since '%s' was saved, so its "
                                  "fast definitions must earn trust again",
                                  path));
    return ok || report_error(task->call->host, "cannot go on from '%s': %s", path, error.text);
}

static bool save_memory(const PlayTask *task)
{
    if (!task->memory.path)
        return true;
    Output output;
    classifier_save(task->match.player.classifier, output_open(&output, &task->memory));
    return output_commit(&output, task->call->host);
}

static bool write_plot(const PlayTask *task, const BatchStats *batches, int count)
{
    if (!task->plot.path)
        return true;
    Output output;
    statistics_plot(batches, count, output_open(&output, &task->plot));
    return output_commit(&output, task->call->host);
}

/* Returns false if a person leaves. Sides change after each game. */
static bool play_batch(PlayTask *task, int first_game, BatchStats *batch)
{
    task->match.player.search_stats = (SearchStats){0};
    for (int game = first_game; game < batch->last_game; game++) {
        task_stop_if_cancelled();
        GameResult result = match_play(&task->match, task->side ^ (game & 1));
        if (result == RESULT_ABANDONED)
            return false;
        batch->results[result]++;
    }
    batch->search_stats = task->match.player.search_stats;
    return true;
}

static void warn_of_unknown_tactics(const PlayTask *task)
{
    const Tactics *tactics = task->match.player.tactics;
    for (int i = 0; tactics && i < tactics->count; i++)
        if (tactics->items[i].unknown > 0)
            report_warning(task->call->host,
                           "'%s' may have been missed: %" PRIu64 " searches for it were too deep",
                           tactics->items[i].name, tactics->items[i].unknown);
}

/* What is learned is saved after each batch, so that an interrupt loses little. */
static bool play_games(PlayTask *task)
{
    BatchStats batches[BATCH_MAX] = {0};
    int planned = task->games < BATCH_MAX ? task->games : BATCH_MAX, count = 0;
    bool tabulate = !task->match.out;
    if (tabulate)
        statistics_print_heading(task->out);
    for (bool going = true; going && count < planned; count += going) {
        batches[count].last_game = (int)((int64_t)task->games * (count + 1) / planned);
        going = play_batch(task, count ? batches[count - 1].last_game : 0, &batches[count]);
        if (tabulate)
            statistics_print_batch(&batches[count], task->out);
        if (!save_memory(task))
            return false;
    }
    if (tabulate) {
        statistics_print_score(batches, count, task->out);
        statistics_print_tactics(task->match.player.tactics, task->out);
        statistics_print_concepts(&task->match.player, task->out);
    }
    warn_of_unknown_tactics(task);
    return write_plot(task, batches, count);
}

static void free_classifier(void *classifier)
{
    classifier_free(classifier);
}

static WylStatus play(ApiCall *call, void *arguments)
{
    PlayTask *task = arguments;
    task->call = call;
    task->out = api_stream(call, task->options.stream);
    task->games = 1;
    if (!read_options(task) || !api_require_game(call, task->program) || !check_files(task) ||
        !set_start(task) || !find_criteria(task))
        return WYL_ERROR;
    Player *player = &task->match.player;
    Tactics *tactics =
        play_load_tactics(call, task->program, task->options.uses, task->options.use_count);
    if (!tactics)
        return WYL_ERROR;
    player->tactics = tactics->count > 0 ? tactics : NULL;
    player->classifier = classifier_new(task->criteria.program, engine_rules(task->match.engine),
                                        task->train_options);
    api_defer(call, free_classifier, player->classifier);
    if (player->reliability < CERTAINTY)
        notify(task, arena_format(call->arena, "with a reliability of %g, some answers are guesses",
                                  player->reliability));
    return api_status(load_memory(task) && play_games(task));
}

WylStatus wyl_play(WylProgram *program, const WylPlayOptions *options)
{
    return api_run(program->context, play, &(PlayTask){program, .options = API_OPTIONS(options)});
}
