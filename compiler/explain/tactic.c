#include "compiler/explain/tactic.h"

#include "compiler/analysis/continuation.h"
#include "compiler/explain/best_line.h"
#include "compiler/explain/claim.h"
#include "compiler/explain/key_pieces.h"
#include "compiler/interp/fixpoint.h"

enum { PROOF_BUDGET = 5 * 1000 * 1000 }; /* nodes */

static const Rules *rules_of(const Tactic *tactic)
{
    return tactic->context->prover->rules;
}

static const Word *state_of(const Tactic *tactic)
{
    return tactic->context->at->state;
}

static int side_of(const Tactic *tactic)
{
    return state_side(rules_of(tactic)->game, state_of(tactic));
}

const Move *tactic_first_move(const Tactic *tactic)
{
    return tactic->solution.length ? tactic->solution.plies[0].move : NULL;
}

bool tactic_was_played(const Tactic *tactic)
{
    const Move *first = tactic_first_move(tactic), *played = tactic->context->played;
    return first && played &&
           solution_moves_agree(rules_of(tactic), state_of(tactic), first, played);
}

bool tactic_defends(const Tactic *tactic)
{
    return side_of(tactic) == tactic->objective.loser;
}

/* Each step has a budget of its own, so that one that is too costly spoils no other. */
static Prover *refill(const Tactic *tactic, uint64_t budget)
{
    Prover *prover = tactic->context->prover;
    prover->budget = budget;
    prover->exhausted = false;
    prover->limit = LIMIT_NONE;
    return prover;
}

/* Moves are compared at the depth of the concept's longest line. */
static Search *aim_to_compare(const Tactic *tactic)
{
    Objective objective = tactic->objective;
    Objective whole = claim_objective(tactic->first.concept, NULL, side_of(tactic));
    if (search_can_reach(whole) && whole.loser == objective.loser)
        objective.plies = whole.plies;
    search_aim(tactic->context->search, refill(tactic, BEST_LINE_BUDGET), objective);
    return tactic->context->search;
}

/* The proof that starts with a move. Its `moves` is false if there is none. */
static FirstMove proof_from(const Tactic *tactic, const Move *move)
{
    State next;
    rules_of(tactic)->apply(state_of(tactic), move, next);
    return first_move_to(tactic->context->prover, tactic->first.concept, state_of(tactic), next);
}

static void set_first(Tactic *tactic, FirstMove first)
{
    tactic->first = first;
    tactic->claim = claim_of_line(tactic->context->arena, rules_of(tactic)->game, first.concept,
                                  first.line, side_of(tactic));
    tactic->objective = claim_objective(first.concept, first.line, side_of(tactic));
}

typedef struct {
    const Tactic *tactic;
    FirstMove *items;
    int count;
} FirstMoves;

static void add_first_move(void *context, const FirstMove *first)
{
    FirstMoves *list = context;
    for (int i = 0; i < list->count; i++)
        if (prover_same_move(list->tactic->context->prover, &list->items[i].first, &first->first))
            return;
    ARENA_PUSH(list->tactic->context->arena, list->items, list->count, *first);
}

/* Of two that gain as much, the one with the shorter line, or else the first in the prover's order.
 */
static bool comes_before(const Game *game, const FirstMove *a, const FirstMove *b)
{
    int longer = a->line->plies - b->line->plies;
    return (longer ? longer : prover_compare(game, &a->first, &b->first)) < 0;
}

static FirstMove greatest_gain(const FirstMoves *list, Objective objective)
{
    const Tactic *tactic = list->tactic;
    Search *search = tactic->context->search;
    search_aim(search, refill(tactic, BEST_LINE_BUDGET), objective);
    FirstMove best = list->items[0];
    Score most = SCORE_LOWEST + 1;
    for (const FirstMove *other = list->items; other < list->items + list->count; other++) {
        Score score = search_score_move(search, state_of(tactic), &other->first, most - 1);
        if (search->prover->exhausted)
            break;
        if (score > most || (score == most && comes_before(rules_of(tactic)->game, other, &best))) {
            best = *other;
            most = score;
        }
    }
    return best;
}

