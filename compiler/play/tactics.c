/* A concept may be stated for either side, so there are four tests:
 *
 *                     to seek it                       to avoid it
 *     the mover wins  it holds now: its first move     it holds after my move
 *     the mover loses it holds after my move           it holds after some reply
 *
 * Later moves of a tactic are found by a search for its goal, within the plies that are left. */
#include "compiler/play/tactics.h"

#include "compiler/interp/first_move.h"
#include "compiler/interp/static_exchange.h"

enum { GOAL_TARGET = -1, PLAN_BUDGET = 4 * 1000 * 1000, GAIN_MAX = 9999 };

static void add_goal(Tactics *tactics, Tactic tactic)
{
    int goal = tactic.outcome.goal;
    for (int i = 0; i < tactics->count; i++)
        if (tactics->items[i].target == GOAL_TARGET && tactics->items[i].outcome.goal == goal)
            return;
    tactic.name = tactic.program->domain->game.goals[goal];
    tactic.outcome = (ConceptOutcome){LOSER_OPPONENT, goal, .plies = 1};
    tactic.target = GOAL_TARGET;
    ARENA_PUSH(tactics->arena, tactics->items, tactics->count, tactic);
}

void tactics_add(Tactics *tactics, const Program *program, const Engine *engine, int target)
{
    const Concept *concept = program->targets[target];
    Tactic tactic = {concept->name, .program = program, .engine = engine, .target = target};
    tactic_outcome_of(program, concept, &tactic.outcome);
    ARENA_PUSH(tactics->arena, tactics->items, tactics->count, tactic);
    if (tactic.outcome.goal != OTHER_GOAL)
        add_goal(tactics, tactic);
}

void tactics_free(Tactics *tactics)
{
    for (int i = 0; i < tactics->count; i++)
        fixpoint_cache_free(&tactics->items[i].fixpoints);
}

/* Prospects */

/* A worse goal comes first, then a greater gain, and then fewer plies. Each unit exceeds the whole
 * range of the next. */
static double value_of(Prospect prospect)
{
    if (!prospect.tactic)
        return 0;
    int gain = prospect.gain < GAIN_MAX ? prospect.gain : GAIN_MAX;
    double rank = OTHER_GOAL + 1 - prospect.tactic->outcome.goal;
    return (rank * (GAIN_MAX + 1) + gain) * 2 * (OUTCOME_PLIES_MAX + 2) - prospect.plies;
}

/* What a move allows outweighs what it wins only if that is a worse goal, or if it wins nothing. */
double tactics_score(const MoveRating *rating)
{
    const Tactic *won = rating->won.tactic, *allowed = rating->allowed.tactic;
    double loss = value_of(rating->allowed);
    if (!won || (allowed && allowed->outcome.goal < won->outcome.goal))
        return -loss;
    return value_of(rating->won) - loss / (loss + 1);
}

static void offer(Prospect *best, Prospect other)
{
    if (value_of(other) > value_of(*best))
        *best = other;
}

/* A tactic that starts after so many plies. */
static Prospect prospect_of(Tactic *tactic, int plies)
{
    const Game *game = &tactic->program->domain->game;
    return (Prospect){tactic, plies + tactic->outcome.plies,
                      .gain = outcome_gain(game, tactic->outcome.goal)};
}

/* Searches */

static Prover prover_open(Tactic *tactic, uint64_t budget)
{
    return (Prover){tactic->program, engine_rules(tactic->engine), budget, .in_order = true,
                    .fixpoints = &tactic->fixpoints};
}

/* Counts what the prover has spent of `budget`. False if it ran out. */
static bool prover_close(Tactics *tactics, Tactic *tactic, const Prover *prover, uint64_t budget)
{
    tactics->nodes += budget - prover->budget;
    tactic->unknown += prover->exhausted;
    return !prover->exhausted;
}

static bool recognizes(Tactics *tactics, Tactic *tactic, const Word *state)
{
    Verdict verdict =
        recognizer_verdict(&engine_rules(tactic->engine)->recognizers[tactic->target], state);
    tactics->nodes++;
    tactic->unknown += verdict == VERDICT_UNKNOWN;
    return verdict == VERDICT_TRUE;
}

