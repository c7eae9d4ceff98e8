/* Looks for miscompilation: compares the compiled rules and recognizers with the reference
 * evaluator, on as many positions of a sample as a budget allows. Budgets count the reference's
 * work and not time, so that every run compares the same positions. Only the steps that run
 * compiled code alone have a limit of CPU time, which none but very costly rules reach. */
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

    /* Is told of each position that differs, and how: in the verdict of a target, or if that is -1,
     * in the rules. */
    void (*report)(void *context, int target, const char *position, const char *difference);
    void *context;

    int64_t screen_time; /* the CPU time that the screen may still take, in nanoseconds */
    uint64_t offered;    /* by crosscheck_offer() */
    uint64_t positions;  /* on which the rules were compared to the end, or to a difference */
    uint64_t verdicts;   /* that were compared */
    uint64_t abandoned;  /* positions that took the reference too much work */
    uint64_t differences;
} Crosscheck;

/* Leaves `report` and `context` to be set. */
void crosscheck_open(Crosscheck *check, const Program *program);

/* Offers a sample a position of some input. One that the screen suspects is drawn first. */
void crosscheck_offer(Crosscheck *check, const Rules *rules, Sample *sample, const Word *state,
                      SampleKind kind);

/* Draws positions from a sample until it or the budget ends. */
void crosscheck_sample(Crosscheck *check, const Rules *rules, Sample *sample, int64_t budget);

/* Offers a sample seeded random positions, from play and far from it. */
void crosscheck_offer_random(Crosscheck *check, const Rules *rules, Sample *sample);

#endif
