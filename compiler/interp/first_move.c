#include "compiler/interp/first_move.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"

typedef struct {
    LineSearch *search;
    int at;
    FirstMove *result;
    const FirstMoveVisitor *each; /* if not NULL, it gets every result, and the search goes on */
} FirstMoveSearch;

static bool find_from(FirstMoveSearch finder, SearchNode node);

static bool keep_move(const FirstMoveSearch *finder, const Move *move)
{
    finder->result->first = *move;
    finder->result->moves = true;
    if (finder->each)
        finder->each->visit(finder->each->context, finder->result);
    return !finder->each;
}

static bool visit(void *context, const Move *move, SearchNode next)
{
    const FirstMoveSearch *finder = context;
    LineSearch *search = finder->search;
    if (!step_is_move(search->line->steps[finder->at].kind))
        return find_from((FirstMoveSearch){search, finder->at + 1, finder->result, finder->each},
                         next);
    return line_search_rest(search, finder->at + 1, next) && keep_move(finder, move);
}

/* Any move will do that is not excused. */
static bool find_at_forall(const FirstMoveSearch *finder, SearchNode node)
{
    LineSearch *search = finder->search;
    MoveList list = {0};
    bool found = false;
    prover_list(search->prover, node.state, LEGAL_MOVES, &list);
    for (int i = 0; i < list.count && !found; i++) {
        State buffer;
        const Move *move = &list.items[i];
        found = step_allows_first_state(search, prover_play(search->prover, node, move, buffer)) &&
                !step_excuses(search, &search->line->steps[finder->at], node, move) &&
                keep_move(finder, move);
    }
    moves_free(&list);
    return found && line_search_rest(search, finder->at, node);
}

static bool is_unbounded_reachability(const Step *step)
{
    return step->kind == STEP_CONCEPT && !step->negated && step->concept->reachability &&
           step->concept->plies == PLIES_ANY;
}

static bool find_from(FirstMoveSearch finder, SearchNode node)
{
    const Line *line = finder.search->line;
    if (finder.at == line->step_count)
        return !finder.search->first_state;
    const Step *step = &line->steps[finder.at];
    if (finder.at + 1 == line->step_count && is_unbounded_reachability(step))
        return finder.result->trusted = !finder.search->first_state;
    if (step->kind == STEP_FORALL)
        return find_at_forall(&finder, node);
    return step_each_solution(finder.search, step, node, (StepVisitor){visit, &finder});
}

/* A line is assumed to hold only if no other line could be the one that does. */
static FirstMove find_in_lines(Prover *prover, const Concept *concept, const Word *state,
                               const Word *first_state)
{
    FirstMove trusted = {0};
    int trusted_count = 0;
    for (int i = 0; i < concept->line_count && !prover->exhausted; i++) {
        FirstMove result = {&concept->lines[i], .is_preferred = first_state != NULL};
        LineSearch search = line_search_begin(prover, concept, result.line, state);
        search.first_state = first_state;
        bool holds =
            find_from((FirstMoveSearch){&search, 0, &result, NULL}, (SearchNode){.state = state});
        line_search_end(&search);
        if (holds && !result.trusted && !prover->exhausted)
            return result;
        trusted = holds ? result : trusted;
        trusted_count += holds;
    }
    return trusted_count == 1 && !prover->exhausted ? trusted : (FirstMove){0};
}

static FirstMove find_in_reachability(Prover *prover, const Concept *concept, const Word *state,
                                      const Word *first_state)
{
    FirstMove result = {.concept = concept};
    State next;
    result.moves =
        fixpoint_holds(prover, concept, state) &&
        fixpoint_best_move(prover, concept->reachability, concept->wins, state, &result.first);
    if (result.moves && first_state) {
        prover->rules->apply(state, &result.first, next);
        result.is_preferred = state_equal(prover->rules->game, next, first_state);
    }
    return result;
}

/* The last concept that a line requires to be true, or NULL. */
static const Concept *last_required_concept(const Goal *goals, const Line *line)
{
    for (int i = line->step_count - 1; i >= 0; i--) {
        const Step *step = &line->steps[i];
        const Concept *named = step->kind == STEP_GOAL ? goals[step->index].concept : step->concept;
        if (named && !step->negated)
            return named;
    }
    return NULL;
}

FirstMove first_move_find(Prover *prover, const Concept *concept, const Word *state,
                          const Word *first_state)
{
    if (concept->reachability)
        return find_in_reachability(prover, concept, state, first_state);
    FirstMove result =
        first_state ? find_in_lines(prover, concept, state, first_state) : (FirstMove){0};
    if (!result.line)
        result = find_in_lines(prover, concept, state, NULL);
    const Concept *inner = result.line && !result.moves && !result.trusted
                               ? last_required_concept(concept->goals, result.line)
                               : NULL;
    if (inner && inner != concept)
        return first_move_find(prover, inner, state, first_state);
    result.concept = concept;
    return result;
}

FirstMove first_move_to(Prover *prover, const Concept *concept, const Word *state,
                        const Word *first_state)
{
    FirstMove result = find_in_lines(prover, concept, state, first_state);
    result.concept = concept;
    return result;
}

void first_move_each(Prover *prover, const Concept *concept, const Word *state,
                     FirstMoveVisitor visitor)
{
    for (int i = 0; i < concept->line_count && !prover->exhausted; i++) {
        FirstMove result = {&concept->lines[i], .concept = concept};
        LineSearch search = line_search_begin(prover, concept, result.line, state);
        find_from((FirstMoveSearch){&search, 0, &result, &visitor}, (SearchNode){.state = state});
        line_search_end(&search);
    }
}
