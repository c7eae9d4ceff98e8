#include "compiler/interp/first_move.h"

#include "compiler/interp/fixpoint.h"
#include "compiler/interp/line_search.h"

typedef struct {
    LineSearch *attempt;
    int at;
    FirstMove *opening;
} Opener;

static bool open_from(Opener opener, SearchNode moment);

static bool keep_move(const Opener *opener, const Move *move)
{
    opener->opening->first = *move;
    return opener->opening->moves = true;
}

static bool visit(void *context, const Move *move, SearchNode next)
{
    const Opener *opener = context;
    LineSearch *attempt = opener->attempt;
    if (!step_is_move(attempt->line->steps[opener->at].kind))
        return open_from((Opener){attempt, opener->at + 1, opener->opening}, next);
    return line_search_rest(attempt, opener->at + 1, next) && keep_move(opener, move);
}

/* Any move will do that is not excused. */
static bool open_forall(const Opener *opener, SearchNode moment)
{
    LineSearch *attempt = opener->attempt;
    MoveList list = {0};
    bool found = false;
    prover_list(attempt->prover, moment.state, LEGAL_MOVES, &list);
    for (int i = 0; i < list.count && !found; i++) {
        State room;
        const Move *move = &list.items[i];
        found = step_is_wished(attempt, prover_play(attempt->prover, moment, move, room)) &&
                !step_excuses(attempt, &attempt->line->steps[opener->at], moment, move) &&
                keep_move(opener, move);
    }
    moves_free(&list);
    return found && line_search_rest(attempt, opener->at, moment);
}

static bool is_endless(const Step *step)
{
    return step->kind == STEP_CONCEPT && !step->negated && step->concept->reachability &&
           step->concept->plies == PLIES_ANY;
}

static bool open_from(Opener opener, SearchNode moment)
{
    const Line *line = opener.attempt->line;
    if (opener.at == line->step_count)
        return !opener.attempt->wish;
    const Step *step = &line->steps[opener.at];
    if (opener.at + 1 == line->step_count && is_endless(step))
        return opener.opening->trusted = !opener.attempt->wish;
    if (step->kind == STEP_FORALL)
        return open_forall(&opener, moment);
    return step_each_way(opener.attempt, step, moment, (WayVisitor){visit, &opener});
}

/* A line is taken on trust only where no other could be the one that holds. */
static FirstMove open_lines(Prover *prover, const Concept *concept, const Word *state,
                            const Word *wish)
{
    FirstMove trusted = {0};
    int trusted_count = 0;
    for (int i = 0; i < concept->line_count && !prover->exhausted; i++) {
        FirstMove opening = {&concept->lines[i], .as_wished = wish != NULL};
        LineSearch attempt = line_search_begin(prover, concept, opening.line, state);
        attempt.wish = wish;
        bool holds = open_from((Opener){&attempt, 0, &opening}, (SearchNode){.state = state});
        line_search_end(&attempt);
        if (holds && !opening.trusted && !prover->exhausted)
            return opening;
        trusted = holds ? opening : trusted;
        trusted_count += holds;
    }
    return trusted_count == 1 && !prover->exhausted ? trusted : (FirstMove){0};
}

static FirstMove open_reachability(Prover *prover, const Concept *concept, const Word *state,
                                   const Word *wish)
{
    FirstMove opening = {.concept = concept};
    State next;
    opening.moves =
        fixpoint_holds(prover, concept, state) &&
        fixpoint_best_move(prover, concept->reachability, concept->wins, state, &opening.first);
    if (opening.moves && wish) {
        prover->rules->apply(state, &opening.first, next);
        opening.as_wished = state_equal(prover->rules->game, next, wish);
    }
    return opening;
}

/* The last concept that a line with no move of its own finds true. */
static const Concept *leans_on(const Goal *goals, const Line *line)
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
                          const Word *wish)
{
    if (concept->reachability)
        return open_reachability(prover, concept, state, wish);
    FirstMove opening = wish ? open_lines(prover, concept, state, wish) : (FirstMove){0};
    if (!opening.line)
        opening = open_lines(prover, concept, state, NULL);
    const Concept *inner = opening.line && !opening.moves && !opening.trusted
                               ? leans_on(concept->goals, opening.line)
                               : NULL;
    if (inner && inner != concept)
        return first_move_find(prover, inner, state, wish);
    opening.concept = concept;
    return opening;
}
