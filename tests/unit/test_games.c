/* The built-in games of plain stones, and their concepts, against plain C over seeded playouts. */
#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "runtime/memory.h"
#include "runtime/moves.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/plain_games.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

typedef bool Claim(const PlainGame *game, const PlainBoard *board);

static bool after_some(const PlainGame *game, const PlainBoard *board, Claim *claim)
{
    PlainMoves moves = plain_moves(game, board);
    for (int i = 0; i < moves.count; i++) {
        PlainBoard next = plain_after(game, board, moves.items[i]);
        if (claim(game, &next))
            return true;
    }
    return false;
}

static bool after_each(const PlainGame *game, const PlainBoard *board, Claim *claim)
{
    PlainMoves moves = plain_moves(game, board);
    for (int i = 0; i < moves.count; i++) {
        PlainBoard next = plain_after(game, board, moves.items[i]);
        if (!claim(game, &next))
            return false;
    }
    return moves.count > 0;
}

static bool lost(const PlainGame *game, const PlainBoard *board)
{
    return game->lost(board);
}

static bool wins_in_1(const PlainGame *game, const PlainBoard *board)
{
    return after_some(game, board, lost);
}

static bool lost_in_2(const PlainGame *game, const PlainBoard *board)
{
    return after_each(game, board, wins_in_1);
}

static bool wins_in_3(const PlainGame *game, const PlainBoard *board)
{
    return after_some(game, board, lost_in_2);
}

static bool wins_within_3(const PlainGame *game, const PlainBoard *board)
{
    return wins_in_1(game, board) || wins_in_3(game, board);
}

