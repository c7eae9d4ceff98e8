#include "compiler/explain/match_explainer.h"

#include "compiler/explain/tactic.h"
#include "compiler/jit/jit.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"

#include <stdlib.h>
#include <string.h>

/* A tactic that one side has had at each of its turns so far. */
typedef struct {
    int next_ply;  /* at which it would go on; 0 if there is none */
    Move found;    /* its first move, before an engine was asked */
    bool reported; /* one of its matches was kept, with `shown` as the first move */
    Move shown;
} Streak;

typedef struct {
    const Scan *scan;
    Uci *uci;
    Search search;
    MoveList found;
    Arena scratch; /* these two are for the match at hand */
    FixpointCache fixpoints;
    Streak streaks[][2]; /* by concept and side, in the game at hand */
} ExplainerThread;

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

static void close_uci(Uci *uci)
{
    if (uci)
        uci_close(uci);
    free(uci);
}

/* The engine is stored before it is started, so that it is closed whatever happens. */
static bool open_uci(const Scan *scan, Uci **uci)
{
    *uci = memory_new(1, sizeof **uci);
    return uci_open(*uci, &scan->explainer->options.uci, rules_current(scan->rules)->game);
}

static void take_uci(ExplainerThread *thread)
{
    MatchExplainer *explainer = thread->scan->explainer;
    pthread_mutex_lock(&explainer->lock);
    thread->uci = explainer->spare;
    explainer->spare = NULL;
    pthread_mutex_unlock(&explainer->lock);
    if (!thread->uci)
        open_uci(thread->scan, &thread->uci);
}

static void *open_thread(const Scan *scan)
{
    ExplainerThread *thread =
        memory_new(1, sizeof *thread + (size_t)scan->concept_count * sizeof *thread->streaks);
    thread->scan = scan;
    return thread;
}

static void forget_match(ExplainerThread *thread)
{
    arena_free(&thread->scratch);
    fixpoint_cache_free(&thread->fixpoints);
}

static void close_thread(void *context)
{
    ExplainerThread *thread = context;
    forget_match(thread);
    close_uci(thread->uci);
    search_free(&thread->search);
    moves_free(&thread->found);
    free(thread);
}

/* The same piece goes the same way, though it may capture something else. */
static bool is_same_move(const Game *game, const Move *a, const Move *b)
{
    const Roles *roles = &game->notation.roles[a->action];
    const int slots[] = {roles->piece, roles->from, roles->to};
    bool same = a->action == b->action;
    for (size_t i = 0; same && i < COUNT_OF(slots); i++)
        same = slots[i] < 0 || a->slot[slots[i]] == b->slot[slots[i]];
    return same;
}

static bool was_shown(const Streak *streak, const Game *game, const Move *first)
{
    return streak->reported && first && is_same_move(game, &streak->shown, first);
}

/* Notes the tactic in its streak, and tells whether it is already known to repeat. */
static bool continue_streak(Streak *streak, const Tactic *tactic)
{
    const Game *game = tactic->solution.rules->game;
    const Move *first = tactic_first_move(tactic);
    int ply = tactic->context->at->place.ply;
    if (!first || streak->next_ply != ply)
        streak->reported = false;
    if (!first)
        return false;
    bool repeats = streak->reported && is_same_move(game, &streak->found, first);
    streak->found = *first;
    streak->next_ply = ply + 2;
    return repeats;
}

static void report_in_streak(Streak *streak, const Move *first)
{
    streak->reported = first;
    if (first)
        streak->shown = *first;
}

/* A proof is large, and only its variation is kept. */
static const Variation *keep_variation(Arena *arena, const Game *game, Variation variation)
{
    variation.events = ARENA_COPY(arena, variation.events, variation.event_count);
    variation.alternatives = ARENA_COPY(arena, variation.alternatives, variation.alternative_count);
    for (int i = 0; i < variation.event_count; i++) {
        Event *event = &variation.events[i];
        event->state = arena_copy(arena, event->state, state_size(game));
        event->move = arena_copy(arena, event->move, sizeof *event->move);
    }
    return arena_copy(arena, &variation, sizeof variation);
}

static void add_solution(MatchProof *proof, Arena *arena, Tactic *tactic, bool with_notes)
{
    const Solution *solution = &tactic->solution;
    proof->variation =
        keep_variation(arena, solution->rules->game, tactic_solve(tactic, with_notes));
    const char **moves = ARENA_ARRAY(arena, const char *, solution->length);
    for (int i = 0; i < solution->length; i++)
        moves[i] = variation_move(arena, solution->rules, solution_state(solution, i),
                                  solution->plies[i].move);
    proof->solution = moves;
    proof->solution_length = solution->length;
}

