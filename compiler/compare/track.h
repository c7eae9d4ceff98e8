/* A track: seeded positions of a census, on which the ways to answer for its concept are timed. */
#ifndef WYL_COMPARE_TRACK_H
#define WYL_COMPARE_TRACK_H

#include "compiler/compact/census.h"
#include "runtime/host.h"

enum { TRACK_LENGTH = 1 << 14 };

typedef struct {
    const Survey *survey;
    Word *states; /* one after another */
    bool verdicts[TRACK_LENGTH];
} Track;

/* It lies in the census's arena. NULL if the census has no position. */
const Track *track_lay(const Survey *survey, const Census *census);

/* Nanoseconds for a position, by the recognizer of this version of the survey's program. It is
 * built as WYL_CC says, or else by the system compiler if there is one. False after a message, if
 * it cannot be built or gives a wrong answer. */
bool track_time(const Track *track, const Program *program, double *ns, const Host *host);

/* The same by the test interpreter, on as many positions as it gets through in a moment. The
 * survey's rules need INTERPRETER_PARTS. */
double track_time_interpreter(const Track *track);

#endif