/* Gomoku's textbook shape, which the side to move cannot answer with a five of its own. */
static bool faces_open_four(const PlainGame *game, const PlainBoard *board)
{
    static const int lines[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const char *shape = board->mover == 'x' ? ".oooo." : ".xxxx.";
    for (int square = 0; square < PLAIN_SQUARES; square++)
        for (int line = 0; line < 4; line++) {
            int k = 0;
            while (k < 6 &&
                   plain_beside(board, square, k * lines[line][0], k * lines[line][1]) == shape[k])
                k++;
            if (k == 6)
                return !game->lost(board) && !wins_in_1(game, board);
        }
    return false;
}

static bool makes_open_four(const PlainGame *game, const PlainBoard *board)
{
    return after_some(game, board, faces_open_four);
}

static bool can_play(const PlainGame *game, const PlainBoard *board, PlainMove move)
{
    PlainMoves moves = plain_moves(game, board);
    for (int i = 0; i < moves.count; i++)
        if (moves.items[i].from == move.from && moves.items[i].to == move.to)
            return true;
    return false;
}

/* Breakthrough: is this move still there after every reply? */
static bool survives_replies(const PlainGame *game, const PlainBoard *board, PlainMove move)
{
    PlainMoves replies = plain_moves(game, board);
    for (int i = 0; i < replies.count; i++) {
        PlainBoard next = plain_after(game, board, replies.items[i]);
        if (!can_play(game, &next, move))
            return false;
    }
    return replies.count > 0;
}

/* A stone steps to the last rank but one. Then, whatever the reply, it goes on to `goal`; or it
 * steps anywhere, and takes the only enemy stone there after that has moved. */
static bool runs_by(const PlainGame *game, const PlainBoard *board, PlainMove step, int goal)
{
    PlainBoard next = plain_after(game, board, step);
    PlainMove last = {step.to, goal};
    if (!survives_replies(game, &next, last))
        return false;
    PlainMoves replies = plain_moves(game, &next);
    for (int i = 0; i < replies.count; i++) {
        PlainBoard replied = plain_after(game, &next, replies.items[i]);
        PlainBoard end = plain_after(game, &replied, last);
        if (!game->lost(&end))
            return false;
    }
    return true;
}

static bool has_runner(const PlainGame *game, const PlainBoard *board)
{
    PlainMoves moves = plain_moves(game, board);
    int ahead = board->mover == 'x' ? 8 : -8;
    for (int i = 0; i < moves.count; i++)
        for (int aside = -1; aside <= 1; aside++)
            if (runs_by(game, board, moves.items[i], moves.items[i].to + ahead + aside))
                return true;
    return false;
}

/* Does the enemy's step run to `goal` after every move? */
static bool cannot_stop(const PlainGame *game, const PlainBoard *board, PlainMove step, int goal)
{
    PlainMoves moves = plain_moves(game, board);
    bool runs = survives_replies(game, board, step);
    for (int i = 0; i < moves.count && runs; i++) {
        PlainBoard next = plain_after(game, board, moves.items[i]);
        runs = runs_by(game, &next, step, goal);
    }
    return runs;
}

static bool faces_runner(const PlainGame *game, const PlainBoard *board)
{
    int ahead = board->mover == 'x' ? -8 : 8;
    for (int from = 0; from < 64; from++)
        for (int way = 0; way < 9 && board->at[from] == plain_other(board->mover); way++) {
            PlainMove step = {from, from + ahead + way / 3 - 1};
            if (cannot_stop(game, board, step, step.to + ahead + way % 3 - 1))
                return true;
        }
    return false;
}

/* Reversi: every move lets the enemy take this corner, and turn the new disc as it does. */
static bool gives_up(const PlainGame *game, const PlainBoard *board, PlainMove corner)
{
    PlainMoves moves = plain_moves(game, board);
    bool given = survives_replies(game, board, corner);
    for (int i = 0; i < moves.count && given; i++) {
        PlainBoard next = plain_after(game, board, moves.items[i]);
        int placed = moves.items[i].to;
        given = placed != PLAIN_NONE && plain_after(game, &next, corner).at[placed] == next.mover;
    }
    return given;
}

static bool gives_up_a_corner(const PlainGame *game, const PlainBoard *board)
{
    static const int corners[] = {0, 7, 56, 63};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (gives_up(game, board, (PlainMove){PLAIN_NONE, corners[i]}))
            return true;
    return false;
}

static bool squeezes(const PlainGame *game, const PlainBoard *board)
{
    return !can_play(game, board, (PlainMove){PLAIN_NONE, PLAIN_NONE}) &&
           after_some(game, board, gives_up_a_corner);
}

typedef struct {
    const char *game, *concept;
    Claim *claim;
    int playouts;
    int tail; /* the concept is tried on so many positions at the end of each */
} Trial;

static const Trial TRIALS[] = {
    {"tictactoe", "tictactoe/double_threat", lost_in_2, 60, 10},
    {"tictactoe", "tictactoe/fork", wins_in_3, 60, 10},
    {"connect4", "connect4/double_threat", lost_in_2, 40, 43},
    {"connect4", "connect4/fork", wins_in_3, 20, 43},
    {"connect4", "connect4/wins_within_3", wins_within_3, 20, 43},
    {"gomoku", "gomoku/double_threat", lost_in_2, 20, 12},
    {"gomoku", "gomoku/open_four", faces_open_four, 20, 12},
    {"gomoku", "gomoku/open_three", makes_open_four, 1, PLAIN_SQUARES},
    {"hex", "hex/double_threat", lost_in_2, 10, 12},
    {"hex", "hex/fork", wins_in_3, 4, 6},
    {"breakthrough", "breakthrough/runner", has_runner, 10, 20},
    {"breakthrough", "breakthrough/unstoppable_runner", faces_runner, 6, 20},
    {"reversi", "reversi/corner_given_up", gives_up_a_corner, 150, 10},
    {"reversi", "reversi/squeeze", squeezes, 60, 10},
};

static void to_state(const Game *game, const PlainBoard *board, Word *state)
{
    state_clear(game, state, board->mover == 'o');
    BITS_EACH (square, &game->squares)
        if (board->at[square] != '.')
            state_put(game, state, square, board->at[square] == 'o', 1);
}

static void expect(const Game *game, const Word *state, bool agree, const char *what)
{
    PositionText text;
    if (agree)
        return;
    position_format(game, state, 1, text);
    fail_msg("%s: %s differs at \"%s\"", game->name, what, text);
}

/* The same number of moves, the same verdict, and a move that leads to `next`, if there is one. */
static void compare_rules(const PlainGame *plain, const Rules *rules, const PlainBoard *board,
                          const PlainBoard *next)
{
    const Game *game = rules->game;
    State state, wanted, reached;
    to_state(game, board, state);
    MoveList moves = {0};
    moves_legal(&moves, rules, state);
    expect(game, state, !rules->invalid(state), "validity");
    expect(game, state, moves.count == plain_moves(plain, board).count, "the number of moves");
    expect(game, state, rules->in_goal(state, NULL, 0) == plain->lost(board), "loss");
    int matches = 0;
    to_state(game, next ? next : board, wanted);
    for (int i = 0; i < moves.count; i++) {
        rules->apply(state, &moves.items[i], reached);
        matches += state_equal(game, reached, wanted);
    }
    expect(game, state, matches == (next != NULL), "a move");
    moves_free(&moves);
}

/* Returns how many positions the game has. */
static int play_out(const PlainGame *plain, unsigned *seed, PlainBoard *boards)
{
    boards[0] = plain_start(plain);
    for (int count = 1;; count++) {
        PlainMoves moves = plain_moves(plain, &boards[count - 1]);
        if (moves.count == 0)
            return count;
        boards[count] =
            plain_after(plain, &boards[count - 1], moves.items[rand_r(seed) % moves.count]);
    }
}

static bool compare_concept(const Trial *trial, const Rules *rules, const PlainBoard *board)
{
    State state;
    to_state(rules->game, board, state);
    bool verdict = trial->claim(plain_game(trial->game), board);
    expect(rules->game, state, rules->recognizers->test(state) == verdict, trial->concept);
    return verdict;
}

static void agrees_with_plain_c(void **context)
{
    const Trial *trial = *context;
    const PlainGame *plain = plain_game(trial->game);
    Arena arena = {0};
    const Program *program = load_program(&arena, &trial->concept, 1, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine =
        driver_open_engine(program, PART_MOVES | PART_PROOF | PART_TEST, PRINTING_WITH_LIBTCC);
    assert_non_null(engine);
    PlainBoard *boards = ARENA_ARRAY(&arena, PlainBoard, PLAIN_SQUARES + 1);
    unsigned seed = 1 + (unsigned)(trial - TRIALS);
    int verdicts[2] = {0};
    for (int playout = 0; playout < trial->playouts; playout++) {
        int count = play_out(plain, &seed, boards);
        for (int i = 0; i < count; i++) {
            const Rules *rules = engine_rules(engine);
            compare_rules(plain, rules, &boards[i], i + 1 < count ? &boards[i + 1] : NULL);
            if (count - i <= trial->tail)
                verdicts[compare_concept(trial, rules, &boards[i])]++;
        }
    }
    assert_true(verdicts[false] > 0 && verdicts[true] > 0);
    engine_close(engine);
    arena_free(&arena);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(TRIALS)];
    for (size_t i = 0; i < COUNT_OF(TRIALS); i++)
        tests[i] = (struct CMUnitTest){TRIALS[i].concept, agrees_with_plain_c,
                                       .initial_state = (void *)&TRIALS[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
