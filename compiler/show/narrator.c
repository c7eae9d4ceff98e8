#include "compiler/show/narrator.h"

#include "compiler/jit/jit.h"
#include "compiler/prove/opening.h"
#include "compiler/show/claim.h"
#include "runtime/notation/move.h"

enum { NARRATOR_BUDGET = 5 * 1000 * 1000 }; /* nodes, for each match */

const Rules *narrator_rules(const Scan *scan)
{
    Narrator *narrator = scan->narrator;
    pthread_mutex_lock(&narrator->lock);
    if (!narrator->started)
        narrator->engine = jit_open(narrator->program, INTERPRETER_PARTS | READ_PARTS, scan->host);
    narrator->started = true;
    pthread_mutex_unlock(&narrator->lock);
    return narrator->engine ? engine_rules(narrator->engine) : rules_current(scan->rules);
}

/* Makes the game's next move into `next`. False where there is none, or it is not legal. */
static bool play_next(const Rules *rules, const RecordPosition *position, Word *next)
{
    MoveList found = {0};
    Cause cause;
    Slice text = record_move(position->record, position->place.ply);
    bool legal =
        text.length && move_find(rules, position->state, text.start, text.length, &found, &cause);
    if (legal)
        rules->apply(position->state, found.items, next);
    moves_free(&found);
    return legal;
}

/* The proof is large, and only its story is kept. */
static const Story *story_from(Arena *arena, Prover *prover, const Opening *opening,
                               const Word *state)
{
    const Rules *rules = prover->rules;
    Arena scratch = {0};
    State after;
    if (opening->moves)
        rules->apply(state, &opening->first, after);
    const Word *wish = opening->moves ? after : NULL;
    const Explanation *explanation =
        proof_follow(&scratch, prover, opening->concept, opening->line, state, wish);
    Story story = story_of(arena, rules, explanation, wish);
    for (int i = 0; i < story.event_count; i++) {
        Event *event = &story.events[i];
        event->state = arena_copy(arena, event->state, state_size(rules->game));
        event->move = arena_copy(arena, event->move, sizeof *event->move);
    }
    arena_free(&scratch);
    return arena_copy(arena, &story, sizeof story);
}

static Telling tell_with(Prover *prover, Arena *arena, const Concept *concept,
                         const RecordPosition *position, bool stories)
{
    const Rules *rules = prover->rules;
    const Word *state = position->state;
    State next;
    Opening opening =
        opening_find(prover, concept, state, play_next(rules, position, next) ? next : NULL);
    int side = state_side(rules->game, state);
    if (prover->exhausted) {
        const char *claim = claim_of_line(arena, rules->game, concept, NULL, side);
        return (Telling){
            .claim = arena_format(arena, "%s%sthe search for its first move stopped at the budget",
                                  claim ? claim : "", claim ? ", but " : "")};
    }
    bool told = stories && !opening.trusted && (opening.line || opening.moves);
    return (Telling){claim_of_line(arena, rules->game, opening.concept, opening.line, side),
                     opening.moves ? story_move(arena, rules, state, &opening.first) : NULL,
                     opening.as_wished, told ? story_from(arena, prover, &opening, state) : NULL};
}

static Telling tell(const Scan *scan, Arena *arena, int concept, const RecordPosition *position)
{
    const Narrator *narrator = scan->narrator;
    const Program *program = narrator->program;
    Recall recall = {0};
    Prover prover = {program,          narrator_rules(scan), NARRATOR_BUDGET,
                     .in_order = true, .recall = &recall,    .catches_limits = true};
    Telling telling = {0};
    if (narrator->engine)
        telling = tell_with(&prover, arena, program->targets[concept], position, narrator->stories);
    recall_free(&recall);
    return telling;
}

void narrator_open(Narrator *narrator, const Program *program, bool stories, Scan *scan)
{
    *narrator = (Narrator){program, stories, .lock = PTHREAD_MUTEX_INITIALIZER};
    scan->narrator = narrator;
    scan->tell = tell;
}

void narrator_close(Narrator *narrator)
{
    engine_close(narrator->engine);
}