static bool opens_with_forall(const Concept *concept)
{
    for (const Line *line = concept->lines; line < concept->lines + concept->line_count; line++)
        for (int i = 0; i < line->step_count; i++)
            if (line->steps[i].kind == STEP_FORALL && line->steps[i].ply == 0)
                return true;
    return false;
}

/* Where the side to move wins material, first moves differ in how much. `moves` is false for any
 * other concept. All are compared, so the interpreter need not sort its moves. */
static FirstMove best_gaining_move(const Tactic *tactic, const Concept *concept,
                                   const Word *preferred)
{
    Objective objective = claim_objective(concept, NULL, side_of(tactic));
    if (!search_can_reach(objective) || !rules_of(tactic)->game->gains[objective.goal] ||
        objective.loser == side_of(tactic) || opens_with_forall(concept))
        return (FirstMove){0};
    Prover prover = *refill(tactic, PROOF_BUDGET);
    prover.in_order = false;
    FirstMove first =
        preferred ? first_move_to(&prover, concept, state_of(tactic), preferred) : (FirstMove){0};
    FirstMoves list = {.tactic = tactic};
    if (!first.moves)
        first_move_each(&prover, concept, state_of(tactic),
                        (FirstMoveVisitor){add_first_move, &list});
    return prover.exhausted ? (FirstMove){0}
           : list.count > 1 ? greatest_gain(&list, objective)
           : list.count     ? list.items[0]
                            : first;
}

/* The proof that starts with the search's best move, if there is one. */
static FirstMove proof_from_best(const Tactic *tactic, Search *search, int depth)
{
    Move move;
    if (depth <= 0 ||
        !search_best_move(search, (SearchNode){.state = state_of(tactic)}, depth, &move))
        return (FirstMove){0};
    FirstMove first = proof_from(tactic, &move);
    return search->prover->exhausted ? (FirstMove){0} : first;
}

/* The best defence, or a quicker win, if that starts a proof. */
static FirstMove best_by_search(const Tactic *tactic)
{
    return proof_from_best(tactic, aim_to_compare(tactic),
                           tactic->objective.plies - (tactic_defends(tactic) ? 0 : 2));
}

static void find_any_first(Tactic *tactic, const Concept *concept, const Word *preferred)
{
    Prover *prover = refill(tactic, PROOF_BUDGET);
    FirstMove first = first_move_find(prover, concept, state_of(tactic), preferred);
    set_first(tactic, prover->exhausted ? (FirstMove){.concept = concept} : first);
    if (prover->exhausted)
        tactic->claim = arena_format(
            tactic->context->arena, "%s%sthe search for its first move stopped at the budget",
            tactic->claim ? tactic->claim : "", tactic->claim ? ", but " : "");
    if (!tactic->first.moves || !first.line || first.is_preferred ||
        !search_can_reach(tactic->objective))
        return;
    FirstMove best =
        first.concept == concept ? (FirstMove){0} : best_gaining_move(tactic, first.concept, NULL);
    best = best.moves ? best : best_by_search(tactic);
    if (best.moves)
        set_first(tactic, best);
}

/* Where the best move of all starts a proof, no other first move need be found. */
static FirstMove best_move_of_all(Tactic *tactic, const Concept *concept)
{
    Objective objective = claim_objective(concept, NULL, side_of(tactic));
    if (!search_can_reach(objective) || concept->reachability)
        return (FirstMove){0};
    tactic->first.concept = concept;
    search_aim(tactic->context->search, refill(tactic, BEST_LINE_BUDGET), objective);
    return proof_from_best(tactic, tactic->context->search, objective.plies);
}

/* Would a first move have won the game at once, where the played move does not? */
static bool passes_up_win(Tactic *tactic, const Concept *concept)
{
    Prover *prover = refill(tactic, PROOF_BUDGET);
    Move win;
    tactic->first.concept = concept;
    return search_immediate_win(prover, state_of(tactic), &win) &&
           !search_wins_at_once(prover, state_of(tactic), tactic->context->played) &&
           proof_from(tactic, &win).moves;
}

