/* Checks a learned concept, as loaded from its text, against its lesson. The test interpreter
 * searches its lines, and the lesson's evaluator answers for the goals that are concepts. */
#include "compiler/interp/line_search.h"
#include "compiler/learn/learn.h"

#include <string.h>

typedef struct {
    Prover prover;
    const Lesson *lesson;
    const Concept *concept;
    const Host *host;
} Replay;

/* The delegate of a Replay. The lesson has another program, in which names mean the same. */
static bool answer(Prover *prover, const Concept *concept, const Word *state)
{
    const Lesson *lesson = ((const Replay *)prover)->lesson;
    for (int i = 0; lesson->evaluator && i < lesson->goal_count; i++) {
        const Concept *goal = lesson->goals[i].concept;
        if (!goal || strcmp(goal->name, concept->name) != 0)
            continue;
        Verdict verdict = evaluator_test(lesson->evaluator, goal, state, &prover->budget);
        prover->exhausted |= verdict == VERDICT_UNKNOWN;
        return verdict == VERDICT_TRUE;
    }
    return search_concept(prover, concept, state);
}

static Verdict verdict_of(Replay replay, const Word *state)
{
    bool holds = search_concept(&replay.prover, replay.concept, state);
    return replay.prover.exhausted ? VERDICT_UNKNOWN : holds ? VERDICT_TRUE : VERDICT_FALSE;
}

static bool replay_samples(Replay replay, const Samples *samples, Verdict wanted)
{
    static const char *const verbs[] = {[VERDICT_FALSE] = "does not cover",
                                        [VERDICT_TRUE] = "covers",
                                        [VERDICT_UNKNOWN] = "runs out of nodes on"};
    bool agreed = true;
    for (int i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        Verdict verdict = verdict_of(replay, sample->state);
        task_stop_if_cancelled();
        if (verdict != wanted)
            agreed = host_report(replay.host, (Diagnostic){.path = sample->origin},
                                 "the learned concept %s the %s \"%s\"", verbs[verdict],
                                 wanted == VERDICT_TRUE ? "example" : "near miss", sample->text);
    }
    return agreed;
}

bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, const Host *host)
{
    Replay replay = {
        {program, rules, INTERPRETER_BUDGET, .delegate = answer, .catches_limits = true},
        lesson,
        concept,
        host};
    if (lesson->evaluator)
        replay.prover.verdicts = evaluator_cache(lesson->evaluator);
    bool covers = replay_samples(replay, &lesson->examples, VERDICT_TRUE);
    bool excludes = replay_samples(replay, &lesson->near_misses, VERDICT_FALSE);
    if (!covers || !excludes)
        report_hint(host, "no fact or invented term tells the examples from the near misses; "
                          "check their labels, or let --noise set some aside");
    return covers && excludes;
}
