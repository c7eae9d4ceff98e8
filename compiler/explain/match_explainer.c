#include "compiler/explain/match_explainer.h"

#include "compiler/explain/claim.h"
#include "compiler/interp/first_move.h"
#include "compiler/jit/jit.h"
#include "runtime/notation/move.h"

enum { EXPLAINER_BUDGET = 5 * 1000 * 1000 }; /* nodes, for each match */

static void unlock(void *lock)
{
    pthread_mutex_unlock(lock);
}

const Rules *explainer_rules(const Scan *scan)
{
    MatchExplainer *explainer = scan->explainer;
    pthread_mutex_lock(&explainer->lock);
    Cleanup cleanup;
    cleanup_push(&cleanup, unlock, &explainer->lock);
    if (!explainer->started)
        explainer->engine =
            jit_open(explainer->program, INTERPRETER_PARTS | READ_PARTS, scan->host);
    explainer->started = true;
    cleanup_remove(&cleanup);
    pthread_mutex_unlock(&explainer->lock);
    return explainer->engine ? engine_rules(explainer->engine) : rules_current(scan->rules);
}

/* Plays the game's next move into `next`. False if there is none, or it is not legal. */
static bool play_next(const Rules *rules, const RecordPosition *position, Word *next)
{
    MoveList found = {0};
    ErrorText error;
    Slice text = record_move(position->record, position->place.ply);
    bool legal = move_find(rules, position->state, text.start, text.length, &found, &error);
    if (legal)
        rules->apply(position->state, found.items, next);
    moves_free(&found);
    return legal;
}

/* A proof is large, and only its variation is kept. */
static const Variation *keep_variation(Arena *arena, const Game *game, Variation variation)
{
    for (int i = 0; i < variation.event_count; i++) {
        Event *event = &variation.events[i];
        event->state = arena_copy(arena, event->state, state_size(game));
        event->move = arena_copy(arena, event->move, sizeof *event->move);
    }
    return arena_copy(arena, &variation, sizeof variation);
}

static const Variation *variation_from(Arena *arena, Prover *prover, const FirstMove *first,
                                       const Word *state)
{
    const Rules *rules = prover->rules;
    Arena scratch = {0};
    State after;
    if (first->moves)
        rules->apply(state, &first->first, after);
    const Word *preferred = first->moves ? after : NULL;
    const Explanation *explanation =
        proof_follow(&scratch, prover, first->concept, first->line, state, preferred);
    const Variation *variation =
        keep_variation(arena, rules->game, variation_of(arena, rules, explanation, preferred));
    arena_free(&scratch);
    return variation;
}

/* A concept about played moves. Its first move is the first of its variation. */
static MatchProof prove_played(const Prover *prover, Arena *arena, const Concept *concept,
                               const RecordPosition *position, bool variations)
{
    const Rules *rules = prover->rules;
    const Game *game = rules->game;
    const PlayedLine *line = position->line;
    int index = record_position_index(position);
    Arena scratch = {0};
    Cleanup cleanup;
    cleanup_push(&cleanup, arena_release, &scratch);
    const Explanation *explanation = proof_explain_line(&scratch, prover->program, rules, concept,
                                                        line, index, EXPLAINER_BUDGET);
    Variation variation = variation_of(arena, rules, explanation, NULL);
    MatchProof proof = {.variation = variations ? keep_variation(arena, game, variation) : NULL};
    if (explanation->line_count)
        proof.claim =
            claim_of_line(arena, game, concept, explanation->lines[0].line, explanation->side);
    for (int i = 0; i < variation.event_count && !proof.first_move; i++) {
        const Event *event = &variation.events[i];
        if (event->kind == EVENT_NOTE)
            continue;
        State next;
        rules->apply(event->state, event->move, next);
        proof.first_move = variation_move(arena, rules, event->state, event->move);
        proof.played = index < line->move_count &&
                       state_equal(game, next, played_line_state(game, line, index + 1));
    }
    cleanup_remove(&cleanup);
    arena_free(&scratch);
    return proof;
}

static MatchProof prove_match(Prover *prover, Arena *arena, const Concept *concept,
                              const RecordPosition *position, bool variations)
{
    const Rules *rules = prover->rules;
    const Word *state = position->state;
    State next;
    FirstMove first =
        first_move_find(prover, concept, state, play_next(rules, position, next) ? next : NULL);
    int side = state_side(rules->game, state);
    if (prover->exhausted) {
        const char *claim = claim_of_line(arena, rules->game, concept, NULL, side);
        return (MatchProof){
            .claim = arena_format(arena, "%s%sthe search for its first move stopped at the budget",
                                  claim ? claim : "", claim ? ", but " : "")};
    }
    bool has_variation = variations && !first.trusted && (first.line || first.moves);
    return (MatchProof){claim_of_line(arena, rules->game, first.concept, first.line, side),
                        first.moves ? variation_move(arena, rules, state, &first.first) : NULL,
                        first.is_preferred,
                        has_variation ? variation_from(arena, prover, &first, state) : NULL};
}

static MatchProof explain_match(const Scan *scan, Arena *arena, int concept,
                                const RecordPosition *position)
{
    const MatchExplainer *explainer = scan->explainer;
    const Program *program = explainer->program;
    FixpointCache fixpoints = {0};
    Prover prover = {program,          explainer_rules(scan),   EXPLAINER_BUDGET,
                     .in_order = true, .fixpoints = &fixpoints, .catches_limits = true};
    const Concept *target = program->targets[concept];
    MatchProof proof = {0};
    if (explainer->engine && target->needs_line)
        proof = prove_played(&prover, arena, target, position, explainer->variations);
    else if (explainer->engine)
        proof = prove_match(&prover, arena, target, position, explainer->variations);
    fixpoint_cache_free(&fixpoints);
    return proof;
}

void explainer_open(MatchExplainer *explainer, const Program *program, bool variations, Scan *scan)
{
    *explainer = (MatchExplainer){program, variations, .lock = PTHREAD_MUTEX_INITIALIZER};
    scan->explainer = explainer;
    scan->explain = explain_match;
}

void explainer_close(MatchExplainer *explainer)
{
    engine_close(explainer->engine);
}