/* The game's goals, in the form that the prover takes. */
static const Goal GAME_GOALS[GOAL_MAX];

/* Is the side to move in the tactic's goal? If so, this sets the prospect's gain. */
static bool is_in_goal(Prover *prover, SearchNode node, Prospect *prospect)
{
    int goal = prospect->tactic->outcome.goal;
    if (!prover_in_goal(prover, GAME_GOALS, goal, node))
        return false;
    int loss = prospect->gain ? exchange_loss(prover, node, &(bool){0}, NULL) : 0;
    prospect->gain = loss > prospect->gain ? loss : prospect->gain;
    return true;
}

/* Tests a goal after the last of so many plies. */
static void offer_goal(Tactics *tactics, Tactic *goal, SearchNode node, int plies, Prospect *best)
{
    Prover prover = prover_open(goal, PLAN_BUDGET);
    Prospect prospect = prospect_of(goal, plies - 1);
    prover.in_order = false;
    bool reached = is_in_goal(&prover, node, &prospect);
    if (prover_close(tactics, goal, &prover, PLAN_BUDGET) && reached)
        offer(best, prospect);
}

/* Tests the tactics of the side that has just moved, so many plies from the root. */
static void offer_finished(Tactics *tactics, SearchNode node, int plies, Prospect *best)
{
    for (Tactic *tactic = tactics->items; tactic < tactics->items + tactics->count; tactic++)
        if (tactic->target == GOAL_TARGET)
            offer_goal(tactics, tactic, node, plies, best);
        else if (tactic->outcome.loser == LOSER_MOVER && recognizes(tactics, tactic, node.state))
            offer(best, prospect_of(tactic, plies));
}

/* A gain is counted from the root, so a recapture that only evens a trade is not one. */
static void rate_move(Tactics *tactics, const Word *state, MoveRating *rating, MoveList *replies)
{
    Prover prover = {.rules = engine_rules(tactics->items->engine), .budget = UINT64_MAX};
    State buffer, reply_buffer;
    SearchNode next = prover_play(&prover, (SearchNode){.state = state}, &rating->move, buffer);
    offer_finished(tactics, next, 1, &rating->won);
    for (Tactic *tactic = tactics->items; tactic < tactics->items + tactics->count; tactic++)
        if (tactic->target != GOAL_TARGET && tactic->outcome.loser == LOSER_OPPONENT &&
            recognizes(tactics, tactic, next.state))
            offer(&rating->allowed, prospect_of(tactic, 1));
    prover_list(&prover, next.state, LEGAL_MOVES, replies);
    for (int i = 0; i < replies->count; i++)
        offer_finished(tactics, prover_play(&prover, next, &replies->items[i], reply_buffer), 2,
                       &rating->allowed);
    tactics->nodes += UINT64_MAX - prover.budget;
}

/* Every move that stays inside a `forces` or `suffers` fits it, but only the best is sure to make
 * progress. So that is asked for as the first move of a `forces`. */
static FirstMove first_move_of(Prover *prover, const Tactic *tactic, const Word *state)
{
    if (!tactic->outcome.reachability)
        return first_move_find(prover, tactic->program->targets[tactic->target], state, NULL);
    Concept winner = *tactic->outcome.reachability;
    winner.plies += !winner.wins && winner.plies != PLIES_ANY;
    winner.wins = true;
    FirstMove first = first_move_find(prover, &winner, state, NULL);
    return (FirstMove){.moves = first.moves, .first = first.first};
}

static void offer_first_move(Tactics *tactics, Tactic *tactic, const Word *state,
                             MoveRating *ratings, int count)
{
    Prover prover = prover_open(tactic, INTERPRETER_BUDGET);
    FirstMove first = first_move_of(&prover, tactic, state);
    if (!prover_close(tactics, tactic, &prover, INTERPRETER_BUDGET) || !first.moves)
        return;
    for (int i = 0; i < count; i++)
        if (prover_same_move(&prover, &ratings[i].move, &first.first) &&
            (tactic->outcome.loser == LOSER_OPPONENT || ratings[i].won.tactic == tactic))
            offer(&ratings[i].won, prospect_of(tactic, 0));
}

