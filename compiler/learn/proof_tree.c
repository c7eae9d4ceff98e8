#include "compiler/learn/proof_tree.h"

/* Nodes charged for each branch that is kept, so that the budget bounds memory too. */
enum { BRANCH_COST = 40 };

/* Cancellation is polled, and progress reported, so far from the leaves. */
enum { POLL_PLIES = 3 };

/* The most moves that a forcing search tries in one position. */
enum { FORCING_MOVES_MAX = 6 };

/* The budget of the goals that are concepts is so many times that of the search. */
enum { GOAL_BUDGET_FACTOR = 2 };

/* The delegate of a ProofSearch. */
static bool evaluate_goal(Prover *prover, const Concept *concept, const Word *state)
{
    ProofSearch *search = (ProofSearch *)prover;
    Verdict verdict = evaluator_test(search->evaluator, concept, state, &search->goal_budget);
    if (verdict == VERDICT_UNKNOWN)
        prover->verdicts = NULL; /* its answers are no longer exact */
    return verdict == VERDICT_TRUE;
}

ProofSearch proof_search_begin(const Lesson *lesson, uint64_t budget, ProgressMeter *meter)
{
    Prover prover = {lesson->program, rules_current(lesson->rules), .budget = budget,
                     .delegate = lesson->evaluator ? evaluate_goal : NULL};
    if (lesson->evaluator && !lesson->as_released)
        prover.verdicts = evaluator_cache(lesson->evaluator);
    return (ProofSearch){prover,
                         lesson->goals,
                         .meter = meter,
                         .full_budget = budget,
                         .evaluator = lesson->evaluator,
                         .goal_budget = GOAL_BUDGET_FACTOR * budget};
}

/* Cancellation exhausts the prover, and the caller stops. */
static void poll_host(ProofSearch *search)
{
    Prover *prover = &search->prover;
    prover->exhausted |= task_cancelled();
    if (search->meter)
        progress_meter_within(search->meter,
                              1 - (double)prover->budget / (double)search->full_budget);
}

static bool is_winners_turn(Outcome outcome)
{
    return outcome.plies % 2 == 1;
}

typedef struct {
    Move move;
    int replies;
} RankedMove;

/* Keeps the moves that leave the fewest replies, in that order. A move that leaves a choice must
 * also take away half of the most replies that any move leaves. */
