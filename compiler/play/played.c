#include "compiler/play/played.h"

#include "compiler/interp/prover.h"
#include "runtime/notation/move.h"
#include "runtime/read/decoders.h"
#include "runtime/state.h"

#include <string.h>

#define SEPARATORS " \t\r\n,"

int played_goal(const Domain *domain, const Rules *rules, const Word *state)
{
    for (int goal = 0; goal < domain->game.goal_count; goal++)
        if (!domain->game.gains[goal] && !domain->goals[goal]->reads_last &&
            rules->in_goal(state, NULL, goal))
            return goal;
    return NO_GOAL;
}

void played_list_moves(MoveList *moves, const Rules *rules, const Word *state)
{
    prover_list(&(Prover){.rules = rules, .in_order = true}, state, LEGAL_MOVES, moves);
}

static void add_stage(Played *played, const Word *state, const char *move)
{
    Stage stage = {arena_copy(played->arena, state, state_size(played->rules->game)), move};
    ARENA_PUSH(played->arena, played->stages, played->count, stage);
}

static void add_move(Played *played, const Move *move)
{
    const Word *state = played_back(played, 0)->state;
    State next;
    MoveText text;
    played->rules->apply(state, move, next);
    add_stage(played, next,
              arena_format(played->arena, "%s", move_write(played->rules, state, move, text)));
}

void played_at_random(Played *played, const Word *start, Random *random)
{
    MoveList moves = {0};
    add_stage(played, start, NULL);
    while (played->count <= PLAYED_PLIES_MAX && played_result(played) == NO_GOAL) {
        played_list_moves(&moves, played->rules, played_back(played, 0)->state);
        if (moves.count == 0)
            break;
        add_move(played, &moves.items[random_below(random, (uint32_t)moves.count)]);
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

bool played_from_text(Played *played, const Word *start, const char *text, const Host *host)
{
    add_stage(played, start, NULL);
    char *rest = arena_format(played->arena, "%s", text);
    for (const char *word; (word = strsep(&rest, SEPARATORS));) {
        word = past_number(word);
        if (!*word || is_result(word))
            continue;
        Move move;
        ErrorText error;
        if (!move_read(played->rules, played_back(played, 0)->state, word, &move, &error))
            return report_error(host, "the game is neither a file nor legal moves: ply %d: %s",
                                played->count, error.text);
        add_move(played, &move);
    }
    return true;
}

static bool add_position(void *context, const RecordPosition *position)
{
    Played *played = context;
    if (position->place.ply != played->count)
        return false;
    Slice move = record_move(position->record, position->place.ply - 1);
    add_stage(played, position->state,
              played->count ? arena_format(played->arena, "%.*s", (int)move.length, move.start)
                            : NULL);
    return true;
}

bool played_from_file(Played *played, const char *path, const Host *host)
{
    PositionVisitor visitor = {.position = add_position, .context = played};
    return read_file(played->rules, path, &all_decoders, &visitor, host);
}
