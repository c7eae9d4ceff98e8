/* Statistics of a series of games, which is played in a few batches. */
#ifndef WYL_PLAY_STATISTICS_H
#define WYL_PLAY_STATISTICS_H

#include "compiler/play/match.h"

enum { BATCH_MAX = 10 };

typedef struct {
    int last_game; /* from 1 */
    int results[RESULT_ABANDONED];
    SearchStats search_stats;
} BatchStats;

void statistics_print_heading(FILE *out);
void statistics_print_batch(const BatchStats *batch, FILE *out);

/* A line for each concept that has had an instance. */
void statistics_print_concepts(const Player *player, FILE *out);

/* The cost of a move, the share of `unknown` and the score, as SVG. */
void statistics_plot(const BatchStats *batches, int count, FILE *out);

#endif