static bool has_first_move(Tactics *tactics, Tactic *tactic, const Word *state,
                           const MoveRating *ratings, int count)
{
    if (tactic->outcome.loser == LOSER_OPPONENT)
        return tactic->target != GOAL_TARGET && recognizes(tactics, tactic, state);
    for (int i = 0; tactic->outcome.reachability && i < count; i++)
        if (ratings[i].won.tactic == tactic)
            return true;
    return false;
}

/* Does the move force the goal, or a worse one, within the prospect's plies? */
static bool forces_goal(Prover *prover, SearchNode node, const Move *move, Prospect *prospect)
{
    State buffer;
    SearchNode next = prover_play(prover, node, move, buffer);
    if (prospect->plies == 1)
        return is_in_goal(prover, next, prospect);
    MoveList replies = {0};
    prover_list(prover, next.state, LEGAL_MOVES, &replies);
    Outcome outcome = {GAME_GOALS, prospect->tactic->outcome.goal, prospect->plies - 2};
    bool forced = replies.count > 0 && !prover_escape(prover, outcome, next, &replies);
    moves_free(&replies);
    return forced;
}

/* Iterative deepening, so that the moves that it finds are the quickest. */
static void offer_plan(Tactics *tactics, const TacticPlan *plan, const Word *state,
                       MoveRating *ratings, int count)
{
    Prover prover = prover_open(plan->tactic, PLAN_BUDGET);
    bool found = false;
    for (int plies = 1; plies <= plan->plies && !found && !prover.exhausted; plies += 2)
        for (int i = 0; i < count; i++) {
            Prospect prospect = {plan->tactic, plies, prospect_of(plan->tactic, 0).gain, true};
            if (!forces_goal(&prover, (SearchNode){state, .root = plan->root}, &ratings[i].move,
                             &prospect) ||
                prover.exhausted)
                continue;
            found = true;
            if (value_of(prospect) >= value_of(ratings[i].won))
                ratings[i].won = prospect;
        }
    prover_close(tactics, plan->tactic, &prover, PLAN_BUDGET);
}

static TacticPlan *plan_of(Tactics *tactics, const Word *state)
{
    return &tactics->plans[state_side(&tactics->items->program->domain->game, state)];
}

void tactics_rate(Tactics *tactics, const Word *state, MoveRating *ratings, int count)
{
    MoveList replies = {0};
    for (int i = 0; i < count; i++)
        rate_move(tactics, state, &ratings[i], &replies);
    moves_free(&replies);
    for (Tactic *tactic = tactics->items; tactic < tactics->items + tactics->count; tactic++)
        if (has_first_move(tactics, tactic, state, ratings, count))
            offer_first_move(tactics, tactic, state, ratings, count);
    if (plan_of(tactics, state)->tactic)
        offer_plan(tactics, plan_of(tactics, state), state, ratings, count);
}

/* Playing */

static void count_avoided(Tactics *tactics, const MoveRating *ratings, int count,
                          const MoveRating *chosen)
{
    for (Tactic *tactic = tactics->items; tactic < tactics->items + tactics->count; tactic++) {
        bool threatened = false;
        for (int i = 0; i < count; i++)
            threatened |= ratings[i].allowed.tactic == tactic &&
                          value_of(ratings[i].allowed) > value_of(chosen->allowed);
        tactic->avoided += threatened;
    }
}

const char *tactics_play(Tactics *tactics, const Word *state, const MoveRating *ratings, int count,
                         const Move *move)
{
    const Game *game = &tactics->items->program->domain->game;
    TacticPlan *plan = plan_of(tactics, state);
    const MoveRating *chosen = ratings;
    plan->tactic = NULL;
    while (chosen < ratings + count && prover_compare(game, &chosen->move, move) != 0)
        chosen++;
    if (chosen == ratings + count)
        return NULL;
    count_avoided(tactics, ratings, count, chosen);
    Tactic *tactic = chosen->won.tactic;
    if (!tactic)
        return NULL;
    tactic->played += !chosen->won.planned;
    if (!chosen->won.planned)
        state_copy(game, plan->root, state);
    plan->plies = chosen->won.plies - 2;
    if (plan->plies > 0 && tactic->outcome.goal != OTHER_GOAL && !tactic->outcome.reachability)
        plan->tactic = tactic;
    return tactic->name;
}
