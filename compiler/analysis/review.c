#include "compiler/analysis/review.h"

#include "compiler/analysis/search.h"
#include "compiler/interp/static_exchange.h"

#include <math.h>

enum {
    WINNING_SCORE = 200,
    MISTAKE_SCORE = 200,
    SHORT_MATE = UCI_MATE - 3,
    SOLUTION_LENGTH_MAX = 15,
    SCREENING_DIVISOR = 10,
    SCREENING_NODES_MIN = 100,
    SCREENING_SCORE = 0,
};

/* Differences in winning chances. */
#define UNIQUE_GAP 0.7
#define SCREENING_GAP 0.25
#define UNSOUND_GAP 0.2
#define MISTAKE_GAP 0.1

typedef struct Analysis {
    const Word *state;
    int nodes, wanted;
    int count; /* of lines; if it is 0, the first line has only the score of the game's result */
    UciLine lines[UCI_LINES_MAX];
    struct Analysis *earlier;
} Analysis;

static double winning_chances(int score)
{
    return 2 / (1 + exp(-0.00368208 * score)) - 1;
}

static double gap_between(int better, int worse)
{
    return winning_chances(better) - winning_chances(worse);
}

static bool is_mate(int score)
{
    return score >= UCI_MATE - UCI_MATE_MOVES_MAX;
}

static const Analysis *analyse_with(Review *review, const Word *state, int nodes, int wanted)
{
    const Rules *rules = review->prover->rules;
    for (const Analysis *known = review->latest; known; known = known->earlier)
        if (known->nodes == nodes && known->wanted >= wanted &&
            state_equal(rules->game, known->state, state))
            return known;
    if (!review->latest)
        uci_new_game(review->uci);
    Analysis *result = ARENA_NEW(review->arena, Analysis);
    *result = (Analysis){arena_copy(review->arena, state, state_size(rules->game)), nodes, wanted,
                         .earlier = review->latest};
    result->count = uci_search(review->uci, rules, state, nodes, wanted, result->lines);
    if (result->count == 0)
        result->lines[0].score =
            UCI_MATE * search_result(review->prover, (SearchNode){.state = state});
    return review->latest = result;
}

static const Analysis *analyse(Review *review, const Word *state, int wanted)
{
    return analyse_with(review, state, review->uci->settings.nodes, wanted);
}

/* The line of a move, if an analysis has it. */
static const UciLine *line_of(const Review *review, const Analysis *analysis, const Move *move)
{
    for (int i = 0; i < analysis->count; i++)
        if (solution_moves_agree(review->prover->rules, analysis->state, move,
                                 &analysis->lines[i].move))
            return &analysis->lines[i];
    return NULL;
}

static int score_of(Review *review, const Word *state, const Move *move)
{
    const UciLine *line = line_of(review, analyse(review, state, 1), move);
    if (line)
        return line->score;
    State next;
    review->prover->rules->apply(state, move, next);
    int score = -analyse(review, next, 1)->lines[0].score;
    return score - is_mate(score);
}

/* A forced move stands out. */
static bool stands_out(const Analysis *analysis, int least, double gap)
{
    const UciLine *lines = analysis->lines;
    return analysis->count > 0 && lines[0].score >= least &&
           (analysis->count == 1 || gap_between(lines[0].score, lines[1].score) >= gap);
}

/* Lichess's test for a puzzle's move. Most positions fail it by far, so a short search goes first.
 */
static bool has_only_move(Review *review, const Word *state)
{
    int nodes = review->uci->settings.nodes / SCREENING_DIVISOR;
    if (nodes >= SCREENING_NODES_MIN &&
        !stands_out(analyse_with(review, state, nodes, 2), SCREENING_SCORE, SCREENING_GAP))
        return false;
    return stands_out(analyse(review, state, 2), WINNING_SCORE, UNIQUE_GAP);
}

/* Does the move take a piece that has just captured? */
static bool is_recapture(const Rules *rules, const Word *before, const Word *state,
                         const Move *move)
{
    const Game *game = rules->game;
    State next;
    rules->apply(state, move, next);
    return before && exchange_piece_count(game, state) < exchange_piece_count(game, before) &&
           exchange_is_recapture(game, (SearchNode){state, .before = before}, next);
}

