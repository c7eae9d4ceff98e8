/* What the calls that learn, derive, play and teach have in common. */
#ifndef WYL_API_LESSONS_H
#define WYL_API_LESSONS_H

#include "compiler/api/api.h"
#include "compiler/play/criteria.h"

/* Sets `*number` to an option's value, unless that is 0. Reports one that is out of range. */
bool api_number(ApiCall *call, const char *what, int value, int min, int max, int *number);

/* Reports `use` lines that would put a control code on the destination's stream. */
bool api_check_uses(const Destination *destination, const char *uses, const Host *host);

/* Derives the criteria of a game, without writing them. Returns false after an error. */
bool derive_criteria(ApiCall *call, WylProgram *program, const WylDeriveOptions *options,
                     Regression *regression);

/* `options->trace` must not be NULL, and its path must not be `-`. */
bool derive_terms(ApiCall *call, WylProgram *program, const WylDeriveOptions *options);

/* A stream whose text is thrown away. The call closes it. */
FILE *derive_discard(ApiCall *call);

#endif