static MatchProof proof_of(Arena *arena, Tactic *tactic, ProofDetail detail)
{
    const Move *first = tactic_first_move(tactic);
    const Solution *solution = &tactic->solution;
    MatchProof proof = {
        .claim = tactic->claim ? arena_format(arena, "%s", tactic->claim) : NULL,
        .first_move = first ? variation_move(arena, solution->rules, solution->start, first) : NULL,
        .played = tactic_was_played(tactic),
        .defends = tactic_defends(tactic)};
    if (detail >= DETAIL_SOLUTION)
        add_solution(&proof, arena, tactic, detail == DETAIL_NOTES);
    return proof;
}

/* False if the concept is not to be reported here. */
static bool prove_concept(ExplainerThread *thread, const TacticContext *context, int concept,
                          MatchDraft *draft)
{
    const MatchExplainer *explainer = thread->scan->explainer;
    const ExplainerOptions *options = &explainer->options;
    const Game *game = context->prover->rules->game;
    Streak *streak = &thread->streaks[concept][state_side(game, draft->at.state)];
    Tactic tactic = tactic_find(context, explainer->program->targets[concept]);
    bool repeats = continue_streak(streak, &tactic);
    if ((repeats && options->omits_repeats) || !tactic_confirm(&tactic))
        return false;
    repeats |= was_shown(streak, game, tactic_first_move(&tactic));
    if (repeats && options->omits_repeats)
        return false;
    MatchOutcome outcome =
        options->detail >= DETAIL_OUTCOME ? tactic_outcome(&tactic) : OUTCOME_UNKNOWN;
    if (options->only_missed && outcome != OUTCOME_MISSED)
        return false;
    if (!repeats)
        report_in_streak(streak, tactic_first_move(&tactic));
    MatchProof *proof = &draft->proofs[concept];
    *proof = proof_of(draft->arena, &tactic, options->detail);
    proof->outcome = outcome;
    proof->repeats = repeats;
    return true;
}

/* NULL if the record has none, or it is not a legal move. */
static const Move *played_move(ExplainerThread *thread, const Rules *rules,
                               const RecordPosition *at)
{
    Slice text = record_move(at->record, at->place.ply);
    return move_find(rules, at->state, text.start, text.length, &thread->found, NULL)
               ? thread->found.items
               : NULL;
}

static bool prove_match(void *context, MatchDraft *draft)
{
    ExplainerThread *thread = context;
    const Scan *scan = thread->scan;
    const MatchExplainer *explainer = scan->explainer;
    const Rules *rules = explainer_rules(scan);
    if (!explainer->engine)
        return error_text_set(&draft->error, "the rules for proofs could not be compiled");
    if (explainer->options.uci.program && !thread->uci)
        take_uci(thread);
    if (!draft->same_game)
        memset(thread->streaks, 0, (size_t)scan->concept_count * sizeof *thread->streaks);
    forget_match(thread);
    Prover prover = {explainer->program, rules, .in_order = true, .fixpoints = &thread->fixpoints,
                     .catches_limits = true};
    Review review = {thread->uci, &prover, &thread->scratch, .unique = explainer->options.unique};
    TacticContext shared = {&thread->scratch, &prover,
                            &thread->search,  thread->uci ? &review : NULL,
                            &draft->at,       played_move(thread, rules, &draft->at)};
    for (int i = 0; i < scan->concept_count; i++)
        draft->concepts[i] = draft->concepts[i] && prove_concept(thread, &shared, i, draft);
    return !thread->uci || !thread->uci->channel.failed ||
           error_text_set(&draft->error, "%s", thread->uci->channel.error.text);
}

bool explainer_open(MatchExplainer *explainer, Scan *scan)
{
    const ExplainerOptions *options = &explainer->options;
    pthread_mutex_init(&explainer->lock, NULL);
    scan->explainer = explainer;
    scan->hooks = (ExplainerHooks){open_thread, options->detail ? prove_match : NULL, close_thread,
                                   explainer_rules};
    scan->slow_matches = options->uci.program;
    return !options->uci.program || open_uci(scan, &explainer->spare) ||
           report_error(scan->host, "%s", explainer->spare->channel.error.text);
}

void explainer_close(MatchExplainer *explainer)
{
    close_uci(explainer->spare);
    engine_close(explainer->engine);
}
