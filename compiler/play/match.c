/* An untrained rival has the player's criteria and budget. It starts each game with an empty
 * transposition table, and has no fast definitions. */
#include "compiler/play/match.h"

#include "runtime/cli/frame.h"
#include "runtime/draw.h"
#include "runtime/notation/move.h"

#include <string.h>
#include <strings.h>

enum { UNTRAINED_TABLE_SIZE = 1 << 14 };

typedef struct {
    Match *match;
    const Rules *rules;
    int side; /* the player's */
    Player opponent;
    Arena arena;
    State state;
    MoveList moves;
} Sitting;

static const char *mover(const Sitting *sitting)
{
    return sitting->rules->game->sides[state_side(sitting->rules->game, sitting->state)];
}

static void list_moves(const Sitting *sitting)
{
    MoveText text;
    fputs("Type quit, or a move:", stdout);
    for (int i = 0; i < sitting->moves.count; i++)
        printf(" %s", move_write(sitting->rules, sitting->state, &sitting->moves.items[i], text));
    putchar('\n');
}

/* False if the person leaves. */
static bool ask_person(Sitting *sitting, Move *move)
{
    const char *prompt = arena_format(&sitting->arena, "%s> ", mover(sitting)), *line;
    while ((line = console_read(&sitting->match->console, &sitting->arena, prompt)) &&
           strcasecmp(line, "quit") != 0) {
        ErrorText error;
        if (!*line || *line == '#')
            continue;
        if (strcasecmp(line, "help") == 0 || strcmp(line, "?") == 0) {
            list_moves(sitting);
            continue;
        }
        if (move_read(sitting->rules, sitting->state, line, move, &error))
            return true;
        cli_error("%s; `help` lists the moves", error.text);
        sitting->match->slipped = true;
    }
    return false;
}

static void ask_player(Sitting *sitting, Player *player, Move *move)
{
    ChosenMove choice = player_choose(player, sitting->state, &sitting->moves);
    MoveText text;
    *move = choice.move;
    if (sitting->match->shown)
        printf("%s: %s%s%s\n", mover(sitting),
               move_write(sitting->rules, sitting->state, move, text),
               choice.reason ? ", for " : "", choice.reason ? choice.reason->name : "");
}

static bool take_turn(Sitting *sitting)
{
    Match *match = sitting->match;
    Move move;
    State next;
    if (state_side(sitting->rules->game, sitting->state) == sitting->side ||
        match->opponent == OPPONENT_SELF)
        ask_player(sitting, &match->player, &move);
    else if (match->opponent != OPPONENT_PERSON)
        ask_player(sitting, &sitting->opponent, &move);
    else if (!ask_person(sitting, &move))
        return false;
    sitting->rules->apply(sitting->state, &move, next);
    state_copy(sitting->rules->game, sitting->state, next);
    return true;
}

static void show_board(const Sitting *sitting)
{
    putchar('\n');
    draw_board(sitting->rules->game, sitting->state, NULL, stdout);
    putchar('\n');
}

static GameResult play_out(Sitting *sitting)
{
    const Domain *domain = sitting->match->player.criteria->program->domain;
    for (int ply = 0;; ply++) {
        if (sitting->match->shown)
            show_board(sitting);
        if (played_goal(domain, sitting->rules, sitting->state) != NO_GOAL)
            return state_side(&domain->game, sitting->state) == sitting->side ? RESULT_LOST
                                                                              : RESULT_WON;
        played_list_moves(&sitting->moves, sitting->rules, sitting->state);
        if (sitting->moves.count == 0 ||
            (ply == PLAYED_PLIES_MAX && sitting->match->opponent != OPPONENT_PERSON))
            return RESULT_DRAWN;
        if (!take_turn(sitting))
            return RESULT_ABANDONED;
    }
}

static void announce(const Sitting *sitting, GameResult result)
{
    if (result == RESULT_DRAWN)
        puts("A draw.");
    else if (result != RESULT_ABANDONED)
        printf("A win for %s.\n",
               sitting->rules->game->sides[sitting->side ^ (result == RESULT_LOST)]);
}

GameResult match_play(Match *match, int side)
{
    Player *player = &match->player;
    const Rules *rules = player->classifier->rules = engine_rules(match->engine);
    Sitting sitting = {match, rules, side,
                       .opponent = {player->criteria, NULL, player->budget, CERTAINTY,
                                    .random = random_seeded(random_next(&player->random))}};
    if (match->opponent == OPPONENT_UNTRAINED)
        sitting.opponent.classifier = classifier_new(
            player->criteria->program, rules, (TrainOptions){.table_size = UNTRAINED_TABLE_SIZE});
    state_copy(rules->game, sitting.state, match->start);
    GameResult result = play_out(&sitting);
    if (match->shown)
        announce(&sitting, result);
    classifier_free(sitting.opponent.classifier);
    moves_free(&sitting.moves);
    arena_free(&sitting.arena);
    return result;
}