/* The winner's best move if it is an exercise, or NULL. `expected` may be NULL. */
static const Move *unique_move(Review *review, const Word *before, const Word *state,
                               const Move *expected)
{
    const Rules *rules = review->prover->rules;
    if ((expected && is_recapture(rules, before, state, expected)) ||
        moves_total(rules, state, LEGAL_MOVES) < 2 || !has_only_move(review, state))
        return NULL;
    const Move *best = &analyse(review, state, 2)->lines[0].move;
    return is_recapture(rules, before, state, best) ? NULL : best;
}

static bool is_first_move(const Candidate *candidate, const Move *move)
{
    return move && (!candidate->first || (candidate->is_first_move &&
                                          candidate->is_first_move(candidate->context, move)));
}

/* A side that is far ahead still wins after a bad move, so it is also compared with the best. */
static bool is_sound(Review *review, const Word *state, const Move *move)
{
    int score = score_of(review, state, move);
    return score >= WINNING_SCORE &&
           gap_between(analyse(review, state, 1)->lines[0].score, score) <= UNSOUND_GAP;
}

static const Move *winning_move(Review *review, const Candidate *candidate)
{
    const Word *state = candidate->state;
    const Analysis *analysis = analyse(review, state, 1);
    const Move *best = &analysis->lines[0].move, *played = candidate->played;
    if (analysis->count == 0 || analysis->lines[0].score < WINNING_SCORE)
        return NULL;
    const Move *first = is_first_move(candidate, best) ? best : candidate->first;
    if (is_first_move(candidate, played) && is_sound(review, state, played) &&
        !review_is_mistake(review, state, played, first))
        return played;
    return is_sound(review, state, first) ? first : NULL;
}

static bool confirm_attack(Review *review, const Candidate *candidate, Solution *solution)
{
    const Move *move =
        review->unique ? unique_move(review, candidate->before, candidate->state, candidate->first)
                       : winning_move(review, candidate);
    if (!move || (review->unique && !is_first_move(candidate, move)))
        return false;
    solution_add(solution, move);
    return true;
}

static bool confirm_defence(Review *review, const Candidate *candidate, Solution *solution)
{
    const Analysis *analysis = analyse(review, candidate->state, 1);
    const Move *best = &analysis->lines[0].move;
    if (analysis->count == 0 || analysis->lines[0].score > -WINNING_SCORE)
        return false;
    solution_add(solution, is_first_move(candidate, candidate->played) ? candidate->played
                           : is_first_move(candidate, best)            ? best
                                                                       : candidate->first);
    return confirm_attack(
        review, &(Candidate){solution_end(solution).state, .before = candidate->state}, solution);
}

bool review_confirm(Review *review, const Candidate *candidate, Solution *solution)
{
    return (candidate->defends ? confirm_defence : confirm_attack)(review, candidate, solution);
}

/* Far ahead, a difference of a few pawns is noise, but a short mate is not. */
bool review_is_mistake(Review *review, const Word *state, const Move *move, const Move *first)
{
    int better = score_of(review, state, first), score = score_of(review, state, move);
    if (better >= SHORT_MATE)
        return !is_mate(score);
    return better - score >= MISTAKE_SCORE && gap_between(better, score) >= MISTAKE_GAP;
}

/* The best reply to the solution's last move; NULL at the end of the game. */
static const Move *best_reply(Review *review, const Solution *solution)
{
    SearchNode end = solution_end(solution);
    if (moves_total(solution->rules, end.state, LEGAL_MOVES) == 0)
        return NULL;
    const UciLine *line = line_of(review, analyse(review, end.before, 1), end.last);
    if (line && line->has_reply)
        return &line->reply;
    const Analysis *analysis = analyse(review, end.state, 1);
    return analysis->count ? &analysis->lines[0].move : NULL;
}

/* Adds the winner's next move, if the solution goes on. Lichess accepts any mate in one as a
 * puzzle's last move. */
static bool add_follow_up(Review *review, Solution *solution, int length)
{
    const Word *state = solution_end(solution).state;
    Move move;
    if (!search_immediate_win(review->prover, state, &move)) {
        bool is_needed = !review->unique && solution->length < length;
        const Analysis *analysis =
            is_needed || has_only_move(review, state) ? analyse(review, state, 1) : NULL;
        if (!analysis || analysis->count == 0)
            return false;
        move = analysis->lines[0].move;
    }
    solution_add(solution, &move);
    return true;
}

void review_extend(Review *review, Solution *solution, int length)
{
    for (const Move *reply;
         solution->length < SOLUTION_LENGTH_MAX && (reply = best_reply(review, solution));) {
        solution_add(solution, reply);
        if (!add_follow_up(review, solution, length)) {
            solution->length--;
            return;
        }
    }
}
