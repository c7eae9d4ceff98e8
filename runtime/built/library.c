/* A built library. It exports the functions of wyl.h alone, and prints nothing. */
#pragma GCC visibility push(default)
#include "runtime/built/wyl.h"
#pragma GCC visibility pop

#include "runtime/built/built.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/rules_table.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = -1 };

struct WylGame {
    Rules rules;
    ErrorText cause;
};

typedef struct {
    Scan scan; /* first, so that a Match leads here */
    WylVisitor *visit;
    void *context;
} Search;

WylGame *wyl_game_open(void)
{
    WylGame *game = memory_new(1, sizeof *game);
    game->rules = built_rules();
    return game;
}

void wyl_game_close(WylGame *game)
{
    if (game)
        rules_table_free(&game->rules);
    free(game);
}

const char *wyl_game_error(WylGame *game)
{
    return game->cause.text;
}

const char *wyl_game_concept(const WylGame *game, int index)
{
    return index >= 0 && index < game->rules.recognizer_count ? built_concepts[index] : NULL;
}

static const Recognizer *find_concept(WylGame *game, const char *name)
{
    for (int i = 0; name && i < built_concept_count; i++)
        if (strcmp(built_concepts[i], name) == 0)
            return &game->rules.recognizers[i];
    error_text_set(&game->cause, "there is no concept '%s'", name ? name : "");
    return NULL;
}

static bool read_position(WylGame *game, const char *text, Word *state, int *move_number)
{
    game->cause.text[0] = '\0';
    return position_read(&game->rules, text ? text : built_game.start, state, move_number,
                         &game->cause);
}

/* A call of a recognizer, or of perft. */
typedef struct {
    const Rules *rules;
    const Recognizer *recognizer;
    int depth;
    State state;
    int64_t result;
} Task;

static void run_test(void *context)
{
    Task *task = context;
    task->result = task->recognizer->test(task->state);
}

static void run_perft(void *context)
{
    Task *task = context;
    task->result = task->depth ? (int64_t)task->rules->perft(task->state, task->depth) : 1;
}

static int refuse_limit(WylGame *game, Limit limit)
{
    error_text_set(&game->cause, "%s", limit_message(limit));
    return FAILED;
}

int wyl_game_test(WylGame *game, const char *name, const char *position)
{
    Task task;
    task.recognizer = find_concept(game, name);
    if (!task.recognizer || !read_position(game, position, task.state, NULL))
        return FAILED;
    Limit limit = rules_protect(&game->rules, run_test, &task);
    if (!limit)
        return (int)task.result;
    error_text_set(&game->cause, "'%s' is unknown: %s", name, limit_message(limit));
    return FAILED;
}

int wyl_game_moves(WylGame *game, const char *position, WylVisitor *visit, void *context)
{
    const Rules *rules = &game->rules;
    State state, next;
    int number;
    if (!read_position(game, position, state, &number))
        return FAILED;
    MoveList moves = {0};
    Limit limit = moves_try(&moves, rules, state, LEGAL_MOVES);
    for (int i = 0; visit && i < moves.count; i++) {
        MoveText move;
        PositionText after;
        rules->apply(state, &moves.items[i], next);
        position_write(rules, next, number + state_side(&built_game, state), after);
        visit(context, move_write(rules, state, &moves.items[i], move), after);
    }
    int count = moves.count;
    moves_free(&moves);
    return limit ? refuse_limit(game, limit) : count;
}

int64_t wyl_game_perft(WylGame *game, const char *position, int depth)
{
    Task task = {.rules = &game->rules, .depth = depth};
    if (depth < 0 || depth > PERFT_DEPTH_MAX) {
        error_text_set(&game->cause, "the depth must be from 0 to %d", PERFT_DEPTH_MAX);
        return FAILED;
    }
    if (!read_position(game, position, task.state, NULL))
        return FAILED;
    Limit limit = rules_protect(&game->rules, run_perft, &task);
    return limit ? refuse_limit(game, limit) : task.result;
}

static void visit_match(const Match *match)
{
    const Search *search = (const Search *)match->scan;
    const Place *place = &match->at.place;
    Name where;
    snprintf(where, sizeof where, "%" PRIu64 ":%" PRIu64 ":%d", place->line, place->game,
             place->ply);
    search->visit(search->context, where, match->position);
}

/* As much of what the scan says as fits becomes the game's error. */
static int64_t run_search(WylGame *game, Search *search)
{
    char *said = game->cause.text;
    FILE *stream = memory_check(fmemopen(said, sizeof game->cause.text, "w"));
    Host printing = host_printing(stream);
    search->scan.host = &printing;
    search->scan.out = memory_check(fmemopen(NULL, 1, "w"));
    ScanResult result = scan_run(&search->scan);
    fclose(search->scan.out);
    fclose(stream);
    size_t length = result.failed ? strnlen(said, sizeof game->cause.text) : 0;
    said[length ? length - 1 : 0] = '\0'; /* in place of the last line end */
    return result.failed ? FAILED : (int64_t)result.matches;
}

int64_t wyl_game_scan(WylGame *game, const char *name, const char *path, int threads,
                      WylVisitor *visit, void *context)
{
    static const ScanFormat visiting = {.match = visit_match};
    Rules rules = game->rules;
    rules.recognizers = find_concept(game, name);
    rules.recognizer_count = 1;
    if (!rules.recognizers)
        return FAILED;
    if (!path || threads < 0 || threads > SCAN_THREADS_MAX) {
        error_text_set(&game->cause, "a scan needs a path, and from 0 to %d threads",
                       SCAN_THREADS_MAX);
        return FAILED;
    }
    Scan scan = {.rules = rules_fixed(&rules),
                 .concept_count = 1,
                 .names = &name,
                 .paths = &path,
                 .path_count = 1,
                 .threads = threads,
                 .format = visit ? &visiting : NULL};
    return run_search(game, &(Search){scan, visit, context});
}
