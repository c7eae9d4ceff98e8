/* How a run of games went, stretch by stretch. */
#ifndef WYL_PLAY_PROGRESS_H
#define WYL_PLAY_PROGRESS_H

#include "compiler/play/match.h"

enum { STRETCH_MAX = 10 };

typedef struct {
    int last_game; /* from 1 */
    int results[RESULT_ABANDONED];
    Effort effort;
} Stretch;

void progress_print_heading(FILE *out);
void progress_print_stretch(const Stretch *stretch, FILE *out);

/* A line for each concept that has had an instance. */
void progress_print_concepts(const Player *player, FILE *out);

/* The cost of a move, the share of `unknown` and the score, as SVG. */
void progress_plot(const Stretch *stretches, int count, FILE *out);

#endif