/* With an engine, it is for the engine to say whether the played move is a good first move. That
 * leaves the best to be found at every match, which for a broad concept is quickest by search. */
static void find_in_position(Tactic *tactic, const Concept *concept)
{
    const TacticContext *context = tactic->context;
    State next;
    const Word *preferred =
        context->played && !context->review && !passes_up_win(tactic, concept) ? next : NULL;
    if (preferred)
        rules_of(tactic)->apply(state_of(tactic), context->played, next);
    FirstMove first = context->review ? best_move_of_all(tactic, concept) : (FirstMove){0};
    if (!first.moves)
        first = best_gaining_move(tactic, concept, preferred);
    if (first.moves)
        set_first(tactic, first);
    else
        find_any_first(tactic, concept, preferred);
    if (tactic->first.moves)
        solution_add(&tactic->solution, &tactic->first.first);
}

/* The first move of a concept about played moves is the first of its variation. */
static void find_in_line(Tactic *tactic, const Concept *concept)
{
    const TacticContext *context = tactic->context;
    const Program *program = context->prover->program;
    const Rules *rules = rules_of(tactic);
    const Explanation *explanation =
        proof_explain_line(context->arena, program, rules, concept, context->at->line,
                           record_position_index(context->at), PROOF_BUDGET);
    tactic->played_line = best_line_of(context->arena, program, rules, explanation,
                                       state_of(tactic), context->at->line);
    tactic->explanation = explanation;
    tactic->first.concept = concept;
    tactic->objective = (Objective){NO_GOAL, 1, !side_of(tactic)};
    if (explanation->line_count)
        tactic->claim = claim_of_line(context->arena, rules->game, concept,
                                      explanation->lines[0].line, explanation->side);
    best_line_add_moves(&tactic->solution, &tactic->played_line);
}

Tactic tactic_find(const TacticContext *context, const Concept *concept)
{
    Tactic tactic = {
        context, .solution = {context->arena, context->prover->rules, context->at->state, 0, NULL}};
    (concept->needs_line ? find_in_line : find_in_position)(&tactic, concept);
    return tactic;
}

/* Is a reachability game still won, within its limit, after the played move? */
static bool still_forces(const Tactic *tactic, Prover *prover)
{
    Concept after = *tactic->first.concept;
    after.wins = false;
    after.plies -= after.plies != PLIES_ANY;
    State next;
    prover->rules->apply(state_of(tactic), tactic->context->played, next);
    return fixpoint_holds(prover, &after, next);
}

/* The search cannot see the defences of a line that is too deep for it. */
static MatchOutcome outcome_by_search(const Tactic *tactic)
{
    if (tactic_defends(tactic) && !search_can_reach(tactic->objective))
        return OUTCOME_UNKNOWN;
    Search *search = aim_to_compare(tactic);
    bool as_good = tactic->first.concept->reachability && !tactic_defends(tactic)
                       ? still_forces(tactic, search->prover)
                       : search_is_as_good(search, state_of(tactic), tactic->context->played,
                                           tactic_first_move(tactic));
    return search->prover->exhausted ? OUTCOME_UNKNOWN : as_good ? OUTCOME_AS_GOOD : OUTCOME_MISSED;
}

MatchOutcome tactic_outcome(const Tactic *tactic)
{
    const TacticContext *context = tactic->context;
    const Move *first = tactic_first_move(tactic);
    if (!first || !context->played)
        return OUTCOME_UNKNOWN;
    if (tactic_was_played(tactic))
        return OUTCOME_PLAYED;
    if (!context->review)
        return outcome_by_search(tactic);
    return review_is_mistake(context->review, state_of(tactic), context->played, first)
               ? OUTCOME_MISSED
               : OUTCOME_AS_GOOD;
}

static bool is_first_move(void *context, const Move *move)
{
    const Tactic *tactic = context;
    if (solution_moves_agree(rules_of(tactic), state_of(tactic), move, tactic_first_move(tactic)))
        return true;
    const Prover *prover = refill(tactic, PROOF_BUDGET);
    return tactic->first.line && proof_from(tactic, move).moves && !prover->exhausted;
}