static void keep_forcing_moves(Prover *prover, SearchNode position, MoveList *list)
{
    RankedMove ranked[FORCING_MOVES_MAX + 1];
    int count = 0, most = 0;
    for (int i = 0; i < list->count; i++) {
        State buffer;
        const Word *after = prover_play(prover, position, &list->items[i], buffer).state;
        int replies = moves_total(prover->rules, after, LEGAL_MOVES), place = count;
        for (; place > 0 && ranked[place - 1].replies > replies; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = (RankedMove){list->items[i], replies};
        count += count < FORCING_MOVES_MAX;
        most = replies > most ? replies : most;
    }
    list->count = 0;
    for (int i = 0; i < count; i++)
        if (ranked[i].replies <= 1 || 2 * ranked[i].replies <= most)
            list->items[list->count++] = ranked[i].move;
}

/* The moves that the search tries in this position. */
static void list_moves(ProofSearch *search, Outcome outcome, SearchNode position, MoveList *list)
{
    prover_list(&search->prover, position.state, LEGAL_MOVES, list);
    if (search->forcing && is_winners_turn(outcome) && outcome.plies > 1)
        keep_forcing_moves(&search->prover, position, list);
}

static bool reaches(ProofSearch *search, Outcome outcome, SearchNode position);

static bool some_move_reaches(ProofSearch *search, Outcome next, SearchNode position,
                              const MoveList *list)
{
    Prover *prover = &search->prover;
    for (int i = 0; i < list->count && !prover->exhausted; i++) {
        State buffer;
        if (reaches(search, next, prover_play(prover, position, &list->items[i], buffer)))
            return true;
    }
    return false;
}

static bool no_move_escapes(ProofSearch *search, Outcome next, SearchNode position,
                            const MoveList *list)
{
    bool reached = false;
    for (int i = 0; i < list->count; i++) {
        State buffer;
        SearchNode after = prover_play(&search->prover, position, &list->items[i], buffer);
        if (reaches(search, next, after))
            reached = true;
        else if (!prover_excuses(&search->prover, next, next.goal, after))
            return false;
    }
    return reached;
}

static bool search_moves(ProofSearch *search, Outcome outcome, SearchNode position)
{
    if (outcome.plies >= POLL_PLIES)
        poll_host(search);
    if (search->prover.exhausted)
        return false;
    MoveList list = {0};
    list_moves(search, outcome, position, &list);
    bool reached = is_winners_turn(outcome)
                       ? some_move_reaches(search, outcome_one_ply_on(outcome), position, &list)
                       : no_move_escapes(search, outcome_one_ply_on(outcome), position, &list);
    moves_free(&list);
    return reached;
}

static bool reaches(ProofSearch *search, Outcome outcome, SearchNode position)
{
    Prover *prover = &search->prover;
    if (outcome.plies == 0)
        return prover_in_goal(prover, outcome.goals, outcome.goal, position);
    if (!prover->verdicts || outcome.plies < CACHED_PLIES_MIN)
        return search_moves(search, outcome, position);
    const int details[] = {outcome.goal, outcome.plies, search->forcing};
    CachedQuestion question = prover_look_up(prover, outcome.goals, details, 3, position);
    return question.verdict == VERDICT_UNKNOWN
               ? prover_store(prover, question, search_moves(search, outcome, position))
               : question.verdict == VERDICT_TRUE;
}

bool proof_tree_exists(ProofSearch *search, Endpoint endpoint, const Word *state)
{
    return reaches(search, (Outcome){search->goals, endpoint.goal, endpoint.depth},
                   (SearchNode){.state = state}) &&
           !search->prover.exhausted;
}

static int worst_excuse(Prover *prover, Outcome next, SearchNode after)
{
    for (int goal = 0; goal <= next.goal; goal++)
        if (prover_excuses(prover, next, goal, after))
            return goal;
    return NO_EXCUSE;
}

static void add_branch(Arena *arena, Prover *prover, ProofBranches *branches, ProofBranch branch)
{
    prover_spend(prover, BRANCH_COST);
    ARENA_PUSH(arena, branches->items, branches->count, branch);
}

static void record_notes(Arena *arena, Prover *prover, ProofTree *node, const Word *state)
{
    MoveList list = {0};
    for (int note = 0; note < prover->rules->game->note_count; note++) {
        prover_list(prover, state, note, &list);
        for (int i = 0; i < list.count; i++)
            add_branch(arena, prover, &node->answers,
                       (ProofBranch){list.items[i], NO_EXCUSE, .next = node});
    }
    moves_free(&list);
}

/* `list` has the moves of the node's branches. prover_keep_best() keeps their order. */
static void mark_best(Prover *prover, Outcome next, SearchNode position, MoveList *list,
                      ProofTree *node)
{
    prover_keep_best(prover, next, position, list);
    for (int i = 0, kept = 0; i < node->moves.count && kept < list->count; i++) {
        ProofBranch *branch = &node->moves.items[i];
        branch->best = prover_same_move(prover, &branch->move, &list->items[kept]);
        kept += branch->best;
    }
}

/* Records the notes' answers in the first `noted` plies, counting from this node. */
static ProofTree *grow(Arena *arena, ProofSearch *search, Outcome outcome, SearchNode position,
                       int noted)
{
    Prover *prover = &search->prover;
    ProofTree *node = ARENA_NEW(arena, ProofTree);
    if (noted > 0)
        record_notes(arena, prover, node, position.state);
    MoveList list = {0};
    if (outcome.plies > 0)
        list_moves(search, outcome, position, &list);
    Outcome next = outcome_one_ply_on(outcome);
    for (int i = 0; i < list.count && !prover->exhausted; i++) {
        State buffer;
        SearchNode after = prover_play(prover, position, &list.items[i], buffer);
        ProofBranch branch = {.move = list.items[i], .excuse = NO_EXCUSE};
        if (reaches(search, next, after))
            branch.next = grow(arena, search, next, after, noted - 1);
        if (!is_winners_turn(outcome))
            branch.excuse = worst_excuse(prover, next, after);
        if (branch.next || !is_winners_turn(outcome))
            add_branch(arena, prover, &node->moves, branch);
    }
    if (!is_winners_turn(outcome))
        mark_best(prover, next, position, &list, node);
    moves_free(&list);
    return node;
}

const ProofTree *proof_tree_build(Arena *arena, ProofSearch *search, Endpoint endpoint,
                                  const Word *state, bool later_notes)
{
    const ProofTree *tree =
        grow(arena, search, (Outcome){search->goals, endpoint.goal, endpoint.depth},
             (SearchNode){.state = state}, later_notes ? endpoint.depth + 1 : 1);
    return search->prover.exhausted ? NULL : tree;
}

ProofTree *proof_tree_copy(Arena *arena, const ProofTree *node)
{
    ProofTree *copy = arena_copy(arena, node, sizeof *node);
    copy->moves.items = ARENA_COPY(arena, node->moves.items, node->moves.count);
    copy->answers.items = ARENA_COPY(arena, node->answers.items, node->answers.count);
    for (int i = 0; i < copy->answers.count; i++)
        copy->answers.items[i].next = copy;
    return copy;
}

const ProofTree *proof_tree_follow(Arena *arena, const Game *game, const ProofTree *tree, int depth,
                                   SolutionMoves solution)
{
    for (int i = 0; solution.count > 0 && i < tree->moves.count; i++) {
        const ProofBranch *given = &tree->moves.items[i];
        if (!given->next || prover_compare(game, &given->move, solution.moves) != 0)
            continue;
        ProofTree *copy = proof_tree_copy(arena, tree);
        copy->moves.items[i].next =
            proof_tree_follow(arena, game, given->next, depth - 1,
                              (SolutionMoves){solution.count - 1, solution.moves + 1});
        if (depth % 2 == 1)
            copy->moves = (ProofBranches){1, &copy->moves.items[i]};
        return copy;
    }
    return tree;
}
