/* Differential testing. This folder takes a checked program and its compiled rules, and reports
 * miscompilations (here) and mistakes in a game's rules (lint.h). It assumes only that the front
 * end and the reference evaluator are right.
 *
 * A cross-check compares the compiled rules and recognizers with the reference evaluator, on as
 * many positions of a sample as a budget allows. Budgets count the reference's work and not time,
 * so that every run compares the same positions. Only the steps that run compiled code alone have a
 * limit of CPU time, which only very costly rules reach. */
#ifndef WYL_VERIFY_CROSSCHECK_H
#define WYL_VERIFY_CROSSCHECK_H

#include "compiler/verify/compare.h"
#include "compiler/verify/sample.h"

enum {
    CROSSCHECK_PARTS = COMPARE_PARTS | PART_TEST | PART_BLOCKS,
    CROSSCHECK_SECOND = 100 * 1000 * 1000, /* a budget that takes about a second */
    CROSSCHECK_DIFFERENCES_MAX = 10        /* it stops after so many */
};

typedef struct {
    const Program *program;
    Reference reference;

    /* Called for each position that differs. `target` is the concept whose verdict differs, or -1
     * for a difference in the rules. */
    void (*report)(void *context, int target, const char *position, const char *difference);
    void *context;

    int64_t colour_test_ns; /* the CPU time that colour tests may still take, in nanoseconds */
    uint64_t offered;       /* by crosscheck_offer() */
    uint64_t positions;     /* on which the rules were compared to the end, or to a difference */
    uint64_t verdicts;      /* that were compared */
    uint64_t abandoned;     /* positions that took the reference too much work */
    uint64_t differences;
} Crosscheck;

/* Leaves `report` and `context` to be set. */
void crosscheck_open(Crosscheck *check, const Program *program);

/* Offers an input position to a sample. One that fails the colour test will be drawn first. */
void crosscheck_offer(Crosscheck *check, const Rules *rules, PositionSample *sample,
                      const Word *state, SampleKind kind);

/* Draws positions from a sample until it or the budget ends. */
void crosscheck_sample(Crosscheck *check, const Rules *rules, PositionSample *sample,
                       int64_t budget);

/* Offers seeded random positions to a sample, from random games and from random edits. */
void crosscheck_offer_random(Crosscheck *check, const Rules *rules, PositionSample *sample);

/* examples.c: checks a program against the examples and near misses that its concepts keep. */

/* Sets a concept's verdict on one of them, or reports an error and returns false. */
typedef bool ExampleTest(const void *context, const Concept *concept, const Example *example,
                         Verdict *verdict, const Host *host);

/* Reports each that has the wrong verdict. True if there is none. */
bool examples_replay(const Program *program, ExampleTest *test, const void *context,
                     const Host *host);

/* The same in a game, with the test interpreter. */
bool examples_replay_in_game(const Program *program, const Rules *rules, const Host *host);

/* Compares the compiled code with the reference evaluator, first on them and then on random
 * positions, within a budget as for crosscheck_sample. Errors begin with `name`. */
bool examples_crosscheck(const Program *program, const Rules *rules, int64_t budget,
                         const char *name, const Host *host);

#endif