bool tactic_confirm(Tactic *tactic)
{
    const TacticContext *context = tactic->context;
    if (!context->review)
        return true;
    const Record *record = context->at->record;
    int count = record->lead_in + context->at->place.ply;
    State before;
    bool has_before = context->review->unique && count > 0 &&
                      record_play(rules_of(tactic), record, count - 1, before, &(int){0});
    Candidate candidate = {state_of(tactic),
                           has_before ? before : NULL,
                           tactic_defends(tactic),
                           tactic_first_move(tactic),
                           context->played,
                           is_first_move,
                           tactic};
    Solution solution = {context->arena, rules_of(tactic), state_of(tactic), 0, NULL};
    refill(tactic, PROOF_BUDGET);
    if (!review_confirm(context->review, &candidate, &solution))
        return false;
    tactic->solution = solution;
    refill(tactic, PROOF_BUDGET);
    if (tactic->first.line && tactic->first.moves) {
        FirstMove first = proof_from(tactic, tactic_first_move(tactic));
        set_first(tactic, first.moves ? first : tactic->first);
    }
    return true;
}

static Variation variation_of_proof(const Tactic *tactic, bool with_key_pieces)
{
    const FirstMove *first = &tactic->first;
    const Explanation *explanation = tactic->explanation;
    Variation variation = tactic->played_line;
    if (!first->concept->needs_line && !first->trusted && (first->line || first->moves)) {
        Arena *arena = tactic->context->arena;
        const Word *after = first->moves ? solution_state(&tactic->solution, 1) : NULL;
        explanation = proof_follow(arena, refill(tactic, PROOF_BUDGET), first->concept, first->line,
                                   state_of(tactic), after);
        variation = variation_of(arena, rules_of(tactic), explanation, after);
    }
    if (explanation && with_key_pieces)
        variation.key_pieces = key_pieces_of_proof(tactic->context->prover->program, explanation);
    return variation;
}

/* An engine has confirmed only one first move, so with an engine there are no alternatives. */
static void add_alternatives(const Tactic *tactic, Variation *variation)
{
    if (tactic->context->review || !tactic->first.moves || !tactic->first.line ||
        tactic_defends(tactic))
        return;
    Prover *prover = refill(tactic, BEST_LINE_BUDGET);
    MoveList moves = {0};
    prover_list(prover, state_of(tactic), LEGAL_MOVES, &moves);
    for (int i = 0; i < moves.count && !prover->exhausted; i++)
        if (!prover_same_move(prover, &moves.items[i], &tactic->first.first) &&
            proof_from(tactic, &moves.items[i]).moves && !prover->exhausted)
            ARENA_PUSH(tactic->context->arena, variation->alternatives,
                       variation->alternative_count, moves.items[i]);
    moves_free(&moves);
}

/* False if only the proof can give the line. A reachability game's is already the best. */
static bool extend_by_search(Tactic *tactic)
{
    if (!tactic->first.moves || !tactic->first.line || !search_can_reach(tactic->objective))
        return false;
    Search *search = tactic->context->search;
    search_aim(search, refill(tactic, BEST_LINE_BUDGET), tactic->objective);
    continuation_add(search, &tactic->solution, tactic->objective.plies);
    return !search->prover->exhausted;
}

Variation tactic_solve(Tactic *tactic, bool with_notes)
{
    Review *review = tactic->context->review;
    refill(tactic, PROOF_BUDGET);
    if (review)
        review_extend(review, &tactic->solution, tactic->objective.plies);
    bool is_solved = review || extend_by_search(tactic);
    Variation proof =
        with_notes || !is_solved ? variation_of_proof(tactic, with_notes) : (Variation){0};
    if (!is_solved && proof.event_count) {
        tactic->solution.length = 0;
        best_line_add_moves(&tactic->solution, &proof);
    }
    if (with_notes)
        add_alternatives(tactic, &proof);
    return best_line_with_notes(&tactic->solution, &proof);
}
