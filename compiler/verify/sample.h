/* A sample of a stream of positions, of bounded size, that is chosen for coverage.
 *
 * Compiled rules look up tables by side, piece, square and direction, and a uniform sample seldom
 * meets a rare entry. So the sample keeps one random position for each feature of that kind that
 * the stream shows, beside a uniform reservoir. The same stream always gives the same sample. */
#ifndef WYL_VERIFY_SAMPLE_H
#define WYL_VERIFY_SAMPLE_H

#include "compiler/interp/reference.h"

typedef struct PositionSample PositionSample;

typedef enum {
    SAMPLE_ORDINARY,
    SAMPLE_INSTANCE, /* a concept is true of it; these have a reservoir of their own */
    SAMPLE_URGENT    /* these have their own reservoir too, and are drawn first */
} SampleKind;

/* The reference gives the board's geometry, and must outlive the sample. */
PositionSample *sample_open(const Reference *reference);
void sample_close(PositionSample *sample);

void sample_offer(PositionSample *sample, const Word *state, SampleKind kind);

/* Draws a position that has not been drawn yet, or gives NULL if none is left. Most draws have a
 * feature that the earlier ones lack. Nothing may be offered after the first draw. */
const Word *sample_draw(PositionSample *sample);

/* Has every position that was offered been drawn? */
bool sample_is_complete(const PositionSample *sample);

#endif
