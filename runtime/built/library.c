/* A built library. It exports the functions of wyl.h alone, and prints nothing. */
#pragma GCC visibility push(default)
#include "runtime/built/wyl.h"
#pragma GCC visibility pop

#include "runtime/built/built.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/read/line_buffer.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = -1 };

struct WylGame {
    Arena arena;
    Rules rules;
    ErrorText error;
    LineBuffer buffer;
    Theme themes[]; /* one for each concept */
};

typedef struct {
    Scan scan; /* first, so that a Match leads here */
    WylVisitor *visit;
    void *context;
    ScanResult result;
} VisitingScan;

static void fill_rules(void *context)
{
    WylGame *game = context;
    game->rules = built_rules(&game->arena);
}

WylGame *wyl_game_open(void)
{
    WylGame *game = calloc(1, sizeof *game + (size_t)built_concept_count * sizeof(Theme));
    if (game && protected_task(fill_rules, game, &(Host){0}))
        return game;
    wyl_game_close(game);
    return NULL;
}

void wyl_game_close(WylGame *game)
{
    if (!game)
        return;
    arena_free(&game->arena);
    line_buffer_free(&game->buffer);
    free(game);
}

const char *wyl_game_error(WylGame *game)
{
    return game->error.text;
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
    error_text_set(&game->error, "there is no concept '%s'", name ? name : "");
    return NULL;
}

/* The arguments and the result of one call. */
typedef struct {
    WylGame *game;
    WylVisitor *visit;
    void *context;
    int depth, move_number;
    int64_t result;
    State state;
} GameCall;

static void run_perft(void *context)
{
    GameCall *call = context;
    call->result = call->depth ? (int64_t)call->game->rules.perft(call->state, call->depth) : 1;
}

static void run_moves(void *context)
{
    GameCall *call = context;
    const Rules *rules = &call->game->rules;
    MoveList moves = {0};
    moves_legal(&moves, rules, call->state);
    for (int i = 0; call->visit && i < moves.count; i++) {
        State next;
        MoveText move;
        PositionText after;
        rules->apply(call->state, &moves.items[i], next);
        position_write(rules, next,
                       position_move_number(&built_game, call->move_number,
                                            state_side(&built_game, call->state), 1),
                       after);
        call->visit(call->context, move_write(rules, call->state, &moves.items[i], move), after);
    }
    call->result = moves.count;
    moves_free(&moves);
}

static int64_t fail_at_limit(WylGame *game, Limit limit)
{
    error_text_set(&game->error, "%s", limit_message(limit));
    return FAILED;
}

/* A GameCall is large, so this sets only what every call needs. */
static bool begin_call(GameCall *call, WylGame *game, const char *position)
{
    call->game = game;
    game->error.text[0] = '\0';
    return position_read(&game->rules, position ? position : built_game.start, call->state,
                         &call->move_number, &game->error);
}

/* A call that reads a line into the game's buffer. */
typedef struct {
    WylGame *game;
    const char *position, *moves;
    const Recognizer *recognizer;
    int result;
} LineCall;

static void run_test(void *context)
{
    LineCall *call = context;
    WylGame *game = call->game;
    if (line_buffer_read(&game->buffer, &game->rules, call->position, &game->error))
        call->result = call->recognizer->test_line(&game->buffer.line, 0);
}

int wyl_game_test(WylGame *game, const char *name, const char *position)
{
    game->error.text[0] = '\0';
    LineCall call = {game, position ? position : built_game.start, NULL, find_concept(game, name),
                     FAILED};
    Limit limit = call.recognizer ? protected_call(run_test, &call) : LIMIT_NONE;
    if (limit)
        error_text_set(&game->error, "'%s' is unknown: %s", name, limit_message(limit));
    return call.result;
}

static void run_tag(void *context)
{
    LineCall *call = context;
    WylGame *game = call->game;
    if (!line_buffer_read_puzzle(&game->buffer, &game->rules, call->position, call->moves,
                                 &game->error))
        return;
    Tagger tagger = {&game->rules, .themes = game->themes};
    Limit limit = tagger_run(&tagger, &game->buffer.line, true);
    if (limit)
        limit_raise(limit);
    call->result = tagger.theme_count;
}

int wyl_game_tag(WylGame *game, const char *position, const char *moves, int *plies)
{
    game->error.text[0] = '\0';
    LineCall call = {game, position ? position : built_game.start, moves ? moves : "", NULL,
                     FAILED};
    Limit limit = protected_call(run_tag, &call);
    for (int i = 0; i < built_concept_count; i++)
        plies[i] = -1;
    for (int i = 0; i < call.result; i++)
        plies[game->themes[i].concept] = game->themes[i].ply;
    return limit ? (int)fail_at_limit(game, limit) : call.result;
}

int wyl_game_moves(WylGame *game, const char *position, WylVisitor *visit, void *context)
{
    GameCall call = {.visit = visit, .context = context};
    if (!begin_call(&call, game, position))
        return FAILED;
    Limit limit = protected_call(run_moves, &call);
    return (int)(limit ? fail_at_limit(game, limit) : call.result);
}

int64_t wyl_game_perft(WylGame *game, const char *position, int depth)
{
    GameCall call = {.depth = depth};
    if (depth < 0 || depth > PERFT_DEPTH_MAX) {
        error_text_set(&game->error, "the depth must be from 0 to %d", PERFT_DEPTH_MAX);
        return FAILED;
    }
    if (!begin_call(&call, game, position))
        return FAILED;
    Limit limit = rules_protect(&game->rules, run_perft, &call);
    return limit ? fail_at_limit(game, limit) : call.result;
}

static void visit_match(const Match *match)
{
    const VisitingScan *job = (const VisitingScan *)match->scan;
    const Place *place = &match->at.place;
    Name where;
    snprintf(where, sizeof where, "%" PRIu64 ":%" PRIu64 ":%d", place->line, place->game,
             place->ply);
    job->visit(job->context, where, match->position);
}

static void run_scan(void *context)
{
    VisitingScan *job = context;
    memory_check(job->scan.out);
    memory_check(job->scan.host->context);
    job->result = scan_run(&job->scan);
}

/* As much of the scan's diagnostics as fits becomes the game's error. */
static int64_t scan_and_keep_errors(WylGame *game, VisitingScan *job)
{
    char *text = game->error.text;
    FILE *errors = fmemopen(text, sizeof game->error.text, "w");
    Host host = host_printing(errors);
    job->scan.host = &host;
    job->scan.out = fmemopen(NULL, 1, "w");
    Limit limit = protected_call(run_scan, job);
    if (job->scan.out)
        fclose(job->scan.out);
    if (errors)
        fclose(errors);
    if (limit)
        return fail_at_limit(game, limit);
    size_t length = job->result.failed ? strnlen(text, sizeof game->error.text) : 0;
    text[length ? length - 1 : 0] = '\0'; /* in place of the last newline */
    return job->result.failed ? FAILED : (int64_t)job->result.matches;
}

int64_t wyl_game_scan(WylGame *game, const char *name, const char *path, int threads,
                      WylVisitor *visit, void *context)
{
    static const ScanFormat visiting = {.match = visit_match};
    Rules rules = game->rules;
    rules.recognizers = find_concept(game, name);
    rules.recognizer_count = 1;
    rules.group_count = 0;
    if (!rules.recognizers)
        return FAILED;
    if (!path || threads < 0 || threads > SCAN_THREADS_MAX) {
        error_text_set(&game->error, "a scan needs a path, and from 0 to %d threads",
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
    return scan_and_keep_errors(game, &(VisitingScan){scan, visit, .context = context});
}
