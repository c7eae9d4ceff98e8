/* What the calls that learn, derive, play and teach have in common. */
#ifndef WYL_API_LEARN_H
#define WYL_API_LEARN_H

#include "compiler/api/api.h"

/* As wyl_learn, within a call. */
bool api_learn(ApiCall *call, const char *domain, const char *name, WylLearnOptions options);

/* Sets `*number` to an option's value, unless that is 0. Reports one that is out of range. */
bool api_number(ApiCall *call, const char *what, int value, int min, int max, int *number);

/* Reports `use` lines that would put a control code on the destination's stream. */
bool api_check_uses(ApiCall *call, const Destination *destination, const char *uses);

#endif
