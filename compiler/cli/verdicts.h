/* What `verify` and `check` say of verdicts, in a game and in a term domain alike. */
#ifndef WYL_CLI_VERDICTS_H
#define WYL_CLI_VERDICTS_H

#include "compiler/interp/interpreter.h"

typedef struct {
    _Atomic uint64_t verdicts[VERDICT_UNKNOWN + 1]; /* how often the slow definition gave each */
    _Atomic uint64_t differences;
} Tally;

/* Prints each target's tally. True if the definitions agreed throughout. */
bool cli_summarize(const Program *program, const Tally *tallies);

/* Says so, and gives false, if an example or a near miss got another verdict than it should. */
bool cli_replayed(const Concept *concept, const Example *example, Verdict verdict, Verdict wanted);

#endif
