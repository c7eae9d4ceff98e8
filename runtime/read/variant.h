/* Whether a game's tags say that it was played by these rules. */
#ifndef WYL_RUNTIME_READ_VARIANT_H
#define WYL_RUNTIME_READ_VARIANT_H

#include "runtime/read/score.h"

/* The value of a tag that names other rules, with a cause; or NULL. */
const char *variant_foreign(const Game *game, const Score *score, Cause *cause);

#endif
