#include "compiler/verify/crosscheck.h"

#include "compiler/interp/interpreter.h"
#include "compiler/support/clock.h"
#include "compiler/verify/queries.h"
#include "compiler/verify/random_walk.h"
#include "runtime/block.h"
#include "runtime/notation/position.h"

#include <stdio.h>
#include <stdlib.h>

#define NANOSECONDS_MAX                                                                            \
    INT64_C(5000000000) /* of CPU time, for each of the colour test and walk                       \
                         */

enum {
    THOROUGH_POSITIONS = 2000, /* in a longer input, a falling share get the thorough colour test */
    VERDICT_SHARE = 4,         /* verdicts get one part in so many of the budget */
    POSITION_SHARE = 4,        /* and one position or verdict at most this part of its budget */
    RANDOM_POSITIONS = 6000,   /* divided by the words of a bitboard */
    UNSETTLED_ONE_IN = 64
};

/* One run over a sample. */
typedef struct {
    Crosscheck *check;
    const Rules *rules;
    Comparer *comparer;
    Word *block;
    int64_t rules_limit; /* the work that one position may take */
    int64_t rules_left, verdicts_left;
} CrosscheckRun;

void crosscheck_open(Crosscheck *check, const Program *program)
{
    *check = (Crosscheck){program, .colour_test_ns = NANOSECONDS_MAX};
    reference_open(&check->reference, program->domain, 0);
}

static void report(Crosscheck *check, int target, const Word *state, const char *difference)
{
    PositionText text;
    position_format(&check->program->domain->game, state, 1, text);
    check->differences++;
    check->report(check->context, target, text, difference);
}

/* False unless the rules were compared to the end and agreed. */
static bool rules_agree(CrosscheckRun *run, const Word *state)
{
    Reference *reference = &run->check->reference;
    reference->budget = run->rules_limit;
    const char *difference = compare_position(run->comparer, state);
    run->rules_left -= run->rules_limit - reference->budget;
    if (difference)
        report(run->check, -1, state, difference);
    if (difference || !reference_exhausted(reference))
        run->check->positions++;
    else
        run->check->abandoned++;
    return !difference && !reference_exhausted(reference);
}

/* A call of both forms of a recognizer. */
typedef struct {
    const CrosscheckRun *run;
    const Recognizer *recognizer;
    const Word *state;
    bool alone, in_block;
} BothFormsCall;

static void recognize(void *context)
{
    BothFormsCall *call = context;
    Word *block = call->run->block;
    compare_fill_block(call->run->rules->game, block, call->state, 1);
    call->alone = call->recognizer->test(call->state);
    call->in_block = call->recognizer->deep ? call->alone : call->recognizer->test_block(block) & 1;
}

static void compare_verdict(CrosscheckRun *run, const Word *state, int target)
{
    Crosscheck *check = run->check;
    const Concept *concept = check->program->targets[target];
    int64_t limit = check->reference.budget = run->verdicts_left / POSITION_SHARE;
    Verdict expected =
        interpreter_test_on_reference(check->program, &check->reference, concept, state);
    run->verdicts_left -= limit - check->reference.budget;
    BothFormsCall call = {run, &run->rules->recognizers[target], .state = state};
    if (expected == VERDICT_UNKNOWN || protected_call(recognize, &call))
        return;
    Verdict alone = (Verdict)call.alone, in_block = (Verdict)call.in_block;
    check->verdicts++;
    if (alone == expected && in_block == expected)
        return;
    char difference[NAME_SIZE + MESSAGE_MAX];
    snprintf(difference, sizeof difference, "%s: reference %s, fast %s, block %s", concept->name,
             verdict_name(expected), verdict_name(alone), verdict_name(in_block));
    report(check, target, state, difference);
}

/* Verdicts are of settled, valid positions. The concepts take turns to go first. */
static void compare_verdicts(CrosscheckRun *run, const Word *state)
{
    State settled;
    run->rules->settle(state, settled);
    if (run->rules->invalid(settled))
        return;
    int count = run->check->program->target_count;
    for (int i = 0; i < count && run->verdicts_left > 0; i++)
        compare_verdict(run, settled, (int)((run->check->positions + (uint64_t)i) % count));
}

void crosscheck_sample(Crosscheck *check, const Rules *rules, PositionSample *sample,
                       int64_t budget)
{
    int64_t for_verdicts = budget / VERDICT_SHARE;
    CrosscheckRun run = {check,
                         rules,
                         compare_open(check->program, rules, &check->reference),
                         block_new(rules->game),
                         .rules_left = budget - for_verdicts,
                         .rules_limit = budget / POSITION_SHARE,
                         .verdicts_left = for_verdicts};
    while (run.rules_left > 0 && check->differences < CROSSCHECK_DIFFERENCES_MAX) {
        const Word *state = sample_draw(sample);
        if (!state)
            break;
        if (rules_agree(&run, state))
            compare_verdicts(&run, state);
    }
    compare_close(run.comparer);
    free(run.block);
}

