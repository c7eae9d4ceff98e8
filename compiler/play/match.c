/* An untrained opponent has the player's criteria and budget. It starts each game with an empty
 * transposition table, and has no fast definitions and no tactics. */
#include "compiler/play/match.h"

#include "runtime/notation/draw.h"
#include "runtime/notation/move.h"
#include "runtime/text.h"

enum { UNTRAINED_TABLE_SIZE = 1 << 14 };

typedef struct {
    MatchSetup *match;
    const Rules *rules;
    int side; /* the player's */
    Player opponent;
    Arena arena;
    State state;
    MoveList moves;
} GameInPlay;

static const char *mover(const GameInPlay *game)
{
    return game->rules->game->sides[state_side(game->rules->game, game->state)];
}

/* Returns false if the person leaves. */
static bool ask_person(GameInPlay *game, Move *move)
{
    Text moves = {.arena = &game->arena};
    for (int i = 0; i < game->moves.count; i++) {
        MoveText text;
        text_separate(&moves, " ");
        text_add(&moves, move_write(game->rules, game->state, &game->moves.items[i], text));
    }
    const MatchSetup *match = game->match;
    ErrorText error;
    const char *answer = NULL;
    do
        answer = match->ask_move(match->user, mover(game), moves.bytes, answer ? error.text : NULL);
    while (answer && !move_read(game->rules, game->state, answer, move, &error));
    return answer != NULL;
}

static void ask_player(GameInPlay *game, Player *player, Move *move)
{
    ChosenMove choice = player_choose(player, game->state, &game->moves);
    MoveText text;
    *move = choice.move;
    if (game->match->out)
        fprintf(game->match->out, "%s: %s%s%s\n", mover(game),
                move_write(game->rules, game->state, move, text), choice.reason ? ", for " : "",
                choice.reason ? choice.reason : "");
}

static bool take_turn(GameInPlay *game)
{
    MatchSetup *match = game->match;
    Move move;
    State next;
    if (state_side(game->rules->game, game->state) == game->side ||
        match->opponent == OPPONENT_SELF)
        ask_player(game, &match->player, &move);
    else if (match->opponent != OPPONENT_PERSON)
        ask_player(game, &game->opponent, &move);
    else if (!ask_person(game, &move))
        return false;
    game->rules->apply(game->state, &move, next);
    state_copy(game->rules->game, game->state, next);
    return true;
}

static void show_board(const GameInPlay *game, FILE *out)
{
    fputc('\n', out);
    draw_board(game->rules->game, game->state, NULL, out);
    fputc('\n', out);
}

static GameResult play_out(GameInPlay *game)
{
    const Domain *domain = game->match->player.criteria->program->domain;
    for (int ply = 0;; ply++) {
        if (game->match->out)
            show_board(game, game->match->out);
        if (play_lost_goal(domain, game->rules, game->state) != NO_GOAL)
            return state_side(&domain->game, game->state) == game->side ? RESULT_LOST : RESULT_WON;
        if (rules_side_has_won(game->rules, game->state))
            return state_side(&domain->game, game->state) == game->side ? RESULT_WON : RESULT_LOST;
        play_list_moves(&game->moves, game->rules, game->state);
        if (game->moves.count == 0 ||
            (ply == PLAY_PLIES_MAX && game->match->opponent != OPPONENT_PERSON))
            return RESULT_DRAWN;
        if (!take_turn(game))
            return RESULT_ABANDONED;
    }
}

static void announce(const GameInPlay *game, GameResult result)
{
    if (result == RESULT_DRAWN)
        fputs("A draw.\n", game->match->out);
    else if (result != RESULT_ABANDONED)
        fprintf(game->match->out, "A win for %s.\n",
                game->rules->game->sides[game->side ^ (result == RESULT_LOST)]);
}

GameResult match_play(MatchSetup *match, int side)
{
    Player *player = &match->player;
    const Rules *rules = player->classifier->rules = engine_rules(match->engine);
    GameInPlay game = {match, rules, side,
                       .opponent = {player->criteria, NULL, player->budget, CERTAINTY,
                                    .random = random_seeded(random_next(&player->random))}};
    if (match->opponent == OPPONENT_UNTRAINED)
        game.opponent.classifier =
            classifier_new(player->criteria->program, rules,
                           (ClassifierOptions){.table_size = UNTRAINED_TABLE_SIZE});
    if (player->tactics)
        player->tactics->plans[0].tactic = player->tactics->plans[1].tactic = NULL;
    state_copy(rules->game, game.state, match->start);
    GameResult result = play_out(&game);
    if (match->out)
        announce(&game, result);
    classifier_free(game.opponent.classifier);
    moves_free(&game.moves);
    arena_free(&game.arena);
    return result;
}
