#include "compiler/play/history.h"

#include "compiler/interp/prover.h"
#include "runtime/notation/move.h"
#include "runtime/read/decoders.h"

#include <string.h>

#define SEPARATORS " \t\r\n,"

int play_lost_goal(const Domain *domain, const Rules *rules, const Word *state)
{
    for (int goal = 0; goal < domain->game.goal_count; goal++)
        if (!domain->game.gains[goal] && !domain->goals[goal]->reads_last &&
            rules->in_goal(state, NULL, goal))
            return goal;
    return NO_GOAL;
}

void play_list_moves(MoveList *moves, const Rules *rules, const Word *state)
{
    prover_list(&(Prover){.rules = rules, .in_order = true}, state, LEGAL_MOVES, moves);
}

static void add_entry(GameHistory *history, const Word *state, const char *move)
{
    HistoryEntry stage = {arena_copy(history->arena, state, state_size(history->rules->game)),
                          move};
    ARENA_PUSH(history->arena, history->entries, history->count, stage);
}

static void add_move(GameHistory *history, const Move *move)
{
    const Word *state = history_back(history, 0)->state;
    State next;
    MoveText text;
    history->rules->apply(state, move, next);
    add_entry(history, next,
              arena_format(history->arena, "%s", move_write(history->rules, state, move, text)));
}

void history_play_at_random(GameHistory *history, const Word *start, Random *random)
{
    MoveList moves = {0};
    add_entry(history, start, NULL);
    while (history->count <= PLAY_PLIES_MAX && history_result(history) == NO_GOAL) {
        play_list_moves(&moves, history->rules, history_back(history, 0)->state);
        if (moves.count == 0)
            break;
        add_move(history, &moves.items[random_below(random, (uint32_t)moves.count)]);
    }
    moves_free(&moves);
}

static bool is_result(const char *word)
{
    return !strcmp(word, "1-0") || !strcmp(word, "0-1") || !strcmp(word, "*");
}

static const char *past_number(const char *word)
{
    const char *dots = word + strspn(word, "0123456789");
    return *dots == '.' ? dots + strspn(dots, ".") : word;
}

bool history_from_text(GameHistory *history, const Word *start, const char *text, const Host *host)
{
    add_entry(history, start, NULL);
    char *rest = arena_format(history->arena, "%s", text);
    for (const char *word; (word = strsep(&rest, SEPARATORS));) {
        word = past_number(word);
        if (!*word || is_result(word))
            continue;
        Move move;
        ErrorText error;
        if (!move_read(history->rules, history_back(history, 0)->state, word, &move, &error))
            return report_error(host, "the game is neither a file nor legal moves: ply %d: %s",
                                history->count, error.text);
        add_move(history, &move);
    }
    return true;
}

static bool add_position(void *context, const RecordPosition *position)
{
    GameHistory *history = context;
    if (position->place.ply != history->count)
        return false;
    Slice move = record_move(position->record, position->place.ply - 1);
    add_entry(history, position->state,
              history->count ? arena_format(history->arena, "%.*s", (int)move.length, move.start)
                             : NULL);
    return true;
}

bool history_from_file(GameHistory *history, const char *path, const Host *host)
{
    PositionVisitor visitor = {.position = add_position, .context = history};
    return read_file(history->rules, path, &all_decoders, &visitor, host);
}