/* Choosing positions */

/* A call of colour_test_fails(). */
typedef struct {
    ProgramUnderTest tested;
    const Word *state;
    bool thorough;
    Word *image;
    bool suspect;
} ColourTestCall;

static void run_colour_test(void *context)
{
    ColourTestCall *call = context;
    call->suspect = colour_test_fails(&call->tested, call->state, call->thorough, call->image);
}

/* No more colour tests are made once one has exceeded a limit, or their time is used up. */
static bool is_suspect(Crosscheck *check, ColourTestCall call)
{
    if (check->colour_test_ns <= 0)
        return false;
    int64_t start = call.thorough ? clock_ns(CLOCK_THREAD_CPUTIME_ID) : 0;
    if (protected_call(run_colour_test, &call))
        check->colour_test_ns = 0;
    check->colour_test_ns -= call.thorough ? clock_ns(CLOCK_THREAD_CPUTIME_ID) - start : 0;
    return call.suspect;
}

static void offer(Crosscheck *check, const Rules *rules, PositionSample *sample, const Word *state,
                  SampleKind kind, bool thorough)
{
    State image;
    ProgramUnderTest tested = {check->program, rules, &check->reference};
    bool suspect = is_suspect(check, (ColourTestCall){tested, state, thorough, .image = image});
    sample_offer(sample, state, suspect ? SAMPLE_URGENT : kind);
    if (suspect)
        sample_offer(sample, image, SAMPLE_URGENT);
}

void crosscheck_offer(Crosscheck *check, const Rules *rules, PositionSample *sample,
                      const Word *state, SampleKind kind)
{
    check->offered++;
    offer(check, rules, sample, state, kind,
          random_at(check->offered) % check->offered < THOROUGH_POSITIONS);
}

static void swap_squares(const Game *game, Word *state, int a, int b)
{
    int side = state_owner(game, state, a), piece = state_piece(game, state, a);
    state_put(game, state, a, state_owner(game, state, b), state_piece(game, state, b));
    state_put(game, state, b, side, piece);
}

/* Moves each piece to a random square, unless that leaves the position not valid. */
static void shuffle(const Rules *rules, Random *random, Word *state)
{
    const Game *game = rules->game;
    BITS_EACH (from, &game->squares) {
        int to = bits_next(&game->squares, (int)random_below(random, game->files * game->ranks));
        if (to < 0 || state_owner(game, state, from) == NOBODY)
            continue;
        State edited;
        state_copy(game, edited, state);
        swap_squares(game, edited, from, to);
        random_walk_try_edit(rules, edited, state);
    }
}

/* Changes the side to move and sets every flag, to test the `valid` rules and flag conditions. */
static void unsettle(const Game *game, Word *state)
{
    state_set_side(game, state, !state_side(game, state));
    for (int flag = 0; flag < game->flag_count; flag++)
        BITS_EACH (square, &game->squares)
            state_set_flag(game, state, flag, square, true);
}

/* A random walk, whose positions go to a sample. */
typedef struct {
    Crosscheck *check;
    const Rules *rules;
    PositionSample *sample;
    RandomWalk random_walk;
} SampledWalk;

static void walk_and_offer(void *context)
{
    SampledWalk *walk = context;
    const Game *game = walk->rules->game;
    State state;
    if (!position_read(walk->rules, game->start, state, NULL, NULL)) {
        if (position_parse(game, game->start, state, NULL, NULL))
            sample_offer(walk->sample, state, SAMPLE_URGENT);
        return;
    }
    Random random = random_seeded(0);
    int64_t deadline = clock_ns(CLOCK_THREAD_CPUTIME_ID) + NANOSECONDS_MAX;
    random_walk_open(&walk->random_walk, walk->check->program->domain, walk->rules, state);
    for (int i = 0; i < RANDOM_POSITIONS && clock_ns(CLOCK_THREAD_CPUTIME_ID) < deadline;
         i += game->set_words) {
        state_copy(game, state, walk->random_walk.state);
        if (random_below(&random, 2))
            shuffle(walk->rules, &random, state);
        if (!random_below(&random, UNSETTLED_ONE_IN))
            unsettle(game, state);
        offer(walk->check, walk->rules, walk->sample, state, SAMPLE_ORDINARY, true);
        random_walk_step(&walk->random_walk);
    }
}

/* The walk ends at a position that exceeds a limit. */
void crosscheck_offer_random(Crosscheck *check, const Rules *rules, PositionSample *sample)
{
    SampledWalk walk = {check, rules, .sample = sample};
    protected_call(walk_and_offer, &walk);
    moves_free(&walk.random_walk.moves);
}
