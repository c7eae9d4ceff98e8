/* Trained filters: recognizers that pass over hopeless positions and moves, and so miss a few
 * instances, as in section 2.5 of Utgoff and Barto's report. Every instance is still proved.
 *
 * This folder takes compiled rules with PART_GATED and a recall to hold to. It gives the verdicts
 * of a scan (this header), or a filter for a header (batch_training.h). It reads no clock, so the
 * same input gives the same result on any number of threads.
 *
 *     trial.h           the gated search of one position
 *     window.h          the same for many, with spot checks
 *     filter_learner.h  examples from trials, and the models of additive_model.h
 *     calibration.h     the threshold that gives a recall
 *     allowance.h       the estimate of a scan's misses, and the threshold that they leave room for
 *     drift.h           whether the input has changed in kind
 *     payoff.h          whether filtering saves time */
#ifndef WYL_RECALL_SELF_TRAINING_H
#define WYL_RECALL_SELF_TRAINING_H

#include "compiler/front/program.h"
#include "runtime/scan/scan.h"

typedef struct {
    const char *why_exact; /* NULL if it passed over some position */
    double recall, missed; /* estimated by the spot checks */
} RecallReport;

/* Could a filter pay for some target? If not, there is no need for a decider. */
bool self_training_may_pay(Arena *arena, const Program *program);

/* A decider for a scan of the program's targets. It lasts as long as the arena, which nothing else
 * may use during the scan. `recall` is above 0 and below 1. */
ScanDecider *self_training_open(Arena *arena, const Program *program, const Scan *scan,
                                double recall);

/* The decider may be NULL. */
RecallReport self_training_report(const ScanDecider *decider, const Program *program, int target);

#endif
